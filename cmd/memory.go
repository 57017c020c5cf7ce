package cmd

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// heapBudgets keep a run within 150 MB, and one that outgrows that within 1 GB. See docs/performance.md.
var heapBudgets = []uint64{74e6, 740e6}

// The heap may grow by so many percent between two collections. With less, collecting would take most of the time.
const leastGrowth, mostGrowth = 20, 150

// paceCollector collects garbage more often as the heap nears a budget. By itself Go lets the heap double, though
// nearly all of ours is a snapshot that stays.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		repace(struct{}{})
	}
}

func repace(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growthAt(live[0].Value.Uint64()))
	// The next collection finds this object unreachable.
	runtime.AddCleanup(new(*int), repace, struct{}{})
}

// growthAt is the room, in percent, that is left in the first budget that the heap has not clearly outgrown.
// What is counted as live includes garbage that was made during the collection, so a little too much proves nothing.
func growthAt(live uint64) int {
	for _, budget := range heapBudgets {
		if live < budget+budget/3 {
			room := 100*float64(budget)/float64(max(live, 1)) - 100
			return int(min(max(room, leastGrowth), mostGrowth))
		}
	}
	return 2 * leastGrowth
}
