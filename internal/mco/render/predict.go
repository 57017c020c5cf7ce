package render

import (
	"cmp"
	"maps"
	"slices"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/mco/ignition"
)

// Cluster is what MCO renders from.
type Cluster struct {
	Release mco.Release
	Pools   []*mcfgv1.MachineConfigPool
	// Configs holds every MachineConfig, the rendered ones included.
	Configs    []*mcfgv1.MachineConfig
	MirrorSets []MirrorSet
}

// Prediction is what MCO will make of a change. Objects that it would refuse are rendered as far as they can be,
// so that all their faults show at once.
type Prediction struct {
	Release mco.Release
	Objects []*Object
	// Configs holds the MachineConfigs that are new or replaced, the generated ones included.
	Configs map[string]*mcfgv1.MachineConfig
	// MirrorSets holds every mirror set as it would be.
	MirrorSets []MirrorSet
	// Pools holds the pools that the change reaches, by name.
	Pools []Pool
}

// Pool is the outcome for one pool.
type Pool struct {
	Name string
	// Sources is in the order of merging.
	Sources []*mcfgv1.MachineConfig
	// Before names the sources that the pool has today.
	Before []string
	// Current is the pool's rendered config today, or nil if it is not known.
	Current *mcfgv1.MachineConfig
	// Rendered is the next one. It is nil if MCO would render nothing new, or if Current is nil or cannot be read.
	Rendered *mcfgv1.MachineConfig
}

// Pool returns the outcome for a pool, or nil if the change does not reach it.
func (p *Prediction) Pool(name string) *Pool {
	for i := range p.Pools {
		if p.Pools[i].Name == name {
			return &p.Pools[i]
		}
	}
	return nil
}

// ObjectsOf returns the objects of the change that a MachineConfig carries. Only mirror sets share one.
func (p *Prediction) ObjectsOf(config string) []*Object {
	return slices.DeleteFunc(slices.Clone(p.Objects), func(object *Object) bool { return !slices.Contains(object.Configs, config) })
}

// predictor holds the cluster's MachineConfigs before and after the change.
type predictor struct {
	*Prediction
	cluster       Cluster
	before, after map[string]*mcfgv1.MachineConfig
}

// Predict applies manifests to a cluster. On a cluster that has rendered them all, no pool has a Rendered config.
func Predict(cluster Cluster, manifests []Manifest) *Prediction {
	objects := make([]*Object, len(manifests))
	for i, manifest := range manifests {
		objects[i] = decode(manifest)
	}
	return predict(cluster, objects)
}

func newPredictor(cluster Cluster, objects []*Object) *predictor {
	p := &predictor{
		Prediction: &Prediction{Release: cluster.Release, Objects: objects, Configs: map[string]*mcfgv1.MachineConfig{}},
		cluster:    cluster, before: map[string]*mcfgv1.MachineConfig{},
	}
	for _, config := range cluster.Configs {
		p.before[config.Name] = config
	}
	p.after = maps.Clone(p.before)
	return p
}

func predict(cluster Cluster, objects []*Object) *Prediction {
	p := newPredictor(cluster, objects)
	for _, object := range objects {
		switch typed := object.Typed.(type) {
		case *mcfgv1.MachineConfig:
			p.put(object, typed)
		case *mcfgv1.KubeletConfig:
			p.generate(object, "kubelet", typed.Spec.MachineConfigPoolSelector, func(pool *mcfgv1.MachineConfigPool) []types.File { return p.kubeletFiles(pool, typed) })
		case *mcfgv1.ContainerRuntimeConfig:
			p.generate(object, "containerruntime", typed.Spec.MachineConfigPoolSelector, func(pool *mcfgv1.MachineConfigPool) []types.File { return p.runtimeFiles(pool, typed) })
		}
	}
	p.generateRegistries()
	for _, pool := range cluster.Pools {
		if p.reach(pool) {
			p.Pools = append(p.Pools, p.render(pool))
		}
	}
	return p.Prediction
}

func (p *predictor) put(object *Object, config *mcfgv1.MachineConfig) {
	p.after[config.Name], p.Configs[config.Name] = config, config
	object.Configs = append(object.Configs, config.Name)
}

// reach notes the pool in the objects that it selects, and reports whether it selects any, now or before.
func (p *predictor) reach(pool *mcfgv1.MachineConfigPool) (reached bool) {
	selects := func(config *mcfgv1.MachineConfig) bool {
		return config != nil && mco.Selects(pool.Spec.MachineConfigSelector, config.Labels)
	}
	for _, object := range p.Objects {
		if slices.ContainsFunc(object.Configs, func(name string) bool { return selects(p.after[name]) }) {
			object.Pools, reached = append(object.Pools, pool.Name), true
		}
		reached = reached || slices.ContainsFunc(object.Configs, func(name string) bool { return selects(p.before[name]) })
	}
	return reached
}

func (p *predictor) sources(pool *mcfgv1.MachineConfigPool, configs map[string]*mcfgv1.MachineConfig) []*mcfgv1.MachineConfig {
	return Sources(p.Release, pool, slices.Collect(maps.Values(configs)))
}

func (p *predictor) render(pool *mcfgv1.MachineConfigPool) Pool {
	outcome := Pool{Name: pool.Name, Sources: p.sources(pool, p.after), Current: p.before[pool.Spec.Configuration.Name]}
	before, after := p.sources(pool, p.before), outcome.Sources
	for _, source := range before {
		outcome.Before = append(outcome.Before, source.Name)
	}
	if outcome.Current == nil || ignition.Of(outcome.Current).Unreadable {
		return outcome
	}
	whole := accountFor(before)
	if !whole {
		rest := remainder(outcome.Current, before)
		before, after = slices.Insert(before, 0, rest), slices.Insert(slices.Clone(after), 0, rest)
	}
	rendered := merge(p.Release, after)
	rendered.Spec.OSImageURL = cmp.Or(rendered.Spec.OSImageURL, releaseImage(outcome.Current, before))
	if !whole {
		keepUntouched(rendered, merge(p.Release, before), outcome.Current, p.Configs)
	}
	// MCO names a config by its bytes, so another order of the same files is a new config.
	if mco.Diff(outcome.Current, rendered).Empty() && (!whole || slices.Equal(paths(rendered), paths(merge(p.Release, before)))) {
		return outcome
	}
	rendered.Name = "rendered-" + pool.Name + "-proposed"
	rendered.Annotations = maps.Clone(outcome.Current.Annotations)
	outcome.Rendered = rendered
	return outcome
}

// releaseImage is the OS image that a pool gets when no MachineConfig overrides it.
func releaseImage(current *mcfgv1.MachineConfig, sources []*mcfgv1.MachineConfig) string {
	overridden, stock := false, "the release's image"
	for _, source := range sources {
		if mco.GeneratedByMCO(source) {
			stock = cmp.Or(source.Spec.OSImageURL, stock)
		} else if source.Spec.OSImageURL != "" {
			overridden = overridden || source.Spec.OSImageURL == current.Spec.OSImageURL
		}
	}
	if overridden {
		return stock
	}
	return current.Spec.OSImageURL
}

func paths(config *mcfgv1.MachineConfig) (names []string) {
	content := ignition.Of(config)
	for _, file := range content.Storage.Files {
		names = append(names, file.Path)
	}
	for _, unit := range content.Systemd.Units {
		names = append(names, unit.Name)
	}
	return names
}
