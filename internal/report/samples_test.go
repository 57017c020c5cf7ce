package report

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/rolloutplan"
)

var noon = time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)

func pod(name string) cluster.Ref { return cluster.Ref{Kind: "Pod", Namespace: "shop", Name: name} }

// troubled has one of everything. Its consequences are listed before their root.
func troubled() *checks.Report {
	worker := cluster.NodeRef("worker-1")
	report := &checks.Report{
		Caveats:    []string{"1 blocker waived", "1 check skipped by --skip (alerts)"},
		APIVersion: checks.APIVersion, Kind: checks.ReportKind, Tool: "v1.0.0", Verdict: checks.NoGo, CapturedAt: noon,
		Scope:   checks.Scope{Phase: checks.Pre, Pools: []string{"worker"}},
		Cluster: checks.ClusterInfo{ID: "5f2c", Version: "4.20.8", Source: "prod.tar.gz", Nodes: 6},
		Notes:   []string{"the waiver of drain/BudgetExhausted expired on 2026-05-01"},
		Gates:   []checks.GateChange{{Object: cluster.Ref{Kind: "MachineConfigPool", Name: "worker"}, State: "closed", Paused: true, Changed: true}},
		Checks: []checks.Result{
			{ID: "drain", Category: "workloads", Question: "Will every node drain?", Status: checks.StatusBlock, Findings: budgeted(3, 1)},
			{ID: "nodes", Category: "nodes", Question: "Is every node fit?", Status: checks.StatusBlock, Findings: []checks.Finding{{
				ID: "nodes-1", Reason: "NotReady", Severity: checks.Block, Node: "worker-1", Object: worker, CausedBy: "cni-1",
				Message: "worker-1 has been NotReady for 3h", Fix: "oc describe node worker-1",
			}}},
			{ID: "cni", Category: "nodes", Question: "Has every node its CNI configuration?", Status: checks.StatusBlock, Findings: []checks.Finding{{
				ID: "cni-1", Reason: "ConfigMissing", Severity: checks.Block, Node: "worker-1", Object: worker, CausedBy: "taints-1",
				Message: "CRI-O finds no CNI configuration file in /etc/kubernetes/cni/net.d/", Fix: "oc get pods -n openshift-multus -o wide",
			}}},
			{ID: "taints", Category: "nodes", Question: "Does an impairment taint persist?", Status: checks.StatusBlock, Findings: []checks.Finding{{
				ID: "taints-1", Reason: "Impaired", Severity: checks.Block, Node: "worker-1", Object: worker,
				Message: "worker-1 has carried the taint NodeWithImpairedVolumes=true:NoSchedule for 3h, and nothing will take it off",
				Fix:     checks.Advise("Detach the stuck volume first.", "oc adm taint node worker-1 NodeWithImpairedVolumes:NoSchedule-"),
			}}},
			{ID: "disruption", Category: "workloads", Question: "What will the rollout cost?", Status: checks.StatusWarn, Findings: []checks.Finding{{
				ID: "disruption-1", Reason: "BarePod", Severity: checks.Warn, Node: "worker-0", Object: pod("debug"),
				Message: "no controller will recreate it", Fix: "oc get pod debug -n shop -o yaml",
			}}},
			{ID: "pods", Category: "workloads", Question: "Are pods rejected?", Status: checks.StatusPass, Findings: []checks.Finding{{
				ID: "pods-1", Reason: "Rejected", Severity: checks.Info, Object: pod("batch"), Message: "its kubelet rejected it", Fix: "oc delete pod batch -n shop",
				Waiver: &checks.AppliedWaiver{Justification: "known, CHG-1234", Expires: noon.AddDate(0, 1, 0), Severity: checks.Block},
			}}},
			{ID: "csr", Category: "nodes", Question: "Is a node waiting for a certificate?", Status: checks.StatusUnknown, Gaps: []checks.Gap{{
				Kind: "certificatesigningrequests", Cause: "the dump has no certificatesigningrequests", Remedy: "oc get csr -o yaml > csr.yaml",
			}}},
			{ID: "nfs", Category: "workloads", Question: "Will NFS servers outlive their clients?", Status: checks.StatusPass, Notes: []string{"1 server is outside the cluster"}},
			{ID: "alerts", Category: "platform", Question: "Is a critical alert firing?", Status: checks.StatusSkip, Skipped: "switched off by --skip", SwitchedOffBy: "--skip"},
		},
		Plan: planFor(3, 1),
	}
	linkStalls(report)
	return report
}

// linkStalls leads each stall to the finding that budgeted has made on its node.
func linkStalls(report *checks.Report) {
	for i := range report.Plan.Pools[0].Nodes {
		if node := &report.Plan.Pools[0].Nodes[i]; node.Stall != "" {
			node.Finding, node.HeldPod = fmt.Sprint("drain-", i), fmt.Sprint("shop/web-", i)
		}
	}
}

