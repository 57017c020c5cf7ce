package cluster

import (
	"maps"
	"reflect"
	"slices"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	operatorv1alpha1 "github.com/openshift/api/operator/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/mco/render"
)

// The kinds from which MCO generates MachineConfigs.
var (
	KubeletConfigs             = byResource[mcfgv1.KubeletConfig](mcfgv1.GroupName, "v1", "KubeletConfig", "kubeletconfigs")
	ContainerRuntimeConfigs    = byResource[mcfgv1.ContainerRuntimeConfig](mcfgv1.GroupName, "v1", "ContainerRuntimeConfig", "containerruntimeconfigs")
	ImageDigestMirrorSets      = byResource[configv1.ImageDigestMirrorSet](configv1.GroupName, "v1", "ImageDigestMirrorSet", "imagedigestmirrorsets")
	ImageTagMirrorSets         = byResource[configv1.ImageTagMirrorSet](configv1.GroupName, "v1", "ImageTagMirrorSet", "imagetagmirrorsets")
	ImageContentSourcePolicies = byResource[operatorv1alpha1.ImageContentSourcePolicy]("operator.openshift.io", "v1alpha1", "ImageContentSourcePolicy", "imagecontentsourcepolicies")
)

// byResource takes the resource alone for the ID, which leaves the usual ID to a plug-in's Custom kind.
func byResource[T any](group, version, kind, resource string) Of[T] {
	return Typed[T](KindInfo{ID: resource, Group: group, Version: version, Kind: kind, Resource: resource})
}

// MirrorSetKinds lists the three kinds of mirror set.
func MirrorSetKinds() []Kind {
	return []Kind{ImageDigestMirrorSets, ImageTagMirrorSets, ImageContentSourcePolicies}
}

// ChangeKinds lists what WithChange reads beside the essential kinds.
func ChangeKinds() []Kind {
	return append([]Kind{MachineConfigs, MachineConfigurations, KubeletConfigs, ContainerRuntimeConfigs}, MirrorSetKinds()...)
}

// Manifest is an object that is to be applied, and the file and lines where it is written.
type Manifest = render.Manifest

// Prediction is what MCO will make of some manifests.
type Prediction = render.Prediction

// Prediction returns what WithChange worked out, or nil for a snapshot of the cluster as it is.
func (s *Snapshot) Prediction() *Prediction { return s.prediction }

// Predicted reports whether a rendered config is one that WithChange made, which the cluster does not have.
func (s *Snapshot) Predicted(rendered string) bool {
	return s.prediction != nil && slices.ContainsFunc(s.prediction.Pools, func(pool render.Pool) bool {
		return pool.Rendered != nil && pool.Rendered.Name == rendered
	})
}

// MirrorSets returns the cluster's mirror sets of every kind.
func (s *Snapshot) MirrorSets() (sets []render.MirrorSet) {
	for _, kind := range MirrorSetKinds() {
		for _, object := range s.Objects(kind) {
			set, _ := render.MirrorSetOf(object)
			sets = append(sets, set)
		}
	}
	return sets
}

// WithChange returns the cluster as it would be once the manifests are applied and MCO has rendered them, before any node moves.
func (s *Snapshot) WithChange(manifests []Manifest) *Snapshot {
	s, manifests = s.comparable(manifests)
	prediction := render.Predict(render.Cluster{
		Release: mco.ReleaseOf(s.Version()), Pools: MachineConfigPools.All(s), Configs: MachineConfigs.All(s), MirrorSets: s.MirrorSets(),
	}, manifests)
	fork := s.Fork()
	fork.prediction = prediction
	put := func(kind Kind, object Object) {
		fork.Remove(kind, "", object.GetName())
		fork.Add(kind, object)
	}
	for _, name := range slices.Sorted(maps.Keys(prediction.Configs)) {
		put(MachineConfigs, prediction.Configs[name].DeepCopy())
	}
	// The machineconfig check says whether MCO would refuse them, so the old status must not stand against a correction.
	for _, object := range prediction.Objects {
		switch typed := object.Typed.(type) {
		case *mcfgv1.KubeletConfig:
			if held := KubeletConfigs.Get(s, "", typed.Name); held != nil && sameJSON(held.Spec, typed.Spec) {
				continue
			}
			accepted := typed.DeepCopy()
			accepted.Status = mcfgv1.KubeletConfigStatus{Conditions: []mcfgv1.KubeletConfigCondition{{Type: "Success", Status: corev1.ConditionTrue}}}
			put(KubeletConfigs, accepted)
		case *mcfgv1.ContainerRuntimeConfig:
			if held := ContainerRuntimeConfigs.Get(s, "", typed.Name); held != nil && sameJSON(held.Spec, typed.Spec) {
				continue
			}
			accepted := typed.DeepCopy()
			accepted.Status = mcfgv1.ContainerRuntimeConfigStatus{Conditions: []mcfgv1.ContainerRuntimeConfigCondition{{Type: "Success", Status: corev1.ConditionTrue}}}
			put(ContainerRuntimeConfigs, accepted)
		}
	}
	for _, outcome := range prediction.Pools {
		if outcome.Rendered != nil {
			put(MachineConfigs, outcome.Rendered.DeepCopy())
		}
		put(MachineConfigPools, s.poolAfter(outcome, prediction))
	}
	return fork.Build(s.Source, s.Time)
}

