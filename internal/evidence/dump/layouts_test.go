package dump

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/cluster"
)

const gathered = "must-gather.local.1/image-sha256-1/"

func mustGatherTree() tree {
	return tree{
		"must-gather.local.1/timestamp": "2026-06-01 14:00:00.5 +0200 CEST m=+1.6\n2026-06-01 14:09:00.1 +0200 CEST m=+540.1\n",
		gathered + "timestamp":          "2026-06-01 12:00:09.01 +0000 UTC m=+0.38\n",
		gathered + "cluster-scoped-resources/core/nodes/a.example.com.yaml":           node("a"),
		gathered + "cluster-scoped-resources/config.openshift.io/nodes/cluster.yaml":  manifest("config.openshift.io/v1", "Node", "cluster"),
		gathered + "namespaces/default/core/pods.yaml":                                "---\napiVersion: v1\nitems: null\nkind: PodList\n",
		gathered + "namespaces/openshift-dns/openshift-dns.yaml":                      manifest("v1", "Namespace", "openshift-dns"),
		gathered + "namespaces/openshift-dns/core/pods.yaml":                          listOf("v1", "Pod", pod("openshift-dns/dns")),
		gathered + "namespaces/openshift-dns/pods/dns/dns.yaml":                       pod("openshift-dns/dns"),
		gathered + "namespaces/openshift-dns/pods/dns/dns/dns/logs/current.log":       pod("shop/logged"),
		gathered + "namespaces/openshift-dns/core/secrets.yaml":                       strings.Repeat(`{"items":`, 1000),
		gathered + "namespaces/openshift-etcd/pods/etcd/etcd.yaml":                    pod("openshift-etcd/etcd"),
		gathered + "namespaces/openshift-dns/policy/poddisruptionbudgets.yaml":        listOf("policy/v1", "PodDisruptionBudget"),
		gathered + "namespaces/m/machine.openshift.io/machines/a.yaml":                manifest("machine.openshift.io/v1beta1", "Machine", "m/a"),
		gathered + "inspect.local.2/namespaces/openshift-console/core/pods.yaml":      listOf("v1", "Pod"),
		gathered + "insights-data/insights-1.tar.gz.d/config/node/long-since-deleted": manifest("", "", "long-since-deleted"),
		gathered + "extra/budgets-of-one-namespace.json":                              listOf("policy/v1", "PodDisruptionBudget"),
		gathered + "extra/broken.json":                                                `{"items": [`,
	}
}

func insightsTree() tree {
	return tree{
		"config/id":                       "22222222",
		"config/version.json":             manifest("", "", "version", `"spec": {"clusterID": "22222222"}`),
		"config/network.json":             manifest("", "", "cluster"),
		"config/node/a.json":              manifest("", "", "a"),
		"config/node/logs/a.log":          "log",
		"config/pod/openshift-dns/a.json": manifest("", "", "openshift-dns/a"),
		"config/installplans.json":        `{"items":null,"stats":{}}`,
		"events/openshift-dns.json":       `{"items":[{"namespace":"openshift-dns","reason":"Failed"}]}`,
	}
}

func supportBundleTree() tree {
	files := tree{
		"b/cluster-resources/groups.json":                                `[{"name": ""}, {"name": "longhorn.io"}]`,
		"b/cluster-resources/nodes.json":                                 "[" + manifest("", "", "a") + "]",
		"b/cluster-resources/pvs.json":                                   "[]",
		"b/cluster-resources/custom-resources/nodes.longhorn.io/ns.yaml": "- apiVersion: longhorn.io/v1\n  kind: [",
		"b/cluster-resources/jobs-errors.json":                           `["jobs.batch is forbidden"]`,
		"b/cluster-resources/pod-disruption-budgets/shop.json":           listOf("policy/v1", "PodDisruptionBudget"),
	}
	var namespaces []string
	for _, name := range []string{"default", "kube-system", "kube-public", "kube-node-lease", "shop"} {
		namespaces = append(namespaces, manifest("v1", "Namespace", name))
		files["b/cluster-resources/pods/"+name+".json"] = listOf("v1", "Pod")
	}
	return files.with(tree{"b/cluster-resources/namespaces.json": listOf("v1", "Namespace", namespaces...)})
}

