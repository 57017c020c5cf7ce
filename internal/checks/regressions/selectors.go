package regressions

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// demand is a pod's need for a node label. Empty values accept any.
type demand struct {
	key    string
	values []string
}

func (d demand) metBy(value string) bool {
	return len(d.values) == 0 || slices.Contains(d.values, value)
}

func demandsOf(spec *corev1.PodSpec) []demand {
	var demands []demand
	for _, key := range slices.Sorted(maps.Keys(spec.NodeSelector)) {
		demands = append(demands, demand{key, []string{spec.NodeSelector[key]}})
	}
	for _, term := range nodestate.RequiredTerms(spec) {
		for _, expression := range term.MatchExpressions {
			if expression.Operator == corev1.NodeSelectorOpIn || expression.Operator == corev1.NodeSelectorOpExists {
				demands = append(demands, demand{expression.Key, expression.Values})
			}
		}
	}
	return demands
}

// labelUsers holds, by key and then value, a workload that selects the label.
type labelUsers map[string]map[string]labelUser

type labelUser struct {
	workload cluster.Ref
	demand   demand
}

// anyValue stands for a demand that only the key exists. No label's value has a space.
const anyValue = " "

// selectedLabels reads pods, and DaemonSets too, since these delete their pod from a node that stops matching.
func (c *comparison) selectedLabels() labelUsers {
	c.Need(cluster.Pods)
	users := labelUsers{}
	add := func(workload cluster.Ref, spec *corev1.PodSpec) {
		for _, d := range demandsOf(spec) {
			if users[d.key] == nil {
				users[d.key] = map[string]labelUser{}
			}
			for _, value := range d.values {
				users[d.key][value] = labelUser{workload, d}
			}
			if len(d.values) == 0 {
				users[d.key][anyValue] = labelUser{workload, d}
			}
		}
	}
	for _, set := range cluster.DaemonSets.All(c.Snapshot) {
		add(cluster.DaemonSets.Ref(set), &set.Spec.Template.Spec)
	}
	for _, pod := range cluster.Pods.All(c.Snapshot) {
		if !cluster.PodFinished(pod) && (len(pod.Spec.NodeSelector) > 0 || pod.Spec.Affinity != nil) {
			add(c.Snapshot.Workload(pod), &pod.Spec)
		}
	}
	return users
}

// of finds a workload that a label's old value met and its new state does not.
func (u labelUsers) of(key, was, now string, kept bool) (cluster.Ref, bool) {
	for _, value := range []string{was, anyValue} {
		if user, ok := u[key][value]; ok && (!kept || !user.demand.metBy(now)) {
			return user.workload, true
		}
	}
	return cluster.Ref{}, false
}
