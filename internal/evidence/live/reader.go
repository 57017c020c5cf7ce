package live

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/kube"
)

const (
	// A kind that cannot be watched is listed at each read, and its watch is tried again after watchRetry.
	watchRetry = time.Minute
	// A kind that no read has asked for in idleLimit is dropped.
	idleLimit = 15 * time.Minute
	// reuseLimit is the age up to which Read may go by an earlier confirmation.
	reuseLimit = 5 * time.Second
)

// Reader is the one way to read a cluster. Each read returns what a list at that moment would. It is safe for concurrent use.
type Reader struct {
	// watches says that a kind is watched once it has been listed.
	watches bool

	connection func() (*connection, error)
	logf       func(format string, args ...any)
	configs    sync.Map
	// sayForbidden tells of the first watch that the role does not allow.
	sayForbidden sync.Once

	mu    sync.Mutex
	feeds map[feedKey]*feed
	// changed is told of changes to the kinds that Peek has been asked for.
	changed signal
}

// feedKey tells apart the kinds of one ID, which a policy that is edited can declare.
type feedKey struct {
	info   cluster.KindInfo
	goType string
}

// feed is one kind over time.
type feed struct {
	// listing is a lock that a context can give up on.
	listing chan struct{}
	idle    *time.Timer
	// The rest is guarded by Reader.mu. store holds the last list, and what has been watched since.
	store     *store
	pollUntil time.Time
	peeked    bool
}

// NewWatcher returns a Reader that lists each kind once and then watches it. Each read first confirms that the watch has
// caught up, and lists the kind again if it cannot. See docs/dev/architecture.md.
func NewWatcher(config func() (*rest.Config, error), logf func(format string, args ...any)) *Reader {
	r := NewReader(config)
	r.watches, r.logf = true, logf
	return r
}

// NewReader returns a Reader that lists at each read, and keeps no list. It calls config at the first read.
func NewReader(config func() (*rest.Config, error)) *Reader {
	return &Reader{feeds: map[feedKey]*feed{}, connection: sync.OnceValues(func() (*connection, error) {
		found, err := config()
		if err != nil {
			return nil, err
		}
		return newConnection(found)
	})}
}

// Close ends every watch.
func (r *Reader) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, f := range r.feeds {
		f.idle.Stop()
		f.drop()
	}
}

// Load reads all kinds side by side, until ctx ends. It fails only on a wrong configuration: a kind that cannot be
// read to its end is Missing, with the cause.
func (r *Reader) Load(ctx context.Context, options Options) (*cluster.Snapshot, error) {
	connection, err := r.connection()
	if err != nil {
		return nil, err
	}
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	return r.newLoader(ctx, connection, giveUp, time.Now()).load(ctx, connection.host, options), nil
}

// Read is Load for a caller that goes by errors: it says why each kind that is Missing could not be read.
// The capture time is the local clock's. It shows every change that was made before since, or before the last few seconds
// if that is later. So reads that follow each other closely share one confirmation, which takes a second.
func (r *Reader) Read(ctx context.Context, kinds []cluster.Kind, since time.Time) (*cluster.Snapshot, map[cluster.Kind]error) {
	failures := map[cluster.Kind]error{}
	connection, err := r.connection()
	if err != nil {
		for _, kind := range kinds {
			failures[kind] = err
		}
		return cluster.NewBuilder().Build("", time.Now()), failures
	}
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	l := r.newLoader(ctx, connection, giveUp, since)
	errs := make([]error, len(kinds))
	var reading sync.WaitGroup
	for i, kind := range kinds {
		reading.Go(func() { errs[i] = l.fill(ctx, kind) })
	}
	reading.Wait()
	for i, kind := range kinds {
		coverage := cluster.Coverage{State: cluster.Complete}
		if errs[i] != nil {
			coverage, failures[kind] = explain(kind.Info(), errs[i]), markUnanswered(errs[i])
		}
		l.builder.Cover(kind, coverage)
	}
	return l.builder.Build(connection.host, time.Now()), failures
}

// markUnanswered makes a silent or garbled answer count as an outage.
func markUnanswered(err error) error {
	if _, answered := errors.AsType[*apierrors.StatusError](err); answered || kube.IsTransient(err) {
		return err
	}
	return fmt.Errorf("%w: %w", kube.ErrBadResponse, err)
}

// Peek returns what is known of some kinds, without a request, and a channel that is closed when that changes.
// It may be out of date, so each kind is Partial.
func (r *Reader) Peek(kinds []cluster.Kind) (*cluster.Snapshot, <-chan struct{}) {
	changed, builder := r.changed.next(), cluster.NewBuilder()
	for _, kind := range kinds {
		f := r.feedOf(kind)
		r.mu.Lock()
		f.peeked = true
		s := f.store
		r.mu.Unlock()
		if s != nil {
			builder.Adopt(kind, s.list()...)
			builder.Cover(kind, cluster.Coverage{State: cluster.Partial, Cause: "the watch may be behind"})
		}
	}
	return builder.Build("", time.Now()), changed
}

