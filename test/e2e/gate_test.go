package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/test/lab"
)

func TestGateFollowsTheVerdict(t *testing.T) {
	g := twoWorkers(t)
	g.block("worker-1")
	findings := func(run lab.Result) (found []checks.Finding) {
		var report checks.Report
		require.NoError(t, json.Unmarshal([]byte(run.Stdout), &report))
		for _, finding := range report.Findings() {
			// A message may state an age, which grows between the runs.
			finding.Message = ""
			// Only the commands of a live run name its cluster.
			finding.Fix = strings.ReplaceAll(finding.Fix, " --kubeconfig "+g.Kubeconfig+" --context lab", "")
			found = append(found, *finding)
		}
		return found
	}

	live := g.Flightgate(t, "pre", "--pool", "worker", "-o", "json").Require(t, 1)
	g.Flightgate(t, "pre", "--pool", "worker", "--gate", "--dry-run").Require(t, 1)
	require.Empty(t, g.Writes(t))
	dump := g.file(g.OC(t, "get", "-A", "-o", "yaml",
		"nodes,namespaces,pods,daemonsets,deployments,replicasets,pdb,priorityclasses,mcp,machineconfigs,clusterversions,clusteroperators,infrastructures").Require(t, 0).Stdout)
	require.NotEmpty(t, findings(live))
	require.Equal(t, findings(live), findings(g.Flightgate(t, "pre", "--pool", "worker", "-o", "json", "--from", dump, "--complete").Require(t, 1)))

	g.Flightgate(t, "pre", "--pool", "worker", "--gate").Require(t, 1)
	require.Equal(t, "closed paused", g.gate("worker"))
	require.Empty(t, g.gate("master"))
	writes := g.Writes(t)
	require.Len(t, writes, 2)
	require.Equal(t, []string{"patch machineconfigpools", "create events"}, []string{writes[0].Verb + " " + writes[0].Resource, writes[1].Verb + " " + writes[1].Resource})
	require.Contains(t, g.events(), "worker GateClosed Gate closed: pre-flight no-go (taints) on Node worker-1 (by sre)")

	g.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	g.awaitPending("worker", "50-quiet")
	g.requireUntouched()
	require.Contains(t, g.run(1, "gate", "release").Message, "2 nodes of pool worker will reboot")
	g.run(1, "gate", "open", "--pool", "worker")
	require.Equal(t, "closed paused", g.gate("worker"))

	g.unblock("worker-1")
	baseline := g.file("")
	g.Flightgate(t, "pre", "--pool", "worker", "--gate", "--strict", "--json", baseline).Require(t, 0)
	require.Equal(t, "open", g.gate("worker"))

	g.Flightgate(t, append([]string{"post", "--pool", "worker", "--wait", "--gate", "--baseline", baseline}, labPace...)...).Require(t, 0)
	require.Equal(t, map[string]int{"worker-0": 1, "worker-1": 1}, g.Reboots())
	require.Contains(t, g.events(), "worker GateReleased Gate released: post-flight go, disks and registries not checked (--probe) (by sre)")
	g.requireNoTrace()
}

func TestABrokenPolicyDoesNotStopARelease(t *testing.T) {
	g := oneMaster(t, 1)
	g.run(0, "gate", "close", "--pool", "worker")
	g.Apply(t, "{apiVersion: v1, kind: Namespace, metadata: {name: flightgate}}")
	g.Apply(t, `{apiVersion: v1, kind: ConfigMap, metadata: {namespace: flightgate, name: flightgate-policy}, data: {policy.yaml: "strict: ["}}`)
	g.Flightgate(t, "pre").Require(t, 2)
	require.True(t, g.run(0, "gate", "release", "--pool", "worker").Changed)
	g.requireNoTrace()
}

