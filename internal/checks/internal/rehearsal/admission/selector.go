package admission

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/cluster"
)

// ProjectAnnotation holds a namespace's node selector. Even an empty one takes the place of the cluster's default.
const ProjectAnnotation = "openshift.io/node-selector"

// kubernetesAnnotation outranks it. Kubernetes heeds it only with a plug-in, which OpenShift switches on.
const kubernetesAnnotation = "scheduler.alpha.kubernetes.io/node-selector"

// NodeSelector is what admission adds to the node selector of each new pod in a namespace.
type NodeSelector struct {
	Labels labels.Set
	// Source is the namespace, or the Scheduler object. Annotation is the one that sets it, or would override it.
	Source     cluster.Ref
	Annotation string
}

// NodeSelectorOf leaves Labels empty for a selector that does not parse.
func NodeSelectorOf(s *cluster.Snapshot, namespace *corev1.Namespace) NodeSelector {
	selector := NodeSelector{Source: cluster.Namespaces.Ref(namespace), Annotation: ProjectAnnotation}
	if _, set := namespace.Annotations[kubernetesAnnotation]; set && !s.Lacks(cluster.ClusterVersions) {
		selector.Annotation = kubernetesAnnotation
	}
	text, set := namespace.Annotations[selector.Annotation]
	if !set {
		selector.Source = cluster.Ref{Kind: cluster.Schedulers.Info().Kind, Name: "cluster"}
		if scheduler := cluster.Schedulers.Get(s, "", selector.Source.Name); scheduler != nil {
			text = scheduler.Spec.DefaultNodeSelector
		}
	}
	if parsed, err := labels.ConvertSelectorToLabelsMap(text); err == nil {
		selector.Labels = parsed
	}
	return selector
}

// IsDefault reports whether the namespace has no selector of its own.
func (n NodeSelector) IsDefault() bool { return n.Source.Kind == cluster.Schedulers.Info().Kind }

func (n NodeSelector) String() string {
	if n.IsDefault() {
		return "the cluster's default node selector " + n.Labels.String()
	}
	return "the node selector " + n.Labels.String() + " of " + n.Source.String()
}
