package render

import (
	"fmt"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/coreos/ignition/v2/config/v3_5/types"
	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/mco/nodefile"
)

// setsOf makes a digest mirror set of each rule, which is written "SOURCE MIRROR...", with "!" before a source that may not be contacted.
func setsOf(rules ...string) (sets []MirrorSet) {
	for i, text := range rules {
		words, policy := strings.Fields(strings.TrimPrefix(text, "!")), configv1.AllowContactingSource
		if strings.HasPrefix(text, "!") {
			policy = configv1.NeverContactSource
		}
		sets = append(sets, MirrorSet{Kind: "ImageDigestMirrorSet", Name: fmt.Sprint("set-", i), Rules: []MirrorRule{{Source: words[0], Mirrors: words[1:], Policy: policy}}})
	}
	return sets
}

// The orders are those that MCO's own library gives.
func TestMirrorsAreMergedInMCOsOrder(t *testing.T) {
	for want, rules := range map[string][]string{
		"z a":     {"s z a"},
		"a z":     {"s z", "s a"},
		"a b c":   {"s b c", "s a b"},
		"a x":     {"s x a", "s a x"},
		"s m":     {"s s m"},
		"b m a n": {"s m n", "s b a"},
		"":        {"s s", "other m"},
	} {
		assert.Equal(t, want, strings.Join(mergedMirrors(setsOf(rules...), "s", nodefile.DigestOnly), " "), rules)
	}
}

func TestRegistriesConfShowsEachMirrorSetAndNothingMore(t *testing.T) {
	table := func(scope, settings string, mirrors ...string) string {
		text := fmt.Sprintf("[[registry]]\nlocation = %q\n%s\n", scope, settings)
		for _, mirror := range mirrors {
			text += fmt.Sprintf("[[registry.mirror]]\nlocation = %q\n", mirror)
		}
		return text
	}
	for name, test := range map[string]struct {
		file, policy string
		rules        []string
		lacks        string
	}{
		"all there":               {file: table("r.io", "", "a", "b"), rules: []string{"r.io a b"}},
		"an added source":         {rules: []string{"r.io a"}, lacks: "lacks r.io"},
		"an added mirror":         {file: table("r.io", "", "a"), rules: []string{"r.io a b"}, lacks: "has the mirrors [a]"},
		"a removed mirror":        {file: table("r.io", "", "a", "b"), rules: []string{"r.io a"}, lacks: "has the mirrors [a b]"},
		"a removed source":        {file: table("r.io", "", "a"), lacks: "the mirror sets say []"},
		"another order":           {file: table("r.io", "", "a", "b"), rules: []string{"r.io b a"}, lacks: "the mirror sets say [b a]"},
		"a source to block":       {file: table("r.io", "", "a"), rules: []string{"!r.io a"}, lacks: "does not block"},
		"a source to unblock":     {file: table("r.io", "blocked = true", "a"), rules: []string{"r.io a"}, lacks: "still blocks"},
		"the Image config's host": {file: table("r.io/x", "blocked = true", "a"), policy: `{"r.io": []}`, rules: []string{"r.io/x a"}},
		"its wildcard":            {file: table("eu.r.io:5000", "blocked = true", "a"), policy: `{"*.r.io": []}`, rules: []string{"eu.r.io:5000 a"}},
		"its nested scope":        {file: table("r.io", "", "a") + table("r.io/x", "insecure = true", "a/x"), rules: []string{"r.io a"}},
		"a removed nested source": {file: table("r.io", "", "a") + table("r.io/x", "", "a/x"), rules: []string{"r.io a"}, lacks: "for r.io/x"},
	} {
		var file nodefile.RegistriesFile
		require.NoError(t, toml.Unmarshal([]byte(test.file), &file))
		lacks := lackingInRegistries(file.Registry, []byte(test.policy), setsOf(test.rules...))
		assert.Contains(t, lacks, test.lacks, name)
		assert.Equal(t, test.lacks == "", lacks == "", name)
	}
}

