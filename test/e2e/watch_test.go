package e2e

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab"
)

// watchFaults is a proxy's Fault that breaks watches, and leaves other requests alone.
type watchFaults struct {
	mu   sync.Mutex
	open []*openWatch
	// A watch from a revision before expiredBefore is told that this is too old.
	expiredBefore uint64
	// lag holds back the events of a watch that is resumed.
	lag time.Duration
}

// openWatch is the answer to one watch.
type openWatch struct {
	http.ResponseWriter
	drop    context.CancelFunc
	stalled atomic.Bool
	from    time.Time
}

func (o *openWatch) Unwrap() http.ResponseWriter { return o.ResponseWriter }

func (o *openWatch) Write(events []byte) (int, error) {
	time.Sleep(time.Until(o.from))
	if o.stalled.Load() {
		return len(events), nil
	}
	return o.ResponseWriter.Write(events)
}

func (f *watchFaults) serve(w http.ResponseWriter, r *http.Request, server http.Handler) {
	query := r.URL.Query()
	if !query.Has("watch") {
		server.ServeHTTP(w, r)
		return
	}
	ctx, drop := context.WithCancel(r.Context())
	defer drop()
	answer := &openWatch{ResponseWriter: w, drop: drop}
	f.mu.Lock()
	if query.Has("allowWatchBookmarks") {
		answer.from = time.Now().Add(f.lag)
		f.open = append(f.open, answer)
	}
	revision, _ := strconv.ParseUint(query.Get("resourceVersion"), 10, 64)
	expired := revision < f.expiredBefore
	f.mu.Unlock()
	switch {
	case expired && strings.Contains(r.URL.Path, "openshift.io"):
		// The API server's cache of a CRD begins after revision 1, so it refuses this one itself.
		query.Set("resourceVersion", "1")
		r.URL.RawQuery = query.Encode()
	case expired:
		lab.Refuse(w, apierrors.NewResourceExpired("too old resource version"))
		return
	}
	server.ServeHTTP(answer, r.WithContext(ctx))
}

// stall keeps the open watches open, and passes on nothing more.
func (f *watchFaults) stall() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, watch := range f.open {
		watch.stalled.Store(true)
	}
}

func renderedConfig(name, argument string) string {
	return fmt.Sprintf(`{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfig, metadata: {name: %s},
  spec: {config: {ignition: {version: 3.4.0}}, kernelArguments: [%s]}}`, name, argument)
}

func nodeAtConfig(node, config string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Node, metadata: {name: %s, annotations:
  {machineconfiguration.openshift.io/currentConfig: %[2]s, machineconfiguration.openshift.io/desiredConfig: %[2]s}}}`, node, config)
}

func TestRolloutGetsNoGoFromAWatchThatHangs(t *testing.T) {
	g := twoWorkers(t)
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
	g := twoWorkers(t)
	var hang, hung atomic.Bool
	kubeconfig := g.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if hang.Load() && r.URL.Path == budgetsPath {
			hung.Store(true)
			hanging(w, r, server)
			return
		}
		server.ServeHTTP(w, r)
	})
	running, _ := g.startUntilReboot("--kubeconfig", kubeconfig, "--check-interval=10ms")
	hang.Store(true)
	lab.Until(t, hung.Load)
	require.Equal(t, "open", g.gate("worker"))
	g.Apply(t, lab.MachineConfig("60-theirs", "worker", "nosmt"))
	g.awaitLog(running, "gate of pool worker closed: a new rendered config")
	require.Equal(t, 1, strings.Count(running.Stderr(), "step render"), "the checks have not ended")

	lists := slices.DeleteFunc(g.Requests(t), func(r lab.Request) bool { return r.Resource != "namespaces" || !strings.Contains(r.URI, "limit=500") })
	require.Len(t, lists, 1, "a kind that does not change is listed once")
}

func TestRolloutPollsUnderARoleThatMayNotWatch(t *testing.T) {
	g := newGatedLab(t, lab.Cluster{Workers: 1})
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

// tee copies an answer.
type tee struct {
	http.ResponseWriter
	copied io.Writer
}

func (t tee) Write(part []byte) (int, error) {
	return io.MultiWriter(t.copied, t.ResponseWriter).Write(part)
}

func TestOnlyTheRenderedConfigsThatAreNamedAreFetched(t *testing.T) {
	l := healthyCluster(t)
	l.Apply(t, strings.Join([]string{
		`{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, metadata: {name: worker}, spec: {paused: true}}`,
		renderedConfig("rendered-worker-old", "content-of-old"), renderedConfig("rendered-worker-named", "content-of-named"),
	}, "\n---\n"))
	l.Apply(t, nodeAtConfig("worker-0", "rendered-worker-named")+"\n---\n"+nodeAtConfig("worker-1", "rendered-worker-gone"))
	var answers sync.Map
	kubeconfig := l.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		var answer bytes.Buffer
		server.ServeHTTP(tee{w, &answer}, r)
		for _, content := range []string{"content-of-old", "content-of-named"} {
			if bytes.Contains(answer.Bytes(), []byte(content)) {
				answers.Store(content, true)
			}
		}
	})
	fetched := func(content string) bool {
		_, found := answers.Load(content)
		return found
	}
	judge := func(args ...string) *checks.Report {
		args = append([]string{"pre", "--only", "pools,machineconfig", "-o", "json"}, args...)
		return parseReport(t, l.Flightgate(t, args...).Require(t, 1).Stdout)
	}

	l.ForgetRequests(t)
	report := judge("--kubeconfig", kubeconfig)
	lab.Until(t, func() bool { return fetched("content-of-named") })
	assert.False(t, fetched("content-of-old"))
	assert.Contains(t, fmt.Sprint(report.Result("pools").Findings), "rendered-worker-gone no longer exists")
	for _, request := range l.Requests(t) {
		assert.False(t, request.Resource == "machineconfigs" && request.Verb != "list", "a released role may only list them")
	}

	dump := filepath.Join(t.TempDir(), "dump.json")
	all := l.OC(t, "get", "nodes,ns,clusterversions,infrastructures,machineconfigpools,machineconfigs", "-o", "json").Require(t, 0)
	require.NoError(t, os.WriteFile(dump, []byte(all.Stdout), 0o600))
	assert.Equal(t, report.Result("machineconfig"), judge("--from", dump, "--complete").Result("machineconfig"))
}
