package webhooks

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/update"
)

// subjectGroup is the subjects of an operation in one place: a namespace's pods, or a node.
type subjectGroup struct {
	place string
	// again is set when an earlier group has the same place.
	again bool
	// namespaceLabels is nil for a node, and for a namespace that was not collected.
	namespaceLabels labels.Set
	// unlike leaves out each object that has the labels of the one before it, as replicas do.
	all, unlike []*metav1.ObjectMeta
}

func (hc hookCheck) subjectGroups(op operation) []subjectGroup {
	groups, known := hc.subjects[op]
	if known {
		return groups
	}
	seen := map[string]bool{}
	for _, object := range hc.subjectsOf(op) {
		place := object.Namespace
		if op == cordonNode {
			place = object.Name
		}
		if len(groups) == 0 || groups[len(groups)-1].place != place {
			groups = append(groups, subjectGroup{place: place, again: seen[place], namespaceLabels: hc.labelsOfNamespace(object.Namespace)})
			seen[place] = true
		}
		group := &groups[len(groups)-1]
		if len(group.all) == 0 || !maps.Equal(group.all[len(group.all)-1].Labels, object.Labels) {
			group.unlike = append(group.unlike, object)
		}
		group.all = append(group.all, object)
	}
	hc.subjects[op] = groups
	return groups
}

// labelsOfNamespace returns nil for a namespace that was not collected.
func (hc hookCheck) labelsOfNamespace(name string) labels.Set {
	namespace := cluster.Namespaces.Get(hc.Snapshot, "", name)
	if namespace == nil {
		return nil
	}
	return labels.Merge(namespace.Labels, labels.Set{corev1.LabelMetadataName: name})
}

// interceptsAny is the highest that intercepts says of a group's objects.
func (hc hookCheck) interceptsAny(hook *webhook, op operation, group subjectGroup) likelihood {
	if group.namespaceLabels != nil && !hook.inNamespace.Matches(group.namespaceLabels) {
		return never
	}
	objects, match := group.unlike, never
	if len(hook.conditions.source) > 0 {
		objects = group.all
	}
	for _, object := range objects {
		if group.namespaceLabels == nil {
			match = max(match, hc.intercepts(hook, op, object))
		} else if hook.selects(op, object) {
			match = max(match, hook.conditions.hold(op, object))
		}
		if match == certain {
			break
		}
	}
	return match
}

// subjectsOf returns the objects on which this rollout needs an operation to succeed.
func (hc hookCheck) subjectsOf(op operation) (subjects []*metav1.ObjectMeta) {
	if op == cordonNode {
		for _, node := range cluster.Nodes.All(hc.Snapshot) {
			if _, ahead := hc.fates[node.Name]; ahead {
				subjects = append(subjects, &node.ObjectMeta)
			}
		}
		return subjects
	}
	returns := op == createPod || op == bindPod
	for _, pod := range cluster.Pods.All(hc.Snapshot) {
		// An upgrade replaces the platform's pods wherever they run.
		replaced := op != evictPod && update.Ahead(hc.Pass) && cluster.PlatformNamespace(pod.Namespace) && !cluster.MirrorPod(pod)
		waiting := op == bindPod && hc.awaitsPods() && pod.Spec.NodeName == ""
		recreated := metav1.GetControllerOfNoCopy(pod) != nil && !cluster.PodFinished(pod)
		if (hc.evicted(pod) || replaced || waiting) && (recreated || !returns) {
			subjects = append(subjects, &pod.ObjectMeta)
		}
	}
	if op == createPod && hc.awaitsPods() {
		subjects = append(subjects, missingPods(hc.Snapshot)...)
	}
	return subjects
}

// missingPods stands in for the pods that workloads want and have not been able to create.
func missingPods(snapshot *cluster.Snapshot) (missing []*metav1.ObjectMeta) {
	add := func(owner cluster.Ref, template corev1.PodTemplateSpec, want *int32, have int32) {
		if want == nil && have == 0 || want != nil && have < *want {
			missing = append(missing, &metav1.ObjectMeta{
				Namespace: owner.Namespace, Labels: template.Labels, Annotations: template.Annotations,
				OwnerReferences: []metav1.OwnerReference{{Kind: owner.Kind, Name: owner.Name, Controller: new(true)}},
			})
		}
	}
	for _, set := range cluster.ReplicaSets.All(snapshot) {
		add(cluster.ReplicaSets.Ref(set), set.Spec.Template, set.Spec.Replicas, set.Status.Replicas)
	}
	for _, set := range cluster.StatefulSets.All(snapshot) {
		add(cluster.StatefulSets.Ref(set), set.Spec.Template, set.Spec.Replicas, set.Status.Replicas)
	}
	for _, set := range cluster.DaemonSets.All(snapshot) {
		add(cluster.DaemonSets.Ref(set), set.Spec.Template, &set.Status.DesiredNumberScheduled, set.Status.CurrentNumberScheduled)
	}
	return missing
}
