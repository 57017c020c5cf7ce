package change

import (
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/internal/nodeconfig"
)

// A dump may hold a pool's rendered config and not all its sources, or sources that cannot be merged.
// The change is then laid over the rendered config.

var baseConfigs = []string{"00-master", "00-worker", "00-arbiter"}

// accountFor reports whether merging sources gives a pool's whole config: the release's own are there, and all can be merged.
func accountFor(sources []*mcfgv1.MachineConfig) bool {
	return !slices.ContainsFunc(sources, func(source *mcfgv1.MachineConfig) bool { return nodeconfig.Of(source).Unmergeable }) &&
		slices.ContainsFunc(sources, func(source *mcfgv1.MachineConfig) bool {
			return slices.Contains(baseConfigs, source.Name) && len(nodeconfig.Of(source).Files) > 0
		})
}

// remainder is the part of a rendered config that none of its known sources supplies.
func remainder(rendered *mcfgv1.MachineConfig, sources []*mcfgv1.MachineConfig) *mcfgv1.MachineConfig {
	rest := rendered.DeepCopy()
	rest.Spec.OSImageURL = ""
	content := *nodeconfig.Of(rendered)
	for _, source := range sources {
		supplied := nodeconfig.Of(source)
		content.Files = without(content.Files, func(file nodeconfig.File) bool { return supplied.File(file.Path) != nil })
		content.Units = without(content.Units, func(unit nodeconfig.Unit) bool {
			other := supplied.Unit(unit.Name)
			return other != nil && other.Sum() == unit.Sum()
		})
		rest.Spec.KernelArguments = without(rest.Spec.KernelArguments, func(argument string) bool { return slices.Contains(source.Spec.KernelArguments, argument) })
		rest.Spec.Extensions = without(rest.Spec.Extensions, func(name string) bool { return slices.Contains(source.Spec.Extensions, name) })
		if source.Spec.KernelType == rest.Spec.KernelType {
			rest.Spec.KernelType = ""
		}
	}
	rest.Spec.Config = nodeconfig.Sealed(&content)
	return rest
}

// keepUntouched takes from the current config each part of next that the change neither names nor alters.
func keepUntouched(next, unchanged, current *mcfgv1.MachineConfig, proposed map[string]*mcfgv1.MachineConfig) {
	content, today := *nodeconfig.Of(next), nodeconfig.Of(current)
	altered := nodeconfig.Diff(unchanged, next)
	touched := slices.Concat(nodeconfig.Names(altered.Files), nodeconfig.Names(altered.Units))
	users, lists := altered.Users, len(altered.Host) > 0
	for _, config := range proposed {
		touched = append(touched, paths(config)...)
		users = users || len(nodeconfig.Of(config).Users) > 0
		lists = lists || len(config.Spec.KernelArguments)+len(config.Spec.Extensions) > 0
	}
	content.Files = overlay(today.Files, content.Files, touched)
	content.Units = overlay(today.Units, content.Units, touched)
	if !users {
		content.Users = today.Users
	}
	if today.Unmergeable && len(altered.Fixed) == 0 {
		content.Fixed = today.Fixed
	}
	if !lists || sameItems(next.Spec.KernelArguments, current.Spec.KernelArguments) {
		next.Spec.KernelArguments = current.Spec.KernelArguments
	}
	if !lists || sameItems(next.Spec.Extensions, current.Spec.Extensions) {
		next.Spec.Extensions = current.Spec.Extensions
	}
	next.Spec.Config = nodeconfig.Sealed(&content)
}

// overlay returns the entries of next that are touched, and those of current that are not.
func overlay[T interface{ Key() string }](current, next []T, touched []string) []T {
	return slices.Concat(
		without(current, func(entry T) bool { return slices.Contains(touched, entry.Key()) }),
		without(next, func(entry T) bool { return !slices.Contains(touched, entry.Key()) }),
	)
}

func sameItems(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

func without[T any](items []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), drop)
}
