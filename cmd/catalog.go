package cmd

import (
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/disruption"
	"example.com/flightgate/checks/drain"
	"example.com/flightgate/checks/nfs"
)

// builtInChecks lists the checks in the order of the report.
func builtInChecks() []checks.Check {
	return slices.Concat(nodeChecks(), []checks.Check{drain.Check, nfs.Check, disruption.Check}, platformChecks())
}
