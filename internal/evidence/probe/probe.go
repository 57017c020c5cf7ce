// Package probe finds out what only a node itself can tell: its CNI files, its disk and OS, and whether its servers answer.
// Inspect runs on the node. ReadFiles and Pods bring its results to where the checks run.
package probe

import (
	"context"
	"strings"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/probeplan"
)

// Inspect examines the node whose file system is at root. It changes nothing, and returns within the timeout.
// Registries have the time that the request gives them.
func Inspect(ctx context.Context, name, root string, timeout time.Duration, request probeplan.Request) *cluster.Facts {
	images := make(chan *cluster.ImageFacts, 1)
	go func(ctx context.Context) { images <- askRegistries(ctx, root, request.Images) }(ctx)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	node, facts := tree(root), newFacts(name)
	facts.ProbedAt = metav1.Now()

	var parts sync.WaitGroup
	parts.Go(func() {
		id, _ := within(ctx, func() ([]byte, error) { return node.read("/proc/sys/kernel/random/boot_id") })
		facts.BootID = strings.TrimSpace(string(id))
	})
	parts.Go(func() {
		var err error
		if facts.CNI, err = within(ctx, node.cniDirectories); err != nil {
			facts.CNI = []cluster.CNIDirectory{{Fault: cluster.CNIUnreadable, Detail: "the CNI configuration could not be read: " + err.Error()}}
		}
	})
	parts.Go(func() {
		mounts, err := within(ctx, node.nfsMounts)
		if err != nil {
			facts.NFSUnknown = "the mounts could not be listed: " + err.Error()
		}
		facts.NFS = askServers(ctx, mounts)
	})
	parts.Go(func() { facts.Host = node.hostFacts(ctx, request.Host) })
	parts.Wait()
	facts.Images = <-images
	return facts
}

// within abandons a read that does not return, since one on a dead mount cannot be interrupted.
func within[T any](ctx context.Context, read func() (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		value, err := read()
		done <- outcome{value, err}
	}()
	select {
	case result := <-done:
		return result.value, result.err
	case <-ctx.Done():
		var none T
		return none, context.Cause(ctx)
	}
}

func newFacts(node string) *cluster.Facts {
	facts := &cluster.Facts{ObjectMeta: metav1.ObjectMeta{Name: node}}
	facts.SetGroupVersionKind(cluster.NodeFacts.Info().GroupVersionKind())
	return facts
}

func unanswered(node, why, remedy string) *cluster.Facts {
	facts := newFacts(node)
	facts.Unanswered, facts.Remedy = why, checks.Advise(remedy)
	return facts
}
