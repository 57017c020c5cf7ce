package rollout

import (
	"crypto/rand"
	"encoding/hex"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/kubernetes/fake"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/kube"
)

// withSample returns a cluster that holds the ConfigMaps of a sample.
func withSample(t *testing.T, name string) *kube.Client {
	text, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	var stored corev1.ConfigMapList
	require.NoError(t, yaml.Unmarshal(text, &stored))
	return &kube.Client{Typed: fake.NewSimpleClientset(&stored), Namespace: "flightgate"}
}

func load(t *testing.T, client *kube.Client) machine.Record {
	record, err := newRecords(client).load(t.Context(), true)
	require.NoError(t, err)
	return record
}

func TestFormat1IsRead(t *testing.T) {
	stopped := load(t, withSample(t, "stopped-v1.yaml"))
	require.Equal(t, "flightgate rollout --pool worker --step", stopped.Command())
	require.Equal(t, machine.Roll, stopped.Step)
	require.Equal(t, []gate.Gate{{Object: gate.Pool("worker"), State: gate.Released}}, stopped.Found)
	require.Equal(t, []machine.Prior{{Object: cluster.Ref{Kind: "MachineConfig", Name: "50-breaks-cni"}}}, stopped.Bulk.Priors)

	held := load(t, withSample(t, "held-v1.yaml"))
	require.Equal(t, "flightgate rollout --to 4.22.0 --hold-workers", held.Command())
	require.Equal(t, machine.Held, held.Step)
	require.Equal(t, checks.Pre, held.Bulk.Baseline.Phase)
	require.Len(t, held.Bulk.Baseline.Inventory.Nodes, 6)
}

func TestFormats2And3AreRead(t *testing.T) {
	second, third := load(t, withSample(t, "stopped-v2.yaml")), load(t, withSample(t, "stopped-v3.yaml"))
	for _, stopped := range []machine.Record{second, third} {
		require.Equal(t, machine.Roll, stopped.Step)
		require.True(t, stopped.Stepwise)
		require.Equal(t, 4*time.Hour, stopped.Window)
		require.Contains(t, stopped.Stopped.Reason, "the change breaks nodes")
		require.Len(t, stopped.RanSources["worker"], 5)
		require.Len(t, stopped.Bulk.Baseline.Inventory.Nodes, 3)
		require.Equal(t, []string{specDigest(stopped.Bulk.Objects[0])}, stopped.Bulk.Priors[0].Written)
	}
	require.True(t, second.WindowUsed, "its command opened a new window")
	require.True(t, third.Judging.Strict)
	require.Equal(t, machine.Broken, third.Takers["worker-0"].State)
}

func TestFormat1ResumesAndAborts(t *testing.T) {
	for message, request := range map[string]machine.Request{"the rollout is complete": rollWorkers, "the rollout has been taken back": abort} {
		s, workers := scripted(t)
		s.record = load(t, withSample(t, "stopped-v1.yaml"))
		s.live |= added
		// The world has its own names for rendered configs.
		s.record.Ran["worker"], s.record.Checked["worker"] = renderedNames["worker"][oldEdit], renderedNames["worker"][s.live]
		workers.target, workers.nodes[0].current, workers.nodes[0].desired = s.live, s.live, s.live
		s.moveByHand(workers, gate.Actor{Owner: machine.DefaultOwner}.Close(gate.Detail{Reason: "check no-go (cni)"}))

		require.Equal(t, message, s.run(request, false).result.Message)
		require.Contains(t, s.log(), "step render", "what an old record calls checked is compared with the change again")
		require.Equal(t, request.Abort, s.having(added) == 0)
		require.Zero(t, workers.pending())
		require.False(t, s.record.Unfinished() || workers.gate.Paused)
	}

	s, workers := scripted(t)
	s.record = load(t, withSample(t, "held-v1.yaml"))
	s.live, s.current, s.accepted = s.live|newRelease, "4.22.0", "4.22.0"
	s.moveByHand(workers, gate.Actor{Owner: machine.DefaultOwner}.Close(gate.Detail{Held: true}))
	require.Equal(t, "the cluster is at 4.22.0", s.run(machine.Request{To: "4.22.0"}, false).result.Message)
	require.Equal(t, workers.target, workers.completed)
}

func TestABulkOfAnySizeIsKeptAndRemoved(t *testing.T) {
	client, noise := withSample(t, "stopped-v1.yaml"), make([]byte, 2*kube.PartSize)
	_, _ = rand.Read(noise)
	large := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "MachineConfig", "spec": hex.EncodeToString(noise)}}
	record, records, held := load(t, client), newRecords(client), func() error { return nil }
	record.Bulk = &machine.Bulk{Priors: []machine.Prior{{Content: large}}}
	require.ErrorIs(t, records.save(t.Context(), &record, func() error { return kube.ErrLeaseLost }), kube.ErrLeaseLost)
	require.NotEqual(t, record, load(t, client))

	require.NoError(t, records.save(t.Context(), &record, held))
	require.Greater(t, len(records.parts), 2)
	require.Equal(t, record, load(t, client))

	record.Step = machine.Done
	require.NoError(t, records.save(t.Context(), &record, held))
	left, err := client.Typed.CoreV1().ConfigMaps("flightgate").List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	require.Empty(t, left.Items)
}

func TestARecordThatCannotBeTrustedIsRefused(t *testing.T) {
	for text, complaint := range map[string]string{
		`{"version": 4, "step": {"name": "roll"}}`: "use a newer flightgate",
		`{"step": "roll"}`:                         "not the record of a rollout",
		`{"version": 1, "step": "ro`:               "not the record of a rollout",
	} {
		_, err := parseRecord(text)
		require.ErrorContains(t, err, complaint)
	}
	client := withSample(t, "stopped-v1.yaml")
	require.NoError(t, client.Typed.CoreV1().ConfigMaps("flightgate").Delete(t.Context(), "flightgate-rollout-ccd524f72dba838a", metav1.DeleteOptions{}))
	require.ErrorContains(t, load(t, client).Bulk.Unreadable, "`flightgate gate release` drops the rollout")
}