func TestGateIsIdempotentAndLeavesOthersAlone(t *testing.T) {
	g := oneMaster(t, 2)
	require.Equal(t, gate.Absent, g.run(0, "gate", "status").Policies)

	// A pause that was there before stays, and master is closed only by name.
	g.OC(t, "patch", "mcp/worker", "--type=merge", "-p", `{"spec":{"paused":true}}`).Require(t, 0)
	require.True(t, g.run(0, "gate", "close").Changed)
	require.False(t, g.run(0, "gate", "close").Changed)
	require.Equal(t, []string{"", "closed paused"}, []string{g.gate("master"), g.gate("worker")})
	g.run(0, "gate", "release")
	require.Equal(t, "paused", g.gate("worker"))
	require.Contains(t, g.run(1, "rollout", "--pool", "worker", "-f", g.quietChange()).Message, "paused by somebody else")
	g.OC(t, "patch", "mcp/worker", "--type=merge", "-p", unpausePatch).Require(t, 0)

	// Automation neither takes, opens nor releases a person's hold.
	g.run(0, "gate", "close", "--pool", "worker", "--reason", "change freeze")
	require.False(t, g.run(0, "gate", "close", "--pool", "worker", "--owner", "job").Changed)
	require.False(t, g.run(0, "gate", "release", "--pool", "worker", "--owner", "job").Changed)
	require.Contains(t, g.run(1, "gate", "open", "--pool", "worker", "--owner", "job").Message, "held by sre (change freeze)")
	require.Contains(t, g.Flightgate(t, "gate", "status").Require(t, 0).Stdout, "change freeze")

	// A force binds automation until it runs out.
	g.block("worker-0")
	g.run(0, "gate", "open", "--pool", "worker", "--force", "--reason", "the cure")
	require.False(t, g.run(0, "gate", "open", "--pool", "worker", "--force", "--reason", "the cure").Changed)
	g.Flightgate(t, "pre", "--gate").Require(t, 1)
	g.run(0, "rollout", "--pool", "worker", "-f", g.quietChange(), "--step")
	require.Len(t, g.Reboots(), 2)
	require.Equal(t, "open", g.gate("worker"))
	g.run(0, "gate", "open", "--pool", "worker", "--force", "--reason", "the cure", "--for", "1s")
	lab.Eventually(t, func() error {
		if g.run(0, "gate", "close", "--owner", "job"); g.gate("worker") != "closed paused" {
			return fmt.Errorf("the force has not run out")
		}
		return nil
	})
}

func TestGateOnMasterIsNoFinding(t *testing.T) {
	g := newGatedLab(t, lab.Cluster{Workers: 1})
	g.run(0, "gate", "close", "--pool", "master")
	g.Apply(t, lab.MachineConfig("50-quiet", "master", "quiet"))
	lab.Eventually(t, func() error {
		operator, err := g.OpenShift.ConfigV1().ClusterOperators().Get(t.Context(), "machine-config", metav1.GetOptions{})
		if err == nil && !strings.Contains(fmt.Sprint(operator.Status), "RequiredPoolsFailed") {
			return fmt.Errorf("the pause has not degraded the operator")
		}
		return err
	})
	baseline := g.file("")
	g.Flightgate(t, "pre", "--strict", "--json", baseline).Require(t, 0)

	g.OC(t, "patch", "clusterversion/version", "--type=merge", "-p", `{"spec":{"clusterID":"0a1b2c3d-3e0b-4f6a-8c19-7b2e4a90d6f3"}}`).Require(t, 0)
	require.Contains(t, g.Flightgate(t, "post", "--gate", "--baseline", baseline).Require(t, 2).Stderr, "another cluster")
	require.Contains(t, g.Flightgate(t, "post", "--wait", "--baseline", baseline).Require(t, 2).Stderr, "another cluster")
}

func TestGateOpensOnlyOnTheRenderThatWasChecked(t *testing.T) {
	g := oneMaster(t, 2)
	g.run(0, "gate", "close", "--pool", "worker")
	var once sync.Once
	racing := g.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Method == http.MethodPatch {
			once.Do(func() {
				assert.NoError(t, g.ApplyContext(t.Context(), lab.MachineConfig("50-late", "worker", "quiet")+`---
{apiVersion: v1, kind: Node, metadata: {name: worker-0}, spec: {taints: [{key: NodeWithImpairedVolumes, effect: NoSchedule}]}}`))
				lab.Until(t, func() bool {
					pool, err := g.MachineConfig.MachineconfigurationV1().MachineConfigPools().Get(t.Context(), "worker", metav1.GetOptions{})
					return err == nil && strings.Contains(fmt.Sprint(pool.Spec), "50-late")
				})
			})
		}
		server.ServeHTTP(w, r)
	})
	run := g.Flightgate(t, "pre", "--pool", "worker", "--gate", "--kubeconfig", racing).Require(t, 1)
	require.Contains(t, run.Stderr, "rendered anew")
	require.Equal(t, "closed paused", g.gate("worker"))
	g.requireUntouched()
}

func TestGateRefusesWrongCalls(t *testing.T) {
	g := twoWorkers(t)
	change := func(manifest string) string { return "rollout --pool worker -f " + g.file(manifest) }
	for call, complaint := range map[string]string{
		"pre --gate --from " + g.quietChange():    "--from",
		"pre --gate --now 2026-06-01T12:00:00Z":   "--now",
		"pre --gate --only cni":                   "--reason",
		"gate open --force":                       "--reason",
		"gate open --for 1h":                      "--force",
		"gate close --pool workers":               `no pool "workers"`,
		"rollout":                                 "--pool or --to",
		"rollout --to 4.21.6 --pool worker":       "cannot be used",
		"rollout --to 4.21.6 --to-image repo:tag": "digest",
		"rollout --pool worker --poll 0s":         "--poll",
		"guard --window sometimes":                "--window",

		change(lab.MachineConfig("50-x", "master", "quiet")):               "the files reach master",
		change(lab.MachineConfig("50-x", "wroker", "quiet")):               "reaches no pool",
		change(lab.MachineConfig("50-x", "worker", "quiet") + "  typo: 1"): "unknown field",
	} {
		require.Contains(t, g.Flightgate(t, strings.Fields(call)...).Require(t, 2).Stderr, complaint, call)
	}

	g.OC(t, "delete", "mcp", "--all").Require(t, 0)
	g.Apply(t, `{apiVersion: config.openshift.io/v1, kind: Infrastructure, metadata: {name: cluster}, status: {controlPlaneTopology: External}}`)
	require.Contains(t, g.Flightgate(t, "pre", "--gate").Require(t, 2).Stderr, "a hosted cluster cannot be gated")
	require.Empty(t, g.Writes(t))
}

