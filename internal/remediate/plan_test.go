package remediate

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

var (
	fault         = checks.Reason{Name: "Fault", Severity: checks.Block}
	webBudget     = cluster.Ref{Kind: "PodDisruptionBudget", Namespace: "shop", Name: "web"}
	webDeployment = cluster.Ref{Kind: "Deployment", Namespace: "shop", Name: "web"}
	cordoned      = cluster.NodeRef("cordoned")
)

// facts is what the rules of these tests look at.
type facts struct {
	cordoned, tainted      bool
	replicas, minAvailable int
}

// remediator has one check, "rules", which reports what rules returns.
func remediator(t *testing.T, fixture string, rules func(*cluster.Snapshot) []checks.Finding, allow ...string) *Remediator {
	t.Helper()
	snapshot := load(t, fixture)
	runner := &checks.Runner{Checks: []checks.Check{{ID: "rules", Reasons: []checks.Reason{fault}, Run: func(pass *checks.Pass) error {
		for _, finding := range rules(pass.Snapshot) {
			pass.Report(fault, finding)
		}
		return nil
	}}}}
	return &Remediator{Runner: runner, Allow: allow, MaxChanges: 25, Evaluate: func(ctx context.Context, request checks.Request) (checks.Evaluation, error) {
		report, err := runner.Run(ctx, snapshot, request)
		return checks.Evaluation{Report: report, Snapshot: snapshot}, err
	}}
}

func shop(t *testing.T, rules func(facts) []checks.Finding, allow ...string) *Remediator {
	t.Helper()
	return remediator(t, "workloads", func(s *cluster.Snapshot) []checks.Finding {
		node := cluster.Nodes.Get(s, "", "cordoned")
		return rules(facts{
			cordoned: node.Spec.Unschedulable, tainted: len(node.Spec.Taints) > 0,
			replicas:     int(*cluster.Deployments.Get(s, "shop", "web").Spec.Replicas),
			minAvailable: cluster.Budgets.Get(s, "shop", "web").Spec.MinAvailable.IntValue(),
		})
	}, allow...)
}

func when(holds bool, finding checks.Finding) []checks.Finding {
	if holds {
		return []checks.Finding{finding}
	}
	return nil
}

func (f facts) strictBudget() checks.Finding {
	return checks.Finding{Object: webBudget, Identity: "budget", Remedies: []checks.Remedy{
		{Action: checks.AddReplica, Object: webDeployment, Argument: fmt.Sprint(f.replicas + 1)},
		{Action: checks.RelaxBudget, Object: webBudget, Argument: fmt.Sprintf(`{"spec":{"minAvailable":%d}}`, f.minAvailable-1)},
	}}
}

func strictBudget(f facts) []checks.Finding {
	return when(f.minAvailable >= f.replicas, f.strictBudget())
}

func cordon(f facts) []checks.Finding {
	return when(f.cordoned, checks.Finding{Object: cordoned, Identity: "cordon", Remedies: []checks.Remedy{{Action: checks.Uncordon, Object: cordoned}}})
}

func requirePlan(t *testing.T, r *Remediator, verdict checks.Verdict, summaries ...string) *Result {
	t.Helper()
	result, err := r.Plan(t.Context())
	require.NoError(t, err)
	var planned []string
	for _, change := range result.Changes {
		planned = append(planned, change.Summary)
	}
	require.Equal(t, summaries, planned)
	require.Equal(t, verdict, result.Prediction.Verdict)
	return result
}

func TestTheFirstAllowedAlternativeIsTaken(t *testing.T) {
	result := requirePlan(t, shop(t, strictBudget), checks.NoGo)
	require.Equal(t, []string{"--allow add-replica", "--allow relax-budget"}, []string{result.Withheld[0].Needs, result.Withheld[1].Needs})
	require.False(t, result.Prediction.Remaining[0].MayClear)

	requirePlan(t, shop(t, strictBudget, "relax-budget", "add-replica"), checks.Go, "scale Deployment shop/web to 4")
	result = requirePlan(t, shop(t, strictBudget, "relax-budget"), checks.Go, "relax PodDisruptionBudget shop/web")
	require.Equal(t, checks.NoGo, result.Verdict, "the real snapshot is untouched")
	require.Equal(t, "Argo CD", result.Changes[0].ManagedBy)
	require.Empty(t, result.Withheld)
}

