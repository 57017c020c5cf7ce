package evidence

import (
	"context"

	"k8s.io/client-go/rest"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// Gatherer gets a kind of evidence that the API does not list. It is called if a check that runs reads that kind.
type Gatherer interface {
	Kind() cluster.Kind
	// Gather returns the snapshot with the evidence. It fails only on a wrong input: what could not be had is in the coverage.
	Gather(context.Context, *cluster.Snapshot, Run) (*cluster.Snapshot, error)
}

// Run is the evaluation for which evidence is gathered.
type Run struct {
	Runner  *checks.Runner
	Request checks.Request
	// RESTConfig finds the live cluster. It is nil for a dump.
	RESTConfig func() (*rest.Config, error)
	Logf       func(format string, args ...any)
}

// ClusterError is a failure of the cluster to answer, where any other error is a wrong call or input.
type ClusterError struct{ Err error }

func (e ClusterError) Error() string { return e.Err.Error() }

func (e ClusterError) Unwrap() error { return e.Err }
