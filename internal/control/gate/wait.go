package gate

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/kube"
)

const (
	// debounce lets a burst of changes share one view.
	debounce = 20 * time.Millisecond
	// Wait ends early at most so often.
	wakesPerSecond, wakesAtOnce = 1, 20
)

// Attend runs work on another goroutine. Until that ends it calls see, on this one, at first and after each change.
// Those views may be out of date, so see may close gates, and must do nothing else.
func (c *Client) Attend(see func(*View), work func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	for {
		snapshot, changed := c.Reader.Peek(viewKinds)
		view := &View{Snapshot: snapshot}
		// Look reports a cluster with no pools, and a gate that does not parse.
		if len(cluster.MachineConfigPools.All(snapshot)) > 0 && view.readGates() == nil {
			see(view)
		}
		select {
		case <-done:
			return
		case <-changed:
		}
		select {
		case <-done:
			return
		case <-time.After(debounce):
		}
	}
}

// Wait sleeps for longest, or until a gate, a pool or a node's update differs from seen, if that is not nil.
// It calls see as Attend does, and fails if ctx ends.
func (c *Client) Wait(ctx context.Context, longest time.Duration, seen *View, see func(*View)) error {
	waiting, stop := context.WithTimeout(ctx, longest)
	defer stop()
	differs := make(chan struct{}, 1)
	c.Attend(func(view *View) {
		see(view)
		if seen != nil && len(differs) == 0 && !view.sameAs(seen) {
			differs <- struct{}{}
		}
	}, func() {
		select {
		case <-waiting.Done():
		case <-differs:
			if c.wakes.Wait(waiting) != nil {
				_ = kube.Sleep(waiting, longest) // The limit allows no earlier end.
			}
		}
	})
	return context.Cause(ctx)
}

// sameAs ignores what changes on a node all the time, such as its heartbeat. A Gate holds its object's resourceVersion.
func (v *View) sameAs(other *View) bool {
	sameNode := func(a, b *corev1.Node) bool {
		return a == b || a.Name == b.Name && cluster.ConfigOf(a) == cluster.ConfigOf(b) && cluster.Unready(a) == cluster.Unready(b)
	}
	return slices.Equal(v.Gates, other.Gates) && slices.EqualFunc(cluster.Nodes.All(v.Snapshot), cluster.Nodes.All(other.Snapshot), sameNode)
}
