package nodestate

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// StillGoing is the age up to which an Event counts as current. The recorder throttles a noisy source to one Event in five minutes.
const StillGoing = 15 * time.Minute

// LastSeen is when an Event last happened.
func LastSeen(event *corev1.Event) time.Time {
	if event.Series != nil {
		return event.Series.LastObservedTime.Time
	}
	return cmp.Or(event.LastTimestamp.Time, event.EventTime.Time, event.CreationTimestamp.Time)
}