func (r *Reader) newLoader(ctx context.Context, connection *connection, giveUp context.CancelCauseFunc, since time.Time) *loader {
	l := newLoader(ctx, connection.lists, giveUp, &r.configs)
	l.fill = func(ctx context.Context, kind cluster.Kind) error {
		if r.watches {
			return r.fill(ctx, l, connection, kind, since)
		}
		_, err := l.list(ctx, kind)
		return err
	}
	return l
}

func (r *Reader) fill(ctx context.Context, l *loader, connection *connection, kind cluster.Kind, since time.Time) error {
	f := r.feedOf(kind)
	f.idle.Reset(idleLimit)
	for {
		s := r.storeOf(f)
		if s != nil && s.watching() {
			err := l.confirmSince(ctx, s, since)
			if err == nil {
				l.builder.Adopt(kind, s.list()...)
				return nil
			}
			// After any other failure the watch may yet resume, which is cheaper than a list.
			if !errors.Is(err, errBehind) && !isOutOfReach(err) {
				return err
			}
			s.stop(err)
		}
		select {
		case f.listing <- struct{}{}:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		if r.storeOf(f) == s {
			defer func() { <-f.listing }()
			return r.relist(ctx, l, connection, kind, f)
		}
		// Another read has listed the kind meanwhile.
		<-f.listing
	}
}

func (r *Reader) relist(ctx context.Context, l *loader, connection *connection, kind cluster.Kind, f *feed) error {
	r.mu.Lock()
	// Peek keeps its kinds during the list. The others would be in memory twice.
	if !f.peeked {
		f.drop()
	}
	r.mu.Unlock()
	began := time.Now()
	resourceVersion, err := l.list(ctx, kind)

	r.mu.Lock()
	defer r.mu.Unlock()
	if err != nil {
		if isOutOfReach(err) {
			f.drop()
		}
		return err
	}
	f.store = newStore(kind, l.builder.Objects(kind), revisionOf(resourceVersion), func() { r.noteChange(f) })
	f.store.confirmed = began
	if f.peeked {
		r.changed.raise()
	}
	if watchable(kind) && f.store.position() != 0 && time.Now().After(f.pollUntil) {
		f.store.watch(connection.streams, func(cause error) { r.watchEnded(kind, f, cause) })
	}
	return nil
}

func isOutOfReach(err error) bool { return apierrors.IsNotFound(err) || apierrors.IsForbidden(err) }

// watchable leaves out the API request counts: they are bulky, are rewritten all the time, and only an upgrade's pre-flight reads them.
func watchable(kind cluster.Kind) bool { return kind != cluster.Kind(cluster.APIRequestCounts) }

func (r *Reader) watchEnded(kind cluster.Kind, f *feed, cause error) {
	if !errors.Is(cause, errUnwatchable) {
		return
	}
	r.mu.Lock()
	f.pollUntil = time.Now().Add(watchRetry)
	r.mu.Unlock()
	if apierrors.IsForbidden(cause) {
		r.sayForbidden.Do(func() {
			r.logf("these credentials may not watch %s; each such kind is polled instead, which loads the API server and notices changes later: "+
				"grant the verb watch, as manifests/rbac/read does", kind.Info().Resource)
		})
	}
}

func (r *Reader) noteChange(f *feed) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if f.peeked {
		r.changed.raise()
	}
}

func (r *Reader) feedOf(kind cluster.Kind) *feed {
	key := feedKey{kind.Info(), fmt.Sprintf("%T", kind)}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.feeds[key] == nil {
		f := &feed{listing: make(chan struct{}, 1)}
		f.idle = time.AfterFunc(idleLimit, func() {
			r.mu.Lock()
			defer r.mu.Unlock()
			f.drop()
		})
		r.feeds[key] = f
	}
	return r.feeds[key]
}

func (r *Reader) storeOf(f *feed) *store {
	r.mu.Lock()
	defer r.mu.Unlock()
	return f.store
}

// drop needs Reader.mu.
func (f *feed) drop() {
	if f.store != nil {
		f.store.cancel(nil)
		f.store = nil
	}
}

// signal wakes any number of waiters. Its zero value is ready.
type signal struct {
	mu      sync.Mutex
	waiting chan struct{}
}

// next returns a channel that the next raise closes.
func (s *signal) next() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waiting == nil {
		s.waiting = make(chan struct{})
	}
	return s.waiting
}

func (s *signal) raise() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waiting != nil {
		close(s.waiting)
		s.waiting = nil
	}
}
