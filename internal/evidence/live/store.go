package live

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/kube"
)

// sharedChanges is how many changed objects share their equal parts. A builder remembers each part, so it cannot serve for ever.
const sharedChanges = 2000

// errUnwatchable ends a watch that would fail in the same way if it were started again at once.
var errUnwatchable = errors.New("the kind cannot be watched")

// store holds one list of a kind, and a reflector applies the changes since. It is a cache.ReflectorStore.
type store struct {
	kind     cluster.Kind
	onChange func()
	// advanced is raised when revision grows.
	advanced signal
	// running ends with the watch. These four are set before the store is shared.
	running context.Context
	cancel  context.CancelCauseFunc
	streams *streams
	onEnd   func(cause error)

	mu      sync.Mutex
	objects map[cache.ObjectName]cluster.Object
	// revision is the resourceVersion up to which objects shows every change.
	revision uint64
	// confirmed is the latest time before which objects is known to show every change.
	confirmed time.Time
	// hangUp ends the current connection, after which the reflector resumes.
	hangUp context.CancelFunc

	// trimmer and trimmed belong to the reflector's goroutine.
	trimmer *cluster.Builder
	trimmed int
}

func newStore(kind cluster.Kind, objects []cluster.Object, revision uint64, onChange func()) *store {
	s := &store{kind: kind, revision: revision, onChange: onChange, objects: make(map[cache.ObjectName]cluster.Object, len(objects)), hangUp: func() {}}
	s.running, s.cancel = context.WithCancelCause(klog.NewContext(context.Background(), klog.Logger{}))
	for _, object := range objects {
		s.objects[cache.MetaObjectToName(object)] = object
	}
	return s
}

// revisionOf returns 0 for a resourceVersion that is not etcd's number.
func revisionOf(resourceVersion string) uint64 {
	revision, err := strconv.ParseUint(resourceVersion, 10, 64)
	if err != nil {
		return 0
	}
	return revision
}

func (s *store) list() []cluster.Object {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Values(s.objects))
}

func (s *store) position() uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.revision
}

func (s *store) watching() bool { return s.streams != nil && s.running.Err() == nil }

// stop ends the watch for good. The next read lists the kind.
func (s *store) stop(cause error) {
	s.onEnd(cause)
	s.cancel(cause)
}

func (s *store) reconnect() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hangUp()
}

// watch starts the reflector.
func (s *store) watch(streams *streams, onEnd func(cause error)) {
	s.streams, s.onEnd = streams, onEnd
	reflector := cache.NewReflectorWithOptions(source{s}, &change{}, s, cache.ReflectorOptions{
		Name: s.kind.Info().ID, Logger: &klog.Logger{},
		Backoff: &wait.Backoff{Duration: 50 * time.Millisecond, Factor: 2, Jitter: 0.5, Cap: longestReconnectPause, Steps: math.MaxInt},
	})
	go reflector.RunWithContext(s.running)
}

// failed stops the watch, unless it can resume after this error. Bad credentials are for the next read to report.
func (s *store) failed(err error) {
	_, answered := errors.AsType[*apierrors.StatusError](err)
	switch {
	case apierrors.IsResourceExpired(err), apierrors.IsGone(err), apierrors.IsNotFound(err):
		s.stop(err)
	case errors.Is(err, errGarbled), answered && !kube.IsTransient(err) && !apierrors.IsUnauthorized(err):
		s.stop(fmt.Errorf("%w: %w", errUnwatchable, err))
	}
}

// change carries an object through the reflector, which takes only a runtime.Object. A kind's type need not be one.
type change struct {
	metav1.PartialObjectMetadata
	object cluster.Object
}

func (s *store) Add(event any) error { return s.Update(event) }

func (s *store) Update(event any) error {
	object := event.(*change).object
	if s.trimmed%sharedChanges == 0 {
		s.trimmer = cluster.NewBuilder()
	}
	s.trimmed++
	admitted := s.trimmer.Admit(s.kind, object)
	s.advance(object.GetResourceVersion(), func() {
		if admitted {
			s.objects[cache.MetaObjectToName(object)] = object
		}
	})
	s.onChange()
	return nil
}

func (s *store) Delete(event any) error {
	object := event.(*change).object
	s.advance(object.GetResourceVersion(), func() { delete(s.objects, cache.MetaObjectToName(object)) })
	s.onChange()
	return nil
}

func (s *store) Bookmark(resourceVersion string) error {
	s.advance(resourceVersion, func() {})
	return nil
}

// Replace has nothing to do: see source.List.
func (s *store) Replace([]any, string) error { return nil }

func (s *store) Resync() error { return nil }

func (s *store) advance(resourceVersion string, apply func()) {
	s.mu.Lock()
	apply()
	s.revision = max(s.revision, revisionOf(resourceVersion))
	s.mu.Unlock()
	s.advanced.raise()
}

// source is the reflector's cache.ListerWatcher.
type source struct{ store *store }

// List asks the server nothing. A reflector lists after most failures, where this watch resumes from the store's revision.
// When that has expired the store stops, and a read makes the next one from a paged list.
func (s source) List(metav1.ListOptions) (runtime.Object, error) {
	return &metav1.List{ListMeta: metav1.ListMeta{ResourceVersion: strconv.FormatUint(s.store.position(), 10)}}, nil
}

// IsWatchListSemanticsUnSupported keeps the reflector from asking a watch to send every object first.
func (source) IsWatchListSemanticsUnSupported() bool { return true }

func (s source) Watch(options metav1.ListOptions) (watch.Interface, error) {
	ctx, hangUp := context.WithCancel(s.store.running)
	s.store.mu.Lock()
	s.store.hangUp = hangUp
	s.store.mu.Unlock()
	request := watchOf(s.store.kind, s.store.position(), *options.TimeoutSeconds)
	request.query["allowWatchBookmarks"] = "true"
	events, err := s.store.streams.open(ctx, request)
	if err != nil {
		hangUp()
		s.store.failed(err)
		return nil, err
	}
	return watch.NewStreamWatcherWithLogger(klog.Logger{}, decoder{s.store, events, hangUp}, nil), nil
}

// decoder is a watch.Decoder. It handles each error itself, and tells the reflector only that the stream has ended.
type decoder struct {
	store  *store
	events *stream
	hangUp context.CancelFunc
}

func (d decoder) Decode() (watch.EventType, runtime.Object, error) {
	eventType, object, err := d.events.next(d.store.kind)
	if err != nil {
		d.store.failed(err)
		return "", nil, io.EOF
	}
	event := &change{object: object}
	event.ResourceVersion = object.GetResourceVersion()
	return eventType, event, nil
}

func (d decoder) Close() {
	d.hangUp()
	d.events.close()
}
