package release

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/utils/ptr"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/release/payload"
)

// write is a manifest that the CVO sends to the API server.
type write struct {
	cluster.ReleaseObject
	manifest *payload.Manifest
}

// definition is what a CRD's manifest says of its kind.
type definition struct {
	schema.GroupKind
	plural      string
	clusterWide bool
}

func definitionOf(crd *payload.Manifest) definition {
	text := func(fields ...string) string {
		value, _, _ := unstructured.NestedString(crd.Object, append([]string{"spec"}, fields...)...)
		return value
	}
	return definition{schema.GroupKind{Group: text("group"), Kind: text("names", "kind")}, text("names", "plural"), text("scope") == "Cluster"}
}

func writesOf(selected []*payload.Manifest) (writes []*write) {
	plurals := map[schema.GroupKind]string{cluster.SCCs.Info().GroupVersionKind().GroupKind(): cluster.SCCs.Info().Resource}
	for _, m := range selected {
		if payload.Versions(m) != nil {
			defined := definitionOf(m)
			plurals[defined.GroupKind] = defined.plural
		}
	}
	for _, m := range selected {
		kind := m.GroupVersionKind()
		// The CVO only waits for a ClusterOperator.
		if kind.Kind == cluster.ClusterOperators.Info().Kind {
			continue
		}
		guessed, _ := meta.UnsafeGuessKindToResource(kind)
		w := &write{manifest: m, ReleaseObject: cluster.ReleaseObject{
			Object: cluster.Ref{Kind: kind.Kind, Namespace: m.GetNamespace(), Name: m.GetName()}, Group: kind.Group, Resource: guessed.Resource, Labels: m.GetLabels(),
		}}
		if plural := plurals[kind.GroupKind()]; plural != "" {
			w.Resource = plural
		}
		if kind.Group == appsv1.GroupName && payload.Updated(m) {
			w.Pod = podOf(m)
		}
		writes = append(writes, w)
	}
	return writes
}

// podOf reads a DaemonSet as a Deployment too, since their templates are in the same place.
func podOf(m *payload.Manifest) *cluster.ReleasePod {
	var workload appsv1.Deployment
	if runtime.DefaultUnstructuredConverter.FromUnstructured(m.Object, &workload) != nil {
		return nil
	}
	pod, spec := &cluster.ReleasePod{}, workload.Spec.Template.Spec
	for _, container := range slices.Concat(spec.InitContainers, spec.Containers) {
		for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
			_, requested := container.Resources.Requests[name]
			if _, limited := container.Resources.Limits[name]; !limited {
				pod.Unset = append(pod.Unset, "limits."+name)
				if !requested {
					pod.Unset = append(pod.Unset, "requests."+name)
				}
			}
		}
	}
	slices.Sort(pod.Unset)
	pod.Unset = slices.Compact(pod.Unset)
	if m.GetKind() == cluster.Deployments.Info().Kind && startsBeforeItStops(&workload.Spec) {
		pod.Surge = corev1.ResourceList{corev1.ResourcePods: resource.MustParse("1")}
		for name, quantity := range resourcehelper.PodRequests(&corev1.Pod{Spec: spec}, resourcehelper.PodResourcesOptions{}) {
			pod.Surge["requests."+name] = quantity
		}
	}
	return pod
}

func startsBeforeItStops(spec *appsv1.DeploymentSpec) bool {
	rolling, quarter := ptr.Deref(spec.Strategy.RollingUpdate, appsv1.RollingUpdateDeployment{}), intstr.FromString("25%")
	scaled := func(value *intstr.IntOrString, roundUp bool) int {
		n, _ := intstr.GetScaledValueFromIntOrPercent(intstr.ValueOrDefault(value, quarter), int(ptr.Deref(spec.Replicas, 1)), roundUp) // The API server refuses a wrong one.
		return n
	}
	return spec.Strategy.Type != appsv1.RecreateDeploymentStrategyType && scaled(rolling.MaxUnavailable, false) == 0 && scaled(rolling.MaxSurge, true) > 0
}
