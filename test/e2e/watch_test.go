package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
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
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"pgregory.net/rapid"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/drain"
	"example.com/flightgate/checks/machineconfig"
	"example.com/flightgate/checks/machines"
	"example.com/flightgate/checks/nodes"
	"example.com/flightgate/checks/pods"
	"example.com/flightgate/checks/pools"
	"example.com/flightgate/checks/taints"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/live"
	"example.com/flightgate/test/lab"
)

var watchSeries = flag.Int("watch-series", 4, "number of series of edits and faults after which a watched snapshot is compared with a fresh one")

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

// drop breaks the open watches off.
func (f *watchFaults) drop(lag time.Duration, expiredBefore uint64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, watch := range f.open {
		watch.drop()
	}
	f.open, f.lag, f.expiredBefore = nil, lag, max(f.expiredBefore, expiredBefore)
}

func renderedConfig(name, argument string) string {
	return fmt.Sprintf(`{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfig, metadata: {name: %s},
  spec: {config: {ignition: {version: 3.4.0}}, kernelArguments: [%s]}}`, name, argument)
}

func nodeAtConfig(node, config string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Node, metadata: {name: %s, annotations:
  {machineconfiguration.openshift.io/currentConfig: %[2]s, machineconfiguration.openshift.io/desiredConfig: %[2]s}}}`, node, config)
}

const healthCheckCRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: nodehealthchecks.remediation.medik8s.io}
spec:
  group: remediation.medik8s.io
  scope: Cluster
  names: {plural: nodehealthchecks, kind: NodeHealthCheck}
  versions: [{name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]`

// editor changes a cluster in which nothing else moves.
type editor struct {
	*lab.Lab
	t *testing.T
	// count makes each edit differ from the last.
	count  int
	hasCRD bool
}