func TestGatePoliciesHoldABlockedRollout(t *testing.T) {
	g := oneMaster(t, 2)
	g.installPolicies()
	require.Equal(t, gate.Enforced, g.run(0, "gate", "status").Policies)
	g.block("worker-1")
	update := func(fields string) string { return `{"spec":{"desiredUpdate":{` + fields + `}}}` }
	const version, dropGate = "clusterversion/version", `"metadata":{"annotations":{"flightgate/gate":null}}`

	blocked := g.run(1, "rollout", "--pool", "worker", "-f", g.quietChange())
	require.Equal(t, []string{"taints worker-1"}, rootBlockers(blocked.Report))
	g.OC(t, "get", "machineconfig", "50-quiet").Require(t, 1)
	g.run(1, "rollout", "--to", "4.21.6")
	g.refusal("mcp/worker", unpausePatch)
	g.refusal(version, update(`"version":"4.21.6"`))
	g.OC(t, "patch", "mcp/worker", "--type=merge", "-p", unpausePatch).Require(t, 1)
	g.OC(t, "adm", "upgrade", "--to", "4.21.6").Require(t, 1)
	g.refusal("mcp/worker", `{"spec":{"paused":null}}`)
	g.refusal("mcp/worker", `{`+dropGate+`,"spec":{"paused":false}}`)
	g.refusal("mcp/worker", `{"metadata":{"annotations":null}}`)
	g.refusal(version, update(`"version":"4.21.6","force":true`))
	g.refusal(version, `{`+dropGate+`}`)

	// MCO's own whole-object updates go through, although the lab's MCO is not exempt by name.
	g.Apply(t, lab.MachineConfig("50-unannounced", "worker", "quiet"))
	g.awaitPending("worker", "50-unannounced")
	require.NotContains(t, fmt.Sprint(g.pool("worker").Status.Conditions), "Degraded True")
	g.requireUntouched()
	g.Delete(t, lab.MachineConfig("50-unannounced", "worker"))
	lab.Eventually(t, func() error {
		if pool := g.pool("worker"); pool.Spec.Configuration.Name != pool.Status.Configuration.Name {
			return fmt.Errorf("a change is pending")
		}
		return nil
	})

	g.unblock("worker-1")
	g.run(0, "gate", "open", "--to", "4.21.6")
	image := func(release string) string { return `"image":"` + lab.ReleaseImage(release) + `"` }
	for _, fields := range []string{`"version":"4.22.0"`, image("4.22.0"), `"version":"4.21.6",` + image("4.22.0"), `"version":"4.21.5","architecture":"Multi"`} {
		g.refusal(version, update(fields))
	}
	g.refusal(version, `{`+dropGate+`,"spec":{"desiredUpdate":{"version":"4.22.0"}}}`)
	for _, fields := range []string{`"version":"4.21.6"`, image("4.21.6"), `"version":"4.21.6","force":true,` + image("4.21.6")} {
		g.OC(t, "patch", version, "--type=merge", "--dry-run=server", "-p", update(fields)).Require(t, 0)
	}

	// The command in the refusal lets anything through, and clearing is always allowed. The lab's CVO does not know this release.
	g.run(0, "gate", "close", "--to", "4.21.6")
	g.paste(g.refusal(version, update(`"version":"4.21.99"`)))
	g.OC(t, "patch", version, "--type=merge", "-p", update(`"version":"4.21.99"`)).Require(t, 0)
	g.run(0, "gate", "close", "--to", "4.21.6")
	g.OC(t, "patch", version, "--type=merge", "-p", `{"spec":{"desiredUpdate":null}}`).Require(t, 0)
	g.run(0, "gate", "release")
	g.requireNoTrace()
	g.requireUntouched()
}

func TestGateStatusSaysWhenAnOpenGateLetsAnUncheckedConfigThrough(t *testing.T) {
	g := oneMaster(t, 1)
	g.keepNodesDown()
	g.run(0, "gate", "open", "--pool", "worker")
	require.Empty(t, g.run(0, "gate", "status").Unchecked)
	g.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	g.awaitPending("worker", "50-quiet")
	status := g.run(0, "gate", "status")
	require.Equal(t, []string{"worker"}, status.Unchecked)
	require.Contains(t, status.Message, "is open over "+g.pool("worker").Spec.Configuration.Name+", which no check has passed")
}
