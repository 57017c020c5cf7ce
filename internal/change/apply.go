package change

import (
	"encoding/json"
	"reflect"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig"
)

// Apply returns the cluster as it would be once MCO has rendered the change, before any node moves. The snapshot is the one
// of the prediction, with any evidence that has been gathered since. A nil prediction changes nothing.
func (p *Prediction) Apply(snapshot *cluster.Snapshot) *cluster.Snapshot {
	if p == nil {
		return snapshot
	}
	fork := snapshot.Fork()
	fork.Adopt(cluster.MachineConfigs, p.unsalted...)
	put := func(kind cluster.Kind, object cluster.Object) cluster.Object {
		copied := copyOf(kind, object)
		fork.Remove(kind, object.GetNamespace(), object.GetName())
		fork.Add(kind, copied)
		return copied
	}
	for _, object := range p.Deleted {
		if object.kind != nil && object.kind != pullSecretKind {
			fork.Remove(object.kind.Resource, object.kind.Resource.Info().OnlyNamespace, object.GetName())
		}
		for _, name := range object.Configs {
			fork.Remove(cluster.MachineConfigs, "", name)
		}
	}
	for _, object := range p.Objects {
		if object.Typed == nil || object.kind == machineConfigKind || object.kind.merged || sameSpec(snapshot, object) {
			continue
		}
		// The machineconfig check says whether MCO would refuse it, so the old status must not stand against a correction.
		if stored, accept := put(object.kind.Resource, object.Typed), object.kind.controller.accept; accept != nil {
			accept(stored)
		}
	}
	for _, other := range p.stored {
		put(other.kind, other.object)
	}
	for _, config := range p.Configs {
		put(cluster.MachineConfigs, config)
	}
	for _, outcome := range p.Pools {
		if outcome.Rendered != nil {
			put(cluster.MachineConfigs, outcome.Rendered)
		}
		put(cluster.MachineConfigPools, p.poolAfter(snapshot, outcome))
	}
	return fork.Build(snapshot.Source, snapshot.Time)
}

func copyOf(kind cluster.Kind, object cluster.Object) cluster.Object {
	if typed, ok := object.(runtime.Object); ok {
		return typed.DeepCopyObject().(cluster.Object)
	}
	// It was decoded from JSON.
	text, _ := json.Marshal(object)
	copied := kind.New()
	_ = json.Unmarshal(text, copied)
	return copied
}

// sameSpec reports whether the cluster holds an object as the change has it.
func sameSpec(snapshot *cluster.Snapshot, object *Object) bool {
	specOf := func(typed cluster.Object) any {
		fields, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(typed) // It was decoded from JSON.
		return fields["spec"]
	}
	return slices.ContainsFunc(snapshot.Objects(object.kind.Resource), func(held cluster.Object) bool {
		return held.GetName() == object.GetName() && reflect.DeepEqual(specOf(held), specOf(object.Typed))
	})
}

func (p *Prediction) poolAfter(snapshot *cluster.Snapshot, outcome Pool) *mcfgv1.MachineConfigPool {
	pool := outcome.config.DeepCopy()
	if today := snapshot.Pool(pool.Name); today != nil && today.Condition(mcfgv1.MachineConfigPoolRenderDegraded).Status == corev1.ConditionTrue && p.correctsRender(snapshot, outcome) {
		pool.Status.Conditions = withoutRenderFailure(today)
	}
	if outcome.Rendered == nil {
		return pool
	}
	pool.Spec.Configuration.Name, pool.Spec.Configuration.Source = outcome.Rendered.Name, nil
	for _, source := range outcome.Sources {
		pool.Spec.Configuration.Source = append(pool.Spec.Configuration.Source, corev1.ObjectReference{Kind: "MachineConfig", Name: source.Name})
	}
	return pool
}

// correctsRender reports whether a change replaces or deletes a MachineConfig that MCO has not rendered, and leaves no invalid one.
func (p *Prediction) correctsRender(snapshot *cluster.Snapshot, outcome Pool) bool {
	invalid := func(source *mcfgv1.MachineConfig) bool {
		return p.Configs[source.Name] == nil && nodeconfig.Of(source).Invalid()
	}
	if outcome.Current == nil || slices.ContainsFunc(outcome.Sources, invalid) {
		return false
	}
	return slices.ContainsFunc(outcome.Before, func(name string) bool {
		old := cluster.MachineConfigs.Get(snapshot, "", name)
		kept := p.Configs[name] == nil && slices.ContainsFunc(outcome.Sources, func(source *mcfgv1.MachineConfig) bool { return source.Name == name })
		return !kept && old != nil && !shows(outcome.Current, old)
	})
}

func withoutRenderFailure(pool *cluster.Pool) []mcfgv1.MachineConfigPoolCondition {
	others := slices.ContainsFunc(pool.Config.Status.Conditions, func(condition mcfgv1.MachineConfigPoolCondition) bool {
		return condition.Status == corev1.ConditionTrue && slices.Contains([]mcfgv1.MachineConfigPoolConditionType{
			mcfgv1.MachineConfigPoolNodeDegraded, mcfgv1.MachineConfigPoolImageBuildDegraded, mcfgv1.MachineConfigPoolPinnedImageSetsDegraded,
		}, condition.Type)
	})
	return slices.DeleteFunc(slices.Clone(pool.Config.Status.Conditions), func(condition mcfgv1.MachineConfigPoolCondition) bool {
		return condition.Type == mcfgv1.MachineConfigPoolRenderDegraded || condition.Type == mcfgv1.MachineConfigPoolDegraded && !others
	})
}
