package change

import (
	"cmp"
	"fmt"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
)

var (
	poolController = &controller{render: (*predictor).regroup, lacking: (*predictor).lackingPools}

	poolKind = judgedAs(cluster.MachineConfigPools, poolController, Kind{
		Effect: "change which config nodes take, and how many go down at once", merged: true,
		reads: []cluster.Kind{cluster.Nodes, cluster.KubeletConfigs, cluster.ContainerRuntimeConfigs},
	})
)

// regroup makes, edits and deletes pools, and then moves the nodes.
func (p *predictor) regroup(objects []*Object) {
	p.pools = slices.Clone(p.pools)
	for _, object := range objects {
		switch {
		case object.GetKind() != cluster.MachineConfigPools.Info().Kind:
		case object.Deleted:
			p.deletePool(object)
		default:
			p.applyPool(object)
		}
	}
	slices.SortFunc(p.pools, func(a, b *mcfgv1.MachineConfigPool) int { return cmp.Compare(a.Name, b.Name) })
	p.moveNodes(objects)
}

// pool returns one as it would be, or nil.
func (p *predictor) pool(name string) *mcfgv1.MachineConfigPool {
	if i := slices.IndexFunc(p.pools, func(pool *mcfgv1.MachineConfigPool) bool { return pool.Name == name }); i >= 0 {
		return p.pools[i]
	}
	return nil
}

func (p *predictor) dropPool(name string) {
	p.pools = without(p.pools, func(pool *mcfgv1.MachineConfigPool) bool { return pool.Name == name })
}

// today returns a pool as it is. For a new one it returns the pool that its nodes come from, or else the workers'.
func (p *predictor) today(pool *mcfgv1.MachineConfigPool) *mcfgv1.MachineConfigPool {
	if held := cluster.MachineConfigPools.Get(p.snapshot, "", pool.Name); held != nil {
		return held
	}
	for _, node := range p.members[pool.Name] {
		if origin := p.snapshot.PoolOf(node.Name); origin != nil && origin.Config != nil {
			return origin.Config
		}
	}
	return cmp.Or(cluster.MachineConfigPools.Get(p.snapshot, "", mco.WorkerPool), pool)
}

func (p *predictor) applyPool(object *Object) {
	held := cluster.MachineConfigPools.Get(p.snapshot, "", object.GetName())
	pool := PoolAfter(held, object)
	if held == nil {
		pool.CreationTimestamp = metav1.NewTime(p.snapshot.Time)
	}
	p.dropPool(pool.Name)
	p.pools, object.enters = append(p.pools, pool), append(object.enters, pool.Name)
	if held != nil && held.Spec.Paused && !pool.Spec.Paused {
		p.starting = append(p.starting, pool.Name)
	}
	p.checkPool(object, pool)
	if !p.alone {
		p.adoptGenerators(object, pool)
	}
}

// PoolAfter lays a pool's manifest over the pool that the cluster holds, which may be nil. Labels are added, and each field of the spec
// that is written replaces the pool's. The others stay, as with oc apply, and spec.configuration is always MCO's.
func PoolAfter(held *mcfgv1.MachineConfigPool, object *Object) *mcfgv1.MachineConfigPool {
	wanted := object.Typed.(*mcfgv1.MachineConfigPool)
	if held == nil {
		pool := wanted.DeepCopy()
		pool.Labels = labelsAfter(nil, object)
		pool.Spec.Configuration, pool.Status = mcfgv1.MachineConfigPoolStatusConfiguration{}, mcfgv1.MachineConfigPoolStatus{}
		return pool
	}
	pool := held.DeepCopy()
	pool.Labels = labelsAfter(held.Labels, object)
	for field, take := range map[string]func(){
		"machineConfigSelector": func() { pool.Spec.MachineConfigSelector = wanted.Spec.MachineConfigSelector },
		"nodeSelector":          func() { pool.Spec.NodeSelector = wanted.Spec.NodeSelector },
		"maxUnavailable":        func() { pool.Spec.MaxUnavailable = wanted.Spec.MaxUnavailable },
		"paused":                func() { pool.Spec.Paused = wanted.Spec.Paused },
		"pinnedImageSets":       func() { pool.Spec.PinnedImageSets = wanted.Spec.PinnedImageSets },
		"osImageStream":         func() { pool.Spec.OSImageStream = wanted.Spec.OSImageStream },
	} {
		if object.sets("spec", field) {
			take()
		}
	}
	return pool
}

