package change

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/BurntSushi/toml"
	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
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
		"the Image config's host": {file: table("r.io/x", "blocked = true", "a"), policy: "r.io", rules: []string{"r.io/x a"}},
		"its wildcard":            {file: table("eu.r.io:5000", "blocked = true", "a"), policy: "*.r.io", rules: []string{"eu.r.io:5000 a"}},
		"its nested scope":        {file: table("r.io", "", "a") + table("r.io/x", "insecure = true", "a/x"), rules: []string{"r.io a"}},
		"a removed nested source": {file: table("r.io", "", "a") + table("r.io/x", "", "a/x"), rules: []string{"r.io a"}, lacks: "for r.io/x"},
	} {
		var file nodefile.RegistriesFile
		require.NoError(t, toml.Unmarshal([]byte(test.file), &file))
		lacks := lackingInRegistries(file.Registry, strings.Fields(test.policy), setsOf(test.rules...))
		assert.Contains(t, lacks, test.lacks, name)
		assert.Equal(t, test.lacks == "", lacks == "", name)
	}
}

func workerConfig(name, owner string, files ...nodeconfig.File) *mcfgv1.MachineConfig {
	content := &nodeconfig.Config{}
	content.Files = files
	config := &mcfgv1.MachineConfig{Spec: mcfgv1.MachineConfigSpec{Config: nodeconfig.Sealed(content)}}
	config.Name, config.Labels = name, map[string]string{mcfgv1.MachineConfigRoleLabelKey: "worker"}
	if kind, ownerName, owned := strings.Cut(owner, "/"); owned {
		config.OwnerReferences = []metav1.OwnerReference{{Kind: kind, Name: ownerName}}
	}
	return config
}

func TestAnObjectShowsInTheMachineConfigThatMCOMadeOfIt(t *testing.T) {
	pool := &mcfgv1.MachineConfigPool{ObjectMeta: metav1.ObjectMeta{Name: "worker", Labels: map[string]string{"pool": "worker"}}}
	pool.Spec.MachineConfigSelector, pool.Spec.Configuration.Name = &metav1.LabelSelector{MatchLabels: workerConfig("", "").Labels}, "rendered"
	base := workerConfig("00-worker", "", nodeconfig.NewFile("/etc/base", nil))
	kubelet := workerConfig("99-worker-generated-kubelet", "KubeletConfig/a", nodeconfig.NewFile(nodefile.KubeletConf, []byte("anything: at all")))
	runtime := workerConfig("99-worker-generated-containerruntime", "ContainerRuntimeConfig/a", nodeconfig.NewFile(nodefile.StorageConf, []byte("[storage.options]\nsize = '8G'")))
	lacks := func(object string, rendered ...*mcfgv1.MachineConfig) string {
		manifest := Manifest{Unstructured: &unstructured.Unstructured{}}
		require.NoError(t, yaml.Unmarshal([]byte("{apiVersion: machineconfiguration.openshift.io/v1, "+object+"}"), manifest.Unstructured))
		current, built := merge(mco.ReleaseOf(""), rendered), cluster.NewBuilder()
		current.Name = "rendered"
		built.Adopt(cluster.MachineConfigs, base, kubelet, runtime, current)
		built.Adopt(cluster.MachineConfigPools, pool)
		return lacking(built.Build("", time.Time{}), pool, Applied{Set: Set{Apply: []Manifest{manifest}}, Altered: []cluster.Ref{{Kind: "KubeletConfig", Name: "a"}}})
	}
	const workers = "machineConfigPoolSelector: {matchLabels: {pool: worker}}"
	all := []*mcfgv1.MachineConfig{base, runtime, kubelet}
	assert.Empty(t, lacks("kind: KubeletConfig, metadata: {name: a}, spec: {"+workers+", kubeletConfig: {maxPods: 9}}", all...))
	assert.Contains(t, lacks("kind: KubeletConfig, metadata: {name: a}, spec: {"+workers+"}", base, runtime), "differs in "+nodefile.KubeletConf)
	assert.Contains(t, lacks("kind: KubeletConfig, metadata: {name: b}, spec: {"+workers+"}", all...), "no MachineConfig that is generated from KubeletConfig b")
	assert.Contains(t, lacks("kind: KubeletConfig, metadata: {name: a}, spec: {machineConfigPoolSelector: {matchLabels: {pool: infra}}}", all...), "MCO leaves MachineConfig 99-worker-generated-kubelet")
	assert.Empty(t, lacks("kind: ContainerRuntimeConfig, metadata: {name: a}, spec: {"+workers+", containerRuntimeConfig: {overlaySize: 8G}}", all...))
	assert.Contains(t, lacks("kind: ContainerRuntimeConfig, metadata: {name: a}, spec: {"+workers+", containerRuntimeConfig: {overlaySize: 9G}}", all...), "lacks the size 9G")
}

func TestAKernelArgumentIsRenderedOnceBefore414(t *testing.T) {
	quiet := &mcfgv1.MachineConfig{Spec: mcfgv1.MachineConfigSpec{KernelArguments: []string{"quiet"}}}
	for release, times := range map[string]int{"4.13.0": 1, "4.14.0": 2} {
		assert.Len(t, merge(mco.ReleaseOf(release), []*mcfgv1.MachineConfig{quiet, quiet}).Spec.KernelArguments, times, release)
	}
}

func TestAStatusWithoutAGenerationGoesByItsTime(t *testing.T) {
	config := &mcfgv1.KubeletConfig{}
	require.NoError(t, yaml.Unmarshal([]byte(`{metadata: {generation: 2}, status: {conditions: [{type: Success, lastTransitionTime: "2026-06-01T12:00:00Z"}]}}`), config))
	for minute, older := range map[int]bool{0: false, 1: true} {
		assert.Equal(t, older, generatorOf(config).statusPredates(time.Date(2026, 6, 1, 12, minute, 0, 0, time.UTC)))
	}
}

// To MCO's render controller an empty selector matches every pool, although nothing is generated for any.
func TestARefusedObjectWithAnEmptySelectorStopsEveryPool(t *testing.T) {
	config, built := &mcfgv1.KubeletConfig{}, cluster.NewBuilder()
	require.NoError(t, yaml.Unmarshal([]byte(`{metadata: {name: a}, spec: {machineConfigPoolSelector: {}}, status: {conditions: [{type: Failure, message: no pool}]}}`), config))
	built.Add(cluster.KubeletConfigs, config)
	built.Add(cluster.MachineConfigPools, &mcfgv1.MachineConfigPool{ObjectMeta: metav1.ObjectMeta{Name: "worker"}})
	snapshot := built.Build("", time.Time{})
	assert.Contains(t, ProgressOf(snapshot, snapshot.Pool("worker"), Applied{}).Failure, "MCO refused KubeletConfig a")
}
