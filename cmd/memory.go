package cmd

import (
	"os"
	"runtime/debug"
)

// heapGrowthPercent replaces Go's default of 100. Nearly all of the heap is a snapshot that stays, and twice that does not
// fit the Job's request. docs/dev/performance.md has the figures.
const heapGrowthPercent = 40

func setGCPercent() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(heapGrowthPercent)
	}
}
