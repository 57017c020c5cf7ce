package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/rollout"
	"example.com/flightgate/test/lab"
)

// labPace shortens the waits that cost time when all goes well. The others stay long, for a busy machine.
// A change of a node or a pool wakes a run and starts its checks, so the periodic ones, which cost the most, can be few.
var labPace = []string{"--poll=2s", "--render-quiet=300ms", "--check-interval=6s"}

// gatedLab is a healthy cluster, with what the tests of the gate do to it.
type gatedLab struct {
	*lab.Lab
	t *testing.T
}

func newGatedLab(t *testing.T, shape lab.Cluster) gatedLab {
	l := emptyCluster(t)
	l.Seed(t, shape)
	return gatedLab{l, t}
}

func twoWorkers(t *testing.T) gatedLab { return newGatedLab(t, lab.Cluster{Workers: 2}) }

// oneMaster costs less to seed and to read, for a test that does not count on the control plane's nodes.
func oneMaster(t *testing.T, workers int) gatedLab {
	return newGatedLab(t, lab.Cluster{Masters: 1, Workers: workers})
}

// run runs a command of `gate` or `rollout`, and requires its exit code.
func (g gatedLab) run(code int, args ...string) *rollout.Result {
	g.t.Helper()
	return g.resultOf(g.start(args...), code)
}

func (g gatedLab) start(args ...string) *lab.Running {
	if args[0] == "rollout" {
		args = slices.Insert(slices.Clone(args), 1, labPace...)
	}
	return g.Background(g.t, lab.Binary(g.t), append(args, "-o", "json")...)
}

func (g gatedLab) resultOf(running *lab.Running, code int) *rollout.Result {
	g.t.Helper()
	ended := running.Result(g.t).Require(g.t, code)
	g.t.Log(ended.Stderr)
	var result rollout.Result
	require.NoError(g.t, json.Unmarshal([]byte(ended.Stdout), &result), ended)
	return &result
}

func (g gatedLab) awaitLog(running *lab.Running, text string) {
	g.t.Helper()
	lab.Eventually(g.t, func() error {
		if exited := running.Exited(); !strings.Contains(running.Stderr(), text) {
			require.False(g.t, exited, "it ended without saying %q:\n%s", text, running.Stderr())
			return fmt.Errorf("it has not said %q:\n%s", text, running.Stderr())
		}
		return nil
	})
}

func (g gatedLab) file(manifests ...string) string {
	path := filepath.Join(g.t.TempDir(), "change.yaml")
	require.NoError(g.t, os.WriteFile(path, []byte(strings.Join(manifests, "\n---\n")), 0o644))
	return path
}

func (g gatedLab) quietChange() string {
	return g.file(lab.MachineConfig("50-quiet", "worker", "quiet"))
}

func (g gatedLab) pool(name string) *mcfgv1.MachineConfigPool {
	g.t.Helper()
	pool, err := g.MachineConfig.MachineconfigurationV1().MachineConfigPools().Get(g.t.Context(), name, metav1.GetOptions{})
	require.NoError(g.t, err)
	return pool
}

// setWorkerPool merges fields into the spec of the workers' pool.
func (g gatedLab) setWorkerPool(spec string) {
	g.Apply(g.t, `{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, metadata: {name: worker}, spec: {`+spec+`}}`)
}

// gate is a pool's annotation and pause, such as "closed paused", or "" when it has neither.
func (g gatedLab) gate(name string) string {
	g.t.Helper()
	pool := g.pool(name)
	state := pool.Annotations[cluster.GateAnnotation]
	if pool.Spec.Paused {
		state += " paused"
	}
	return strings.TrimSpace(state)
}

func (g gatedLab) awaitGate(name, want string) {
	g.t.Helper()
	lab.Eventually(g.t, func() error {
		if have := g.gate(name); have != want {
			return fmt.Errorf("pool %s is %q, not %q", name, have, want)
		}
		return nil
	})
}

// awaitPending waits until MCO has rendered a MachineConfig and synced the pool, in which it would have chosen a node.
func (g gatedLab) awaitPending(name, config string) {
	g.t.Helper()
	lab.Eventually(g.t, func() error {
		pool := g.pool(name)
		if !strings.Contains(fmt.Sprint(pool.Spec.Configuration.Source), config) || pool.Status.ObservedGeneration != pool.Generation {
			return fmt.Errorf("pool %s has not taken in %s", name, config)
		}
		return nil
	})
}