func TestATemporaryChangeMustHelp(t *testing.T) {
	hopeless := func(f facts) []checks.Finding { return when(true, f.strictBudget()) }
	result := requirePlan(t, shop(t, hopeless, "relax-budget", "add-replica"), checks.NoGo)
	require.Equal(t, "it would not clear the way", result.Withheld[0].Reason)

	noRoom := func(f facts) []checks.Finding {
		return append(strictBudget(f), when(f.replicas > 3, checks.Finding{Object: webDeployment})...)
	}
	requirePlan(t, shop(t, noRoom, "relax-budget", "add-replica"), checks.Go, "relax PodDisruptionBudget shop/web")
	requirePlan(t, shop(t, noRoom, "add-replica"), checks.NoGo)
}

func TestLastingCuresComeBeforeTemporaryOnes(t *testing.T) {
	rules := func(f facts) []checks.Finding { return append(when(f.cordoned, f.strictBudget()), cordon(f)...) }
	requirePlan(t, shop(t, rules, "relax-budget", "uncordon"), checks.Go, "uncordon Node cordoned")
}

func TestAFixUncoversTheNext(t *testing.T) {
	rules := func(f facts) []checks.Finding {
		switch {
		case f.cordoned:
			return cordon(f)
		case f.tainted:
			return when(true, checks.Finding{Object: cordoned, Remedies: []checks.Remedy{{Action: checks.RemoveVolumeTaint, Object: cordoned}}})
		}
		finding := f.strictBudget()
		finding.Identity = fmt.Sprint(f.minAvailable)
		return when(f.minAvailable > 1, finding)
	}
	r := shop(t, rules, "uncordon", "relax-budget")
	r.MaxChanges = 2
	result := requirePlan(t, r, checks.Go,
		"uncordon Node cordoned", "remove the taint NodeWithImpairedVolumes from Node cordoned", "relax PodDisruptionBudget shop/web")
	require.Equal(t, `{"minAvailable":3} {"minAvailable":1}`, fmt.Sprint(result.Changes[2].Before, result.Changes[2].After))
	require.Contains(t, result.Errors[0], "--max-changes is 2")
}

func TestAConsequenceWaitsForItsCause(t *testing.T) {
	consequence := checks.Finding{
		Object: cordoned, Causes: []checks.Cause{{Object: cordoned}},
		Remedies: []checks.Remedy{{Action: checks.RemoveVolumeTaint, Object: cordoned}},
	}
	requirePlan(t, shop(t, func(f facts) []checks.Finding { return append(cordon(f), when(f.cordoned, consequence)...) }, "uncordon"),
		checks.Go, "uncordon Node cordoned")

	consequence.Remedies = nil
	result := requirePlan(t, shop(t, func(f facts) []checks.Finding { return append(cordon(f), consequence) }, "uncordon"),
		checks.NoGo, "uncordon Node cordoned")
	require.True(t, result.Prediction.Remaining[0].MayClear)
}

func TestARestartIsNotPresumedToWork(t *testing.T) {
	pod := cluster.Ref{Kind: "Pod", Namespace: "shop", Name: "cni-up"}
	result := requirePlan(t, remediator(t, "pods", func(s *cluster.Snapshot) []checks.Finding {
		return when(s.Lookup(pod) != nil, checks.Finding{Object: pod, Remedies: []checks.Remedy{{Action: checks.RestartCNIPod, Object: pod}}})
	}, "restart-cni-pod"), checks.NoGo, "restart the CNI Pod shop/cni-up on up")
	require.True(t, result.Prediction.Remaining[0].MayClear)
}

