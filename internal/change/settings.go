package change

import (
	"maps"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// MCO fills the release's templates with the cluster's settings. The templates are not at hand, so a prediction says which
// files change, and not how.

// soleName is the name of the one object of such a kind that counts.
const soleName = "cluster"

// settingsOf returns the cluster's one object of a kind, before and after the change. Where there is none it is empty, as the one
// is that the CVO puts in place of a deleted one. by is nil if the change leaves it alone.
func settingsOf[T any](p *predictor, kind cluster.Of[T], objects []*Object) (was, is *T, by *Object) {
	if was = kind.Get(p.snapshot, "", soleName); was == nil {
		was = new(T)
	}
	is = was
	for _, object := range objects {
		switch {
		case object.kind.Resource != cluster.Kind(kind):
		case object.GetName() != soleName:
			object.remark(NoEffect, "metadata.name", "Name it "+soleName+".", "OpenShift reads only the %s that is named %s", object.GetKind(), soleName)
		case object.Deleted:
			is, by = new(T), object
		default:
			if object.merges {
				object.Typed = overHeld(any(was).(cluster.Object), object)
			}
			is, by = any(object.Typed).(*T), object
		}
	}
	return was, is, by
}

// noteDropped says so if the prediction takes a field of the spec for removed, because the manifest leaves it out.
func (o *Object) noteDropped(field string, held bool) {
	if held && !o.Deleted && !o.merges && !o.sets("spec", field) {
		o.remark(Assumed, "spec", "If the field is to stay, write it in the file.",
			"it leaves out the cluster's %s, which is judged as removed; oc apply keeps a field that no earlier apply has set", field)
	}
}

// alter marks a file as changed in each MachineConfig of MCO's own making that is wanted.
func (p *predictor) alter(by *Object, path string, cause any, wanted func(*mcfgv1.MachineConfig) bool) {
	covered := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(p.after)) {
		config := p.after[name]
		role := config.Labels[mcfgv1.MachineConfigRoleLabelKey]
		if role == "" || !mco.FromRelease(config) && !mco.GeneratedByMCO(config) || nodeconfig.Of(config).File(path) == nil || !wanted(config) {
			continue
		}
		covered[role] = covered[role] || mco.FromRelease(config)
		p.replace(by, withFile(config, nodeconfig.Altered(path, nodeconfig.Of(config).File(path), cause)))
	}
	// A dump may lack the release's MachineConfigs.
	for _, pool := range p.pools {
		name := "97-" + pool.Name + "-generated-settings"
		standIn := p.after[name]
		if standIn == nil {
			standIn = p.generated(name, pool, nil)
		}
		if slices.Contains(builtInPools, pool.Name) && !covered[pool.Name] && wanted(standIn) {
			p.replace(by, withFile(standIn, nodeconfig.Altered(path, p.stock(pool, path), cause)))
		}
	}
}

func everywhere(*mcfgv1.MachineConfig) bool { return true }

// replace alters a MachineConfig that is not the object's own, so that the rest of it is not judged as new.
func (p *predictor) replace(by *Object, config *mcfgv1.MachineConfig) {
	p.after[config.Name], by.edits = config, append(by.edits, config.Name)
	if p.Configs[config.Name] != nil {
		p.Configs[config.Name] = config
	}
	p.store(cluster.MachineConfigs, config)
}

// withFile returns a copy that has a file, in the place of any at its path.
func withFile(config *mcfgv1.MachineConfig, file nodeconfig.File) *mcfgv1.MachineConfig {
	copied, content := *config, *nodeconfig.Of(config)
	content.Files = slices.Clone(content.Files)
	if held := content.File(file.Path); held != nil {
		*held = file
	} else {
		content.Files = append(content.Files, file)
	}
	copied.Spec.Config = nodeconfig.Sealed(&content)
	return &copied
}

// alterKubelet alters the release's kubelet.conf for the pools that are wanted. MCO does not generate an unchanged KubeletConfig
// again, so a pool that has one keeps its file.
func (p *predictor) alterKubelet(by *Object, field string, cause any, forPool func(string) bool) {
	p.alter(by, nodefile.KubeletConf, cause, func(config *mcfgv1.MachineConfig) bool {
		return forPool(config.Labels[mcfgv1.MachineConfigRoleLabelKey]) && (mco.FromRelease(config) || p.regenerated(config))
	})
	for _, pool := range p.pools {
		for _, config := range slices.Backward(p.sources(pool, p.after)) {
			if nodeconfig.Of(config).File(nodefile.KubeletConf) == nil {
				continue
			}
			own := config.Labels[mcfgv1.MachineConfigRoleLabelKey] == pool.Name && strings.HasPrefix(config.Name, "99-") && len(config.OwnerReferences) > 0
			if own && forPool(pool.Name) && !p.regenerated(config) {
				owner := cluster.Ref{Kind: config.OwnerReferences[0].Kind, Name: config.OwnerReferences[0].Name}
				by.remark(NoEffect, field, "Edit "+owner.String()+" once this is applied, so that MCO generates it again.",
					"it does not reach the kubelets of pool %s until the next upgrade, since MCO does not generate %s again", pool.Name, owner)
			}
			break
		}
	}
}

// regenerated reports whether the change gives a generated MachineConfig other files.
func (p *predictor) regenerated(config *mcfgv1.MachineConfig) bool {
	held := p.before[config.Name]
	return held == nil || len(nodeconfig.Diff(held, config).Files) > 0
}
