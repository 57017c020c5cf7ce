package cmd

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// memoryBudget bounds the bytes of objects on the heap, and of all that the runtime holds for them.
type memoryBudget struct {
	heap  uint64
	total int64
}

// memoryBudgets keep a run within 150 MB, else within the Job's request of 256Mi, else within its limit of 2Gi.
// docs/dev/performance.md says why no single GOGC does.
var memoryBudgets = []memoryBudget{{74e6, 102e6}, {170e6, 210e6}, {1500e6, 1850e6}}

// The heap may grow by so many percent between two collections. With less, collecting would take most of the time.
const leastGrowth, mostGrowth = 20, 150

// paceCollector collects garbage more often as the heap nears a budget. By itself Go lets the heap double, though
// nearly all of ours is a snapshot that stays. GOMEMLIMIT, which the Job sets, remains the ceiling.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		repace(debug.SetMemoryLimit(-1))
	}
}

// frugal is set for the probe, a guest on a node, whose heap is so small that collecting it costs little.
var frugal atomic.Bool

func beFrugal() {
	frugal.Store(true)
	debug.SetGCPercent(leastGrowth)
}

func repace(ceiling int64) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	growth, limit := paceAt(live[0].Value.Uint64())
	if frugal.Load() {
		growth = leastGrowth
	}
	debug.SetGCPercent(growth)
	debug.SetMemoryLimit(min(limit, ceiling))
	// The next collection finds this object unreachable.
	runtime.AddCleanup(new(*int), repace, ceiling)
}

// paceAt gives the room, in percent, that is left in the first budget that the heap has not clearly outgrown.
// What is counted as live includes garbage that was made during the collection, so a little too much proves nothing.
func paceAt(live uint64) (growth int, limit int64) {
	for _, budget := range memoryBudgets {
		switch {
		case live < budget.heap:
			room := 100*float64(budget.heap)/float64(max(live, 1)) - 100
			return int(min(max(room, leastGrowth), mostGrowth)), budget.total
		case live < budget.heap+budget.heap*2/3:
			return leastGrowth, math.MaxInt64
		}
	}
	return 2 * leastGrowth, math.MaxInt64
}
