package policy

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

const suggestedDays = 90

var patternEscaper = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)

// SuggestWaivers writes a policy that waives each finding which blocks or warns. A pod's waiver names its workload,
// so that it outlasts the pod.
func SuggestWaivers(w io.Writer, evaluation checks.Evaluation) error {
	report, snapshot := evaluation.Report, evaluation.Snapshot
	var text strings.Builder
	text.WriteString("# Keep only what you accept, and say why. A waived blocker still stalls a rollout.\n")
	text.WriteString("apiVersion: " + checks.APIVersion + "\nkind: Policy\nwaivers:\n")
	written := map[string]bool{}
	for check, finding := range report.Findings() {
		object := finding.Object
		pod := cluster.Pods.Get(snapshot, object.Namespace, object.Name)
		if pod != nil && object.Kind == "Pod" {
			object = snapshot.Workload(pod)
		}
		selector := "- check: " + strconv.Quote(check) + "\n"
		for _, field := range [][2]string{
			{"reason", finding.Reason}, {"kind", object.Kind},
			{"namespace", patternEscaper.Replace(object.Namespace)}, {"name", patternEscaper.Replace(object.Name)},
		} {
			if strings.TrimSpace(field[1]) != "" {
				selector += fmt.Sprintf("  %s: %+q\n", field[0], field[1])
			}
		}
		if finding.Severity == checks.Info || written[selector] {
			continue
		}
		written[selector] = true
		fmt.Fprintf(&text, "# %s: %s\n%s", finding.Severity, printable(finding.Message), selector)
		fmt.Fprintf(&text, "  justification: Already so on %s, and not yet reviewed.\n  expires: %s\n",
			report.CapturedAt.Format(time.DateOnly), report.CapturedAt.AddDate(0, 0, suggestedDays).Format(time.DateOnly))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// printable keeps a comment on its line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}
