package dump

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
)

func configMap(namespace, name string) cluster.Kind {
	return cluster.Custom(cluster.KindInfo{
		ID: "configmaps/" + name, Version: "v1", Kind: "ConfigMap", Resource: "configmaps", Namespaced: true, OnlyNamespace: namespace, OnlyName: name,
	})
}

func TestTheCommandCollectsNoSecretAndConfigMapsOnlyByName(t *testing.T) {
	kinds := []cluster.Kind{cluster.Pods, cluster.Alerts, configMap("config", "acks")}
	for _, resource := range []string{"secrets", "secret", "secrets.v1.", "pods,secrets", "pods secrets", "Secrets"} {
		kinds = append(kinds, cluster.Custom(cluster.KindInfo{Version: "v1", Kind: "Other", Resource: resource, Namespaced: true}))
	}
	command := collectCommand(kinds)
	assert.Contains(t, command, "for kind in pods; do")
	assert.Contains(t, command, "; list configmaps -n config --field-selector metadata.name=acks >more/configmaps_config_acks.yaml)")
	assert.NotContains(t, strings.TrimPrefix(command, collectAdvice), "secret")
}

func TestTheCommandsFilesSayWhatTheClusterAnswered(t *testing.T) {
	const (
		empty     = "apiVersion: v1\nitems: []\nkind: List\nmetadata:\n  resourceVersion: \"\"\n"
		unknown   = "error: the server doesn't have a resource type \"x\"\n"
		forbidden = "Error from server (Forbidden): forbidden\n"
	)
	files := tree{"more/nodes.yaml": "# oc get nodes -A\n" + listOf("v1", "Node", node("a"))}
	wants := map[cluster.Kind]string{configMap("config", "unasked"): "^missing"}
	for _, c := range []struct {
		kind         cluster.Kind
		answer, want string
	}{
		{cluster.Jobs, empty, "^complete"},
		{cluster.Pods, listOf("v1", "Pod", pod("shop/web")), "^complete"},
		{cluster.Budgets, empty + forbidden, "^missing .*Forbidden"},
		{cluster.Services, "Unable to connect to the server: EOF\n", "^missing .*Unable to connect"},
		{cluster.Machines, unknown, "^notServed"},
		{cluster.Deployments, unknown, "^missing"},
		{cluster.DeploymentConfigs, "E0601 12:00:00.0 1 memcache.go:1] couldn't get resource list for apps.openshift.io/v1: down\n" + unknown, "^missing"},
		{configMap("config", "absent"), empty, "^complete .. 0"},
		{configMap("config", "refused"), empty + forbidden, "^missing .*Forbidden"},
		{configMap("a", "a"), listOf("v1", "ConfigMap", manifest("", "", "a/a")), "^complete .. 1"},
		{configMap("b", "b"), listOf("v1", "ConfigMap", manifest("", "", "b/b")), "^complete .. 1"},
		{configMap("c", "c"), listOf("v1", "ConfigMap", manifest("", "", "c/c")), "^complete .. 1"},
	} {
		info := c.kind.Info()
		name := resourceWord(info)
		if info.OnlyName != "" {
			name += "_" + info.OnlyName
		}
		files["more/"+name+".yaml"], wants[c.kind] = requestMark+requestFor(info)+"\n"+c.answer, c.want
	}
	files["more/unread.example.com.yaml"] = "# oc get unread.example.com -A\n" + forbidden
	files["csr.yaml"], wants[cluster.CSRs] = empty+forbidden, "^missing .*Forbidden"
	options := Options{Paths: []string{files.write(t)}, Kinds: []cluster.Kind{cluster.Nodes}}
	for kind := range wants {
		options.Kinds = append(options.Kinds, kind)
	}
	snapshot := mustLoad(t, options)
	for kind, want := range wants {
		assert.Regexp(t, want, coverageText(snapshot, kind), kind.Info().ID)
	}
}

func TestOfOtherConfigMapsOnlyTheNamesAreDecoded(t *testing.T) {
	acks := configMap("config", "acks")
	typed := cluster.Typed[corev1.ConfigMap](acks.Info())
	text := listOf("v1", "ConfigMap", manifest("", "", "config/acks", `"data": {"a": "b"}`), manifest("", "", "shop/other", `"data": []`))
	snapshot := mustLoad(t, Options{Paths: []string{saveFile(t, "configmaps.yaml", text)}, Kinds: []cluster.Kind{typed, cluster.ConfigMapNames}})
	assert.Equal(t, map[string]string{"a": "b"}, typed.Get(snapshot, "config", "acks").Data)
	assert.Len(t, snapshot.Objects(typed), 1)
	assert.NotNil(t, cluster.ConfigMapNames.Get(snapshot, "shop", "other"))
}
