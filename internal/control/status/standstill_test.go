package status

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
)

func upgrade(age, says string) string {
	return fmt.Sprintf(`kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.6}
  history: [{state: Partial, version: 4.21.6, startedTime: %s ago}, {state: Completed, version: 4.21.5}]
  conditions: [{type: Progressing, status: "True", message: %q}]`, age, says)
}

// operator takes a condition as "Degraded True 3h".
func operator(name, condition string) string {
	words := strings.Fields(condition)
	conditions := fmt.Sprintf("{type: %s, status: %q, lastTransitionTime: %s ago}", words[0], words[1], words[2])
	if words[0] != "Available" {
		conditions += `, {type: Available, status: "True"}`
	}
	return fmt.Sprintf("kind: ClusterOperator\nmetadata: {name: %s}\nstatus: {conditions: [%s]}", name, conditions)
}

func TestWhatDoesNotMoveIsStalledWithItsCause(t *testing.T) {
	const (
		settled   = "kind: MachineConfigPool\nmetadata: {name: worker}\nspec: {nodeSelector: {matchLabels: {role: worker}}, configuration: {name: old}}"
		preparing = "old new Working uncordon-old uncordon-old"
		newPod    = "kind: Pod\nmetadata: {namespace: openshift-ovn, name: ovn-1, creationTimestamp: 3m ago, ownerReferences: [{kind: DaemonSet, name: ovn}]}\nspec: {nodeName: worker-0}"
		event     = "kind: Event\nmetadata: {namespace: default, name: e}\ninvolvedObject: {kind: Node, name: worker-0}\nlastTimestamp: 4m ago\nreason: "
	)
	idle := settled + "\n---\n" + node("worker-0", waiting)
	for name, c := range map[string]struct {
		objects []string
		lasts   time.Duration
		cause   string
	}{
		"no progress":               {[]string{idle, upgrade("12h", "waiting on network"), operator("network", "Progressing True 11h")}, 11 * time.Hour, "waits for operator network"},
		"a DaemonSet still rolls":   {objects: []string{idle, upgrade("12h", "waiting on network"), operator("network", "Progressing True 11h"), newPod}},
		"an operator is down":       {[]string{idle, upgrade("4h", "waiting on dns"), operator("dns", "Available False 3h"), newPod}, 3 * time.Hour, "dns has been unavailable for 3h"},
		"one that is not reached":   {objects: []string{idle, upgrade("1h", "waiting on etcd"), operator("dns", "Degraded True 9h"), newPod}},
		"one that is degraded":      {[]string{idle, upgrade("1h", "waiting on dns"), operator("dns", "Degraded True 9h")}, time.Hour, "dns has been degraded"},
		"within the CVO's patience": {objects: []string{idle, upgrade("1h", "waiting on dns"), operator("dns", "Degraded True 30m")}},
		"a node hangs":              {[]string{pool("worker", "paused: true"), node("worker-0", drained, cordoned("5h"))}, 5 * time.Hour, "worker-0 is updating: it shows no progress"},
		"after a long drain":        {objects: []string{pool("worker", ""), node("worker-0", drained, cordoned("5h")), event + "OSUpdateStarted"}},
		"an Event of another kind":  {[]string{pool("worker", ""), node("worker-0", preparing), event + "ImageGCFailed"}, 2 * time.Hour, "worker-0 is preparing"},
		"no node is started":        {[]string{pool("worker", ""), node("worker-0", waiting)}, 2 * time.Hour, "MCO starts no node"},
		"a long grace period":       {objects: []string{pool("worker", ""), node("worker-0", draining, cordoned("5h")), pod("db", `deletionTimestamp: "2026-06-01T12:30:00Z"`, "")}},
		"a node stays down":         {[]string{pool("worker", ""), node("worker-0", drained, cordoned("50m"), ready("Unknown", "45m"))}, 45 * time.Minute, "worker-0.*45m"},
	} {
		t.Run(name, func(t *testing.T) {
			s := statusOf(t, c.objects...)
			if c.cause == "" {
				require.Equal(t, Rolling, s.State)
				return
			}
			require.Equal(t, Stalled, s.State)
			assert.Equal(t, c.lasts, checktest.Now.Sub(s.StalledSince))
			assert.Zero(t, s.SecondsLeft+s.Pools[0].SecondsLeft)
			require.Len(t, s.Causes, 1)
			assert.Regexp(t, c.cause, s.Causes[0].Message)
			assert.Regexp(t, "\n(oc|ssh) ", s.Causes[0].Fix)
		})
	}
}

func TestABrokenNodeNamesWhatItsConfigBrings(t *testing.T) {
	config := func(name, arguments string) string {
		return fmt.Sprintf("kind: MachineConfig\nmetadata: {name: %s}\nspec: {kernelArguments: [%s]}", name, arguments)
	}
	objects := []string{`kind: MachineConfigPool
metadata: {name: worker}
spec: {nodeSelector: {matchLabels: {role: worker}}, configuration: {name: new, source: [{name: same}, {name: edited}, {name: added}]}}
status: {configuration: {name: old, source: [{name: same}, {name: edited}, {name: deleted}]}}`,
		config("old", "a, b=1, c"), config("new", "a, b=2, d"), config("same", "a"), config("edited", "b=2"), config("added", "d")}
	var want []Changed
	for _, name := range []string{"edited", "added", "deleted"} {
		want = append(want, Changed{Object: cluster.Ref{Kind: "MachineConfig", Name: name}, Action: name})
	}
	assert.Equal(t, want, statusOf(t, append(objects, node("worker-0", "old new Degraded"))...).Pools[0].Changed)
	assert.Empty(t, statusOf(t, append(objects, node("worker-0", waiting, ready("False", "1h")))...).Pools[0].Changed, "it never got the config")
}
