package report

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/redact"
	"example.com/flightgate/internal/remediate"
)

// remediationText writes a plan for a person.
type remediationText struct {
	out *bufio.Writer
	*remediate.Result
	target Target
}

// Remediation writes a plan, or what came of applying it, as text.
func Remediation(w io.Writer, result *remediate.Result, target Target) error {
	t := remediationText{bufio.NewWriter(w), redact.Value(result), target}
	t.line(0, "%s", t.headline())
	t.changes()
	t.withheld()
	if !t.Applied && t.Prediction != nil {
		t.remaining()
	}
	if t.Prediction != nil && (!t.Applied || t.Changed) {
		t.findings("New warnings with these changes:", t.Prediction.NewWarnings)
	}
	// After --apply the report lists them.
	if t.Report == nil || !t.Applied {
		for _, text := range t.Errors {
			t.paragraph("Error: %s", text)
		}
	}
	t.nextStep()
	if t.Applied && t.Report != nil && t.Verdict != checks.Go {
		t.line(0, "")
		if err := Text(t.out, t.Report, StyleOf(w)); err != nil {
			return err
		}
	}
	return t.out.Flush()
}

// line leaves a failed write for Flush to report.
func (t remediationText) line(indent int, format string, args ...any) {
	_, _ = t.out.WriteString(strings.Repeat(" ", indent) + Safe(fmt.Sprintf(format, args...)) + "\n")
}

func (t remediationText) paragraph(format string, args ...any) {
	t.line(0, "")
	t.line(0, format, args...)
}

func (t remediationText) count(status remediate.Status) int {
	return len(slices.DeleteFunc(slices.Clone(t.Changes), func(change remediate.Change) bool { return change.Status != status }))
}

func (t remediationText) headline() string {
	planned, done := t.count(remediate.Planned), checks.Count(t.count(remediate.Done), "change")
	switch {
	case t.Undo && len(t.Changes) == 0 && len(t.Errors) > 0:
		return "Nothing was undone."
	case t.Undo && len(t.Changes) == 0:
		return "The journal holds nothing to undo."
	case t.Undo && t.Applied:
		return "Made " + done + "."
	case t.Undo:
		return "The plan has " + checks.Count(planned, "change") + "."
	case t.Applied:
		return fmt.Sprintf("Made %s. The verdict is %s.", done, t.outcome())
	case planned == 0:
		return fmt.Sprintf("The verdict is %s, and no change is planned.", t.outcome())
	}
	these := "these " + checks.Count(planned, "change")
	if planned == 1 {
		these = "this change"
	}
	remaining := t.Prediction.Remaining
	if len(remaining) > 0 && !slices.ContainsFunc(remaining, func(r remediate.Remaining) bool { return !r.MayClear }) {
		return fmt.Sprintf("The verdict is %s. After %s it depends on how the cluster responds.", t.outcome(), these)
	}
	if t.Prediction.Verdict == t.Verdict {
		return fmt.Sprintf("The verdict is %s. After %s the verdict is still %s.", t.outcome(), these, t.Verdict)
	}
	return fmt.Sprintf("The verdict is %s. After %s the verdict is %s.", t.outcome(), these, t.Prediction.Verdict)
}

// outcome is the verdict with its caveats.
func (t remediationText) outcome() string {
	words := []string{string(t.Verdict)}
	if t.Report != nil {
		words = append(words, t.Report.Caveats...)
	}
	return strings.Join(words, ", ")
}

func (t remediationText) changes() {
	for i, change := range t.Changes {
		marks := []string{string(change.Action)}
		if change.Temporary && !t.Undo {
			marks = append(marks, "temporary")
		}
		if !change.Reversible && !t.Undo {
			marks = append(marks, "cannot be undone")
		}
		if !change.MadeAt.IsZero() {
			marks = append(marks, "made "+change.MadeAt.UTC().Format(time.RFC3339))
		}
		status := ""
		if change.Status != remediate.Planned {
			status = string(change.Status) + ": "
		}
		t.paragraph("%2d. %s%s [%s]", i+1, status, change.Summary, strings.Join(marks, ", "))
		if change.Reason != "" {
			t.line(4, "%s", change.Reason)
		}
		if change.Status == remediate.Planned || change.Status == remediate.Done {
			t.details(change)
		}
	}
}

