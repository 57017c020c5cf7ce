package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/status"
	"example.com/flightgate/internal/redact"
)

var stateInks = map[status.State]ink{status.Idle: green, status.Rolling: cyan, status.Paused: yellow, status.Stalled: red, status.Unknown: magenta}

// Status writes what a rollout is doing. Unless the style is wide, long lists are counted.
func Status(w io.Writer, s *status.Status, style Style) error {
	s = redact.Value(s)
	v := &statusView{Status: s, style: style}
	v.out.WriteString(style.paint(stateInks[s.State], strings.ToUpper(string(s.State))) + "  " + Safe(s.Summary) + v.timeLeft() + "\n")
	if at := s.CapturedAt.UTC().Format("2006-01-02 15:04:05 UTC"); s.Cluster == "" {
		v.line("", "As of "+at)
	} else {
		v.line("", "Cluster "+s.Cluster+", as of "+at)
	}
	if s.Run != nil {
		v.line("", RunLine(s.Run))
	}
	if u := s.Upgrade; u != nil {
		v.line("", strings.TrimSpace(fmt.Sprintf("Upgrade to %s%s: %d of %s updated. %s", u.To, v.lasting(u.Since), u.Updated, checks.Count(u.Operators, "operator"), u.Message)))
	}
	v.causes()
	v.pools()
	for _, pool := range s.Pools {
		v.nodes(pool)
	}
	v.down()
	spots := blindSpotsOf("", checks.Result{Gaps: s.Gaps})
	for i, spot := range spots {
		v.out.WriteString("\n")
		v.line("", "Not seen: "+spot.Says())
		// One long command often closes them all.
		if spot.Remedy() != "" && (i == len(spots)-1 || spots[i+1].Remedy() != spot.Remedy()) {
			v.out.WriteString(strings.Join(layOutShell(spot.Remedy(), "  ", style.Width), "\n") + "\n")
		}
	}
	_, err := io.WriteString(w, v.out.String())
	return err
}

// RunLine says which rollout is on record, and what has become of its runner.
func RunLine(run *status.Run) string {
	line := "A rollout is at step " + run.Step
	if run.Command != "" {
		line = fmt.Sprintf("`%s` is at step %s", run.Command, run.Step)
	}
	switch run.Runner {
	case status.Alive:
		return line + ". Its runner is alive: " + run.Holder
	case status.Stopped:
		if run.At.IsZero() {
			return line + ". Its runner has stopped: " + run.Reason
		}
		return fmt.Sprintf("%s. Its runner stopped at %s: %s", line, minute(run.At), run.Reason)
	case status.Dead:
		return fmt.Sprintf("%s. Its runner is dead: %s. Nothing checks the nodes that still update; the same command resumes it", line, run.Reason)
	}
	return line + ". Whether its runner is alive is unknown: " + run.Reason
}

type statusView struct {
	*status.Status
	style Style
	out   strings.Builder
}

func (v *statusView) line(indent, text string) {
	const hanging = "    "
	lines := fill(strings.Fields(Safe(text)), roomIn(v.style.Width, len(indent+hanging)))
	v.out.WriteString(indent + strings.Join(lines, "\n"+indent+hanging) + "\n")
}

// lasting is " for 5m", or "" for a time that is not known.
func (v *statusView) lasting(since time.Time) string {
	if since.IsZero() {
		return ""
	}
	return " for " + checks.Duration(max(0, v.CapturedAt.Sub(since)))
}

func (v *statusView) timeLeft() string {
	switch {
	case v.State == status.Stalled && !v.StalledSince.IsZero():
		return "; stalled" + v.lasting(v.StalledSince) + ", since " + minute(v.StalledSince)
	case v.SecondsLeft == 0 || v.State == status.Stalled:
		return ""
	case v.State == status.Rolling:
		return "; about " + span(v.SecondsLeft) + " left"
	}
	return "; about " + span(v.SecondsLeft) + " left once it moves again"
}