func (g gatedLab) requireUntouched() {
	g.t.Helper()
	require.Empty(g.t, g.Reboots())
	nodes, err := g.Kube.CoreV1().Nodes().List(g.t.Context(), metav1.ListOptions{})
	require.NoError(g.t, err)
	for _, node := range nodes.Items {
		require.False(g.t, cluster.ConfigOf(&node).Updating(), node.Name)
	}
}

// requireNoTrace requires that no gate, pause or record of a rollout is left.
func (g gatedLab) requireNoTrace() {
	g.t.Helper()
	pools, err := g.MachineConfig.MachineconfigurationV1().MachineConfigPools().List(g.t.Context(), metav1.ListOptions{})
	require.NoError(g.t, err)
	for _, pool := range pools.Items {
		require.NotContains(g.t, fmt.Sprint(pool.Annotations), cluster.GateAnnotation, pool.Name)
		require.False(g.t, pool.Spec.Paused, pool.Name)
	}
	version, err := g.OpenShift.ConfigV1().ClusterVersions().Get(g.t.Context(), "version", metav1.GetOptions{})
	require.NoError(g.t, err)
	require.NotContains(g.t, fmt.Sprint(version.Annotations), cluster.GateAnnotation)
	_, err = g.Kube.CoreV1().ConfigMaps("flightgate").Get(g.t.Context(), "flightgate-rollout", metav1.GetOptions{})
	require.ErrorContains(g.t, err, "not found")
}

var blockingTaint = corev1.Taint{Key: "NodeWithImpairedVolumes", Value: "true", Effect: corev1.TaintEffectNoSchedule}

// block gives a node a taint that blocks, and unblock takes it away.
func (g gatedLab) block(node string)   { g.SetTaint(g.t, node, blockingTaint, true) }
func (g gatedLab) unblock(node string) { g.SetTaint(g.t, node, blockingTaint, false) }

// holdReboots keeps each node down until proceed says otherwise.
func (g gatedLab) holdReboots(proceed func(node string) bool) {
	g.OnReboot(func(node string) {
		lab.Until(g.t, func() bool { return proceed(node) })
	})
}

// keepNodesDown lets no reboot end before the function that it returns is called.
func (g gatedLab) keepNodesDown() (proceed func()) {
	var allowed atomic.Bool
	g.holdReboots(func(string) bool { return allowed.Load() })
	return func() { allowed.Store(true) }
}

// paused is for holdReboots: it fails no test, since it runs beside one.
func (g gatedLab) paused(name string) bool {
	pool, err := g.MachineConfig.MachineconfigurationV1().MachineConfigPools().Get(g.t.Context(), name, metav1.GetOptions{})
	return err == nil && pool.Spec.Paused
}

func (g gatedLab) installPolicies() {
	g.OC(g.t, "apply", "-k", filepath.Join(lab.Root(g.t), "manifests", "policy")).Require(g.t, 0)
}

// refusal waits until the API server, which learns of a policy a moment late, refuses a patch. It returns what oc printed.
func (g gatedLab) refusal(object, patch string) string {
	g.t.Helper()
	var refused lab.Result
	lab.Eventually(g.t, func() error {
		if refused = g.OC(g.t, "patch", object, "--type=merge", "--dry-run=server", "-p", patch); refused.Code == 0 {
			return fmt.Errorf("%s accepts %s", object, patch)
		}
		return nil
	})
	require.Contains(g.t, refused.Stderr, "the gate of")
	return refused.Stderr
}

// paste runs the command at the end of a text in a shell, as a user would.
func (g gatedLab) paste(text string) {
	g.t.Helper()
	command := text[strings.LastIndex(text, "oc "):]
	path := "PATH=" + filepath.Dir(lab.Tool(g.t, "oc")) + ":$PATH; "
	g.Background(g.t, "sh", "-c", path+command).Result(g.t).Require(g.t, 0)
}

// events lists the reasons and messages of flightgate's Events.
func (g gatedLab) events() string {
	list, err := g.Kube.CoreV1().Events("default").List(g.t.Context(), metav1.ListOptions{LabelSelector: "app.kubernetes.io/managed-by=flightgate"})
	require.NoError(g.t, err)
	var lines []string
	for _, event := range list.Items {
		lines = append(lines, event.InvolvedObject.Name+" "+event.Reason+" "+event.Message)
	}
	return strings.Join(lines, "\n")
}

// rootBlockers lists the blocking findings that nothing else explains, as "check node".
func rootBlockers(report *checks.Report) (roots []string) {
	for check, finding := range report.Findings() {
		if finding.Severity == checks.Block && finding.CausedBy == "" {
			roots = append(roots, check+" "+finding.Node)
		}
	}
	return roots
}

const unpausePatch = `{"spec":{"paused":false}}`
