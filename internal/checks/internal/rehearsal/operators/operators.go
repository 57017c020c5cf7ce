// Package operators holds an eviction hook for each operator that blocks evictions on purpose and allows them when
// that is safe. To add an operator, implement eviction.Hook in a file of its own and list it in recognizers.
package operators

import (
	"fmt"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/eviction"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// recognizers each return nil for a pod that is not their operator's.
var recognizers = []func(*finder, *model.PodInfo) eviction.Hook{kubeVirt, cloudNativePG, longhorn, rook, strimzi}

// finder recognises the pods of operators. It works out once what holds for the whole cluster.
type finder struct {
	model        *model.Model
	lastReplicas map[string][]string
	osds         map[string][]*model.PodInfo
	drainCleaner *drainCleaner
}

// Populate completes a model, and returns the hook of each pod, or nil, indexed like the model's pods.
func Populate(compiled *model.Model) []eviction.Hook {
	f := &finder{model: compiled}
	compiled.Populate(f.migrationTarget)
	hooks := make([]eviction.Hook, len(compiled.Pods))
	for i, info := range compiled.Pods {
		hooks[i] = f.hookOf(info)
	}
	return hooks
}

func (f *finder) hookOf(info *model.PodInfo) eviction.Hook {
	// A standby that has no node yet can get one, be promoted, and be drained.
	if info.Node == nil && info.Health != model.Finished {
		return cloudNativePG(f, info)
	}
	if !info.Rolls() || info.SkipsDrain || info.Health == model.Finished || f.model.Undrained {
		return nil
	}
	for _, recognise := range recognizers {
		if found := recognise(f, info); found != nil {
			return found
		}
	}
	return nil
}

// baseHook is the part of a hook that most share.
type baseHook struct{ ref cluster.Ref }

func (k baseHook) Subject() cluster.Ref { return k.ref }

func (baseHook) TemporaryHold() string { return "" }

func controlledBy(info *model.PodInfo, group, kind string) bool {
	controller := metav1.GetControllerOfNoCopy(info.Pod)
	return controller != nil && controller.Kind == kind && strings.HasPrefix(controller.APIVersion, group+"/")
}

// scalar is text for a field that may be a number.
func scalar(object *unstructured.Unstructured, path ...string) string {
	value, _, _ := unstructured.NestedFieldNoCopy(object.Object, path...)
	if number, isFloat := value.(float64); isFloat {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

func text(object *unstructured.Unstructured, path ...string) string {
	value, _, _ := unstructured.NestedString(object.Object, path...)
	return value
}