func workerConfig(name, owner string, files ...types.File) *mcfgv1.MachineConfig {
	content := &ignition.Config{}
	content.Storage.Files = files
	config := &mcfgv1.MachineConfig{Spec: mcfgv1.MachineConfigSpec{Config: ignition.Sealed(content)}}
	config.Name, config.Labels = name, map[string]string{mcfgv1.MachineConfigRoleLabelKey: "worker"}
	if kind, ownerName, owned := strings.Cut(owner, "/"); owned {
		config.OwnerReferences = []metav1.OwnerReference{{Kind: kind, Name: ownerName}}
	}
	return config
}

func TestAnObjectShowsInTheMachineConfigThatMCOMadeOfIt(t *testing.T) {
	pool := &mcfgv1.MachineConfigPool{ObjectMeta: metav1.ObjectMeta{Name: "worker", Labels: map[string]string{"pool": "worker"}}}
	pool.Spec.MachineConfigSelector, pool.Spec.Configuration.Name = &metav1.LabelSelector{MatchLabels: workerConfig("", "").Labels}, "rendered"
	base := workerConfig("00-worker", "", ignition.NewFile("/etc/base", nil))
	kubelet := workerConfig("99-worker-generated-kubelet", "KubeletConfig/a", ignition.NewFile(nodefile.KubeletConf, []byte("anything: at all")))
	runtime := workerConfig("99-worker-generated-containerruntime", "ContainerRuntimeConfig/a", ignition.NewFile(nodefile.StorageConf, []byte(`size = "8G"`)))
	lacking := func(object string, rendered ...*mcfgv1.MachineConfig) string {
		manifest := Manifest{Unstructured: &unstructured.Unstructured{}}
		require.NoError(t, yaml.Unmarshal([]byte("{apiVersion: machineconfiguration.openshift.io/v1, "+object+"}"), manifest.Unstructured))
		cluster := Cluster{Release: mco.ReleaseOf(""), Pools: []*mcfgv1.MachineConfigPool{pool}}
		current := merge(cluster.Release, rendered)
		current.Name, cluster.Configs = "rendered", []*mcfgv1.MachineConfig{base, kubelet, runtime, current}
		return Lacking(cluster, pool, Applied{Objects: []Manifest{manifest}, Altered: []string{"KubeletConfig/a"}})
	}
	const workers = "machineConfigPoolSelector: {matchLabels: {pool: worker}}"
	all := []*mcfgv1.MachineConfig{base, runtime, kubelet}
	assert.Empty(t, lacking("kind: KubeletConfig, metadata: {name: a}, spec: {"+workers+", kubeletConfig: {maxPods: 9}}", all...))
	assert.Contains(t, lacking("kind: KubeletConfig, metadata: {name: a}, spec: {"+workers+"}", base, runtime), "differs in "+nodefile.KubeletConf)
	assert.Contains(t, lacking("kind: KubeletConfig, metadata: {name: b}, spec: {"+workers+"}", all...), "no MachineConfig that is generated from KubeletConfig b")
	assert.Contains(t, lacking("kind: KubeletConfig, metadata: {name: a}, spec: {machineConfigPoolSelector: {matchLabels: {pool: infra}}}", all...), "MCO leaves MachineConfig 99-worker-generated-kubelet")
	assert.Empty(t, lacking("kind: ContainerRuntimeConfig, metadata: {name: a}, spec: {"+workers+", containerRuntimeConfig: {overlaySize: 8G}}", all...))
	assert.Contains(t, lacking("kind: ContainerRuntimeConfig, metadata: {name: a}, spec: {"+workers+", containerRuntimeConfig: {overlaySize: 9G}}", all...), `lacks "9G"`)
}

func TestAKernelArgumentIsRenderedOnceBefore414(t *testing.T) {
	quiet := &mcfgv1.MachineConfig{Spec: mcfgv1.MachineConfigSpec{KernelArguments: []string{"quiet"}}}
	for release, times := range map[string]int{"4.13.0": 1, "4.14.0": 2} {
		assert.Len(t, merge(mco.ReleaseOf(release), []*mcfgv1.MachineConfig{quiet, quiet}).Spec.KernelArguments, times, release)
	}
}
