package live

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"

	"example.com/flightgate/internal/kube"
)

const (
	// A fault is tried so many times, with pauses that double. A server that says when to come back gets more.
	mostTries, mostInvitedTries = 5, 12
	firstPause                  = 200 * time.Millisecond
	largestAnswer               = 2 << 30
)

// request is one GET. Empty query values are left out.
type request struct {
	group, path, accept string
	query               map[string]string
	// likelyBytes is the expected size of the answer, so that the buffer is allocated once.
	likelyBytes int
	// brief marks a request for a few objects' metadata, which need not queue behind whole lists.
	brief bool
}

func (r request) on(clients clients) *rest.Request {
	get := cmp.Or(clients[r.group], clients[""]).Get().AbsPath(r.path).SetHeader("Accept", r.accept).MaxRetries(0)
	for name, value := range r.query {
		if value != "" {
			get.Param(name, value)
		}
	}
	return get
}

// buffer holds one answer. Its memory serves the next page once it is released.
type buffer struct{ bytes.Buffer }

var buffers = sync.Pool{New: func() any { return new(buffer) }}

func (b *buffer) release() {
	b.Reset()
	buffers.Put(b)
}

// fetch hands a whole answer to take, and tries again after a fault that may pass, take's own included.
func (s *server) fetch(ctx context.Context, request request, take func(*buffer) error) error {
	var earlier error
	for try := 1; ; try++ {
		err := s.fetchOnce(ctx, request, s.silence*time.Duration(min(try, 2)), take)
		if err == nil {
			return nil
		}
		if ctx.Err() != nil {
			return s.stopped(ctx, earlier)
		}
		pause, again := pauseAfter(err, try)
		if deadline, ok := ctx.Deadline(); !again || ok && time.Until(deadline) < pause {
			if !s.answered.Load() {
				s.giveUp(err)
			}
			return err
		}
		earlier = err
		select {
		case <-ctx.Done():
			return s.stopped(ctx, earlier)
		case <-time.After(pause):
		}
	}
}

// stopped says why the run ended, and what the last error was.
func (s *server) stopped(ctx context.Context, fault error) error {
	switch cause := context.Cause(ctx); {
	case !s.answered.Load() && errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fmt.Errorf("the API server did not answer: %w", cause)
	case fault == nil, !s.answered.Load():
		return cause
	default:
		return fmt.Errorf("%w; before that: %s", cause, fault.Error())
	}
}

func pauseAfter(err error, try int) (pause time.Duration, again bool) {
	pause = wait.Jitter(firstPause<<min(try-1, mostTries), 0.2)
	if seconds, invited := apierrors.SuggestsClientDelay(err); invited && seconds > 0 {
		return wait.Jitter(time.Duration(seconds)*time.Second, 0.2), try < mostInvitedTries
	}
	if apierrors.IsUnauthorized(err) {
		// By now a credential plug-in or the token's file has been asked again.
		return pause, try < 3
	}
	if _, answered := errors.AsType[*apierrors.StatusError](err); !answered {
		err = errors.Join(err, kube.ErrBadResponse)
	}
	return pause, kube.IsTransient(err) && try < mostTries
}

func (s *server) fetchOnce(ctx context.Context, request request, silence time.Duration, take func(*buffer) error) error {
	seats := s.seats
	if request.brief {
		seats, silence = s.briefSeats, max(silence/3, shortestSilence)
	}
	select {
	case seats <- struct{}{}:
		defer func() { <-seats }()
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, hangUp := context.WithCancelCause(ctx)
	defer hangUp(nil)
	watchdog := time.AfterFunc(silence, func() {
		hangUp(fmt.Errorf("the API server sent nothing for %s", silence.Round(time.Second)))
		s.clients.closeIdle()
	})
	defer watchdog.Stop()

	stream, err := request.on(s.clients).Stream(context.WithValue(ctx, serverKey{}, s))
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	defer func() { _ = stream.Close() }()
	body := buffers.Get().(*buffer)
	body.Grow(request.likelyBytes)
	_, err = body.ReadFrom(io.LimitReader(watchedReader{stream, watchdog, silence}, largestAnswer))
	if err != nil {
		body.release()
		return cmp.Or(context.Cause(ctx), fmt.Errorf("the answer broke off: %w", err))
	}
	watchdog.Stop()
	return take(body)
}

// watchedReader resets the watchdog whenever bytes arrive.
type watchedReader struct {
	io.Reader
	watchdog *time.Timer
	silence  time.Duration
}

func (w watchedReader) Read(into []byte) (int, error) {
	w.watchdog.Reset(w.silence)
	return w.Reader.Read(into)
}
