package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"time"
)

// An input that is growth times as large may take mostGrowth times as long.
const growth, mostGrowth = 10, 12

// dump is a cluster in a temporary file.
type dump struct {
	*cluster
	path string
}

func writeDump(c *cluster, as format) (dump, error) {
	file, err := os.CreateTemp("", "flightgate-bench-")
	if err != nil {
		return dump{}, err
	}
	d := dump{c, file.Name()}
	// Once it is on the disk, writing it back does not slow the run.
	if err := cmp.Or(as.write(file, c), file.Sync(), file.Close()); err != nil {
		d.remove()
		return dump{}, err
	}
	return d, nil
}

func (d dump) remove() { _ = os.Remove(d.path) }

// preFrom reads the file and throws it away, and then runs a pre-flight on it.
func (b *bench) preFrom(ctx context.Context, d dump, args ...string) (m measurement, err error) {
	started := time.Now()
	file, err := os.Open(d.path)
	if err != nil {
		return m, err
	}
	m.inputBytes, err = io.Copy(io.Discard, file)
	m.bare = time.Since(started)
	if err := cmp.Or(err, file.Close()); err != nil {
		return m, err
	}
	m.usage, err = b.pre(ctx, d.cluster, append([]string{"--from", d.path, "--complete"}, args...)...)
	return m, err
}

// fromDump measures a cluster some times, and records the result.
func (b *bench) fromDump(ctx context.Context, what string, c *cluster, as format, times int) (measurement, error) {
	d, err := writeDump(c, as)
	if err != nil {
		return measurement{}, err
	}
	defer d.remove()
	m, err := repeat(times, func() (measurement, error) { return b.preFrom(ctx, d) })
	if err == nil {
		b.record(what+", from "+as.name, m)
	}
	return m, err
}

func (b *bench) spread(ctx context.Context) (err error) {
	const small, limit = 100, 2 * time.Second
	var m measurement
	var what string
	for _, replicas := range []int{small, growth * small} {
		what = fmt.Sprintf("A hard spread of %d replicas by host", replicas)
		if m, err = b.fromDump(ctx, what, spread(replicas), jsonList, turns); err != nil {
			return err
		}
	}
	b.goal(what+": time", "under 2 s", seconds(m.wall), seconds(m.bare), m.wall < limit)
	return nil
}

func (b *bench) webhooks(ctx context.Context) error {
	const few = 20
	describe := func(webhooks int) string { return fmt.Sprintf("%d webhooks over %d namespaces", webhooks, 10*webhooks) }
	small, err := b.fromDump(ctx, describe(few), manyWebhooks(few), jsonList, turns)
	if err != nil {
		return err
	}
	large, err := b.fromDump(ctx, describe(growth*few), manyWebhooks(growth*few), jsonList, turns)
	if err != nil {
		return err
	}
	b.growthGoal(describe(growth*few)+": CPU time against a tenth of each", ratio(large.cpu, small.cpu), ratio(large.bare, small.bare))
	return nil
}

func (b *bench) dumps(ctx context.Context) error {
	describe := func(nodes int) string { return fmt.Sprintf("%d nodes", nodes) }
	if _, err := b.fromDump(ctx, describe(b.size)+", 97% full", full(b.size), yamlList, 1); err != nil {
		return err
	}
	small, err := b.fromDump(ctx, describe(b.size), production(b.size), jsonList, turns)
	if err != nil {
		return err
	}
	large, err := b.fromDump(ctx, describe(growth*b.size), production(growth*b.size), jsonList, 1)
	if err != nil {
		return err
	}
	b.growthGoal(fmt.Sprintf("%d nodes from JSON: CPU time against %d", growth*b.size, b.size), ratio(large.cpu, small.cpu), ratio(large.bare, small.bare))
	return nil
}

func (b *bench) growthGoal(what string, measured, bare float64) {
	b.goal(what, fmt.Sprintf("at most %d times", mostGrowth), fmt.Sprintf("%.1f times", measured), fmt.Sprintf("%.1f times", bare), measured <= mostGrowth)
}
