package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"pgregory.net/rapid"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/drain"
	"example.com/flightgate/internal/checks/machineconfig"
	"example.com/flightgate/internal/checks/machines"
	"example.com/flightgate/internal/checks/nodes"
	"example.com/flightgate/internal/checks/pods"
	"example.com/flightgate/internal/checks/pools"
	"example.com/flightgate/internal/checks/taints"
	"example.com/flightgate/internal/evidence/live"
	"example.com/flightgate/test/lab"
)

var watchSeries = flag.Int("watch-series", 4, "number of series of edits and faults after which a watched snapshot is compared with a fresh one")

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
