package e2e

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"example.com/flightgate/test/lab"
)

// watchFaults is a proxy's Fault that breaks watches, and leaves other requests alone.
type watchFaults struct {
	mu   sync.Mutex
	open []*openWatch
	// A watch from a revision before expiredBefore is told that this is too old.
	expiredBefore uint64
	// lag holds back the events of a watch that is resumed.
	lag time.Duration
}

// openWatch is the answer to one watch.
type openWatch struct {
	http.ResponseWriter
	drop    context.CancelFunc
	stalled atomic.Bool
	from    time.Time
}

func (o *openWatch) Unwrap() http.ResponseWriter { return o.ResponseWriter }

func (o *openWatch) Write(events []byte) (int, error) {
	time.Sleep(time.Until(o.from))
	if o.stalled.Load() {
		return len(events), nil
	}
	return o.ResponseWriter.Write(events)
}

func (f *watchFaults) serve(w http.ResponseWriter, r *http.Request, server http.Handler) {
	query := r.URL.Query()
	if !query.Has("watch") {
		server.ServeHTTP(w, r)
		return
	}
	ctx, drop := context.WithCancel(r.Context())
	defer drop()
	answer := &openWatch{ResponseWriter: w, drop: drop}
	f.mu.Lock()
	if query.Has("allowWatchBookmarks") {
		answer.from = time.Now().Add(f.lag)
		f.open = append(f.open, answer)
	}
	revision, _ := strconv.ParseUint(query.Get("resourceVersion"), 10, 64)
	expired := revision < f.expiredBefore
	f.mu.Unlock()
	switch {
	case expired && strings.Contains(r.URL.Path, "openshift.io"):
		// The API server's cache of a CRD begins after revision 1, so it refuses this one itself.
		query.Set("resourceVersion", "1")
		r.URL.RawQuery = query.Encode()
	case expired:
		lab.Refuse(w, apierrors.NewResourceExpired("too old resource version"))
		return
	}
	server.ServeHTTP(answer, r.WithContext(ctx))
}

// stall keeps the open watches open, and passes on nothing more.
func (f *watchFaults) stall() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, watch := range f.open {
		watch.stalled.Store(true)
	}
}

// drop breaks the open watches off.
func (f *watchFaults) drop(lag time.Duration, expiredBefore uint64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, watch := range f.open {
		watch.drop()
	}
	f.open, f.lag, f.expiredBefore = nil, lag, max(f.expiredBefore, expiredBefore)
}
