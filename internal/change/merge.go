package change

import (
	"cmp"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
)

// Sources returns the MachineConfigs that a pool selects, in the order in which MCO merges them: the last one wins.
func Sources(release mco.Release, pool *mcfgv1.MachineConfigPool, configs []*mcfgv1.MachineConfig) []*mcfgv1.MachineConfig {
	selector := mco.PoolSelector(pool.Spec.MachineConfigSelector)
	selected := slices.DeleteFunc(slices.Clone(configs), func(config *mcfgv1.MachineConfig) bool {
		return !selector.Matches(labels.Set(config.Labels))
	})
	// From 4.15 a custom pool's own MachineConfigs come after those that it inherits.
	rank := func(config *mcfgv1.MachineConfig) int {
		if release.Since(15) && config.Labels[mcfgv1.MachineConfigRoleLabelKey] != "worker" {
			return 1
		}
		return 0
	}
	slices.SortFunc(selected, func(a, b *mcfgv1.MachineConfig) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Name, b.Name)) })
	return selected
}

// merge renders sources that are in order. The OS image is left empty unless an administrator's MachineConfig sets it.
func merge(release mco.Release, sources []*mcfgv1.MachineConfig) *mcfgv1.MachineConfig {
	spec := mcfgv1.MachineConfigSpec{KernelType: "default"}
	var configs []*nodeconfig.Config
	for _, source := range sources {
		spec.FIPS = spec.FIPS || source.Spec.FIPS
		spec.KernelArguments = append(spec.KernelArguments, source.Spec.KernelArguments...)
		spec.Extensions = append(spec.Extensions, source.Spec.Extensions...)
		if kernel := source.Spec.KernelType; kernel != "" && kernel != "default" {
			spec.KernelType = kernel
		}
		if !mco.GeneratedByMCO(source) {
			spec.OSImageURL = cmp.Or(source.Spec.OSImageURL, spec.OSImageURL)
		}
		configs = append(configs, nodeconfig.Of(source))
	}
	if !release.Since(14) {
		spec.KernelArguments = firstOfEach(spec.KernelArguments)
	}
	// Before 4.20 MCO lets a plain file inherit the compression of one that it overrides.
	spec.Config = nodeconfig.Sealed(nodeconfig.Merge(configs, !release.Since(20)))
	return &mcfgv1.MachineConfig{Spec: spec}
}

func firstOfEach(items []string) (distinct []string) {
	for _, item := range items {
		if !slices.Contains(distinct, item) {
			distinct = append(distinct, item)
		}
	}
	return distinct
}

// shows reports whether a rendered config holds all that a MachineConfig says. An entry that another overrides does not show.
func shows(rendered, source *mcfgv1.MachineConfig) bool {
	if nodeconfig.Of(source).Invalid() {
		return false
	}
	again := merge(mco.ReleaseOf(""), []*mcfgv1.MachineConfig{rendered, source})
	// Merging appends these two lists.
	for _, lists := range [][2][]string{{source.Spec.KernelArguments, rendered.Spec.KernelArguments}, {source.Spec.Extensions, rendered.Spec.Extensions}} {
		if slices.ContainsFunc(lists[0], func(item string) bool { return !slices.Contains(lists[1], item) }) {
			return false
		}
	}
	again.Spec.KernelArguments, again.Spec.Extensions = rendered.Spec.KernelArguments, rendered.Spec.Extensions
	again.Spec.OSImageURL = cmp.Or(again.Spec.OSImageURL, rendered.Spec.OSImageURL)
	return nodeconfig.Diff(rendered, again).Empty()
}
