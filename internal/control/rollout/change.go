package rollout

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
)

const (
	machineConfig = "MachineConfig"
	mcoGroup      = "machineconfiguration.openshift.io"
	roleLabel     = mcoGroup + "/role"
)

// resources lists the kinds that MCO turns into a rendered config.
var resources = map[string]schema.GroupVersionResource{
	machineConfig:              {Group: mcoGroup, Version: "v1", Resource: "machineconfigs"},
	"KubeletConfig":            {Group: mcoGroup, Version: "v1", Resource: "kubeletconfigs"},
	"ContainerRuntimeConfig":   {Group: mcoGroup, Version: "v1", Resource: "containerruntimeconfigs"},
	"ImageDigestMirrorSet":     {Group: "config.openshift.io", Version: "v1", Resource: "imagedigestmirrorsets"},
	"ImageTagMirrorSet":        {Group: "config.openshift.io", Version: "v1", Resource: "imagetagmirrorsets"},
	"ImageContentSourcePolicy": {Group: "operator.openshift.io", Version: "v1alpha1", Resource: "imagecontentsourcepolicies"},
}

// generators are the kinds that select pools by label, and say in their status whether MCO took them.
var generators = []string{"KubeletConfig", "ContainerRuntimeConfig"}

// Change is the objects of the -f files, by kind and name.
type Change []cluster.Manifest

// digest is the same for the same objects, however they are spread over files.
func (c Change) digest() string {
	if len(c) == 0 {
		return ""
	}
	sum := sha256.New()
	for _, object := range c {
		_ = json.NewEncoder(sum).Encode(object.Object) // It was decoded from JSON.
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// reach names the pools whose rendered config an object goes into.
func reach(object *unstructured.Unstructured, pools []*cluster.Pool) []string {
	var reached []string
	for _, pool := range pools {
		if reaches(object, pool, pools) {
			reached = append(reached, pool.Name)
		}
	}
	return reached
}

func reaches(object *unstructured.Unstructured, pool *cluster.Pool, pools []*cluster.Pool) bool {
	takes := func(set map[string]string) bool { return mco.Selects(pool.Config.Spec.MachineConfigSelector, set) }
	if object.GetKind() == machineConfig {
		return takes(object.GetLabels())
	}
	if !slices.Contains(generators, object.GetKind()) {
		return true
	}
	// MCO makes a MachineConfig in the role of each selected pool, and custom pools inherit the worker's.
	return slices.ContainsFunc(pools, func(selected *cluster.Pool) bool {
		return mco.Selects(poolSelector(object), selected.Config.Labels) && takes(map[string]string{roleLabel: selected.Name})
	})
}

func poolSelector(generator *unstructured.Unstructured) *metav1.LabelSelector {
	var selector metav1.LabelSelector
	raw, _, _ := unstructured.NestedMap(generator.Object, "spec", "machineConfigPoolSelector")
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(raw, &selector) // A malformed one selects nothing.
	return &selector
}
