package lab

import (
	"context"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// Pool lends labs to the tests of a package, one test at a time each. It starts another when none is free, so
// `go test -parallel` bounds their number. TestMain stops it.
type Pool struct {
	mu   sync.Mutex
	free []*Lab
}

// Empty returns a lab with nothing in it, which is the test's alone until it ends.
func (p *Pool) Empty(t testing.TB) *Lab {
	t.Helper()
	l := p.take()
	used := l != nil
	if !used {
		var err error
		l, err = Start(context.Background(), Options{OneCore: true})
		require.NoError(t, err)
	}
	t.Cleanup(func() {
		// A lab that a failed test left in an odd state must not fail the next one too.
		if t.Failed() {
			l.Stop()
			return
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		p.free = append(p.free, l)
	})
	if used {
		l.Reset(t)
	}
	return l
}

func (p *Pool) take() *Lab {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.free) == 0 {
		return nil
	}
	l := p.free[0]
	p.free = p.free[1:]
	return l
}

// Stop ends every lab. No test may be running.
func (p *Pool) Stop() {
	for _, l := range p.free {
		l.Stop()
	}
}
