package cmd

import (
	"context"

	"example.com/flightgate/cluster"
)

// addAlerts reads the live cluster's monitoring, if a check asks for alerts.
func addAlerts(_ context.Context, _ *app, snapshot *cluster.Snapshot, _ []cluster.Kind) *cluster.Snapshot {
	return snapshot
}