func clusterInfoTree(namespaces ...string) tree {
	files := tree{"nodes.json": listOf("v1", "Node", manifest("", "", "a"))}
	for _, namespace := range append(namespaces, "kube-system") {
		files[namespace+"/replication-controllers.json"] = listOf("v1", "ReplicationController")
		files[namespace+"/pods.json"] = listOf("v1", "Pod", manifest("", "", namespace+"/p"))
		files[namespace+"/p/logs.txt"] = "==== START logs for container c of pod p ====\n"
	}
	return files
}

func clusterInfoStream(namespaces ...string) string {
	stream := listOf("v1", "Node", manifest("", "", "a"))
	for _, namespace := range namespaces {
		stream += listOf("v1", "Event") + listOf("v1", "ReplicationController") + listOf("v1", "Service") +
			listOf("apps/v1", "DaemonSet") + listOf("apps/v1", "Deployment") + listOf("apps/v1", "ReplicaSet")
		if slices.Contains(idleNamespaces, namespace) {
			stream += listOf("v1", "Pod")
			continue
		}
		stream += listOf("v1", "Pod", manifest("", "", namespace+"/p")) +
			"==== START logs for container c of pod p ====\n" + node("logged") + "{no newline==== END logs for container c of pod p ====\n"
	}
	return stream
}

// coverageText is the state, the namespaces that are whole, the count of objects and the cause.
func coverageText(snapshot *cluster.Snapshot, kind cluster.Kind) string {
	coverage := snapshot.Coverage(kind)
	return string(coverage.State) + " [" + strings.Join(coverage.CompleteIn, " ") + "] " + string(rune('0'+len(snapshot.Objects(kind)))) + " " + coverage.Cause
}