func sameJSON(a, b any) bool {
	first, firstErr := runtime.DefaultUnstructuredConverter.ToUnstructured(&struct{ Value any }{a})
	second, secondErr := runtime.DefaultUnstructuredConverter.ToUnstructured(&struct{ Value any }{b})
	return firstErr == nil && secondErr == nil && reflect.DeepEqual(first, second)
}

func (s *Snapshot) poolAfter(outcome render.Pool, prediction *Prediction) *mcfgv1.MachineConfigPool {
	pool := MachineConfigPools.Get(s, "", outcome.Name).DeepCopy()
	if s.correctsRender(outcome, prediction) {
		pool.Status.Conditions = withoutRenderFailure(s.Pool(outcome.Name))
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

// correctsRender reports whether a change replaces a MachineConfig that MCO has not rendered, and leaves no invalid one.
func (s *Snapshot) correctsRender(outcome render.Pool, prediction *Prediction) bool {
	if outcome.Current == nil || s.Pool(outcome.Name).Condition(mcfgv1.MachineConfigPoolRenderDegraded).Status != corev1.ConditionTrue {
		return false
	}
	replaces := false
	for _, source := range outcome.Sources {
		if prediction.Configs[source.Name] == nil {
			if ignition.Of(source).Invalid() {
				return false
			}
		} else if old := MachineConfigs.Get(s, "", source.Name); old != nil && !render.Shows(outcome.Current, old) {
			replaces = true
		}
	}
	return replaces
}

func withoutRenderFailure(pool *Pool) []mcfgv1.MachineConfigPoolCondition {
	others := slices.ContainsFunc(pool.Config.Status.Conditions, func(condition mcfgv1.MachineConfigPoolCondition) bool {
		return condition.Status == corev1.ConditionTrue && slices.Contains([]mcfgv1.MachineConfigPoolConditionType{
			mcfgv1.MachineConfigPoolNodeDegraded, mcfgv1.MachineConfigPoolImageBuildDegraded, mcfgv1.MachineConfigPoolPinnedImageSetsDegraded,
		}, condition.Type)
	})
	return slices.DeleteFunc(slices.Clone(pool.Config.Status.Conditions), func(condition mcfgv1.MachineConfigPoolCondition) bool {
		return condition.Type == mcfgv1.MachineConfigPoolRenderDegraded || condition.Type == mcfgv1.MachineConfigPoolDegraded && !others
	})
}

// Resized is what a node can hold once it has updated.
type Resized = mco.Resized

// ResizedNodes maps each node whose allocatable resources its pool's pending config changes to what they become.
// It reads MachineConfigs.
func (s *Snapshot) ResizedNodes() map[string]*Resized {
	settings := map[string]*mco.Resources{}
	settingsOf := func(rendered string) *mco.Resources {
		if config := MachineConfigs.Get(s, "", rendered); config != nil && settings[rendered] == nil {
			settings[rendered] = new(mco.ResourcesOf(config))
		}
		return settings[rendered]
	}
	resized := map[string]*Resized{}
	for _, pool := range s.Pools() {
		for _, node := range pool.Pending() {
			// A node that is updating may already report its new size.
			config := ConfigOf(node)
			if config.Updating() {
				continue
			}
			from, to := settingsOf(config.Current), settingsOf(pool.Target())
			if from == nil || to == nil {
				continue
			}
			if after := mco.Resize(node, *from, *to); after != nil {
				resized[node.Name] = after
			}
		}
	}
	return resized
}