// sets reports whether the manifest gives a field a value, or takes it away with null.
func (o *Object) sets(path ...string) bool {
	_, found, _ := unstructured.NestedFieldNoCopy(o.Object, path...)
	return found
}

// labelsAfter adds a manifest's labels, and takes away those that are null.
func labelsAfter(held map[string]string, object *Object) map[string]string {
	after := labels.Merge(held, object.Typed.GetLabels())
	found, _, _ := unstructured.NestedFieldNoCopy(object.Object, "metadata", "labels")
	written, _ := found.(map[string]any)
	for key, value := range written {
		if value == nil {
			delete(after, key)
		}
	}
	return after
}

func (p *predictor) checkPool(object *Object, pool *mcfgv1.MachineConfigPool) {
	if _, err := mco.MaxUnavailable(pool.Name, pool.Spec.MaxUnavailable, 1); err != nil && object.sets("spec", "maxUnavailable") {
		object.remark(Refused, "spec.maxUnavailable", "Write a number without quotes, or a percentage.", "MCO would update no node of the pool: %s", err)
	}
	if pool.Spec.OSImageStream != p.today(pool).Spec.OSImageStream {
		object.remark(NotJudged, "spec.osImageStream", "Apply that field by itself. "+howToGate, "its osImageStream can boot the pool into another operating system")
	}
	for _, field := range []string{"machineConfigSelector", "nodeSelector"} {
		selector := pool.Spec.MachineConfigSelector
		if field == "nodeSelector" {
			selector = pool.Spec.NodeSelector
		}
		if _, err := metav1.LabelSelectorAsSelector(selector); err != nil {
			object.remark(Refused, "spec."+field, "Correct the selector.", "MCO cannot read its %s: %s", field, err)
			return
		}
	}
	// With no cluster, a manifest without the selector may be an edit of a pool that has one.
	if p.alone && !object.sets("spec", "machineConfigSelector") {
		return
	}
	selects := func(role string) bool {
		return mco.Selects(pool.Spec.MachineConfigSelector, map[string]string{mcfgv1.MachineConfigRoleLabelKey: role})
	}
	base := mco.WorkerPool
	if slices.Contains(builtInPools, pool.Name) {
		base = pool.Name
	}
	if !selects(base) && (base == pool.Name || !slices.ContainsFunc(builtInPools, selects)) {
		object.remark(BreaksNodes, "spec.machineConfigSelector", fmt.Sprintf("Let its machineConfigSelector match the role %s too.", base),
			"pool %s does not select the MachineConfigs of the role %s, so its config would have no kubelet; from 4.18 the API server refuses such a pool", pool.Name, base)
	}
}

// adoptGenerators renders the KubeletConfigs and ContainerRuntimeConfigs that a pool's new labels attract. MCO does not watch
// the labels, so it may do so only when its controller next starts.
func (p *predictor) adoptGenerators(by *Object, pool *mcfgv1.MachineConfigPool) {
	for _, kind := range []*Kind{kubeletConfigKind, runtimeConfigKind} {
		for _, held := range p.snapshot.Objects(kind.Resource) {
			generator := generatorOf(held)
			inChange := slices.ContainsFunc(slices.Concat(p.Objects, p.Deleted), func(object *Object) bool { return object.Ref() == generator.Ref() })
			if inChange || !mco.Selects(generator.Selector, pool.Labels) || p.selectedToday(generator, pool) {
				continue
			}
			// One that MCO has refused for any other reason stays refused.
			elsewhere := slices.ContainsFunc(p.pools, func(other *mcfgv1.MachineConfigPool) bool { return p.selectedToday(generator, other) })
			if _, refused := generator.Refusal(); refused && elsewhere {
				continue
			}
			p.derive(by, kind, held)
			if elsewhere {
				by.remark(SideEffect, "metadata.labels", "Give the pool a "+kind.Name+" of its own, which MCO renders at once.",
					"its labels make %s select it, which MCO may notice only when its controller restarts: pool %s then reboots unannounced", generator.Ref(), pool.Name)
			}
		}
	}
}

