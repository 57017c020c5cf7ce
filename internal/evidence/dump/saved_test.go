package dump

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
)

func savedSample(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/snapshot-v1.json")
	require.NoError(t, err)
	return string(text)
}

func TestASavedSnapshotReadsBackTheSame(t *testing.T) {
	alerts := cluster.Custom(cluster.KindInfo{ID: "alerts", Group: "flightgate", Version: "v1", Kind: "Alert", Gathered: true})
	options := optionsFor(mustGatherTree().write(t))
	options.Kinds = append(options.Kinds, alerts, cluster.Custom(cluster.KindInfo{Version: "v1", Kind: "Pod", Resource: "pods", Namespaced: true}))
	gathered := mustLoad(t, options)
	builder := gathered.Fork()
	builder.Add(alerts, &unstructured.Unstructured{Object: object{"apiVersion": "flightgate/v1", "kind": "Alert", "metadata": object{"name": "Watchdog"}}})
	builder.Cover(alerts, cluster.Coverage{State: cluster.Complete})
	builder.Cover(cluster.Jobs, cluster.Coverage{State: cluster.NotServed})
	original := builder.Build("", gathered.Time)

	for _, name := range []string{"a.json", "a.json.gz", "a.zst", "a.xz"} {
		var saved strings.Builder
		require.NoError(t, SaveAs(&saved, name, original, "test"))
		assert.Equal(t, name == "a.json", strings.HasPrefix(saved.String(), "{"))
		options.Paths, options.Complete = []string{saveFile(t, name, saved.String())}, name == "a.zst"
		again := mustLoad(t, options)
		assert.Equal(t, contentOf(t, original), contentOf(t, again))
		for _, kind := range options.Kinds {
			assert.Equal(t, original.Coverage(kind), again.Coverage(kind), kind.Info().ID)
		}
	}
}

func TestASnapshotOfTheFirstFormatStillOpens(t *testing.T) {
	snapshot := mustLoad(t, optionsFor("testdata/snapshot-v1.json"))
	assert.Equal(t, time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC), snapshot.Time)
	for kind, want := range map[cluster.Kind]string{
		cluster.Nodes: "^complete .. 1", cluster.Pods: `^partial \[shop\] 1 only one namespace`, cluster.Budgets: "^missing .. 0 forbidden",
		cluster.Machines: "^notServed", cluster.Jobs: "^missing .* saved without them",
	} {
		assert.Regexp(t, want, coverageText(snapshot, kind))
	}
}

func TestASnapshotOfADumpOffersTodaysCommandToCompleteIt(t *testing.T) {
	want := mustLoad(t, optionsFor("testdata/snapshot-v1.json"))
	require.False(t, want.Coverage(cluster.Budgets).Collects)
	for _, saved := range []string{`"# Run this once as a cluster administrator, then add --from more"`, `"oc get", "collects": true`} {
		sample := strings.Replace(savedSample(t), `"# Add the RBAC rule"`, saved, 1)
		coverage := mustLoad(t, optionsFor(saveFile(t, "a.json", sample))).Coverage(cluster.Budgets)
		assert.True(t, coverage.Collects, saved)
		assert.Equal(t, want.Coverage(cluster.Jobs).Remedy, coverage.Remedy, saved)
	}
}

func TestASnapshotThatWasTamperedWith(t *testing.T) {
	sample := savedSample(t)
	for edited, cause := range map[string]string{
		strings.Replace(sample, "flightgate/v1", "flightgate/v2", 1): "use a newer flightgate",
		strings.Replace(sample, "notServed", "sampled", 1):           `the state "sampled"`,
		strings.TrimSuffix(sample, "]}\n"):                           "cut off",
	} {
		_, err := Load(t.Context(), optionsFor(saveFile(t, "a.json", edited)))
		assert.ErrorContains(t, err, cause)
	}
	withoutNode := regexp.MustCompile(`(?m)^\{"savedAs":"nodes".*\n`).ReplaceAllString(sample, "")
	assert.Regexp(t, "^partial .*saved with 1 and now holds 0", coverageText(mustLoad(t, optionsFor(saveFile(t, "a.json", withoutNode))), cluster.Nodes))
}
