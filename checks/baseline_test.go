package checks_test

import (
	"testing"

	configv1 "github.com/openshift/api/config/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

func after(baseline *checks.Report) checks.Request {
	return checks.Request{Scope: checks.Scope{Phase: checks.Post}, Baseline: baseline}
}

func TestOnlyWhatIsNewOrWorseBlocksAPostFlight(t *testing.T) {
	milder := on("worse")
	milder.Severity = checks.Warn
	baseline := runChecks(t, snapshot(), pre, finds("a", bad, on("same"), on("gone"), milder))
	result := runChecks(t, snapshot(), after(baseline), finds("a", bad, on("same"), on("worse"), on("new"))).Checks[0]

	got := map[string][]any{}
	for _, finding := range append(result.Findings, result.Resolved...) {
		got[finding.Object.Name] = []any{finding.Baseline, finding.Severity}
	}
	assert.Equal(t, map[string][]any{
		"same": {checks.Persisting, checks.Warn}, "worse": {checks.New, checks.Block}, "new": {checks.New, checks.Block}, "gone": {checks.Resolved, checks.Block},
	}, got)
}

func TestACheckThatDidNotLookResolvesNothing(t *testing.T) {
	baseline := runChecks(t, snapshot(), pre, finds("blind", bad, on("a")), finds("skipped", bad, on("a")), finds("dropped", bad, on("a")))
	report := runChecks(t, snapshot(), after(baseline),
		check("blind", func(pass *checks.Pass) { pass.Need(cluster.Pods) }), check("skipped", func(pass *checks.Pass) { pass.Skip("not here") }))
	for _, result := range report.Checks {
		assert.Empty(t, result.Resolved, result.ID)
	}
}

func TestABaselineIsAPreFlightOfTheSameCluster(t *testing.T) {
	identified := func(id configv1.ClusterID) *cluster.Snapshot {
		builder := twoPools()
		builder.Add(cluster.ClusterVersions, &configv1.ClusterVersion{ObjectMeta: metav1.ObjectMeta{Name: "version"}, Spec: configv1.ClusterVersionSpec{ClusterID: id}})
		return builder.Build("", now)
	}
	baseline := runChecks(t, identified("one"), pre)
	require.NoError(t, checks.ValidateBaseline(baseline, identified("one")))
	require.NoError(t, checks.ValidateBaseline(baseline, snapshot()), "a dump may lack the ID")
	require.ErrorContains(t, checks.ValidateBaseline(baseline, identified("two")), "another cluster")
	require.ErrorContains(t, checks.ValidateBaseline(runChecks(t, snapshot(), after(nil)), snapshot()), "not the report of a pre-flight")
}
