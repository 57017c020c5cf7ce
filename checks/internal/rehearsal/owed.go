package rehearsal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/cluster"
)

// mostOwed bounds the pods made up for one owner, whose replicas can be any number.
const mostOwed = 1000

// addOwedReplicas adds the pods that controllers are about to create, or would if they could.
func (m *model) addOwedReplicas() {
	m.addOwnersWithoutPods()
	planned := map[*scale]int{}
	for _, o := range m.ownerOrder {
		planned[o.scale] += o.wanted
	}
	for _, o := range m.ownerOrder {
		if o.wanted == 0 || o.template == nil || !m.covered(cluster.Pods, o.ref.Namespace) {
			continue
		}
		// A Deployment that was scaled up passes that on.
		if unplanned := o.scale.replicas - planned[o.scale]; unplanned > 0 {
			o.wanted += unplanned
			planned[o.scale] += unplanned
		}
		for _, name := range o.owedNames() {
			m.addResident(o.podFromTemplate(name), o).health = owed
		}
	}
}

func (m *model) addOwnersWithoutPods() {
	add := func(ref, workload cluster.Ref, replicas *int32) {
		if ptr.Deref(replicas, 1) > 0 && m.owners[ref] == nil {
			m.describe(m.addOwner(ref, workload), "")
		}
	}
	for _, set := range cluster.ReplicaSets.All(m.snapshot) {
		workload := cluster.ReplicaSets.Ref(set)
		if parent := metav1.GetControllerOfNoCopy(set); parent != nil {
			workload.Kind, workload.Name = parent.Kind, parent.Name
		}
		add(cluster.ReplicaSets.Ref(set), workload, set.Spec.Replicas)
	}
	for _, set := range cluster.StatefulSets.All(m.snapshot) {
		add(cluster.StatefulSets.Ref(set), cluster.StatefulSets.Ref(set), set.Spec.Replicas)
	}
}

func (o *owner) owedNames() []string {
	// A StatefulSet's terminating pod keeps its name, and is replaced when it has gone.
	present := slices.DeleteFunc(slices.Clone(o.residents), func(r *resident) bool {
		return r.health == finished || r.DeletionTimestamp != nil && o.set == nil
	})
	first, taken := len(present), map[int]bool{}
	if o.set != nil {
		first = 0
		for _, r := range present {
			taken[r.ordinal] = true
		}
	}
	var names []string
	for i := first; i < o.wanted && len(names) < mostOwed; i++ {
		if !taken[i] {
			names = append(names, fmt.Sprintf("%s-%d", o.ref.Name, o.firstOrdinal()+i))
		}
	}
	return names
}

// ordinalOf counts a StatefulSet's pods from 0, wherever their names start.
func (o *owner) ordinalOf(name string) int {
	if o.set == nil {
		return 0
	}
	number, _ := strconv.Atoi(name[strings.LastIndex(name, "-")+1:])
	return number - o.firstOrdinal()
}

func (o *owner) firstOrdinal() int {
	if o.set == nil || o.set.Spec.Ordinals == nil {
		return 0
	}
	return int(o.set.Spec.Ordinals.Start)
}