func TestOneActionOnSeveralObjectsReportsEachRefusal(t *testing.T) {
	result := requirePlan(t, remediator(t, "pods", func(*cluster.Snapshot) []checks.Finding {
		group := checks.Finding{Object: cluster.NodeRef("up"), Remedies: []checks.Remedy{{Action: "reboot", Object: cluster.NodeRef("up")}}}
		for _, name := range []string{"stuck", "stuck-held", "stuck-disk", "absent"} {
			group.Remedies = append(group.Remedies, checks.Remedy{Action: checks.ForceDeletePod, Object: cluster.Ref{Kind: "Pod", Namespace: "shop", Name: name}})
		}
		return []checks.Finding{group}
	}, "force-delete-pod"), checks.NoGo, "force-delete Pod shop/stuck", "force-delete Pod shop/stuck-disk")
	require.Len(t, result.Withheld, 2)
	require.Contains(t, result.Withheld[0].Reason, "finalizer")
}

func TestOnlyNarrowsAndNames(t *testing.T) {
	r := shop(t, func(f facts) []checks.Finding { return append(cordon(f), strictBudget(f)...) })
	cordonID := requirePlan(t, r, checks.NoGo).Report.Checks[0].Findings[0].ID
	r.Only = []string{"rules"}
	requirePlan(t, r, checks.NoGo)
	r.Only, r.Allow = []string{cordonID}, []string{"add-replica"}
	requirePlan(t, r, checks.NoGo, "uncordon Node cordoned")
	r.Only = []string{cordonID, "relax-budget"}
	requirePlan(t, r, checks.Go, "uncordon Node cordoned", "relax PodDisruptionBudget shop/web")

	r.Only = []string{"uncordn"}
	_, err := r.Plan(t.Context())
	require.ErrorContains(t, err, `--only: "uncordn" is no action`)
	r.Only, r.Allow = nil, []string{"rules"}
	_, err = r.Plan(t.Context())
	require.ErrorContains(t, err, `--allow: there is no action "rules"`)
}

func TestInformationIsNotRemedied(t *testing.T) {
	requirePlan(t, shop(t, func(f facts) []checks.Finding {
		excused := f.strictBudget()
		excused.Severity = checks.Info
		return when(f.minAvailable == 3, excused)
	}, "relax-budget"), checks.Go)
}

func TestABudgetIsRelaxedAsFarAsItsFindingAsks(t *testing.T) {
	result := requirePlan(t, shop(t, func(f facts) []checks.Finding { return when(f.minAvailable > 1, f.strictBudget()) }, "relax-budget"),
		checks.Go, "relax PodDisruptionBudget shop/web")
	require.Equal(t, `{"minAvailable":3} {"minAvailable":1}`, fmt.Sprint(result.Changes[0].Before, result.Changes[0].After))
}

func TestWhatAPlanCostsIsTold(t *testing.T) {
	result := requirePlan(t, shop(t, func(f facts) []checks.Finding {
		old, outage := checks.Finding{Object: cordoned, Severity: checks.Warn}, checks.Finding{Object: webDeployment, Severity: checks.Warn}
		return slices.Concat(strictBudget(f), when(true, old), when(f.minAvailable < 3, outage))
	}, "relax-budget"), checks.Go, "relax PodDisruptionBudget shop/web")
	require.Len(t, result.Prediction.NewWarnings, 1)
	require.Equal(t, webDeployment, result.Prediction.NewWarnings[0].Object)
}

func TestTheGapUntilAControllerActsMayClear(t *testing.T) {
	noPod := checks.Finding{Object: webDeployment}
	noNetwork := checks.Finding{Object: webBudget, Causes: []checks.Cause{{Object: cordoned}, {Object: webDeployment}}}
	unrelated := checks.Finding{Object: cluster.NodeRef("other")}
	result := requirePlan(t, shop(t, func(f facts) []checks.Finding {
		return slices.Concat(cordon(f), when(!f.cordoned, noPod), when(!f.cordoned, unrelated), when(true, noNetwork))
	}, "uncordon"), checks.NoGo, "uncordon Node cordoned")
	require.Len(t, result.Prediction.Remaining, 3)
	for _, remaining := range result.Prediction.Remaining {
		require.Equal(t, remaining.Object != unrelated.Object, remaining.MayClear, remaining.Object)
	}
}
