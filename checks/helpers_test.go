package checks_test

import (
	"testing"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

var (
	now  = time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)
	bad  = checks.Reason{Name: "Bad", Severity: checks.Block, Fix: "Fix it."}
	odd  = checks.Reason{Name: "Odd", Severity: checks.Warn}
	note = checks.Reason{Name: "Note", Severity: checks.Info}
	pre  = checks.Request{Scope: checks.Scope{Phase: checks.Pre}}
)

// twoPools starts a snapshot with the pools master and worker, whose nodes are master-0 and worker-0.
func twoPools() *cluster.Builder {
	builder := cluster.NewBuilder()
	for _, kind := range cluster.Essentials() {
		builder.Cover(kind, cluster.Coverage{State: cluster.Complete})
	}
	for _, name := range []string{"master", "worker"} {
		role := map[string]string{"role": name}
		builder.Add(cluster.Nodes, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name + "-0", Labels: role}})
		builder.Add(cluster.MachineConfigPools, &mcfgv1.MachineConfigPool{
			ObjectMeta: metav1.ObjectMeta{Name: name},
			Spec:       mcfgv1.MachineConfigPoolSpec{NodeSelector: &metav1.LabelSelector{MatchLabels: role}},
		})
	}
	return builder
}

func snapshot() *cluster.Snapshot { return twoPools().Build("test", now) }

func check(id string, run func(*checks.Pass)) checks.Check {
	return checks.Check{ID: id, Reasons: []checks.Reason{bad, odd, note}, Run: func(pass *checks.Pass) error {
		run(pass)
		return nil
	}}
}

// finds is a check that reports the given findings for one reason.
func finds(id string, reason checks.Reason, findings ...checks.Finding) checks.Check {
	return check(id, func(pass *checks.Pass) {
		for _, finding := range findings {
			pass.Report(reason, finding)
		}
	})
}

func on(pod string, causes ...checks.Cause) checks.Finding {
	return checks.Finding{Object: cluster.Ref{Kind: "Pod", Namespace: "shop", Name: pod}, Causes: causes}
}

func runChecks(t *testing.T, snapshot *cluster.Snapshot, request checks.Request, list ...checks.Check) *checks.Report {
	t.Helper()
	runner := checks.Runner{Checks: list, Settings: checks.DefaultSettings()}
	report, err := runner.Run(t.Context(), snapshot, request)
	require.NoError(t, err)
	return report
}
