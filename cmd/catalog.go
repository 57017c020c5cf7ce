package cmd

import (
	"slices"

	"example.com/flightgate/checks"
)

// builtInChecks lists the checks in the order of the report.
func builtInChecks() []checks.Check {
	return slices.Concat(nodeChecks(), platformChecks())
}