func (e *editor) edit(t *rapid.T) {
	e.count++
	which := rapid.IntRange(0, 2).Draw(t, "object")
	name, node := fmt.Sprint("object-", which), fmt.Sprint("worker-", which)
	rendered := fmt.Sprint("rendered-worker-", which)
	remove := func(resource schema.GroupVersionResource, namespace, name string) {
		err := e.Dynamic.Resource(resource).Namespace(namespace).Delete(e.t.Context(), name, *metav1.NewDeleteOptions(0))
		require.True(t, err == nil || apierrors.IsNotFound(err), err)
	}
	edits := []func(){
		func() {
			taints := rapid.SampledFrom([]string{"null", "[{key: NodeWithImpairedVolumes, effect: NoSchedule}]"}).Draw(t, "taints")
			e.Apply(e.t, fmt.Sprintf(`{apiVersion: v1, kind: Node, metadata: {name: %s, labels: {edit: "%d"}}, spec: {taints: %s}}`, node, e.count, taints))
		},
		func() { e.Apply(e.t, nodeAtConfig("worker-0", rendered)) },
		func() {
			e.Apply(e.t, fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {name: %s, labels: {app: web, edit: "%d"}}, spec: {nodeName: %s, containers: [{name: app, image: app}]}}`, name, e.count, node))
		},
		func() {
			e.Apply(e.t, fmt.Sprintf(`{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: %s}, spec: {minAvailable: %d, selector: {matchLabels: {app: web}}}}`, name, e.count))
		},
		func() {
			e.Apply(e.t, fmt.Sprintf(`{apiVersion: v1, kind: Event, metadata: {name: %s}, involvedObject: {kind: Node, name: %s}, reason: Rebooted, count: %d}`, name, node, e.count))
		},
		func() { e.Apply(e.t, lab.MachineConfig(name, "worker", fmt.Sprint("edit=", e.count))) },
		func() { e.Apply(e.t, renderedConfig(rendered, fmt.Sprint("edit=", e.count))) },
		func() {
			e.Apply(e.t, `{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, metadata: {name: worker}, spec: {configuration: {name: `+rendered+`}}}`)
		},
		func() {
			kind := rapid.SampledFrom([]cluster.Kind{cluster.Pods, cluster.Budgets, cluster.Events}).Draw(t, "kind")
			remove(kind.Info().GroupVersionResource(), metav1.NamespaceDefault, name)
		},
		func() {
			remove(cluster.MachineConfigs.Info().GroupVersionResource(), "", rapid.SampledFrom([]string{name, rendered}).Draw(t, "config"))
		},
	}
	edits[rapid.IntRange(0, len(edits)-1).Draw(t, "edit")]()
}

// toggleCRD returns once the API server's lists and its discovery agree.
func (e *editor) toggleCRD(kinds []cluster.Kind) {
	want := cluster.Complete
	if e.hasCRD {
		e.Delete(e.t, healthCheckCRD)
		want = cluster.NotServed
	} else {
		e.Apply(e.t, healthCheckCRD)
	}
	e.hasCRD = !e.hasCRD
	kind := kinds[slices.IndexFunc(kinds, func(kind cluster.Kind) bool { return kind.Info().Kind == "NodeHealthCheck" })]
	lab.Until(e.t, func() bool {
		snapshot, err := live.Load(e.t.Context(), e.Config, live.Options{Kinds: []cluster.Kind{kind}})
		return err == nil && snapshot.Coverage(kind).State == want
	})
}

func (e *editor) revision() uint64 {
	list, err := e.Kube.CoreV1().Events("").List(e.t.Context(), metav1.ListOptions{Limit: 1})
	require.NoError(e.t, err)
	revision, err := strconv.ParseUint(list.ResourceVersion, 10, 64)
	require.NoError(e.t, err)
	return revision
}

// contentOf is every object and each kind's coverage, as text.
func contentOf(t require.TestingT, snapshot *cluster.Snapshot) string {
	var content strings.Builder
	for _, kind := range snapshot.Kinds() {
		fmt.Fprintln(&content, kind.Info().ID, snapshot.Coverage(kind))
		for _, object := range snapshot.Objects(kind) {
			require.NoError(t, json.NewEncoder(&content).Encode(object))
		}
	}
	return content.String()
}

func TestWatchedSnapshotGivesTheReportOfAFreshRead(t *testing.T) {
	t.Parallel()
	require.NoError(t, flag.Set("rapid.checks", strconv.Itoa(*watchSeries)))
	// With no controllers, the cluster changes only when the test changes it. Each series goes on from the last one's edits.
	e := &editor{Lab: lab.New(t, lab.Options{APIOnly: true, OneCore: true}), t: t}
	e.Seed(t, lab.Cluster{})
	faults := &watchFaults{}
	kubeconfig := e.Proxy(t, faults.serve)
	runner := &checks.Runner{
		Checks:   []checks.Check{nodes.Check, taints.Check, pools.Check, pods.Check, drain.Check, machineconfig.Check, machines.Check},
		Settings: checks.DefaultSettings(),
	}
	options := live.Options{Kinds: runner.Kinds(), Now: time.Now().Add(time.Hour)}

	rapid.Check(t, func(t *rapid.T) {
		watcher := live.NewWatcher(func() (*rest.Config, error) { return clientcmd.BuildConfigFromFlags("", kubeconfig) }, t.Logf)
		defer watcher.Close()
		faults.drop(0, 0)
		compare := func() {
			watched, err := watcher.Load(t.Context(), options)
			require.NoError(t, err)
			fresh, err := live.Load(t.Context(), e.Config, options)
			require.NoError(t, err)
			watched.Source = fresh.Source
			require.Equal(t, contentOf(t, fresh), contentOf(t, watched))
			request := checks.Request{Scope: checks.Scope{Phase: checks.Pre}}
			want, err := runner.Run(t.Context(), fresh, request)
			require.NoError(t, err)
			have, err := runner.Run(t.Context(), watched, request)
			require.NoError(t, err)
			for i := range want.Checks {
				want.Checks[i].Took, have.Checks[i].Took = 0, 0
			}
			require.Equal(t, want, have)
		}
		_, err := watcher.Load(t.Context(), options)
		require.NoError(t, err)
		// Each series meets each fault, in any order.
		for _, fault := range rapid.Permutation([]string{"stall", "drop", "expire"}).Draw(t, "faults") {
			// Without room for a comparison of every object, a read is confirmed as on a large cluster.
			watcher.SmallRead = rapid.SampledFrom([]int{0, 0, 1000}).Draw(t, "small read")
			edit := func(least int) {
				for range rapid.IntRange(least, 10).Draw(t, "edits") {
					e.edit(t)
				}
			}
			edit(0)
			faults.stall()
			edit(4)
			if rapid.IntRange(0, 3).Draw(t, "CRD") == 3 {
				e.toggleCRD(options.Kinds)
			}
			switch fault {
			case "drop":
				faults.drop(rapid.SampledFrom([]time.Duration{0, 400 * time.Millisecond}).Draw(t, "lag"), 0)
				edit(0)
			case "expire":
				faults.drop(0, e.revision())
				edit(0)
			}
			compare()
		}
	})
}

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
	g.Apply(t, `{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, metadata: {name: worker, labels: {flightgate/guard: "true"}}}`)
	running, _ := g.guard("--render-quiet=1h")
	g.awaitGate("worker", "closed paused")
	g.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	g.awaitLog(running, "has a change waiting")
	g.Apply(t, `{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool,
  metadata: {name: worker, annotations: {flightgate/gate: open, flightgate/gate-detail: forced}}, spec: {paused: false}}`)
	g.awaitLog(running, "forced open until")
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
