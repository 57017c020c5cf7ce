package e2e

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab"
)

func TestRolloutGetsNoGoFromAWatchThatHangs(t *testing.T) {
	g := oneMaster(t, 2)
	faults := &watchFaults{}
	kubeconfig := g.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		// The pre-flight has passed. No watch will show the blocker, the change or its rendered config.
		if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/machineconfigs") && !r.URL.Query().Has("dryRun") {
			faults.stall()
			assert.NoError(t, g.ApplyContext(r.Context(), `{apiVersion: v1, kind: Node, metadata: {name: worker-1}, spec: {taints: [{key: NodeWithImpairedVolumes, effect: NoSchedule}]}}`))
		}
		faults.serve(w, r, server)
	})
	stopped := g.run(1, "rollout", "--pool", "worker", "-f", g.quietChange(), "--settle=0s", "--kubeconfig", kubeconfig)
	require.Equal(t, []string{"taints worker-1"}, rootBlockers(stopped.Report))
	require.NotContains(t, g.events(), "GateOpened")
	g.requireUntouched()
}

func TestRolloutClosesItsGateOnANewConfigWhileTheChecksRun(t *testing.T) {
	g := oneMaster(t, 2)
	var hang, hung atomic.Bool
	kubeconfig := g.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if hang.Load() && r.URL.Path == budgetsPath {
			hung.Store(true)
			hanging(w, r, server)
			return
		}
		server.ServeHTTP(w, r)
	})
	running, _ := g.startUntilOpenReboot("--kubeconfig", kubeconfig, "--check-interval=10ms")
	hang.Store(true)
	lab.Until(t, hung.Load)
	require.Equal(t, "open", g.gate("worker"))
	g.Apply(t, lab.MachineConfig("60-theirs", "worker", "nosmt"))
	g.awaitLog(running, "gate of pool worker closed: a new rendered config")
	require.Equal(t, 1, strings.Count(running.Stderr(), "step render"), "the checks have not ended")

	lists := slices.DeleteFunc(g.Requests(t), func(r lab.Request) bool { return r.Resource != "namespaces" || !strings.Contains(r.URI, "limit=500") })
	require.Len(t, lists, 1, "a kind that does not change is listed once")
}

func TestGuardClosesAnothersGateOnANewConfigWhileItsReadHangs(t *testing.T) {
	g := oneMaster(t, 2)
	g.keepNodesDown()
	g.run(0, "gate", "close", "--pool", "worker")
	g.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	g.awaitPending("worker", "50-quiet")
	g.Flightgate(t, "pre", "--pool", "worker", "--gate").Require(t, 0)
	g.guardWorkers()

	// Only the first read lists the nodes whole.
	var hung atomic.Bool
	g.guard("--kubeconfig", g.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.URL.Path == "/api/v1/nodes" && strings.Contains(r.Header.Get("Accept"), "PartialObjectMetadataList") {
			hung.Store(true)
			hanging(w, r, server)
			return
		}
		server.ServeHTTP(w, r)
	}))
	lab.Until(t, hung.Load)
	require.Equal(t, "open", g.gate("worker"))
	g.Apply(t, lab.MachineConfig("60-theirs", "worker", "nosmt"))
	g.awaitGate("worker", "closed paused")
}

func TestRolloutPollsUnderARoleThatMayNotWatch(t *testing.T) {
	g := oneMaster(t, 1)
	g.Apply(t, `{apiVersion: v1, kind: ServiceAccount, metadata: {name: poller}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: poller}, rules: [{apiGroups: ["*"], resources: ["*"], verbs: [get, list, create, update, patch, delete]}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: poller}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: poller}
subjects: [{kind: ServiceAccount, namespace: default, name: poller}]`)
	lab.Until(t, func() bool {
		return g.OC(t, "auth", "can-i", "list", "nodes", "--as=system:serviceaccount:default:poller").Code == 0
	})
	running := g.start("rollout", "--pool", "worker", "-f", g.quietChange(), "--kubeconfig", g.KubeconfigFor(t, "default", "poller"))
	require.Equal(t, checks.Go, g.resultOf(running, 0).Verdict)
	require.Equal(t, map[string]int{"worker-0": 1}, g.Reboots())
	require.Equal(t, 1, strings.Count(running.Stderr(), "may not watch"))
}

func TestGuardGivesAForceItsExpiryDuringAnAttempt(t *testing.T) {
	g := oneMaster(t, 1)
	g.guardWorkers()
	running, _ := g.guard("--render-quiet=1h")
	g.awaitGate("worker", "closed paused")
	g.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	g.awaitLog(running, "has a change waiting")
	g.Apply(t, `{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool,
  metadata: {name: worker, annotations: {flightgate/gate: open, flightgate/gate-detail: forced}}, spec: {paused: false}}`)
	g.awaitLog(running, "forced open until")
}
