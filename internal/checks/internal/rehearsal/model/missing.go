package model

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/cluster"
)

// maxMissing bounds the pods made up for one owner, whose replicas can be any number.
const maxMissing = 1000

// addMissingReplicas adds the pods that controllers are about to create, or would if they could.
func (m *Model) addMissingReplicas() {
	m.addOwnersWithoutPods()
	planned := map[*Scale]int{}
	for _, o := range m.ownerOrder {
		planned[o.Scale] += o.Wanted
	}
	for _, o := range m.ownerOrder {
		if o.Wanted == 0 || o.Template == nil || !m.covered(cluster.Pods, o.Ref.Namespace) {
			continue
		}
		// A Deployment that was just scaled up will scale its ReplicaSet too.
		if unplanned := o.Scale.Replicas - planned[o.Scale]; unplanned > 0 {
			o.Wanted += unplanned
			planned[o.Scale] += unplanned
		}
		for _, name := range o.missingNames() {
			m.addPod(o.podFromTemplate(name), o).Health = Missing
		}
	}
}

func (m *Model) addOwnersWithoutPods() {
	add := func(ref, workload cluster.Ref, replicas *int32) {
		if ptr.Deref(replicas, 1) > 0 && m.owners[ref] == nil {
			m.describe(m.addOwner(ref, workload), "")
		}
	}
	for _, set := range cluster.ReplicaSets.All(m.Snapshot) {
		workload := cluster.ReplicaSets.Ref(set)
		if parent := metav1.GetControllerOfNoCopy(set); parent != nil {
			workload.Kind, workload.Name = parent.Kind, parent.Name
		}
		add(cluster.ReplicaSets.Ref(set), workload, set.Spec.Replicas)
	}
	for _, set := range cluster.StatefulSets.All(m.Snapshot) {
		add(cluster.StatefulSets.Ref(set), cluster.StatefulSets.Ref(set), set.Spec.Replicas)
	}
}

func (o *Owner) missingNames() []string {
	// A StatefulSet's terminating pod keeps its name, and is replaced when it has gone.
	present := slices.DeleteFunc(slices.Clone(o.Pods), func(info *PodInfo) bool {
		return info.Health == Finished || info.DeletionTimestamp != nil && o.StatefulSet == nil
	})
	first, taken := len(present), map[int]bool{}
	if o.StatefulSet != nil {
		first = 0
		for _, info := range present {
			taken[info.Ordinal] = true
		}
	}
	var names []string
	for i := first; i < o.Wanted && len(names) < maxMissing; i++ {
		if !taken[i] {
			names = append(names, fmt.Sprintf("%s-%d", o.Ref.Name, o.firstOrdinal()+i))
		}
	}
	return names
}

func (o *Owner) orderPods() {
	if o.StatefulSet == nil || o.StatefulSet.Spec.PodManagementPolicy == appsv1.ParallelPodManagement {
		return
	}
	o.InOrder = slices.DeleteFunc(slices.Clone(o.Pods), func(info *PodInfo) bool { return info.Health == Finished })
	slices.SortStableFunc(o.InOrder, func(a, b *PodInfo) int { return cmp.Compare(a.Ordinal, b.Ordinal) })
}

// ordinalOf counts a StatefulSet's pods from 0, wherever their names start.
func (o *Owner) ordinalOf(name string) int {
	if o.StatefulSet == nil {
		return 0
	}
	number, _ := strconv.Atoi(name[strings.LastIndex(name, "-")+1:])
	return number - o.firstOrdinal()
}

func (o *Owner) firstOrdinal() int {
	if o.StatefulSet == nil || o.StatefulSet.Spec.Ordinals == nil {
		return 0
	}
	return int(o.StatefulSet.Spec.Ordinals.Start)
}
