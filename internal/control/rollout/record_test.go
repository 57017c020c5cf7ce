package rollout

import (
	"crypto/rand"
	"encoding/hex"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/kubernetes/fake"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/kube"
)

// openSample returns a run on a cluster that holds the ConfigMaps of a sample, with its record loaded.
func openSample(t *testing.T, name string) *run {
	text, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	var stored corev1.ConfigMapList
	require.NoError(t, yaml.Unmarshal(text, &stored))
	r := &run{Runner: &Runner{Kube: &kube.Client{Typed: fake.NewSimpleClientset(&stored), Namespace: "flightgate"}}}
	r.record = reload(t, r)
	return r
}

func reload(t *testing.T, r *run) *record {
	loaded, err := r.loadRecord(t.Context())
	require.NoError(t, err)
	require.NoError(t, r.loadBulk(t.Context(), loaded))
	return loaded
}

func TestFormat1IsRead(t *testing.T) {
	stopped := openSample(t, "stopped-v1.yaml").record
	require.Equal(t, "flightgate rollout --pool worker --step", stopped.String())
	require.Equal(t, Roll, stopped.Step)
	require.Equal(t, []gate.Gate{{Object: gate.Pool("worker"), State: gate.Released}}, stopped.Found)
	require.True(t, sibling(stopped.Ran["worker"], stopped.Checked["worker"]))
	require.Equal(t, []prior{{Object: cluster.Ref{Kind: "MachineConfig", Name: "50-breaks-cni"}}}, stopped.bulk.Priors)

	held := openSample(t, "held-v1.yaml").record
	require.Equal(t, "flightgate rollout --to 4.22.0 --hold-workers", held.String())
	require.Equal(t, Held, held.Step)
	require.Equal(t, checks.Pre, held.bulk.Baseline.Phase)
	require.Len(t, held.bulk.Baseline.Inventory.Nodes, 6)
}

func TestABulkOfAnySizeIsKeptAndRemoved(t *testing.T) {
	r, noise := openSample(t, "stopped-v1.yaml"), make([]byte, 2*partSize)
	_, _ = rand.Read(noise)
	large := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "MachineConfig", "spec": hex.EncodeToString(noise)}}
	r.record.setBulk(bulk{Priors: []prior{{Content: large}}})
	require.NoError(t, r.save(t.Context()))
	require.Greater(t, len(r.record.Parts), 2)
	require.Equal(t, r.record, reload(t, r))

	r.record.Step = Done
	require.NoError(t, r.save(t.Context()))
	left, err := r.Kube.Typed.CoreV1().ConfigMaps("flightgate").List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	require.Empty(t, left.Items)
}

func TestARecordThatCannotBeTrustedIsRefused(t *testing.T) {
	for text, complaint := range map[string]string{
		`{"version": 2, "step": {"name": "roll"}}`: "use a newer flightgate",
		`{"step": "roll"}`:                         "not the record of a rollout",
		`{"version": 1, "step": "ro`:               "not the record of a rollout",
	} {
		_, err := parseRecord(text)
		require.ErrorContains(t, err, complaint)
	}
	r := openSample(t, "held-v1.yaml")
	r.record.Parts[0] = strings.ToUpper(r.record.Parts[0])
	require.ErrorContains(t, r.loadBulk(t.Context(), r.record), "`flightgate gate release` drops the rollout")
}
