package gate

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/kube"
)

const (
	// glimpsePause lets a burst of changes share one view.
	glimpsePause = 20 * time.Millisecond
	// Wait ends early at most so often.
	wakesPerSecond, wakesAtOnce = 1, 20
)

// Cache keeps objects current by watching them.
type Cache interface {
	// Read returns kinds as they are now, and why each of the others could not be read.
	Read(ctx context.Context, kinds []cluster.Kind) (*cluster.Snapshot, map[cluster.Kind]error)
	// Peek returns what is known of kinds, which may be out of date, and a channel that is closed when that changes.
	Peek(kinds []cluster.Kind) (*cluster.Snapshot, <-chan struct{})
}

var viewKinds = []cluster.Kind{cluster.MachineConfigPools, cluster.ClusterVersions, cluster.MachineOSConfigs, cluster.Nodes}

// readCache does without the same kinds as listView.
func (c *Client) readCache(ctx context.Context) (*cluster.Snapshot, error) {
	snapshot, failures := c.Cache.Read(ctx, viewKinds)
	for _, kind := range viewKinds {
		switch err := failures[kind]; {
		case err == nil:
		case apierrors.IsNotFound(err) && kind != cluster.Kind(cluster.Nodes):
		case apierrors.IsForbidden(err) && kind == cluster.Kind(cluster.MachineOSConfigs):
		default:
			return nil, fmt.Errorf("reading %s: %w", kind.Info().Resource, err)
		}
	}
	return snapshot, nil
}

// Attend runs work on another goroutine. Until that ends it calls see, on this one, at first and after each change.
// Those views may be out of date, so see may close gates, and must do nothing else.
func (c *Client) Attend(see func(*View), work func()) {
	if c.Cache == nil {
		work()
		return
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	for {
		snapshot, changed := c.Cache.Peek(viewKinds)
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
		case <-time.After(glimpsePause):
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
