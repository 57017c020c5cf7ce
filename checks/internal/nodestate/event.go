package nodestate

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// StillGoing is the age up to which an Event tells of the present. The recorder passes on one event in five minutes from a noisy source.
const StillGoing = 15 * time.Minute

// LastSeen is when an Event last happened.
func LastSeen(event *corev1.Event) time.Time {
	if event.Series != nil {
		return event.Series.LastObservedTime.Time
	}
	return cmp.Or(event.LastTimestamp.Time, event.EventTime.Time, event.CreationTimestamp.Time)
}
