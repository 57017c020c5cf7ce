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
	// smallRead is the default of Watcher.SmallRead, and smallCluster the most nodes that such a read has.
	smallRead, smallCluster = 1000, 10
)

// Watcher lists each kind once and then watches it. Each read first confirms that the watch has caught up, and lists
// the kind again if it cannot, so it returns what a list at that moment would. See docs/dev/architecture.md.
// It is safe for concurrent use.
type Watcher struct {
	// SmallRead is the most objects whose resourceVersions a read compares one by one, which is quicker than a short watch.
	SmallRead int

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
	// The rest is guarded by Watcher.mu. store holds the last list, and what has been watched since.
	store     *store
	pollUntil time.Time
	peeked    bool
}

// NewWatcher sends no request. It calls config at the first read.
func NewWatcher(config func() (*rest.Config, error), logf func(format string, args ...any)) *Watcher {
	return &Watcher{SmallRead: smallRead, logf: logf, feeds: map[feedKey]*feed{}, connection: sync.OnceValues(func() (*connection, error) {
		found, err := config()
		if err != nil {
			return nil, err
		}
		return newConnection(found)
	})}
}

// Close ends every watch.
func (w *Watcher) Close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, f := range w.feeds {
		f.idle.Stop()
		f.drop()
	}
}

// Load is like the function Load.
func (w *Watcher) Load(ctx context.Context, options Options) (*cluster.Snapshot, error) {
	connection, err := w.connection()
	if err != nil {
		return nil, err
	}
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	return w.newReader(ctx, connection, giveUp, options.Kinds).load(ctx, connection.host, options), nil
}

// Read is Load for a caller that goes by errors: it says why each kind that is Missing could not be read.
// The capture time is the local clock's.
func (w *Watcher) Read(ctx context.Context, kinds []cluster.Kind) (*cluster.Snapshot, map[cluster.Kind]error) {
	failures := map[cluster.Kind]error{}
	connection, err := w.connection()
	if err != nil {
		for _, kind := range kinds {
			failures[kind] = err
		}
		return cluster.NewBuilder().Build("", time.Now()), failures
	}
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	r := w.newReader(ctx, connection, giveUp, kinds)
	errs := make([]error, len(kinds))
	var reading sync.WaitGroup
	for i, kind := range kinds {
		reading.Go(func() { errs[i] = r.fill(ctx, kind) })
	}
	reading.Wait()
	for i, kind := range kinds {
		coverage := cluster.Coverage{State: cluster.Complete}
		if errs[i] != nil {
			coverage, failures[kind] = explain(kind.Info(), errs[i]), markUnanswered(errs[i])
		}
		r.builder.Cover(kind, coverage)
	}
	return r.builder.Build(connection.host, time.Now()), failures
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
func (w *Watcher) Peek(kinds []cluster.Kind) (*cluster.Snapshot, <-chan struct{}) {
	changed, builder := w.changed.next(), cluster.NewBuilder()
	for _, kind := range kinds {
		f := w.feedOf(kind)
		w.mu.Lock()
		f.peeked = true
		s := f.store
		w.mu.Unlock()
		if s != nil {
			builder.Adopt(kind, s.list()...)
			builder.Cover(kind, cluster.Coverage{State: cluster.Partial, Cause: "the watch may be behind"})
		}
	}
	return builder.Build("", time.Now()), changed
}

func (w *Watcher) newReader(ctx context.Context, connection *connection, giveUp context.CancelCauseFunc, kinds []cluster.Kind) *reader {
	r := newReader(ctx, connection.lists, giveUp, &w.configs)
	objects, small := 0, true
	for _, kind := range kinds {
		if s := w.storeOf(w.feedOf(kind)); s != nil {
			objects += s.size()
			small = small && (kind != cluster.Kind(cluster.Nodes) || s.size() <= smallCluster)
		}
	}
	r.fill = func(ctx context.Context, kind cluster.Kind) error {
		return w.fill(ctx, r, connection, kind, small && objects <= w.SmallRead)
	}
	return r
}

func (w *Watcher) fill(ctx context.Context, r *reader, connection *connection, kind cluster.Kind, small bool) error {
	f := w.feedOf(kind)
	f.idle.Reset(idleLimit)
	for {
		s := w.storeOf(f)
		if s != nil && s.watching() {
			err := r.confirm(ctx, s, small)
			if err == nil {
				r.builder.Adopt(kind, s.list()...)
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
		if w.storeOf(f) == s {
			defer func() { <-f.listing }()
			return w.relist(ctx, r, connection, kind, f)
		}
		// Another read has listed the kind meanwhile.
		<-f.listing
	}
}

func (w *Watcher) relist(ctx context.Context, r *reader, connection *connection, kind cluster.Kind, f *feed) error {
	w.mu.Lock()
	// Peek keeps its kinds during the list. The others would be in memory twice.
	if !f.peeked {
		f.drop()
	}
	w.mu.Unlock()
	resourceVersion, err := r.list(ctx, kind)

	w.mu.Lock()
	defer w.mu.Unlock()
	if err != nil {
		if isOutOfReach(err) {
			f.drop()
		}
		return err
	}
	f.store = newStore(kind, r.builder.Objects(kind), revisionOf(resourceVersion), func() { w.noteChange(f) })
	if f.peeked {
		w.changed.raise()
	}
	if watchable(kind) && f.store.position() != 0 && time.Now().After(f.pollUntil) {
		f.store.watch(connection.streams, func(cause error) { w.watchEnded(kind, f, cause) })
	}
	return nil
}

func isOutOfReach(err error) bool { return apierrors.IsNotFound(err) || apierrors.IsForbidden(err) }

// watchable leaves out the API request counts: they are bulky, are rewritten all the time, and only an upgrade's pre-flight reads them.
func watchable(kind cluster.Kind) bool { return kind != cluster.Kind(cluster.APIRequestCounts) }

func (w *Watcher) watchEnded(kind cluster.Kind, f *feed, cause error) {
	if !errors.Is(cause, errUnwatchable) {
		return
	}
	w.mu.Lock()
	f.pollUntil = time.Now().Add(watchRetry)
	w.mu.Unlock()
	if apierrors.IsForbidden(cause) {
		w.sayForbidden.Do(func() {
			w.logf("these credentials may not watch %s; each such kind is polled instead, which loads the API server and notices changes later: "+
				"grant the verb watch, as manifests/rbac/read does", kind.Info().Resource)
		})
	}
}

func (w *Watcher) noteChange(f *feed) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if f.peeked {
		w.changed.raise()
	}
}

func (w *Watcher) feedOf(kind cluster.Kind) *feed {
	key := feedKey{kind.Info(), fmt.Sprintf("%T", kind)}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.feeds[key] == nil {
		f := &feed{listing: make(chan struct{}, 1)}
		f.idle = time.AfterFunc(idleLimit, func() {
			w.mu.Lock()
			defer w.mu.Unlock()
			f.drop()
		})
		w.feeds[key] = f
	}
	return w.feeds[key]
}

func (w *Watcher) storeOf(f *feed) *store {
	w.mu.Lock()
	defer w.mu.Unlock()
	return f.store
}

// drop needs Watcher.mu.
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
