package drain

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/internal/rolloutplan"
)

func judgeDocuments(t *testing.T, documents ...string) *checks.Report {
	path := filepath.Join(t.TempDir(), "cluster.yaml")
	require.NoError(t, os.WriteFile(path, []byte(strings.Join(documents, "\n---\n")), 0o600))
	return checktest.Load(t, path, Check.Kinds()...).Judge(t, Check)
}

// machinesOn are virtual machines whose memory takes 100 seconds at 10 Gbit/s.
func machinesOn(node string, count int) string {
	documents := []string{"{kind: Node, metadata: {name: " + node + ", labels: {pool: a}}}"}
	for i := range count {
		documents = append(documents, fmt.Sprintf(`{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, metadata: {namespace: vms, name: %[1]s-%[2]d},
  spec: {evictionStrategy: LiveMigrate, domain: {memory: {guest: 125G}}}}
---
{kind: Pod, metadata: {namespace: vms, name: %[1]s-%[2]d, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: %[1]s-%[2]d}]},
  spec: {nodeName: %[1]s, terminationGracePeriodSeconds: 3600}}`, node, i))
	}
	return strings.Join(documents, "\n---\n")
}

func TestMigrationsTakeTime(t *testing.T) {
	const (
		pool   = "{kind: MachineConfigPool, metadata: {name: a}, spec: {maxUnavailable: 2, nodeSelector: {matchLabels: {pool: a}}}}"
		target = "{kind: Node, metadata: {name: target}}"
		// Each migration starts a launcher, and the last stops one.
		start, stop = 15, 30
	)
	limits := func(fields string) string {
		return "{apiVersion: kubevirt.io/v1, kind: KubeVirt, metadata: {namespace: cnv, name: a}, spec: {configuration: {migrations: {" + fields + "}}}}"
	}
	past := func(name, status string) string {
		return "{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstanceMigration, metadata: {namespace: vms, name: " + name + "}, spec: {vmiName: one-0}, status: {" + status + "}}"
	}
	for name, test := range map[string]struct {
		more    []string
		source  rolloutplan.Source
		drained int
	}{
		"a node's machines share its link": {nil, rolloutplan.FromDefault, start + 4*100 + stop},
		"two at a time, at the limit":      {[]string{limits("bandwidthPerMigration: 125M")}, rolloutplan.FromBandwidthLimit, 2*(start+1000) + stop},
		"four at a time": {
			[]string{limits("bandwidthPerMigration: 125M, parallelOutboundMigrationsPerNode: 4")}, rolloutplan.FromBandwidthLimit, start + 1000 + stop,
		},
		"two nodes share the cluster's limit": {
			[]string{limits("bandwidthPerMigration: 125M, parallelMigrationsPerCluster: 2"), machinesOn("two", 4)}, rolloutplan.FromBandwidthLimit, 4*(start+1000) + stop,
		},
		"past migrations outrank the limit": {[]string{
			limits("bandwidthPerMigration: 125M"),
			past("done", "phase: Succeeded, migrationState: {startTimestamp: 500s ago, endTimestamp: 250s ago}"),
			past("failed", "phase: Failed, migrationState: {startTimestamp: 9h ago, endTimestamp: 1h ago}"),
		}, rolloutplan.FromPastMigrations, 2*(start+250) + stop},
		"an older KubeVirt records only phases": {[]string{
			past("done", "phase: Succeeded, phaseTransitionTimestamps: [{phase: Running, phaseTransitionTimestamp: 60s ago}, {phase: Succeeded, phaseTransitionTimestamp: 10s ago}]"),
		}, rolloutplan.FromPastMigrations, 2*(start+50) + stop},
	} {
		plan := judgeDocuments(t, append([]string{"# run: pre --pool a\n" + pool, target, machinesOn("one", 4)}, test.more...)...).Plan
		require.NotNil(t, plan.Migrations, name)
		assert.Equal(t, test.source, plan.Migrations.Source, name)
		nodes := plan.Pools[0].Nodes
		assert.Equal(t, 4*len(nodes), plan.Migrations.Count, name)
		assert.Equal(t, test.drained, max(nodes[0].Drained, nodes[len(nodes)-1].Drained), name)
	}
}

func TestCephRecoversBetweenTwoStorageNodes(t *testing.T) {
	plan := checktest.Load(t, "testdata/rook.yaml", Check.Kinds()...).Judge(t, Check).Plan
	require.Equal(t, 300, plan.CephRecoverySeconds)
	nodes := plan.Pools[0].Nodes
	assert.Less(t, nodes[0].Drained, 300)
	assert.Greater(t, nodes[1].Drained-nodes[0].End, 300)
}

// Without node facts it is the check images that says so in the headline, which is why these are no fixtures of this check alone.
func TestAnImageThatCanNoLongerBePulled(t *testing.T) {
	const lost = "{image: r.example/web:1, failures: [{repository: r.example/web, fault: notFound}]}"
	for name, test := range map[string]struct {
		container, pod, otherNode, otherRoute, failed string
		blocks                                        bool
	}{
		"the other node lacks it":         {failed: lost, blocks: true},
		"the other node has it":           {failed: lost, otherNode: `images: [{names: ["r.example/web:1"]}]`},
		"it has it, and must ask anyway":  {failed: lost, otherNode: `images: [{names: ["r.example/web:1"]}]`, container: "imagePullPolicy: Always", blocks: true},
		"the other node has another way":  {failed: lost, otherRoute: "mirrored"},
		"the pod has a secret of its own": {failed: lost, pod: "imagePullSecrets: [{name: own}]"},
		"the secret of every pod":         {failed: lost, pod: "imagePullSecrets: [{name: default-dockercfg-x}]", blocks: true},
		"the registry gave no answer":     {failed: strings.Replace(lost, "notFound", "unknown", 1)},
	} {
		spec := fmt.Sprintf("containers: [{name: app, image: r.example/web:1, %s}], %s", test.container, test.pod)
		pod := func(name string) string {
			return "{kind: Pod, metadata: {namespace: shop, name: " + name + ", labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]}, spec: {nodeName: a, " + spec + "}}"
		}
		findings := judgeDocuments(t,
			"{kind: Node, metadata: {name: a}}", "{kind: Node, metadata: {name: b}, status: {"+test.otherNode+"}}",
			"{kind: NodeFacts, metadata: {name: a}, images: {route: direct, survey: {failed: ["+test.failed+"]}}}",
			"{kind: NodeFacts, metadata: {name: b}, images: {route: "+cmp.Or(test.otherRoute, "direct")+"}}",
			"{kind: ReplicaSet, metadata: {namespace: shop, name: web}, spec: {replicas: 2, template: {metadata: {labels: {app: web}}, spec: {"+spec+"}}}}",
			pod("web-0"), pod("web-1"),
			"{kind: PodDisruptionBudget, metadata: {namespace: shop, name: web}, spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}}",
		).Checks[0].Findings
		if !test.blocks {
			assert.Empty(t, findings, name)
		} else if assert.Len(t, findings, 1, name) {
			assert.Equal(t, checks.Block, findings[0].Severity, name)
			assert.Contains(t, findings[0].Message, "r.example/web:1 can no longer be pulled", name)
			assert.NotContains(t, findings[0].Fix, "poddisruptionbudget", name)
		}
	}
}
