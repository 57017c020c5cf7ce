package live

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"example.com/flightgate/cluster"
)

const (
	// shortWatch is the least timeout that the API server takes for a watch.
	shortWatch = time.Second
	// shortWatchPatience is how long such a watch may take before its connection counts as hung.
	shortWatchPatience = 4 * time.Second
	// A change that is known to have happened gets so long to arrive. Then the watch is reconnected, and gets more.
	deliveryTime, redeliveryTime = 250 * time.Millisecond, longestReconnectPause + 2*time.Second
	longestReconnectPause        = 2 * time.Second
)

// errBehind says that a store could not be shown to have caught up, so that its kind must be listed.
var errBehind = errors.New("the watch has not caught up")

// head is the first object of a consistent list, with metadata only.
type head struct {
	Kind     string                         `json:"kind"`
	Metadata metav1.ListMeta                `json:"metadata"`
	Items    []metav1.PartialObjectMetadata `json:"items"`
}

// confirmSince is confirm, unless a recent one began after since.
func (l *loader) confirmSince(ctx context.Context, s *store, since time.Time) error {
	began := time.Now()
	if s.isConfirmed(since, began) {
		return nil
	}
	if err := l.confirm(ctx, s); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if began.After(s.confirmed) {
		s.confirmed = began
	}
	return nil
}

func (s *store) isConfirmed(since, now time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	// The age goes by the wall clock, since the monotonic one stands still while a laptop sleeps.
	return s.confirmed.After(since) && now.Round(0).Sub(s.confirmed).Abs() < reuseLimit
}

// confirm returns nil once a store shows every change that was made before the call. See docs/dev/architecture.md.
func (l *loader) confirm(ctx context.Context, s *store) error {
	before := s.position()
	now, err := l.listHead(ctx, s.kind)
	if err != nil {
		return err
	}
	revision := revisionOf(now.Metadata.ResourceVersion)
	switch {
	case revision < before:
		// etcd has been restored from a backup.
		return errBehind
	case now.Metadata.Continue == "":
		// The head is the whole kind, as with ClusterVersion.
		return s.await(ctx, deliveryTime, func() bool { return s.revision >= revision || s.equals(now.Items) })
	}
	if err := s.catchUp(ctx, revision); err != nil {
		return err
	}
	// The count is as new as etcd, so it can expose an API server whose own cache is stuck.
	remaining := now.Metadata.RemainingItemCount
	return s.await(ctx, deliveryTime, func() bool {
		return s.revision >= revision || remaining == nil || int(*remaining)+len(now.Items) == len(s.objects)
	})
}

func (l *loader) listHead(ctx context.Context, kind cluster.Kind) (now head, err error) {
	request := listOf(kind)
	request.accept, request.query["limit"], request.brief = acceptMetadataList, "1", true
	err = l.server.fetch(ctx, request, func(body *buffer) error {
		defer body.release()
		now = head{}
		if json.Unmarshal(body.Bytes(), &now) != nil || !strings.HasSuffix(now.Kind, "List") {
			return garbled(body.Bytes())
		}
		return nil
	})
	return now, err
}

// equals needs s.mu.
func (s *store) equals(items []metav1.PartialObjectMetadata) bool {
	for i := range items {
		if held := s.objects[cache.MetaObjectToName(&items[i])]; held == nil || held.GetResourceVersion() != items[i].ResourceVersion {
			return false
		}
	}
	return len(items) == len(s.objects)
}

// catchUp returns nil once the store has every change up to a revision. A quiet watch and a hung one look the same, so it
// asks a second watch for the first change that the store lacks, and waits for that, until there is none.
func (s *store) catchUp(ctx context.Context, revision uint64) error {
	for failures := 0; ; {
		position := s.position()
		if position >= revision {
			return nil
		}
		next, err := s.firstChangeAfter(ctx, position)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err != nil {
			s.failed(err)
			failures++
			if !s.watching() {
				return errBehind
			}
			if failures == 2 {
				return fmt.Errorf("%w: %w: %w", errBehind, errUnwatchable, err)
			}
			continue
		}
		if next == 0 || next > revision {
			return nil
		}
		arrived := func() bool { return s.revision >= next }
		if s.await(ctx, deliveryTime, arrived) == nil {
			continue
		}
		s.reconnect()
		if err := s.await(ctx, redeliveryTime, arrived); err != nil {
			return err
		}
	}
}

// firstChangeAfter returns the revision of the kind's next change, or 0 if the server ends a short watch without one.
func (s *store) firstChangeAfter(ctx context.Context, revision uint64) (uint64, error) {
	began := time.Now()
	watching, cancel := context.WithTimeout(ctx, shortWatchPatience)
	defer cancel()
	metadata := metadataOf(s.kind)
	events, err := s.streams.open(watching, watchOf(metadata, revision, int64(shortWatch.Seconds())))
	if err == nil {
		defer events.close()
		var object cluster.Object
		_, object, err = events.next(metadata)
		if err == nil {
			next := revisionOf(object.GetResourceVersion())
			if next <= revision {
				return 0, fmt.Errorf("%w: a watch from revision %d began with %d", errGarbled, revision, next)
			}
			return next, nil
		}
		// A server that shuts down ends its watches early, whatever they have yet to send.
		if errors.Is(err, io.EOF) && time.Since(began) >= shortWatch {
			return 0, nil
		}
	}
	if watching.Err() != nil && ctx.Err() == nil {
		s.streams.reset(began)
	}
	return 0, err
}

// await waits until caughtUp, which is called with s.mu held, and fails with errBehind after so long or when the watch ends.
func (s *store) await(ctx context.Context, patience time.Duration, caughtUp func() bool) error {
	timeout := time.After(patience)
	for {
		advanced := s.advanced.next()
		s.mu.Lock()
		done := caughtUp()
		s.mu.Unlock()
		if done {
			return nil
		}
		select {
		case <-advanced:
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-s.running.Done():
			return errBehind
		case <-timeout:
			return errBehind
		}
	}
}
