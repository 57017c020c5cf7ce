package cmd

import (
	"context"
	"slices"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/alerts"
)

// addAlerts reads the live cluster's monitoring, if a check asks for alerts.
func addAlerts(ctx context.Context, a *app, snapshot *cluster.Snapshot, kinds []cluster.Kind) *cluster.Snapshot {
	config, err := a.restConfig()
	if err != nil || !slices.Contains(kinds, cluster.Kind(cluster.Alerts)) {
		return snapshot
	}
	return alerts.AddAlerts(ctx, config, snapshot)
}
