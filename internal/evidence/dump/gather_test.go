package dump

import (
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/flightgate/cluster"
)

const (
	clusterWide = gathered + "cluster-scoped-resources/"
	stamp       = "2026-06-01 12:00:09.01 +0000 UTC m=+0.38\n"
)

func operator(name string, related ...string) string {
	return manifest("config.openshift.io/v1", "ClusterOperator", name, `"status": {"relatedObjects": [`+strings.Join(related, ",")+`]}`)
}

func infrastructure(name string) string {
	return manifest("config.openshift.io/v1", "Infrastructure", "cluster", `"status": {"infrastructureName": "`+name+`"}`)
}

func (files tree) without(part string) tree {
	rest := maps.Clone(files)
	maps.DeleteFunc(rest, func(name, _ string) bool { return strings.Contains(name, part) })
	return rest
}

func TestWhatABundleSaysOfEachKind(t *testing.T) {
	type wants map[cluster.Kind]string
	services := cluster.Custom(cluster.KindInfo{Group: "operators.coreos.com", Version: "v1alpha1", Kind: "ClusterServiceVersion", Resource: "clusterserviceversions", Namespaced: true})
	const webhooks = `{"group": "admissionregistration.k8s.io", "resource": "validatingwebhookconfigurations", "name": ""}`
	finished := mustGatherTree().with(tree{
		gathered + "version": "openshift/must-gather\n4.18.0\n", gathered + "timestamp": stamp + stamp,
		"must-gather.local.1/event-filter.html":                          "<html>",
		clusterWide + "config.openshift.io/clusteroperators/a.yaml":      operator("a", webhooks),
		clusterWide + "config.openshift.io/infrastructures/cluster.yaml": infrastructure("prod-7xk2p"),
	})
	inspect := tree{
		"inspect.local.1/timestamp": stamp + stamp,
		"inspect.local.1/cluster-scoped-resources/config.openshift.io/clusteroperators/a.yaml": operator("a", webhooks),
		"inspect.local.1/cluster-scoped-resources/core/persistentvolumes/a.yaml":               manifest("v1", "PersistentVolume", "a"),
		"inspect.local.1/cluster-scoped-resources/admissionregistration.k8s.io/validatingwebhookconfigurations/a.yaml": manifest(
			"admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "a"),
	}
	apiServices := cluster.Custom(cluster.KindInfo{Group: "apiregistration.k8s.io", Version: "v1", Kind: "APIService", Resource: "apiservices"})
	service := func(name string) tree {
		return tree{clusterWide + "apiregistration.k8s.io/apiservices/" + name + ".yaml": manifest("apiregistration.k8s.io/v1", "APIService", name)}
	}
	oneService := finished.with(service("v1.a.io")).with(tree{
		clusterWide + "config.openshift.io/clusteroperators/b.yaml": operator("b", `{"group": "apiregistration.k8s.io", "resource": "apiservices", "name": "v1.a.io"}`),
	})
	kubeletConfigs := cluster.Custom(cluster.KindInfo{Group: "machineconfiguration.openshift.io", Version: "v1", Kind: "KubeletConfig", Resource: "kubeletconfigs"})
	alert := func(name, severity, state string) string {
		return `{"labels": {"alertname": "` + name + `", "severity": "` + severity + `"}, "state": "` + state + `", "startsAt": "2026-06-01T06:00:00Z"}`
	}
	alerts := alert("Quota", "critical", "firing") + "," + alert("Watchdog", "none", "firing")
	rules := `{"status": "success", "data": {"groups": [{"rules": [{"alerts": [` + alerts + "," + alert("Soon", "critical", "pending") + `]}, {}]}]}}`
	archive := insightsTree().with(tree{"config/infrastructure.json": infrastructure("xxxx-xxxxx"), "config/node/gone.json": node("gone"), "config/alerts.json": "[" + alerts + "]"})
	packed := compress(t, "gz", archive.tar(t))
	const carried = gathered + "insights-data/insights-operator/insights-1.tar.gz"

	for name, c := range map[string]struct {
		files tree
		wants wants
	}{
		"a finished must-gather": {finished, wants{
			cluster.CSRs: "^complete .. 0", cluster.PersistentVolumes: "^complete .. 0", services: "^complete .. 0", cluster.ValidatingWebhooks: "^complete .. 0",
			cluster.ClusterOperators: "^complete .. 1", cluster.MutatingWebhooks: "^missing", cluster.PriorityClasses: "^missing",
			cluster.ClusterVersions: "^missing", cluster.Events: "^missing .* does not hold them", cluster.Alerts: "^missing",
		}},
		"with installed operators": {finished.with(tree{
			gathered + "namespaces/a/operators.coreos.com/clusterserviceversions/a.yaml": manifest("operators.coreos.com/v1alpha1", "ClusterServiceVersion", "a/a"),
		}), wants{services: "^complete .. 1"}},
		"with an operator's APIService": {oneService, wants{apiServices: "^partial"}},
		"with every APIService":         {oneService.with(service("v1.apps")), wants{apiServices: "^complete .. 2"}},
		"Insights with a KubeletConfig": {archive.with(tree{"config/kubeletconfigs/a.json": manifest("machineconfiguration.openshift.io/v1", "KubeletConfig", "a")}),
			wants{kubeletConfigs: "^complete .. 1"}},
		"with an empty file for a CSR": {finished.with(tree{clusterWide + "certificates.k8s.io/certificatesigningrequests/a.yaml": ""}), wants{cluster.CSRs: "^missing"}},
		"killed in an inspect":         {finished.with(tree{gathered + "timestamp": stamp + stamp + stamp}), wants{cluster.CSRs: "^missing"}},
		"stopped before the nodes":     {finished.without("core/nodes"), wants{cluster.CSRs: "^missing"}},
		"with no sign of its end":      {finished.with(tree{gathered + "timestamp": stamp, "must-gather.local.1/timestamp": stamp}), wants{cluster.CSRs: "^missing"}},
		"of another image":             {finished.with(tree{gathered + "version": "kubevirt/must-gather\n"}), wants{cluster.CSRs: "^missing", cluster.ClusterOperators: "^partial"}},
		"an inspect of one operator": {inspect, wants{
			cluster.ClusterOperators: "^partial .* by name", cluster.PersistentVolumes: "^partial", cluster.ValidatingWebhooks: "^complete .. 1", cluster.CSRs: "^missing",
		}},
		"an inspect with the list of operators": {inspect.with(tree{
			"inspect.local.1/cluster-scoped-resources/config.openshift.io/clusteroperators.yaml": listOf("config.openshift.io/v1", "ClusterOperator", operator("a"), operator("b")),
		}), wants{cluster.ClusterOperators: "^complete .. 2"}},
		"a must-gather's alerts":       {finished.with(tree{gathered + "monitoring/prometheus/rules.json": rules}), wants{cluster.Alerts: "^complete .. 1"}},
		"an old must-gather's alerts":  {finished.with(tree{gathered + "monitoring/alerts.json": rules}), wants{cluster.Alerts: "^complete .. 1"}},
		"alerts that were not fetched": {finished.with(tree{gathered + "monitoring/prometheus/rules.json": ""}), wants{cluster.Alerts: "^missing .*rules.json"}},
		"alerts with no bundle":        {tree{"a.json": node("a"), "monitoring/alerts.json": rules}, wants{cluster.Alerts: "^missing", cluster.Pods: "--complete"}},
		"a carried Insights archive":   {finished.with(tree{carried: packed}), wants{cluster.Nodes: "^complete .. 1", cluster.Alerts: "^missing"}},
		"a carried one that is cut":    {finished.with(tree{carried: packed[:len(packed)-30]}), wants{cluster.Nodes: "^complete .. 1"}},
		"an Insights archive beside":   {finished.with(tree{"insights.tgz": packed}), wants{cluster.Nodes: "^complete .. 1", cluster.Alerts: "^complete .. 1"}},
		"Insights with a must-gather's folders": {archive.with(tree{
			"namespaces/a/example.com/widgets/a.json": "{}", "cluster-scoped-resources/nmstate.io/nodenetworkstates/a.json": "{}",
			"conditional/namespaces/a/pods/a/containers/a/logs/last.txt": "log",
		}), wants{cluster.Nodes: "^complete .. 2", cluster.Pods: "^partial .*sample", cluster.Alerts: "^complete .. 1"}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, path := range []string{c.files.write(t), saveFile(t, "a.tar", c.files.tar(t))} {
				options := optionsFor(path)
				options.Kinds = append(options.Kinds, services, apiServices, kubeletConfigs, cluster.Alerts)
				snapshot := mustLoad(t, options)
				for kind, want := range c.wants {
					assert.Regexp(t, want, coverageText(snapshot, kind), kind.Info().ID)
				}
			}
		})
	}

	_, err := Load(t.Context(), optionsFor(tree{"a/insights-data/1.tar.gz": packed[:len(packed)-30]}.write(t)))
	assert.ErrorContains(t, err, "cut off", "with no must-gather around it")
}
