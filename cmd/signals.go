package cmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
)

// shutdown turns signals into the end of a context, so that a run winds down and still writes its report.
type shutdown struct {
	signals chan os.Signal
	cancel  context.CancelCauseFunc
	// protected is set for a run that moves gates.
	protected atomic.Bool
}

func newShutdown() (context.Context, *shutdown) {
	ctx, cancel := context.WithCancelCause(context.Background())
	s := &shutdown{signals: make(chan os.Signal, 1), cancel: cancel}
	signal.Notify(s.signals, os.Interrupt, syscall.SIGTERM)
	// Under nohup the run is meant to outlive its terminal.
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(s.signals, syscall.SIGHUP)
	}
	go func() {
		cancel(fmt.Errorf("%s signal received", <-s.signals))
		// A second signal ends the process, unless that could leave a gate open: a dropped session sends SIGHUP twice.
		if !s.protected.Load() {
			signal.Stop(s.signals)
		}
	}()
	return ctx, s
}

// protect keeps every signal but SIGKILL from ending the process before its gates are closed.
func (s *shutdown) protect() {
	s.protected.Store(true)
	signal.Notify(s.signals, syscall.SIGQUIT)
	// With a handler, a write to a closed pipe fails instead of killing. Sockets raise it too, so it is no reason to stop.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
}

// watch winds the run down once nobody reads its log any more.
func (s *shutdown) watch(log *os.File) io.Writer { return watchedLog{log, s} }

type watchedLog struct {
	*os.File
	shutdown *shutdown
}

func (w watchedLog) Write(text []byte) (int, error) {
	n, err := w.File.Write(text)
	if errors.Is(err, syscall.EPIPE) {
		w.shutdown.cancel(errors.New("standard error has been closed"))
	}
	return n, err
}

func (w watchedLog) WriteString(text string) (int, error) { return w.Write([]byte(text)) }
