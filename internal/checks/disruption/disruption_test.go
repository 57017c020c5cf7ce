package disruption

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/flightgate/checks/checktest"
)

func TestFixtures(t *testing.T) { checktest.Run(t, Check) }

func TestThePlanShowsNoDowntimeThatIsNoFinding(t *testing.T) {
	for _, path := range []string{"testdata/platform.yaml", "testdata/operators.yaml"} {
		report := checktest.Load(t, path, Check.Kinds()...).Judge(t, Check)
		var found []string
		for _, finding := range report.Checks[0].Findings {
			found = append(found, finding.Object.String())
		}
		for _, outage := range report.Plan.Outages {
			assert.Contains(t, found, outage.Workload.String(), path)
		}
	}
}
