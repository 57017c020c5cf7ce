package gate

import (
	"errors"
	"fmt"
)

var (
	// ErrUsage marks a request that does not fit this cluster.
	ErrUsage = errors.New("a wrong call")
	// ErrRefused marks a request that is understood, but is not safe or not the caller's to make.
	ErrRefused = errors.New("refused")
	// ErrNoPools says that a cluster has nothing to gate. It is also an ErrUsage.
	ErrNoPools = errors.New("it has no MachineConfigPools")
	// ErrRenderMoved says that a pool's rendered config is no longer the one that was checked.
	ErrRenderMoved = errors.New("its rendered config changed during the check")
)

// UsageErrorf makes an ErrUsage.
func UsageErrorf(format string, args ...any) error {
	return marked{fmt.Errorf(format, args...), ErrUsage}
}

// Refusef makes an ErrRefused.
func Refusef(format string, args ...any) error {
	return marked{fmt.Errorf(format, args...), ErrRefused}
}

// marked gives an error a kind without changing its text.
type marked struct {
	error
	kind error
}

func (m marked) Unwrap() []error { return []error{m.error, m.kind} }