// budgeted is pods that cannot be evicted, spread over some budgets and 500 nodes.
func budgeted(pods, budgets int) []checks.Finding {
	var findings []checks.Finding
	for i := range pods {
		budget := cluster.Ref{Kind: "PodDisruptionBudget", Namespace: "shop", Name: fmt.Sprint("guard-", i%budgets)}
		findings = append(findings, checks.Finding{
			ID: fmt.Sprint("drain-", i), Reason: "BudgetExhausted", Severity: checks.Block, Node: fmt.Sprint("worker-", i%500), Object: pod(fmt.Sprint("web-", i)),
			Message: budget.String() + " allows no disruption",
			Fix:     checks.CommandOn("patch", budget, "--type", "merge", "-p", `{"spec": {"minAvailable": 2}}`),
		})
	}
	return findings
}

func planFor(nodes, width int) *rolloutplan.Plan {
	pool := rolloutplan.PoolPlan{Name: "worker", Width: width, Batches: (nodes + width - 1) / width}
	plan := &rolloutplan.Plan{EstimatedSeconds: pool.Batches * 480}
	for i := range nodes {
		start := i / width * 480
		node := rolloutplan.NodePlan{Name: fmt.Sprint("worker-", i), Batch: i/width + 1, Start: start, Drained: start + 120, End: start + 480}
		switch {
		case i%190 == 1:
			node.Stall = rolloutplan.WillStall
		case i%310 == 2:
			node.Stall = rolloutplan.MayStall
		case i%15 == 0:
			workload := cluster.Ref{Kind: "Deployment", Namespace: "shop", Name: fmt.Sprint("cart-", i)}
			plan.Outages = append(plan.Outages, rolloutplan.Outage{Workload: workload, Node: node.Name, Start: start, End: start + 90})
		}
		pool.Nodes = append(pool.Nodes, node)
	}
	plan.Pools = []rolloutplan.PoolPlan{pool}
	return plan
}

// large has 500 nodes and 3,000 blocked pods.
func large() *checks.Report {
	report := troubled()
	report.Cluster.Nodes, report.Plan, report.Checks[0].Findings = 500, planFor(500, 5), budgeted(3000, 10)
	linkStalls(report)
	return report
}

// afterwards is a post-flight in which the budget is as before, one finding is resolved and the others are new.
func afterwards() *checks.Report {
	report := troubled()
	report.Phase, report.Plan, report.BaselineAt = checks.Post, nil, noon.Add(-2*time.Hour)
	for check, finding := range report.Findings() {
		finding.Baseline = checks.New
		if check == "drain" {
			finding.Baseline, finding.Severity, report.Checks[0].Status = checks.Persisting, checks.Warn, checks.StatusWarn
		}
	}
	report.Result("nfs").Resolved = []checks.Finding{{
		ID: "nfs-1", Reason: "ServerGone", Severity: checks.Block, Object: pod("nfs"), Message: "its server is gone", Baseline: checks.Resolved,
	}}
	return report
}

// everything fills every part of every format.
func everything() *checks.Report {
	report := afterwards()
	report.Plan, report.To, report.Errors = planFor(3, 1), "4.21.6", []string{"cannot write pre.json"}
	return report
}

// poisoned puts text into every free string of a report, found by reflection so that a new field is covered too.
func poisoned(text string) *checks.Report {
	var poison func(reflect.Value)
	poison = func(value reflect.Value) {
		switch value.Kind() {
		case reflect.String:
			if value.Type() == reflect.TypeFor[string]() && value.CanSet() && value.String() != "" {
				value.SetString(text + value.String() + text)
			}
		case reflect.Pointer:
			poison(value.Elem())
		case reflect.Slice:
			for i := range value.Len() {
				poison(value.Index(i))
			}
		case reflect.Struct:
			for i := range value.NumField() {
				poison(value.Field(i))
			}
		default:
		}
	}
	report := everything()
	poison(reflect.ValueOf(report))
	return report
}

func render(t require.TestingT, write func(io.Writer, *checks.Report) error, report *checks.Report) string {
	var out bytes.Buffer
	require.NoError(t, write(&out, report))
	return out.String()
}

func textIn(style Style) func(io.Writer, *checks.Report) error {
	return func(w io.Writer, report *checks.Report) error { return Text(w, report, style) }
}

func plainJUnit(w io.Writer, report *checks.Report) error { return JUnit(w, report, false) }

// requireGolden compares with a file in testdata, which UPDATE_GOLDEN=1 rewrites.
func requireGolden(t *testing.T, name, got string) {
	t.Helper()
	if os.Getenv("UPDATE_GOLDEN") != "" {
		require.NoError(t, os.WriteFile("testdata/"+name, []byte(got), 0o644))
	}
	want, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	require.Equal(t, string(want), got)
}