func (t remediationText) details(change remediate.Change) {
	fields := remediate.Values{}
	maps.Copy(fields, change.Before)
	maps.Copy(fields, change.After)
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		before, after := showValue(change.Before[field]), showValue(change.After[field])
		// The summary already describes an irreversible change.
		if before != after && change.Reversible {
			t.line(4, "%s: %s -> %s", field, before, after)
		}
	}
	if change.ManagedBy != "" {
		t.line(4, "Managed by %s, which may revert the change.", change.ManagedBy)
	}
	if change.Caveat != "" {
		t.line(4, "%s.", change.Caveat)
	}
}

func showValue(value any) string {
	taints, isList := value.([]any)
	switch {
	case value == nil, isList && len(taints) == 0:
		return "none"
	case !isList:
		return fmt.Sprint(value)
	}
	shown := make([]string, len(taints))
	for i, taint := range taints {
		fields, _ := taint.(map[string]any)
		shown[i] = fmt.Sprint(fields["key"], ":", fields["effect"])
	}
	return strings.Join(shown, ", ")
}

func (t remediationText) withheld() {
	if len(t.Withheld) > 0 {
		t.paragraph("Not planned:")
	}
	// Those with one reason share a line.
	var reasons []remediate.Withheld
	objects := map[remediate.Withheld][]string{}
	for _, held := range t.Withheld {
		key := remediate.Withheld{Remedy: checks.Remedy{Action: held.Action}, Reason: held.Reason, Needs: held.Needs}
		if objects[key] == nil {
			reasons = append(reasons, key)
		}
		if !slices.Contains(objects[key], held.Object.String()) {
			objects[key] = append(objects[key], held.Object.String())
		}
	}
	for _, held := range reasons {
		t.line(2, "%s on %s: %s", held.Action, checks.List(objects[held]), held.Reason)
		if held.Needs != "" {
			t.line(4, "add %s", held.Needs)
		}
	}
}

func (t remediationText) remaining() {
	var certain, open []remediate.Remaining
	for _, finding := range t.Prediction.Remaining {
		if finding.MayClear {
			open = append(open, finding)
		} else {
			certain = append(certain, finding)
		}
	}
	t.findings(fmt.Sprintf("Would remain (flightgate %s gives the fix for each):", t.Report.Phase), certain)
	t.findings("May clear, which only the cluster can show:", open)
	if len(t.Prediction.Unknown) > 0 {
		t.paragraph("Checks that lack evidence (flightgate %s says which): %s", t.Report.Phase, strings.Join(t.Prediction.Unknown, ", "))
	}
}

func (t remediationText) findings(heading string, findings []remediate.Remaining) {
	if len(findings) > 0 {
		t.paragraph("%s", heading)
	}
	for _, finding := range findings {
		t.line(2, "%s: %s", finding.ID, finding.Message)
	}
}

func (t remediationText) nextStep() {
	temporary := func(change remediate.Change) bool { return change.Temporary && change.Status == remediate.Done }
	switch {
	case !t.Applied && t.count(remediate.Planned) > 0:
		t.paragraph("Nothing was changed. --apply carries the plan out on the live cluster.")
	case !t.Undo && slices.ContainsFunc(t.Changes, temporary):
		t.paragraph("flightgate rollout undoes the temporary changes at its end. After any other rollout, run:")
		t.line(2, "%s", t.target.Commands(fmt.Sprintf("flightgate remediate --undo --only %s,%s,%s --apply", checks.RelaxBudget, checks.AddReplica, checks.PauseHealthCheck)))
	}
}
