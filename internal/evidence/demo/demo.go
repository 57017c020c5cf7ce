// Package demo holds a small cluster with two faults, for a first look at a report.
package demo

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/dump"
)

//go:embed cluster.yaml
var objects string

// Pool is the pool that is about to roll.
const Pool = "worker"

// Snapshot reads the cluster as any other dump is read. It is captured at its newest timestamp, so it never ages.
func Snapshot(ctx context.Context, kinds []cluster.Kind) (*cluster.Snapshot, error) {
	snapshot, err := dump.Load(ctx, dump.Options{Paths: []string{"-"}, Stdin: strings.NewReader(objects), Kinds: kinds, Complete: true})
	if err != nil {
		return nil, fmt.Errorf("the demo cluster: %w", err)
	}
	// No alert is firing, which a plain dump cannot say.
	quiet := snapshot.Fork()
	quiet.Cover(cluster.Alerts, cluster.Coverage{State: cluster.Complete})
	return quiet.Build("the demo cluster", snapshot.Time), nil
}
