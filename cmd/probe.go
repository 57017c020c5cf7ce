package cmd

import (
	"context"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

func probeCommands(*app) []*cobra.Command { return nil }

// probeFlags say where node facts come from.
type probeFlags struct{}

func (p *probeFlags) addFlags(*pflag.FlagSet) {}

func (p *probeFlags) addNodeFacts(_ context.Context, _ *evaluator, snapshot *cluster.Snapshot, _ checks.Scope) (*cluster.Snapshot, error) {
	return snapshot, nil
}
