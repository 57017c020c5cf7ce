package host

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/internal/checks/cni"
	"example.com/flightgate/internal/checks/csr"
)

func TestTheHostExplainsFindingsOfCSRAndCNI(t *testing.T) {
	runner := checks.Runner{Checks: []checks.Check{Check, csr.Check, cni.Check}}
	report := checktest.Load(t, "testdata/causes.yaml", runner.Kinds()...).Judge(t, runner.Checks...)
	for effect, node := range map[string]string{"csr": "expired", "cni": "skewed"} {
		require.Len(t, report.Result(effect).Findings, 1, effect)
		finding := report.Result(effect).Findings[0]
		assert.Equal(t, node, finding.Node)
		assert.Regexp(t, "^host-", finding.CausedBy, effect)
	}
}
