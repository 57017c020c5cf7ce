package rehearsal

import (
	"slices"

	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// clock holds the simulated time, in seconds, and the events still to come.
type clock struct {
	now    int
	events map[int][]event
	// times lists the keys of events in order.
	times []int
}

// event is about a pod or a node update. With gone set, the pod is deleted or the node goes down. Otherwise the pod
// becomes ready or the node comes back.
type event struct {
	pod    *model.Pod
	gone   bool
	update *model.NodeUpdate
}

// pop moves to the time of the earliest events, and returns them.
func (c *clock) pop() []event {
	c.now, c.times = c.times[0], c.times[1:]
	events := c.events[c.now]
	delete(c.events, c.now)
	return events
}

func (c *clock) after(seconds int, e event) {
	when := c.now + seconds
	if c.events[when] == nil {
		i, _ := slices.BinarySearch(c.times, when)
		c.times = slices.Insert(c.times, i, when)
	}
	c.events[when] = append(c.events[when], e)
}
