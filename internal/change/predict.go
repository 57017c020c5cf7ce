package change

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
)

// Prediction is what MCO will make of a change. Objects that it would refuse are rendered as far as they can be,
// so that all their problems show at once.
type Prediction struct {
	Release mco.Release
	// Objects holds those that are applied, and Deleted the others.
	Objects, Deleted []*Object
	// Configs holds the MachineConfigs that are new or replaced, the generated ones included.
	Configs map[string]*mcfgv1.MachineConfig
	// MirrorSets holds every mirror set as it would be.
	MirrorSets []MirrorSet
	// Pools holds the pools that the change reaches, by name.
	Pools []Pool
	// unsalted holds the MachineConfigs of a saved snapshot that share a secret with the change.
	unsalted []cluster.Object
	// stored holds the objects that the cluster would have, and that no manifest gives as they are.
	stored []stored
}

type stored struct {
	kind   cluster.Kind
	object cluster.Object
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
	// New marks a pool that the change makes. Its Current and Before are those of the pool that its nodes come from.
	New bool
	// Starts says that nodes set out for the pool's config even if that stays: they join the pool, or it is unpaused.
	Starts bool
	// Rebuilt says that its nodes get another layered image, or lose theirs.
	Rebuilt bool

	config *mcfgv1.MachineConfigPool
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

// Renders reports whether a rendered config is a predicted one, which the cluster does not have. The prediction may be nil.
func (p *Prediction) Renders(config string) bool {
	return p != nil && slices.ContainsFunc(p.Pools, func(pool Pool) bool { return pool.Rendered != nil && pool.Rendered.Name == config })
}

// ObjectsOf returns the objects of the change that a MachineConfig carries, the deleted ones last.
func (p *Prediction) ObjectsOf(config string) []*Object {
	return slices.DeleteFunc(slices.Concat(p.Objects, p.Deleted), func(object *Object) bool { return !slices.Contains(object.Configs, config) })
}

// predictor holds the cluster's MachineConfigs before and after the change.
type predictor struct {
	*Prediction
	snapshot      *cluster.Snapshot
	before, after map[string]*mcfgv1.MachineConfig
	// pools holds the pools as they would be, and members their nodes where the change can move one.
	pools   []*mcfgv1.MachineConfigPool
	members map[string][]*corev1.Node
	// starting and rebuilt name the pools whose outcome has Starts and Rebuilt.
	starting, rebuilt []string
	// alone is set with no cluster, where the pools are made up and nothing else is known.
	alone bool
}

// Predict applies a change to a cluster. On a cluster that has rendered it all, no pool has a Rendered config.
func Predict(snapshot *cluster.Snapshot, set Set) *Prediction {
	manifests, unsalted := withComparableSecrets(snapshot, set.Apply)
	p := newPredictor(snapshot, mco.ReleaseOf(snapshot.Version()))
	for _, config := range unsalted {
		p.before[config.Name], p.after[config.Name], p.unsalted = config, config, append(p.unsalted, config)
	}
	p.add(manifests, set.Delete)
	p.noteAbsent(set.Named)
	return p.predict()
}

func newPredictor(snapshot *cluster.Snapshot, release mco.Release) *predictor {
	p := &predictor{
		Prediction: &Prediction{Release: release, Configs: map[string]*mcfgv1.MachineConfig{}, MirrorSets: MirrorSets(snapshot)},
		snapshot:   snapshot, pools: cluster.MachineConfigPools.All(snapshot), before: map[string]*mcfgv1.MachineConfig{},
	}
	for _, config := range cluster.MachineConfigs.All(snapshot) {
		p.before[config.Name] = config
	}
	p.after = maps.Clone(p.before)
	return p
}

func (p *predictor) add(apply []Manifest, remove []cluster.Ref) {
	for _, manifest := range apply {
		p.Objects = append(p.Objects, Decode(p.addedToHeld(manifest)))
	}
	for _, ref := range remove {
		p.Deleted = append(p.Deleted, deleted(ref))
	}
}

// decoded returns the objects that a controller would see, the deleted ones first.
func (p *predictor) decoded() []*Object {
	return without(slices.Concat(p.Deleted, p.Objects), func(object *Object) bool { return object.Typed == nil && !object.Deleted || object.kind == nil })
}

// byController yields each controller that has objects in the change, in the order of the table. Deletions come first.
func (p *predictor) byController() iter.Seq2[*controller, []*Object] {
	return func(yield func(*controller, []*Object) bool) {
		left := p.decoded()
		for _, kind := range judgedKinds {
			other := func(object *Object) bool { return object.kind.controller != kind.controller }
			own := without(left, other)
			left = without(left, func(object *Object) bool { return !other(object) })
			if len(own) > 0 && !yield(kind.controller, own) {
				return
			}
		}
	}
}

func (p *predictor) predict() *Prediction {
	for controller, objects := range p.byController() {
		controller.render(p, objects)
	}
	for _, pool := range p.pools {
		if p.reach(pool) {
			p.Pools = append(p.Pools, p.render(pool))
		}
	}
	return p.Prediction
}

// put makes a MachineConfig one of an object's.
func (p *predictor) put(object *Object, config *mcfgv1.MachineConfig) {
	p.after[config.Name], p.Configs[config.Name] = config, config
	object.Configs = append(object.Configs, config.Name)
}

func (p *predictor) store(kind cluster.Kind, object cluster.Object) {
	p.stored = append(p.stored, stored{kind, object})
}

// remove takes away a MachineConfig with its object.
func (p *predictor) remove(object *Object, config string) {
	delete(p.after, config)
	object.Configs = append(object.Configs, config)
}

// reach notes the pool in the objects that it selects, and reports whether it selects any, now or before.
func (p *predictor) reach(pool *mcfgv1.MachineConfigPool) (reached bool) {
	selector := mco.PoolSelector(pool.Spec.MachineConfigSelector)
	selects := func(configs map[string]*mcfgv1.MachineConfig, object *Object) bool {
		return slices.ContainsFunc(slices.Concat(object.Configs, object.edits), func(name string) bool {
			return configs[name] != nil && selector.Matches(labels.Set(configs[name].Labels))
		})
	}
	for _, object := range slices.Concat(p.Objects, p.Deleted) {
		if selects(p.after, object) || slices.Contains(object.enters, pool.Name) {
			object.Pools, reached = append(object.Pools, pool.Name), true
		}
		// MCO leaves a generated MachineConfig behind in a pool that is no longer selected.
		leftBehind := object.kind != nil && object.kind.controller.accept != nil && len(p.carriers(pool, object)) > 0
		if selects(p.before, object) || leftBehind || slices.Contains(object.leaves, pool.Name) {
			object.Before, reached = append(object.Before, pool.Name), true
		}
	}
	return reached
}

func (p *predictor) sources(pool *mcfgv1.MachineConfigPool, configs map[string]*mcfgv1.MachineConfig) []*mcfgv1.MachineConfig {
	return Sources(p.Release, pool, slices.Collect(maps.Values(configs)))
}

func (p *predictor) render(pool *mcfgv1.MachineConfigPool) Pool {
	today := p.today(pool)
	outcome := Pool{
		Name: pool.Name, Sources: p.sources(pool, p.after), Current: p.before[today.Spec.Configuration.Name], config: pool,
		New: today.Name != pool.Name, Starts: slices.Contains(p.starting, pool.Name), Rebuilt: slices.Contains(p.rebuilt, pool.Name),
	}
	before, after := p.sources(today, p.before), outcome.Sources
	for _, source := range before {
		outcome.Before = append(outcome.Before, source.Name)
	}
	if outcome.Current == nil || nodeconfig.Of(outcome.Current).Unreadable {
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
	if !outcome.New && !outcome.Rebuilt && nodeconfig.Diff(outcome.Current, rendered).Empty() && (!whole || slices.Equal(paths(rendered), paths(merge(p.Release, before)))) {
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
	content := nodeconfig.Of(config)
	for _, file := range content.Files {
		names = append(names, file.Path)
	}
	for _, unit := range content.Units {
		names = append(names, unit.Name)
	}
	return names
}
