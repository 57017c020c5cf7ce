package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/test/lab"
)

var wallClock = flag.Bool("wall-clock", false, "hold the estimates against the clock, which takes minutes and a quiet machine")

// These dwarf the lab's own delays, which reach 20 s a node on a busy machine. The other tests run meanwhile.
const knownGrace, knownReboot, knownOperators = 12 * time.Second, 75 * time.Second, 20 * time.Second

func TestEstimateOfAPoolIsWithinAFifthOfWhatHappens(t *testing.T) {
	g := timedLab(t, 2)
	estimate := g.estimate("--pool", "worker")
	began := time.Now()
	g.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	g.requireNear(estimate, g.awaitUpdated("worker-0", "worker-1").Sub(began))
}

func TestEstimateOfAnUpgradeIsWithinAFifthOfWhatHappens(t *testing.T) {
	g := timedLab(t, 1)
	// The last update took as long as this one will: the operators and the master.
	ended := time.Now().Add(-time.Hour)
	g.Apply(t, fmt.Sprintf(`{apiVersion: config.openshift.io/v1, kind: ClusterVersion, metadata: {name: version}, status: {history: [
  {version: 4.21.5, image: %q, state: Completed, verified: true, startedTime: %q, completionTime: %q},
  {version: 4.21.4, image: %q, state: Completed, verified: true, startedTime: "2026-01-01T00:00:00Z", completionTime: "2026-01-01T00:40:00Z"}]}}`,
		lab.ReleaseImage("4.21.5"), ended.Add(-knownOperators-knownReboot).Format(time.RFC3339), ended.Format(time.RFC3339), lab.ReleaseImage("4.21.4")))
	estimate := g.estimate("--to", "4.21.6")

	var began atomic.Pointer[time.Time]
	g.OnAccept(func() {
		if began.CompareAndSwap(nil, new(time.Now())) {
			time.Sleep(knownOperators)
		}
	})
	running := g.start("rollout", "--to", "4.21.6", "--poll=5s", "--check-interval=1m")
	g.awaitReboot("master-0")
	back := g.awaitUpdated("worker-0")
	g.resultOf(running, 0)
	g.requireNear(estimate, back.Sub(*began.Load()))
}

// timedLab gives each worker a pod that can run only there and that uses its whole grace period.
func timedLab(t *testing.T, workers int) gatedLab {
	if !*wallClock {
		t.Skip("make test-long runs it, with -wall-clock")
	}
	labs.First(t)
	g := oneMaster(t, workers)
	g.OnReboot(func(string) { time.Sleep(knownReboot) })
	g.Apply(t, "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}")
	for i := range workers {
		node := fmt.Sprint("worker-", i)
		g.Apply(t, fmt.Sprintf(`{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: shop, name: %[1]s}, spec: {selector: {matchLabels: {app: %[1]s}},
  template: {metadata: {labels: {app: %[1]s}, annotations: {%[2]s: "true"}}, spec: {terminationGracePeriodSeconds: %[3]d,
    nodeSelector: {kubernetes.io/hostname: %[1]s}, containers: [{name: app, image: "registry.example.com/app:1"}]}}}}`, node, lab.SlowToStop, int(knownGrace.Seconds())))
	}
	g.Settle(t)
	return g
}

func (g gatedLab) estimate(scope ...string) int {
	g.t.Helper()
	policy := g.file(fmt.Sprintf("{apiVersion: flightgate/v1, kind: Policy, thresholds: {rebootTime: %s}}", knownReboot))
	ended := g.Flightgate(g.t, append([]string{"pre", "--config", policy, "-o", "json"}, scope...)...).Require(g.t, 0)
	var report checks.Report
	require.NoError(g.t, json.Unmarshal([]byte(ended.Stdout), &report))
	return report.Plan.EstimatedSeconds
}

func (g gatedLab) awaitReboot(node string) {
	g.t.Helper()
	lab.Eventually(g.t, func() error {
		if g.Reboots()[node] == 0 {
			return fmt.Errorf("%s has not rebooted", node)
		}
		return nil
	})
}

// awaitUpdated returns the time by which the nodes have rebooted and are done.
func (g gatedLab) awaitUpdated(nodes ...string) time.Time {
	g.t.Helper()
	for _, name := range nodes {
		g.awaitReboot(name)
		lab.Eventually(g.t, func() error {
			node, err := g.Kube.CoreV1().Nodes().Get(g.t.Context(), name, metav1.GetOptions{})
			if err == nil && cluster.ConfigOf(node).Updating() {
				return fmt.Errorf("%s is still updating", name)
			}
			return err
		})
	}
	return time.Now()
}

func (g gatedLab) requireNear(estimate int, took time.Duration) {
	g.t.Helper()
	g.t.Logf("estimated %d s, took %.0f s", estimate, took.Seconds())
	require.InEpsilon(g.t, took.Seconds(), estimate, 0.2)
}
