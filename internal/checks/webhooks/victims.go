package webhooks

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/update"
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

func (hc hookCheck) victimsOf(hook *webhook) victims {
	var worst victims
	for _, op := range operations {
		if hook.covers(op) && worst.match != certain {
			if found := hc.victimsFor(hook, op); found.match > worst.match {
				worst = found
			}
		}
	}
	if worst.match != certain {
		hc.Need(cluster.Pods)
		if hc.awaitsPods() {
			for _, kind := range []cluster.Kind{cluster.ReplicaSets, cluster.StatefulSets, cluster.DaemonSets} {
				hc.Need(kind)
			}
		}
	}
	return worst
}

func (hc hookCheck) victimsFor(hook *webhook, op operation) victims {
	// A webhook on every new pod breaks the cluster, whichever pods happen to run now.
	everything := hook.inNamespace.Empty() && hook.ofObject.Empty() && len(hook.conditions.source) == 0
	if everything && op == createPod && (hc.awaitsPods() || hc.drainsAny() || update.Target(hc.Pass) != "") {
		return victims{match: certain, op: op}
	}
	found := victims{op: op}
	for _, group := range hc.subjectGroups(op) {
		match := hc.interceptsAny(hook, op, group)
		if match > found.match {
			found.match, found.places = match, nil
		}
		if match == found.match && match != never && (!group.again || !slices.Contains(found.places, group.place)) {
			found.places = append(found.places, group.place)
		}
	}
	return found
}

// awaitsPods reports whether nodes have already been drained, so that a workload which lacks pods is waiting for replacements.
func (hc hookCheck) awaitsPods() bool { return hc.Scope.Phase == checks.Post || hc.Scope.Underway }

// guardsOwn says whether every backend, once deleted, needs the webhook in order to come back.
func (hc hookCheck) guardsOwn(hook *webhook, backends backends) likelihood {
	all := certain
	for _, pod := range backends.ready {
		if staysOnNode(pod) || metav1.GetControllerOfNoCopy(pod) == nil {
			return never
		}
		one := never
		for _, op := range []operation{createPod, bindPod} {
			if hook.covers(op) {
				one = max(one, hc.intercepts(hook, op, &pod.ObjectMeta))
			}
		}
		all = min(all, one)
	}
	return all
}
