package machine

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

func TestAChangeIsBlamedOnlyWhenNoOtherNodeHasBroken(t *testing.T) {
	blame := func(broken ...string) (*checks.Report, *checks.Report) {
		report := &checks.Report{Checks: []checks.Result{{ID: "cni"}, {ID: "drain", Findings: []checks.Finding{{
			ID: "stall", Severity: checks.Block, Node: "b", Fix: "oc patch pdb router", Remedies: []checks.Remedy{{Action: checks.RelaxBudget}},
		}}}}}
		for _, node := range broken {
			report.Checks[0].Findings = append(report.Checks[0].Findings, checks.Finding{ID: node, Severity: checks.Block, Node: node})
		}
		c := &call{pools: []*Pool{{Name: "worker", Nodes: []Node{
			{Name: "a", NodeConfig: cluster.NodeConfig{Desired: "new"}}, {Name: "b", NodeConfig: cluster.NodeConfig{Desired: "old"}},
		}}}}
		c.Record = Record{Owner: DefaultOwner, Named: []string{"worker"}, Ran: map[string]string{"worker": "old"}, Bulk: &Bulk{Priors: []Prior{{}}}}
		c.Record.Takers = map[string]Taker{"a": {State: Back}}
		blameChange(c, report)
		return report, c.plan.Report
	}
	for _, broken := range [][]string{nil, {"b"}, {"a", "b"}} {
		_, blamed := blame(broken...)
		require.Nil(t, blamed, broken)
	}

	original, blamed := blame("a")
	root, stall := blamed.Checks[0].Findings[0], blamed.Result("drain").Findings[0]
	require.Contains(t, root.Fix, "\nflightgate rollout --pool worker --abort")
	require.Equal(t, []string{root.ID, root.ID}, []string{blamed.Result("cni").Findings[0].CausedBy, stall.CausedBy})
	require.NotContains(t, stall.Fix, "oc ")
	require.Empty(t, stall.Remedies)
	require.Empty(t, original.Result("drain").Findings[0].CausedBy, "the machine changes no input")
}
