package webhooks

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/internal/update"
	"example.com/flightgate/cluster"
)

// victims are what a webhook holds up while it is down.
type victims struct {
	match likelihood
	op    operation
	// places names their namespaces, or the nodes.
	places []string
}

func (v victims) String() string {
	verb := "cannot be"
	if v.match == possible {
		verb = "may not be"
	}
	switch {
	case v.match == never:
		return "what it matches is refused, though that is nothing that this rollout moves"
	case v.op == cordonNode:
		return fmt.Sprintf("%s %s %s", checks.List(v.places), verb, v.op.refused)
	case len(v.places) == 0:
		return fmt.Sprintf("pods %s %s", verb, v.op.refused)
	}
	return fmt.Sprintf("pods in %s %s %s", checks.List(v.places), verb, v.op.refused)
}

func (j judge) victimsOf(hook *webhook) victims {
	var worst victims
	for _, op := range operations {
		if hook.covers(op) && worst.match != certain {
			if found := j.victimsFor(hook, op); found.match > worst.match {
				worst = found
			}
		}
	}
	if worst.match != certain {
		j.Need(cluster.Pods)
		if j.awaitsPods() {
			for _, kind := range []cluster.Kind{cluster.ReplicaSets, cluster.StatefulSets, cluster.DaemonSets} {
				j.Need(kind)
			}
		}
	}
	return worst
}

func (j judge) victimsFor(hook *webhook, op operation) victims {
	// A webhook on every new pod breaks the cluster, whichever pods happen to run now.
	everything := hook.inNamespace.Empty() && hook.ofObject.Empty() && len(hook.conditions.source) == 0
	if everything && op == createPod && (j.awaitsPods() || j.drainsAny() || update.Target(j.Pass) != "") {
		return victims{match: certain, op: op}
	}
	found := victims{op: op}
	for _, object := range j.subjectsOf(op) {
		place := object.Namespace
		if op == cordonNode {
			place = object.Name
		}
		if found.match == certain && slices.Contains(found.places, place) {
			continue
		}
		match := j.intercepts(hook, op, object)
		if match > found.match {
			found.match, found.places = match, nil
		}
		if match == found.match && match != never && !slices.Contains(found.places, place) {
			found.places = append(found.places, place)
		}
	}
	return found
}

// awaitsPods reports whether nodes have already been drained, so that a workload which lacks pods is waiting for replacements.
func (j judge) awaitsPods() bool { return j.Scope.Phase == checks.Post || j.Scope.Underway }

// subjectsOf returns the objects on which this rollout needs an operation to succeed.
func (j judge) subjectsOf(op operation) (subjects []*metav1.ObjectMeta) {
	if op == cordonNode {
		for _, node := range cluster.Nodes.All(j.Snapshot) {
			if _, ahead := j.fates[node.Name]; ahead {
				subjects = append(subjects, &node.ObjectMeta)
			}
		}
		return subjects
	}
	returns := op == createPod || op == bindPod
	for _, pod := range cluster.Pods.All(j.Snapshot) {
		// An upgrade replaces the platform's pods wherever they run.
		replaced := op != evictPod && update.Ahead(j.Pass) && cluster.PlatformNamespace(pod.Namespace) && !cluster.MirrorPod(pod)
		waiting := op == bindPod && j.awaitsPods() && pod.Spec.NodeName == ""
		recreated := metav1.GetControllerOfNoCopy(pod) != nil && !cluster.PodFinished(pod)
		if (j.evicted(pod) || replaced || waiting) && (recreated || !returns) {
			subjects = append(subjects, &pod.ObjectMeta)
		}
	}
	if op == createPod && j.awaitsPods() {
		subjects = append(subjects, missingPods(j.Snapshot)...)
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

// guardsOwn says whether every backend, once deleted, needs the webhook in order to come back.
func (j judge) guardsOwn(hook *webhook, backends backends) likelihood {
	all := certain
	for _, pod := range backends.ready {
		if staysOnNode(pod) || metav1.GetControllerOfNoCopy(pod) == nil {
			return never
		}
		one := never
		for _, op := range []operation{createPod, bindPod} {
			if hook.covers(op) {
				one = max(one, j.intercepts(hook, op, &pod.ObjectMeta))
			}
		}
		all = min(all, one)
	}
	return all
}
