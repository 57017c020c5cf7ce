package cmd

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/flightgate/internal/control/findings"
)

func TestWhatRolloutAndRemediateActOnExists(t *testing.T) {
	var existing []findings.Kind
	for _, check := range builtInChecks() {
		existing = append(existing, findings.Kind{Check: check.ID})
		for _, reason := range check.Reasons {
			existing = append(existing, findings.Kind{Check: check.ID, Reason: reason.Name})
		}
	}
	assert.NotEmpty(t, findings.All)
	assert.Subset(t, existing, findings.All)
}
