package checks_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

func TestAFindingPointsAtTheFirstOfItsCausesThatWasFound(t *testing.T) {
	taint, budget := on("tainted"), on("guarded")
	taint.Node, budget.Related = "worker-0", []cluster.Ref{{Kind: "PodDisruptionBudget", Name: "web"}}
	roots := []checks.Check{finds("taints", bad, taint), finds("drain", odd, budget), finds("facts", note, on("known"))}
	for name, test := range map[string]struct {
		causes []checks.Cause
		root   string
	}{
		"by check":           {[]checks.Cause{{Check: "drain"}}, "drain"},
		"by node":            {[]checks.Cause{{Node: "worker-0"}}, "taints"},
		"by object":          {[]checks.Cause{{Object: taint.Object}}, "taints"},
		"by related object":  {[]checks.Cause{{Object: budget.Related[0]}}, "drain"},
		"likeliest first":    {[]checks.Cause{{Check: "absent"}, {Check: "drain"}, {Check: "taints"}}, "drain"},
		"another reason":     {[]checks.Cause{{Check: "drain", Reason: bad.Name}}, ""},
		"another node":       {[]checks.Cause{{Object: taint.Object, Node: "master-0"}}, ""},
		"another check":      {[]checks.Cause{{Check: "drain", Node: "worker-0"}}, ""},
		"mere information":   {[]checks.Cause{{Check: "facts"}}, ""},
		"not its own effect": {[]checks.Cause{{Check: "effect"}}, ""},
	} {
		report := runChecks(t, snapshot(), pre, append([]checks.Check{finds("effect", bad, on("a", test.causes...))}, roots...)...)
		var want string
		if test.root != "" {
			want = report.Result(test.root).Findings[0].ID
		}
		assert.Equal(t, want, report.Checks[0].Findings[0].CausedBy, name)
	}
}

func TestCausesMakeNoCycle(t *testing.T) {
	blames := func(id, other string) checks.Check { return finds(id, bad, on(id, checks.Cause{Check: other})) }
	results := runChecks(t, snapshot(), pre, blames("a", "b"), blames("b", "c"), blames("c", "a")).Checks
	a, b, c := results[0].Findings[0], results[1].Findings[0], results[2].Findings[0]
	assert.Equal(t, []string{b.ID, c.ID, ""}, []string{a.CausedBy, b.CausedBy, c.CausedBy})
}
