package gate

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/yaml"

	"example.com/flightgate/cluster"
)

func sample[T any](t *testing.T, name string) *T {
	text, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	object := new(T)
	require.NoError(t, yaml.Unmarshal(text, object))
	return object
}

func annotationsOf(t *testing.T, g Gate) map[string]string {
	patch, err := g.patch(g)
	require.NoError(t, err)
	var written metav1.PartialObjectMetadata
	require.NoError(t, json.Unmarshal(patch, &written))
	return written.Annotations
}

func TestFormat1IsReadAndWritten(t *testing.T) {
	noon := time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)
	pool := sample[mcfgv1.MachineConfigPool](t, "pool-v1.yaml")
	held, err := ofPool(pool, "")
	require.NoError(t, err)
	require.Equal(t, Closed, held.State)
	require.True(t, held.PausedByGate)
	require.Equal(t, Detail{Owner: "rollout", By: "sre", Reason: "held until the last hop of the upgrade", Target: "rendered-worker-1", Since: noon, Held: true}, held.Detail)
	require.Equal(t, pool.Annotations, annotationsOf(t, held))
	require.True(t, (&cluster.Pool{Config: pool}).PausedByGate(), "the checks read the same format")

	version := sample[configv1.ClusterVersion](t, "clusterversion-v1.yaml")
	forced, err := ofVersion(version)
	require.NoError(t, err)
	require.Equal(t, noon.Add(time.Hour), forced.ForcedUntil)
	require.Equal(t, version.Annotations, annotationsOf(t, forced))
}

func TestAnnotationsFromOtherHands(t *testing.T) {
	read := func(state, detail string) (Gate, error) {
		pool := sample[mcfgv1.MachineConfigPool](t, "pool-v1.yaml")
		pool.Annotations = map[string]string{cluster.GateAnnotation: state, cluster.GateDetailAnnotation: detail}
		return ofPool(pool, "")
	}
	_, err := read("closed", `{"v":2,"owner":["a","b"]}`)
	require.ErrorContains(t, err, "use a newer flightgate")

	for _, state := range []string{"closed", "Open", ""} {
		g, err := read(state, "forced")
		require.NoError(t, err)
		require.Equal(t, Closed, g.State, state)
		require.False(t, g.Forced() || g.PausedByGate, state)
	}
	byHand, err := read("open", "forced")
	require.NoError(t, err)
	require.True(t, byHand.Forced())
	require.WithinDuration(t, time.Now().Add(DefaultForce), byHand.withExpiry().ForcedUntil, DefaultForce/2)
}

// The admission policy looks for the target in the detail's text.
func TestAReasonCannotPoseAsTheTarget(t *testing.T) {
	g := Gate{Object: Version, State: Open, Detail: Detail{Reason: `","target":"4.99.0`, Target: "4.21.6"}}
	require.NotContains(t, annotationsOf(t, g)[cluster.GateDetailAnnotation], `"target":"4.99.0"`)
}