func (p *predictor) selectedToday(generator *Generator, pool *mcfgv1.MachineConfigPool) bool {
	held := cluster.MachineConfigPools.Get(p.snapshot, "", pool.Name)
	return held != nil && mco.Selects(generator.Selector, held.Labels)
}

// derive renders a KubeletConfig or ContainerRuntimeConfig that is not in the change, on behalf of an object that is.
func (p *predictor) derive(by *Object, kind *Kind, typed cluster.Object) {
	derived := named(kind, cluster.Ref{Kind: kind.Name, Name: typed.GetName()})
	derived.Typed = copyOf(kind.Resource, typed)
	kind.controller.render(p, []*Object{derived})
	kind.controller.accept(derived.Typed)
	p.store(kind.Resource, derived.Typed)
	by.Configs, by.Remarks = append(by.Configs, derived.Configs...), append(by.Remarks, derived.Remarks...)
}

func (p *predictor) deletePool(object *Object) {
	name, today := object.GetName(), p.snapshot.Pool(object.GetName())
	if slices.Contains(builtInPools, name) {
		object.enters = append(object.enters, name)
		object.remark(NoEffect, "metadata.name", "Keep the pool, and edit it instead.", "MCO makes pool %s again, without your settings and unpaused", name)
		if pool := p.pool(name).DeepCopy(); pool != nil {
			pool.Spec.Paused, pool.Spec.MaxUnavailable = false, nil
			p.dropPool(name)
			p.pools, p.starting = append(p.pools, pool), append(p.starting, name)
		}
		return
	}
	p.dropPool(name)
	if today == nil {
		return
	}
	object.Before = append(object.Before, name)
	var running []string
	for _, node := range cluster.Nodes.All(p.snapshot) {
		if current := cluster.ConfigOf(node).Current; current != "" && (current == today.Target() || cluster.PoolOfRendered(current) == name) {
			running = append(running, node.Name)
		}
	}
	if len(running) > 0 {
		object.remark(BreaksNodes, "metadata.name", "Take the nodes out of the pool first, and delete it once they have updated.",
			"the rendered configs of pool %s are deleted with it, and the daemon degrades on a node whose config is gone: %s", name, few(running))
	}
}

// lackingPools goes by the pool's status, which MCO's node controller writes once it has seen the spec and counted the members.
func (p *predictor) lackingPools(pool *mcfgv1.MachineConfigPool, objects []*Object) string {
	for _, object := range objects {
		if object.GetKind() != cluster.MachineConfigPools.Info().Kind {
			continue
		}
		switch held := cluster.MachineConfigPools.Get(p.snapshot, "", object.GetName()); {
		case object.Deleted && held != nil && !slices.Contains(builtInPools, held.Name):
			return "the deleted pool " + held.Name + " is still there"
		case !object.Deleted && held == nil:
			return "pool " + object.GetName() + " is not there"
		}
	}
	members := len(p.snapshot.Pool(pool.Name).Nodes)
	switch {
	case pool.Spec.Configuration.Name == "":
		return "pool " + pool.Name + " has no rendered config"
	case pool.Status.ObservedGeneration < pool.Generation:
		return fmt.Sprintf("the status of pool %s is of generation %d, not %d", pool.Name, pool.Status.ObservedGeneration, pool.Generation)
	case int(pool.Status.MachineCount) != members:
		return fmt.Sprintf("MCO counts %d nodes in pool %s, and its selector gives it %d", pool.Status.MachineCount, pool.Name, members)
	}
	return ""
}