func TestEachLayoutKnowsWhatItLeavesOut(t *testing.T) {
	type wants map[cluster.Kind]string
	openShiftNode := `{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a", "labels": {"node.openshift.io/os_id": "rhcos", "role": "worker"},
		"annotations": {"machineconfiguration.openshift.io/desiredConfig": "rendered-worker-1"}}}`
	pool := func(name, count string) string {
		return manifest("machineconfiguration.openshift.io/v1", "MachineConfigPool", name,
			`"spec": {"nodeSelector": {"matchLabels": {"role": "`+name+`"}}}, "status": {"machineCount": `+count+`}`)
	}
	definitions := tree{gathered + "cluster-scoped-resources/apiregistration.k8s.io/apiservices/v1.apps.openshift.io.yaml": ""}
	for _, name := range []string{"clusterversions.config.openshift.io", "subscriptions.operators.coreos.com", "prometheuses.monitoring.coreos.com", "etcds.operator.openshift.io"} {
		definitions[gathered+"cluster-scoped-resources/apiextensions.k8s.io/customresourcedefinitions/"+name+".yaml"] = ""
	}
	twoPods := pod("shop/a") + pod("openshift-dns/dns")
	for name, c := range map[string]struct {
		files tree
		wants wants
	}{
		"must-gather": {mustGatherTree(), wants{
			cluster.Nodes: "^complete .. 1", cluster.Machines: "^complete .. 1", cluster.CSRs: "^missing", cluster.MachineConfigPools: "^missing",
			cluster.Pods: `^partial \[default openshift-console openshift-dns\] 2 .* no user's`, cluster.Budgets: `^partial \[openshift-dns\]`,
			cluster.Namespaces: `^partial \[\] 1`,
		}},
		"must-gather with broken files": {mustGatherTree().with(tree{
			gathered + "namespaces/default/core/pods.yaml":          "apiVersion: v1\nitems:\n",
			gathered + "cluster-scoped-resources/core/nodes/b.yaml": "",
			gathered + "namespaces/openshift-dns/pods/dns/dns.yaml": "{",
		}), wants{
			cluster.Pods:  `^partial \[openshift-console openshift-dns\] 2 .*default/core/pods.yaml: .*cut off`,
			cluster.Nodes: `^partial \[\] 1 .*b.yaml: it is empty`, cluster.Machines: "^complete",
		}},
		"must-gather with every definition": {mustGatherTree().with(definitions), wants{
			cluster.MachineConfigurations: "^notServed", cluster.APIRequestCounts: "^notServed", cluster.DeploymentConfigs: "^missing",
			cluster.ClusterVersions: "^missing", cluster.Jobs: "^missing",
		}},
		"must-gather and the commands that it asks for": {mustGatherTree().with(tree{"pods.yaml": twoPods + pod("openshift-etcd/etcd"), "poddisruptionbudgets.policy.yaml": listOf("v1", "")}), wants{
			cluster.Pods: "^complete .. 3", cluster.Budgets: "^complete .. 0",
		}},
		"must-gather and one more namespace": {mustGatherTree().with(tree{"pods.yaml": pod("shop/a")}), wants{
			cluster.Pods: `^partial \[default openshift-console openshift-dns shop\] 3`,
		}},
		"Insights": {insightsTree(), wants{
			cluster.Nodes: "^complete .. 1", cluster.ClusterVersions: "^complete .. 1", cluster.Networks: "^complete .. 1",
			cluster.Pods: `^partial \[\] 1 .*sample`, cluster.Events: "^missing", cluster.MachineConfigPools: "^missing",
		}},
		"support bundle": {supportBundleTree(), wants{
			cluster.Nodes: "^complete .. 1", cluster.Pods: "^complete", cluster.PersistentVolumes: "^complete .. 0", cluster.Budgets: `^partial \[shop\]`,
			cluster.Jobs: "^missing .*jobs.batch is forbidden", cluster.MachineConfigPools: "^notServed", cluster.DaemonSets: "^missing",
		}},
		"support bundle with a broken file": {supportBundleTree().with(tree{"b/cluster-resources/pods/shop.json": `{"items": [`}), wants{
			cluster.Pods: `^partial \[default kube-node-lease kube-public kube-system\] 0 .*shop.json`, cluster.Nodes: "^complete",
		}},
		"cluster-info":           {clusterInfoTree("default"), wants{cluster.Nodes: "^complete .. 1", cluster.Pods: `^partial \[default kube-system\] 2`}},
		"cluster-info -A":        {clusterInfoTree("default", "kube-public", "kube-node-lease"), wants{cluster.Pods: "^complete .. 4", cluster.Budgets: "^missing"}},
		"cluster-info stream":    {tree{"out": clusterInfoStream("kube-system", "default")}, wants{cluster.Nodes: "^complete .. 1", cluster.Pods: `^partial \[default kube-system\] 2`}},
		"cluster-info stream -A": {tree{"out": clusterInfoStream("default", "kube-node-lease", "kube-public", "kube-system")}, wants{cluster.Pods: "^complete .. 2"}},
		"oc get": {tree{"a.json": openShiftNode + twoPods, "pdb.yaml": listOf("v1", ""), "pods.txt": "NAME  READY\n", "notes.yaml": "ticket: 1\n"}, wants{
			cluster.Nodes: "^complete", cluster.Pods: "^complete", cluster.Budgets: "^complete .. 0", cluster.MachineConfigPools: "^missing .*--complete",
		}},
		"oc get on plain Kubernetes": {tree{"a.json": node("a")}, wants{cluster.MachineConfigPools: "^notServed", cluster.Pods: "^missing"}},
		"oc get without -A": {tree{"a.json": node("a") + pod("shop/a") + manifest("v1", "Service", "shop/a")}, wants{
			cluster.Pods: `^partial \[shop\] 1 .*without -A`, cluster.Services: `^partial \[shop\]`,
		}},
		"oc get of some namespaces": {tree{"a.json": twoPods + manifest("apps/v1", "Deployment", "bank/a", `"status": {"readyReplicas": 1}`)}, wants{
			cluster.Pods: "^partial .*namespace bank runs pods", cluster.Deployments: "^complete",
		}},
		"oc get of one node": {tree{"a.json": openShiftNode + pool("worker", "3")}, wants{cluster.Nodes: "^partial .*pool worker counts 3 nodes"}},
		"oc get of one pool": {tree{"a.json": openShiftNode + pool("infra", "0")}, wants{cluster.MachineConfigPools: "^partial .*pool worker"}},
		"oc get that failed once": {tree{"a.json": node("a") + twoPods, "prod-pdb.yaml": "", "more-pods.json": `{"items": [`}, wants{
			cluster.Budgets: "^missing .*prod-pdb.yaml: it is empty", cluster.Pods: `^partial \[\] 2 .*more-pods.json`, cluster.Nodes: "^complete",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, path := range []string{c.files.write(t), saveFile(t, "a.tgz", compress(t, "gz", c.files.tar(t))), saveFile(t, "a.zip", c.files.zip(t))} {
				snapshot := mustLoad(t, optionsFor(path))
				for kind, want := range c.wants {
					assert.Regexp(t, want, coverageText(snapshot, kind), "%s in %s", kind.Info().ID, path)
				}
			}
		})
	}
}