func (v *statusView) causes() {
	v.each(len(v.Causes), "", "cause", func(i int) {
		cause, label := v.Causes[i], "Cause"
		if cause.Check != "" {
			label += " (" + cause.Check + "/" + cause.Reason + ")"
		}
		v.out.WriteString("\n")
		v.line("", label+": "+cause.Message)
		if cause.Fix != "" {
			v.out.WriteString(strings.Join(layOutShell(cause.Fix, "  ", v.style.Width), "\n") + "\n")
		}
	})
	for _, pool := range v.Pools {
		if len(pool.Changed) == 0 {
			continue
		}
		v.out.WriteString("\n")
		v.line("", "What the new config of pool "+pool.Name+" brings:")
		v.each(len(pool.Changed), "  ", "object", func(i int) {
			changed := pool.Changed[i]
			line := changed.Object.String() + ", " + changed.Action
			if changed.By != "" {
				line += "; last written by " + changed.By + " at " + minute(changed.At)
			}
			v.line("  ", line)
		})
	}
}

// each calls show for the first few of n items, and counts the rest.
func (v *statusView) each(n int, indent, noun string, show func(i int)) {
	const most = 8
	for i := range n {
		if i == most && n > most+1 && !v.style.Wide {
			v.line(indent, "and "+checks.Count(n-most, "more "+noun)+"; -o wide lists all")
			return
		}
		show(i)
	}
}

func (v *statusView) pools() {
	if len(v.Pools) == 0 {
		return
	}
	// A strings.Builder takes every write.
	table := tabwriter.NewWriter(&v.out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprint(table, "\nPOOL\tSTATE\tUPDATED\tTIME LEFT\n")
	for _, pool := range v.Pools {
		left, basis, state := "-", "assumed", string(pool.State)
		if pool.Measured {
			basis = "measured"
		}
		if pool.SecondsLeft > 0 && pool.State != status.Stalled {
			left = fmt.Sprintf("%s (%s a node, %s; %d at a time)", span(pool.SecondsLeft), span(pool.SecondsPerNode), basis, pool.Width)
		}
		if pool.State == status.Rolling {
			state += v.lasting(pool.Since)
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%d of %d\t%s\n", Safe(pool.Name), state, pool.Updated, pool.Total, left)
	}
	_ = table.Flush()
}

func (v *statusView) nodes(pool status.Pool) {
	if pool.Message == "" && len(pool.Nodes) == 0 {
		return
	}
	v.out.WriteString("\n")
	v.line("", strings.TrimSpace("Pool "+pool.Name+": "+pool.Message))
	for _, node := range pool.Nodes {
		line := node.Name + ": " + string(node.Phase) + v.lasting(node.Since)
		if node.Since.IsZero() && !node.CordonedAt.IsZero() {
			line += ", cordoned" + v.lasting(node.CordonedAt)
		}
		if node.Stalled && node.Phase != status.Failed && node.Phase != status.Unavailable {
			line += ", stalled"
		}
		if len(node.Pods) > 0 {
			line += "; " + checks.Count(len(node.Pods), "pod") + " still to leave"
		}
		v.line("  ", strings.TrimSuffix(line+"; "+node.Message, "; "))
		v.each(len(node.Pods), "    ", "pod", func(i int) {
			pod := node.Pods[i]
			line := pod.Pod.Path() + ": " + pod.Message
			if pod.Deadline.After(v.CapturedAt) {
				line += " (" + checks.Duration(pod.Deadline.Sub(v.CapturedAt)) + " more at most)"
			}
			v.line("    ", line)
		})
	}
}

func (v *statusView) down() {
	if len(v.Down) == 0 {
		return
	}
	v.out.WriteString("\nDown now, with no ready replica:\n")
	v.each(len(v.Down), "  ", "workload", func(i int) {
		v.line("  ", v.Down[i].Workload.String()+v.lasting(v.Down[i].Since)+": "+v.Down[i].Message)
	})
}
