package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/redact"
)

// GateChanges says in one line where a run left the gates.
func GateChanges(result *gate.Result) string {
	verb := "is"
	if result.DryRun {
		verb = "would be"
	}
	var states []string
	for _, g := range result.After {
		states = append(states, fmt.Sprintf("%s %s %s", g, verb, g.State))
	}
	switch {
	case !result.Changed:
		return "no gate was changed"
	case result.DryRun:
		return "dry run: " + checks.List(states)
	}
	return checks.List(states)
}

// GateTable writes one row for each gate.
func GateTable(w io.Writer, gates []gate.Gate) error {
	if len(gates) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i := range cells {
			cells[i] = cmp.Or(Safe(redact.Text(cells[i])), "-")
		}
		_, _ = fmt.Fprintln(table, strings.Join(cells, "\t")) // Flush reports a failed write.
	}
	row("NAME", "GATE", "PAUSED", "PENDING", "OWNER", "BY", "AGE", "REASON")
	for _, g := range gates {
		name, paused, pending, age := "clusterversion", "", "", ""
		if g.IsPool() {
			name, paused, pending = g.Object.Name, gatePause(g), checks.Count(g.PendingNodes, "node")
		}
		if !g.Since.IsZero() {
			age = checks.Duration(max(0, time.Since(g.Since)))
		}
		row(name, gateState(g), paused, pending, g.Owner, g.By, age, g.Reason)
	}
	return table.Flush()
}

func gateState(g gate.Gate) string {
	switch {
	case g.Forced() && !g.ForcedUntil.IsZero():
		return "forced for " + checks.Duration(time.Until(g.ForcedUntil))
	case g.Forced():
		return "forced"
	case g.State == gate.Open && !g.IsPool() && g.Target != "":
		return "open to " + g.Target
	}
	return string(g.State)
}

func gatePause(g gate.Gate) string {
	switch {
	case g.PausedByGate:
		return "by the gate"
	case g.Paused:
		return "by another"
	case g.State == gate.Closed:
		return "no: not held"
	}
	return "no"
}
