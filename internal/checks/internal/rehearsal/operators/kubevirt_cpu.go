package operators

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// The prefixes of the labels by which KubeVirt describes a node's CPU.
const (
	hostModelLabel       = "host-model-cpu.node.kubevirt.io/"
	requiredFeatureLabel = "host-model-required-features.node.kubevirt.io/"
	migrationModelLabel  = "cpu-model-migration.node.kubevirt.io/"
	namedModelLabel      = "cpu-model.node.kubevirt.io/"
	featureLabel         = "cpu-feature.node.kubevirt.io/"
	vendorLabel          = "cpu-vendor.node.kubevirt.io/"
)

// migrationTarget gives a machine's second launcher the selectors that keep it on a CPU like the one that it started on.
func (f *finder) migrationTarget(info *model.PodInfo, replacement *corev1.Pod) *corev1.Pod {
	if !info.Rolls() || info.Health == model.Finished || f.model.Undrained {
		return replacement
	}
	vm := f.machineOf(info)
	if vm == nil || !vm.migrates() {
		return replacement
	}
	selects := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return len(named(replacement.Spec.NodeSelector, prefix)) > 0 })
	}
	copied := map[string]string{}
	if !selects(vendorLabel) {
		copied[vendorLabel] = vendorLabel
	}
	cpuModel := cmp.Or(text(vm.instance, "spec", "domain", "cpu", "model"), f.setting("cpuModel"), "host-model")
	// A machine that has migrated keeps the selectors of its first node.
	if cpuModel == "host-model" && !selects(migrationModelLabel, featureLabel, namedModelLabel) {
		copied[hostModelLabel], copied[requiredFeatureLabel] = migrationModelLabel, featureLabel
	}
	added := labels.Set{}
	for from, to := range copied {
		for _, name := range named(info.Node.Labels, from) {
			added[to+name] = info.Node.Labels[from+name]
		}
	}
	if len(added) == 0 {
		return replacement
	}
	target := *replacement
	target.Spec.NodeSelector = labels.Merge(target.Spec.NodeSelector, added)
	return &target
}

// named lists what follows a prefix in the keys that have it.
func named(set map[string]string, prefix string) (names []string) {
	for key := range set {
		if name, found := strings.CutPrefix(key, prefix); found {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// narrowedByCPU names what a launcher asks of a CPU that keeps it off some node, or "". alone says that it leaves no other.
func narrowedByCPU(m *model.Model, launcher *model.Pod) (cpu string, alone bool) {
	target := launcher.Info.NextClass
	lacked, others := map[string]string{}, 0
	for _, n := range m.Nodes {
		if n == launcher.Node || !target.Tolerated.Has(n.Index) {
			continue
		}
		unmet := maps.Clone(target.Spec.NodeSelector)
		maps.DeleteFunc(unmet, func(key, value string) bool { return labels.Set(n.Labels).Has(key) && n.Labels[key] == value })
		switch {
		case target.Selected.Has(n.Index):
			others++
		case !slices.ContainsFunc(slices.Collect(maps.Keys(unmet)), func(key string) bool { return !strings.Contains(key, ".node.kubevirt.io/") }):
			maps.Copy(lacked, unmet)
		}
	}
	// Another vendor's CPU lacks the model too, and another model some features.
	for _, part := range []struct{ prefix, words string }{
		{migrationModelLabel, "its CPU model, "}, {namedModelLabel, "its CPU model, "}, {vendorLabel, "a CPU by "}, {featureLabel, "its CPU's features, "},
	} {
		if names := named(lacked, part.prefix); len(names) > 0 {
			return part.words + checks.List(names), others == 0
		}
	}
	return "", false
}