func TestAMustGatherStatesItsTimeAndWhatToCollect(t *testing.T) {
	folder := mustGatherTree().write(t)
	snapshot := mustLoad(t, optionsFor(folder))
	assert.Equal(t, time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC), snapshot.Time)
	assert.Regexp(t, `for kind in .* namespaces .* poddisruptionbudgets pods .* storageclasses `, snapshot.Coverage(cluster.Pods).Remedy)
	assert.Equal(t, snapshot.Coverage(cluster.Pods).Remedy, snapshot.Coverage(cluster.StorageClasses).Remedy)

	part := mustLoad(t, optionsFor(filepath.Join(folder, gathered, "namespaces", "openshift-dns")))
	assert.Regexp(t, `^partial \[openshift-dns\]`, coverageText(part, cluster.Pods), "a part of it, named by itself")
}

func TestCompleteMakesAbsentKindsEmpty(t *testing.T) {
	alerts := cluster.Custom(cluster.KindInfo{ID: "alerts", Kind: "Alert", Gathered: true})
	options := optionsFor(tree{"all.yaml": sampleList(t), "pvc.yaml": "", "csr.txt": "NAME  AGE\n"}.write(t))
	options.Complete, options.Kinds = true, append(options.Kinds, alerts)
	snapshot := mustLoad(t, options)
	assert.True(t, snapshot.Lacks(cluster.Jobs))
	for _, kind := range []cluster.Kind{alerts, cluster.PersistentVolumeClaims, cluster.CSRs} {
		assert.Equal(t, cluster.Missing, snapshot.Coverage(kind).State, kind.Info().ID)
	}
}

func TestCustomAndNarrowedKinds(t *testing.T) {
	named := func(name string) cluster.Kind {
		return cluster.Custom(cluster.KindInfo{ID: "configmaps/" + name, Version: "v1", Kind: "ConfigMap", Resource: "configmaps", Namespaced: true, OnlyNamespace: "config", OnlyName: name})
	}
	untypedPods := cluster.Custom(cluster.KindInfo{Version: "v1", Kind: "Pod", Resource: "pods", Namespaced: true})
	secrets := cluster.Custom(cluster.KindInfo{Version: "v1", Kind: "Secret", Resource: "secrets", Namespaced: true})
	wants := map[cluster.Kind]string{
		named("gates"): "^complete .. 1", named("acks"): "^missing", untypedPods: "^complete .. 2", cluster.Pods: "^complete .. 2", secrets: "^missing .. 0 Secrets are never read",
	}
	text := sampleList(t) + "---\n" + manifest("v1", "ConfigMap", "config/gates") + "---\n" + manifest("v1", "Secret", "shop/key")
	snapshot := mustLoad(t, Options{Paths: []string{saveFile(t, "dump", text)}, Kinds: slices.Collect(maps.Keys(wants))})
	for kind, want := range wants {
		require.Regexp(t, want, coverageText(snapshot, kind), kind.Info().ID)
	}
}
