package status

import (
	"fmt"
	"slices"

	"example.com/flightgate/checks"
)

// Moving reports whether a node is in the middle of its update.
func (s *Status) Moving() bool {
	return slices.ContainsFunc(s.Pools, func(pool Pool) bool { return pool.count(Node.moving) > 0 })
}

// Qualify keeps a pre-flight's go from reading as "all is well" while nodes update. It changes no verdict.
func (s *Status) Qualify(report *checks.Report) {
	if !s.Moving() || report.Phase != checks.Pre || report.Verdict != checks.Go {
		return
	}
	caveat, note := "a rollout is under way", "A rollout is under way ("+s.Summary+"), and the verdict is on what is still to come."
	if len(s.Down) > 0 {
		var names []string
		for _, down := range s.Down {
			names = append(names, down.Workload.String())
		}
		caveat += fmt.Sprintf(" with %s down", checks.Count(len(names), "workload"))
		note += " Down now: " + checks.List(names) + "."
	}
	report.AddCaveat(caveat)
	report.Notes = append(report.Notes, note+" `flightgate status` shows more.")
}
