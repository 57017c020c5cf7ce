package rollout

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/mco"
)

const (
	mcoGroup  = "machineconfiguration.openshift.io"
	roleLabel = mcoGroup + "/role"
)

// resources lists the kinds that MCO turns into a rendered config.
var resources = map[string]schema.GroupVersionResource{
	"MachineConfig":            {Group: mcoGroup, Version: "v1", Resource: "machineconfigs"},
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

func refOf(object *unstructured.Unstructured) cluster.Ref {
	return cluster.Ref{Kind: object.GetKind(), Name: object.GetName()}
}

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
	if object.GetKind() == "MachineConfig" {
		return takes(object.GetLabels())
	}
	if !slices.Contains(generators, object.GetKind()) {
		return true
	}
	var selector metav1.LabelSelector
	raw, _, _ := unstructured.NestedMap(object.Object, "spec", "machineConfigPoolSelector")
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(raw, &selector) // A malformed one selects nothing.
	// MCO makes a MachineConfig in the role of each selected pool, and custom pools inherit the worker's.
	return slices.ContainsFunc(pools, func(selected *cluster.Pool) bool {
		return mco.Selects(&selector, selected.Config.Labels) && takes(map[string]string{roleLabel: selected.Name})
	})
}

// judgeCorrection stops at a fault in the files that take over a rollout. The damage that they are to fix does not count.
func (r *run) judgeCorrection(ctx context.Context, pools []string) error {
	evaluation, err := r.Evaluate(ctx, checks.Request{Scope: checks.Scope{Phase: checks.Pre, Pools: pools, Underway: true}, Change: r.request.Change})
	if err != nil {
		return gate.UsageErrorf("%w", err)
	}
	for _, finding := range evaluation.Report.Findings() {
		if finding.Severity == checks.Block && finding.Location != nil {
			r.result.SetReport(evaluation.Report)
			return r.stop("%s: nothing was applied", gate.Summary(evaluation.Report))
		}
	}
	return ctx.Err()
}
