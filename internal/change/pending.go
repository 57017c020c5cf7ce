package change

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
)

// Source is an object that makes one rendered config differ from another.
type Source struct {
	Object cluster.Ref
	// Action is added, edited or deleted.
	Action string
}

// Pending lists what a pool's target holds that its last completed config did not, and the reverse. A generated MachineConfig
// stands for the object that it is made from. An edit shows only while both rendered configs are there.
func Pending(snapshot *cluster.Snapshot, pool *cluster.Pool) (sources []Source) {
	if pool == nil || pool.Config == nil || pool.Config.Status.Configuration.Name == "" {
		return nil
	}
	was, is := pool.Config.Status.Configuration, pool.Config.Spec.Configuration
	before, after := cluster.MachineConfigs.Get(snapshot, "", was.Name), cluster.MachineConfigs.Get(snapshot, "", is.Name)
	lists := func(refs []corev1.ObjectReference, name string) bool {
		return slices.ContainsFunc(refs, func(ref corev1.ObjectReference) bool { return ref.Name == name })
	}
	for _, source := range is.Source {
		ref, config := cluster.Ref{Kind: machineConfigKind.Name, Name: source.Name}, cluster.MachineConfigs.Get(snapshot, "", source.Name)
		if config != nil && len(config.OwnerReferences) == 1 && slices.Contains([]string{kubeletConfigKind.Name, runtimeConfigKind.Name}, config.OwnerReferences[0].Kind) {
			ref = cluster.Ref{Kind: config.OwnerReferences[0].Kind, Name: config.OwnerReferences[0].Name}
		}
		switch {
		case !lists(was.Source, source.Name):
			sources = append(sources, Source{ref, "added"})
		case config != nil && before != nil && after != nil && shows(after, config) && !shows(before, config):
			sources = append(sources, Source{ref, "edited"})
		}
	}
	for _, source := range was.Source {
		if !lists(is.Source, source.Name) {
			sources = append(sources, Source{cluster.Ref{Kind: machineConfigKind.Name, Name: source.Name}, "deleted"})
		}
	}
	return sources
}
