package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
)

const (
	growth               = 10
	smallRuns, largeRuns = 5, 1
)

func (b bench) dumps(ctx context.Context) error {
	table := "| Cluster | Nodes | YAML | Time | CPU time | Peak memory | Times the small one |\n|---|---|---|---|---|---|---|\n"
	for _, state := range shapes {
		small, smallBytes, err := b.dump(ctx, state, b.size, smallRuns)
		if err != nil {
			return err
		}
		large, largeBytes, err := b.dump(ctx, state, growth*b.size, largeRuns)
		if err != nil {
			return err
		}
		table += fmt.Sprintf("| %s | %d | %.0f MB | %s | 1 |\n", state, b.size, smallBytes/megabyte, small)
		table += fmt.Sprintf("| %s | %d | %.0f MB | %s | %s |\n", state, growth*b.size, largeBytes/megabyte, large, large.times(small))
	}
	fmt.Println(table)
	return nil
}

func (b bench) dump(ctx context.Context, state shape, size, times int) (took usage, bytes float64, err error) {
	log.Printf("reading a dump of %d nodes, %s", size, state)
	file, err := os.CreateTemp("", "flightgate-bench-*.yaml")
	if err != nil {
		return took, 0, err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	// Once it is on the disk, writing it back does not slow the run.
	if err := cmp.Or(writeList(file, newCluster(size, state)), file.Sync(), file.Close()); err != nil {
		return took, 0, err
	}
	info, err := os.Stat(file.Name())
	if err != nil {
		return took, 0, err
	}
	runs := make([]usage, times)
	for i := range runs {
		if runs[i], err = measurePre(ctx, b.binary, size, state, "--from", file.Name(), "--complete"); err != nil {
			return took, 0, err
		}
	}
	return typical(runs), float64(info.Size()), nil
}
