package lab

import (
	"context"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// Pool lends labs to the tests of a package, one test at a time each. TestMain stops it.
type Pool struct {
	lent chan struct{}
	// first holds the tests that go before the others, and waiting counts those of them that have no lab yet.
	first   sync.Map
	waiting sync.WaitGroup

	mu   sync.Mutex
	free []*Lab
}

// NewPool starts up to so many labs, each when it is first needed.
func NewPool(size int) *Pool { return &Pool{lent: make(chan struct{}, size)} }

// First lets a test that takes minutes have its lab before the others, so that it does not end long after them.
// The test calls it before t.Parallel.
func (p *Pool) First(t testing.TB) {
	p.waiting.Add(1)
	p.first.Store(t, true)
}

// Empty waits for a lab, and returns it with nothing in it. It is the test's alone until the test ends.
func (p *Pool) Empty(t testing.TB) *Lab {
	t.Helper()
	p.awaitTurn(t)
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

func (p *Pool) awaitTurn(t testing.TB) {
	if _, first := p.first.LoadAndDelete(t); first {
		defer p.waiting.Done()
	} else {
		p.waiting.Wait()
	}
	p.lent <- struct{}{}
	t.Cleanup(func() { <-p.lent })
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
