package cmd

import (
	"os"
	"os/exec"
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// The pacing lasts as long as its process, so the test runs in one of its own.
func TestTheCollectorFollowsAGrowingHeap(t *testing.T) {
	const inChild = "FLIGHTGATE_TEST_PACING"
	if os.Getenv(inChild) == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), inChild+"=1", "GOGC=", "GOMEMLIMIT=1200MiB")
		output, err := child.CombinedOutput()
		require.NoError(t, err, "%s", output)
		return
	}

	paceCollector()
	var held [][]byte
	// growTo returns the size of the heap at which the runtime will collect next.
	growTo := func(megabytes int) float64 {
		for len(held) < megabytes {
			held = append(held, make([]byte, 1e6))
		}
		runtime.GC()
		goal := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}}
		metrics.Read(goal)
		return float64(goal[0].Value.Uint64())
	}
	// The pace is set a moment after a collection.
	const patience, tick = time.Minute, 10 * time.Millisecond
	require.Eventually(t, func() bool { return growTo(50) < 85e6 }, patience, tick, "a small heap doubles, which takes the run past 150 MB")
	require.Eventually(t, func() bool { return growTo(140) < 200e6 }, patience, tick, "a larger heap doubles, which takes the run past the Job's request")
	require.Eventually(t, func() bool { return growTo(300) > 500e6 }, patience, tick, "a heap that has outgrown the small budgets is collected all the time")
	require.Eventually(t, func() bool { return growTo(700) < 1200<<20 }, patience, tick, "a large heap grows past GOMEMLIMIT")
}
