package model

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/admission"
)

// selectNodes gives a pod the project's node selector of today, in place of the one that it was made with.
func (a admitter) selectNodes(p *newPod) *Obstacle {
	project, own := admission.NodeSelectorOf(a.Snapshot, p.Namespace), p.Pod.Spec.NodeSelector
	if project.Labels.AsSelectorPreValidated().Matches(labels.Set(own)) {
		a.dropLiftedSelector(p, project)
		return nil
	}
	obstacle := &Obstacle{
		Object:  project.Source,
		Advice:  fmt.Sprintf("Give %s an empty node selector, unless its pods must leave the nodes that they run on", cluster.Namespaces.Ref(p.Namespace)),
		Command: checks.CommandOn("annotate", cluster.Namespaces.Ref(p.Namespace), project.Annotation+"=", "--overwrite"),
	}
	emptying := Changing(cluster.Namespaces, p.Namespace, func(n *corev1.Namespace) {
		n.Annotations = labels.Merge(n.Annotations, labels.Set{project.Annotation: ""})
	})
	obstacle.Edit = func(fork *cluster.Builder) {
		emptying(fork)
		for _, trial := range cluster.Trials.In(a.Snapshot, p.Namespace.Name) {
			fork.Remove(cluster.Trials, trial.Namespace, trial.Name)
		}
	}
	if p.template != nil {
		asked := p.template.Spec.NodeSelector
		for _, key := range slices.Sorted(maps.Keys(project.Labels)) {
			if value, set := asked[key]; set && value != project.Labels[key] {
				obstacle.Why = fmt.Sprintf("it selects nodes with %s=%s, which conflicts with %s", key, value, project)
				return obstacle
			}
		}
		// What the running pod has beyond that came from the project's earlier selector, or from its RuntimeClass.
		if p.Pod.Spec.RuntimeClassName == nil {
			own = asked
		}
	}
	p.Pod = admission.Copy(p.Pod)
	p.Pod.Spec.NodeSelector = labels.Merge(own, project.Labels)
	obstacle.Why, p.narrowed = fmt.Sprintf("A new pod gets %s", project), obstacle
	return nil
}

// dropLiftedSelector takes from a pod what only its project can have added, and no longer does.
func (a admitter) dropLiftedSelector(p *newPod, project admission.NodeSelector) {
	if p.template == nil || len(p.Pod.Spec.NodeSelector) == 0 || p.Pod.Spec.RuntimeClassName != nil || p.Namespace.UID == "" {
		return
	}
	next := labels.Merge(p.template.Spec.NodeSelector, project.Labels)
	known := a.covered(cluster.MutatingWebhooks, "") && (!project.IsDefault() || a.covered(cluster.Schedulers, ""))
	if known && len(next) < len(p.Pod.Spec.NodeSelector) && a.policies.Webhook(p.Request, mutating) == nil {
		p.Pod = admission.Copy(p.Pod)
		p.Pod.Spec.NodeSelector = next
	}
}

// Narrow adds to the reasons why a pod fits nowhere what admission has done to it.
func (class *EquivalenceClass) Narrow(obstacle Obstacle) Obstacle {
	if by := class.Narrowed; by != nil && obstacle.Cause == ReplacementUnschedulable {
		obstacle.Why += ". " + by.Why
		obstacle.Object = cmp.Or(by.Object, obstacle.Object)
		obstacle.SetFixes(slices.Concat(by.Fixes(), obstacle.Fixes()))
	}
	return obstacle
}
