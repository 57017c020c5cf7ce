package history

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/status"
	"example.com/flightgate/internal/rolloutplan"
)

// mostDowntimes bounds a history.
const mostDowntimes = 1000

// service is what a workload's pods show of its last outage.
type service struct {
	// made is when its newest pod was made, and ready when its first became ready.
	made, ready time.Time
	// old says that a pod or its ReplicaSet rules an outage out: one has run since before the rollout, or the other is a new revision.
	old bool
}

// noteDowntime takes in one snapshot. Most outages begin and end between two, so it goes by the pods' own times: a controller
// replaces a pod as it is evicted, and if all of a workload's pods were made before any was ready, none served in between.
func (j *journal) noteDowntime(snapshot *cluster.Snapshot) {
	if !snapshot.Coverage(cluster.Pods).Whole() || !snapshot.Coverage(cluster.ReplicaSets).Whole() {
		j.DowntimeUnseen = true
		return
	}
	services := servicesIn(snapshot, j.Began)
	for i := range j.Downtime {
		if down := &j.Downtime[i]; down.End.IsZero() && services[down.Workload].ready.After(down.Start) {
			down.End = stamp(services[down.Workload].ready)
		}
	}
	for _, down := range status.DownIn(snapshot) {
		if !down.Since.Before(j.Began) {
			j.addDowntime(rolloutplan.Downtime{Workload: down.Workload, Start: stamp(down.Since)})
		}
	}
	for workload, s := range services {
		if !s.old && s.ready.After(s.made) && status.StaysUp(workload) {
			j.addDowntime(rolloutplan.Downtime{Workload: workload, Start: stamp(s.made), End: stamp(s.ready)})
		}
	}
	slices.SortStableFunc(j.Downtime, func(a, b rolloutplan.Downtime) int { return a.Start.Compare(b.Start) })
}

func servicesIn(snapshot *cluster.Snapshot, began time.Time) map[cluster.Ref]service {
	services := map[cluster.Ref]service{}
	for _, pod := range cluster.Pods.All(snapshot) {
		owner := metav1.GetControllerOfNoCopy(pod)
		if owner == nil || pod.DeletionTimestamp != nil || cluster.PodFinished(pod) {
			continue
		}
		workload := snapshot.Workload(pod)
		s, set := services[workload], cluster.ReplicaSets.Get(snapshot, pod.Namespace, owner.Name)
		s.old = s.old || pod.CreationTimestamp.Time.Before(began) || set != nil && !set.CreationTimestamp.Time.Before(began)
		if pod.CreationTimestamp.After(s.made) {
			s.made = pod.CreationTimestamp.Time
		}
		if since := cluster.PodCondition(pod, corev1.PodReady).LastTransitionTime.Time; cluster.PodReady(pod) && (s.ready.IsZero() || since.Before(s.ready)) {
			s.ready = since
		}
		services[workload] = s
	}
	return services
}

// addDowntime passes over a span that overlaps one on record.
func (j *journal) addDowntime(span rolloutplan.Downtime) {
	overlaps := func(known rolloutplan.Downtime) bool {
		return known.Workload == span.Workload && (known.End.IsZero() || known.End.After(span.Start)) && (span.End.IsZero() || span.End.After(known.Start))
	}
	switch {
	case slices.ContainsFunc(j.Downtime, overlaps):
	case len(j.Downtime) >= mostDowntimes:
		j.DowntimeUnseen = true
	default:
		j.Downtime = append(j.Downtime, span)
	}
}
