package history

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/control/status"
	"example.com/flightgate/internal/rolloutplan"
)

func ago(minutes int) time.Time { return checktest.Now.Add(-time.Duration(minutes) * time.Minute) }

func newJournal() *journal {
	return &journal{History: rolloutplan.History{Summary: rolloutplan.Summary{Began: ago(60)}}}
}

// web is a Deployment whose ReplicaSet has some age. Each pod is "MADE READY", as ages, and "-" for one that is not ready.
func web(t *testing.T, setAge string, pods ...string) *cluster.Snapshot {
	documents := []string{"kind: Deployment\nmetadata: {namespace: shop, name: web}",
		"kind: ReplicaSet\nmetadata: {namespace: shop, name: web-1, creationTimestamp: " + setAge + " ago, ownerReferences: [{kind: Deployment, name: web}]}"}
	for i, pod := range pods {
		made, since, _ := strings.Cut(pod, " ")
		ready := "True"
		if since == "-" {
			ready, since = "False", made
		}
		documents = append(documents, fmt.Sprintf(`kind: Pod
metadata: {namespace: shop, name: web-%d, creationTimestamp: %s ago, ownerReferences: [{kind: ReplicaSet, name: web-1}]}
spec: {nodeName: worker-0}
status: {conditions: [{type: Ready, status: %q, lastTransitionTime: %s ago}]}`, i, made, ready, since))
	}
	path := filepath.Join(t.TempDir(), "cluster.yaml")
	require.NoError(t, os.WriteFile(path, []byte(strings.Join(documents, "\n---\n")), 0o600))
	return checktest.Load(t, path, status.Kinds()...).Snapshot
}

func TestDowntimeIsReadFromThePods(t *testing.T) {
	for name, c := range map[string]struct {
		looks []*cluster.Snapshot
		want  [][2]time.Time
	}{
		"between two looks":       {[]*cluster.Snapshot{web(t, "9h", "30m 28m"), web(t, "9h", "30m 28m")}, [][2]time.Time{{ago(30), ago(28)}}},
		"twice":                   {[]*cluster.Snapshot{web(t, "9h", "30m 28m"), web(t, "9h", "10m 9m")}, [][2]time.Time{{ago(30), ago(28)}, {ago(10), ago(9)}}},
		"seen down, and then up":  {[]*cluster.Snapshot{web(t, "9h", "30m -"), web(t, "9h", "30m 5m")}, [][2]time.Time{{ago(30), ago(5)}}},
		"never back":              {[]*cluster.Snapshot{web(t, "9h", "30m -")}, [][2]time.Time{{ago(30)}}},
		"both replicas at once":   {[]*cluster.Snapshot{web(t, "9h", "30m 27m", "29m 26m")}, [][2]time.Time{{ago(29), ago(27)}}},
		"one after the other":     {looks: []*cluster.Snapshot{web(t, "9h", "30m 28m", "20m 18m")}},
		"one replica stays":       {looks: []*cluster.Snapshot{web(t, "9h", "30m 28m", "8h 8h")}},
		"a new revision":          {looks: []*cluster.Snapshot{web(t, "30m", "30m 28m")}},
		"down before the rollout": {looks: []*cluster.Snapshot{web(t, "9h", "2h -")}},
	} {
		j := newJournal()
		for _, snapshot := range c.looks {
			j.noteDowntime(snapshot)
		}
		var got [][2]time.Time
		for _, down := range j.Downtime {
			got = append(got, [2]time.Time{down.Start, down.End})
		}
		assert.Equal(t, c.want, got, name)
	}
}

func TestATurnThatEndsUnwatchedEndsWhenItsNodeCameBack(t *testing.T) {
	j, record := newJournal(), &machine.Record{Pools: []string{"worker"}}
	j.plan(&rolloutplan.Plan{Pools: []rolloutplan.PoolPlan{{Name: "worker", Nodes: []rolloutplan.NodePlan{{Name: "worker-0", End: 300}}}}})
	look := func(at time.Time, node machine.Node) bool {
		node.Name = "worker-0"
		return j.noteCluster(at, record, &machine.Cluster{Pools: []machine.Pool{{Name: "worker", Nodes: []machine.Node{node}}}})
	}
	require.False(t, look(ago(59), machine.Node{Pending: true, Ready: true}))
	require.False(t, look(ago(58), machine.Node{Pending: true, NodeConfig: cluster.NodeConfig{Current: "old", Desired: "new"}}))
	require.True(t, look(ago(0), machine.Node{Targeted: true, Ready: true, ReadySince: ago(50)}))
	j.summarize(ago(0), record)
	require.Equal(t, []rolloutplan.Turn{{Node: "worker-0", Pool: "worker", PlannedStart: ago(60), PlannedEnd: ago(55), Start: ago(58), End: ago(50), Rebooted: true}}, j.Turns)
	require.Equal(t, map[string]int{"worker": 8 * 60}, j.TurnSeconds)
}

func TestALongHistoryKeepsItsFirstAndItsLatestEvents(t *testing.T) {
	j := newJournal()
	for i := range 1000 {
		j.add(ago(0), "held", "", fmt.Sprint(i))
	}
	require.Len(t, j.Events, mostEvents)
	require.Equal(t, []string{"0", "999"}, []string{j.Events[0].Text, j.Events[mostEvents-1].Text})
}

func TestAHistoryOfFormatOneOpensWhole(t *testing.T) {
	stored, err := os.ReadFile("testdata/history-v1.json")
	require.NoError(t, err)
	entry, err := decode(stored)
	require.NoError(t, err)
	again, err := json.Marshal(entry)
	require.NoError(t, err)
	require.JSONEq(t, string(stored), string(again))
}
