package e2e

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab"
)

// confidential has the word hunter2 in every place that a snapshot must leave out.
const confidential = `
{apiVersion: v1, kind: Secret, metadata: {namespace: shop, name: login}, stringData: {password: hunter2}}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: shop
  name: bare
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"password": "hunter2"}'}
spec:
  nodeName: worker-0
  containers:
  - {name: app, image: registry.example.com/app:1, args: [--password=hunter2], env: [{name: PASSWORD, value: hunter2}]}
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: {name: 50-password, labels: {machineconfiguration.openshift.io/role: nobody}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage: {files: [{path: /etc/password, contents: {source: "data:,hunter2"}}]}
`

func TestWhatIsSavedFromAClusterIsJudgedAsTheClusterIs(t *testing.T) {
	l := healthyCluster(t)
	l.Apply(t, lab.Workload("shop", "web", 2, 2))
	l.Settle(t)
	l.Apply(t, confidential)
	folder, now := t.TempDir(), time.Now().Add(time.Minute).Format(time.RFC3339)
	judge := func(t *testing.T, code int, args ...string) *checks.Report {
		report := parseReport(t, withoutConnection(l.Flightgate(t, append([]string{"pre", "-o", "json", "--now", now}, args...)...).Require(t, code).Stdout))
		report.Cluster.Source = ""
		return report
	}
	l.OC(t, "wait", "--for=condition=Ready", "pod/bare", "-n", "shop", "--timeout", lab.Patience.String()).Require(t, 0)
	live := judge(t, 1)
	require.Equal(t, checks.StatusBlock, live.Result("drain").Status)

	t.Run("snapshot", func(t *testing.T) {
		path := filepath.Join(folder, "cluster.json")
		l.ForgetRequests(t)
		l.Flightgate(t, "snapshot", path).Require(t, 0)
		for _, request := range l.Requests(t) {
			assert.NotEqual(t, "secrets", request.Resource)
			assert.Contains(t, []string{"get", "list"}, request.Verb)
			assert.NotEqual(t, "shop", request.Namespace, "no request is made for each namespace or pod")
		}
		saved, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Contains(t, string(saved), "50-password")
		assert.NotContains(t, string(saved), "hunter2")
		assert.Equal(t, live, judge(t, 1, "--from", path))
	})

	t.Run("oc get", func(t *testing.T) {
		kinds := "nodes,ns,pods,sa,pdb,deploy,rs,ds,priorityclasses,clusterversions,clusteroperators,infrastructures,machineconfigpools,machineconfigs"
		for _, format := range []string{"yaml", "json"} {
			path := filepath.Join(folder, "all."+format)
			require.NoError(t, os.WriteFile(path, []byte(l.OC(t, "get", kinds, "-A", "--show-managed-fields", "-o", format).Require(t, 0).Stdout), 0o600))
			report := judge(t, 1, "--from", path, "--complete")
			assert.Equal(t, live.Result("drain"), report.Result("drain"))
			assert.Equal(t, live.Plan, report.Plan)
		}
	})

	t.Run("cluster-info dump", func(t *testing.T) {
		tree := filepath.Join(folder, "cluster-info")
		l.OC(t, "cluster-info", "dump", "--namespaces", "default,kube-system", "--output-directory", tree).Require(t, 0)
		report := judge(t, 3, "--from", tree)
		assert.Equal(t, live.Cluster.Nodes, report.Cluster.Nodes)
		assert.Contains(t, gapsOf(report), "the cluster-info dump holds only some namespaces")
	})
}
