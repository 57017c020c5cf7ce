package checks

import "sync"

// Prerequisite is work that several checks share. It is computed once a run, by whichever asks first.
// A check that gets it lists the kinds that it reads among its own.
type Prerequisite[T any] struct {
	// Compute must not report findings. The gaps and caveats that it records go to every check that gets its result.
	Compute func(*Pass) (T, error)
}

// Get returns the prerequisite's result.
func (p *Prerequisite[T]) Get(pass *Pass) (T, error) {
	work, _ := pass.shared.LoadOrStore(p, sync.OnceValue(func() outcome[T] {
		own := pass.Fork(pass.Snapshot)
		own.shared = pass.shared
		value, err := p.Compute(own)
		return outcome[T]{value, own.result.Gaps, own.result.Caveats, err}
	}))
	done := work.(func() outcome[T])()
	for _, gap := range done.gaps {
		pass.Unknown(gap)
	}
	for _, caveat := range done.caveats {
		pass.Caveat(caveat)
	}
	return done.value, done.err
}

type sharedWork = sync.Map

type outcome[T any] struct {
	value   T
	gaps    []Gap
	caveats []Caveat
	err     error
}
