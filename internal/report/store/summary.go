package store

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/report"
)

const (
	// maxSummary is the most that the kubelet keeps of a termination message.
	maxSummary = 4096
	maxLine    = 400
)

// Summary is the verdict and what stands in its way, short enough for a termination message. The footer always fits.
func Summary(r *checks.Report, footer string) string {
	var text strings.Builder
	text.WriteString(line("%s", headline(r)))
	if footer != "" {
		footer = line("%s", footer)
	}
	lines := reasons(r)
	for i, next := range lines {
		more := line("and %d more", len(lines)-i)
		if text.Len()+len(next)+len(more)+len(footer) > maxSummary {
			text.WriteString(more)
			break
		}
		text.WriteString(next)
	}
	return text.String() + footer
}

func headline(r *checks.Report) string {
	subject := "every pool"
	if r.To != "" {
		subject = "the upgrade to " + r.To
	} else if len(r.Pools) > 0 {
		subject = "pool " + strings.Join(r.Pools, ", ")
	}
	return fmt.Sprintf("%s: %s-flight of %s at %s", r.Outcome(), r.Phase, subject, r.CapturedAt.UTC().Format(time.RFC3339))
}

// reasons lists root causes before their consequences, since the end may be cut off.
func reasons(r *checks.Report) []string {
	var events, causes, gaps, consequences []string
	for _, failure := range r.Errors {
		events = append(events, line("error: %s", failure))
	}
	for check, finding := range r.Findings() {
		if finding.Severity != checks.Block && (!r.Strict || finding.Severity != checks.Warn) {
			continue
		}
		if text := line("%s %s: %s: %s", finding.Severity, check, finding.Object, finding.Message); finding.CausedBy == "" {
			causes = append(causes, text)
		} else {
			consequences = append(consequences, text)
		}
	}
	for _, result := range r.Checks {
		if len(result.Gaps) > 0 {
			gaps = append(gaps, line("unknown %s: %s", result.ID, result.Gaps[0].Cause))
		}
	}
	for _, gate := range r.Gates {
		state := gate.State
		if gate.DryRun {
			state = "would be " + state
		}
		events = append(events, line("gate %s: %s", state, gate.Object))
	}
	return slices.Concat(events, causes, gaps, consequences)
}

func line(format string, args ...any) string {
	text := report.Safe(fmt.Sprintf(format, args...))
	if len(text) > maxLine {
		text = strings.ToValidUTF8(text[:maxLine], "") + "..."
	}
	return text + "\n"
}
