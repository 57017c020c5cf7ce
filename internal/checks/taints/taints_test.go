package taints

import (
	"testing"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
)

func TestFixtures(t *testing.T) {
	check := Check
	check.Run = func(pass *checks.Pass) error {
		pass.Settings.ImpairmentTaints = []string{"example.com/bad-disk"}
		return run(pass)
	}
	checktest.Run(t, check)
}
