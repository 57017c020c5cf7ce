package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"example.com/flightgate/checks"
)

const megabyte = 1e6

// usage is what one run of a program took.
type usage struct {
	wall, cpu time.Duration
	peakBytes int64
}

func (u usage) String() string {
	return fmt.Sprintf("%.2f s | %.2f s | %.0f MB", u.wall.Seconds(), u.cpu.Seconds(), float64(u.peakBytes)/megabyte)
}

func (u usage) times(other usage) string {
	return fmt.Sprintf("%.2f", float64(u.wall)/float64(other.wall))
}

// typical is the run with the median time, and the highest peak of any.
func typical(runs []usage) usage {
	slices.SortFunc(runs, func(a, b usage) int { return cmp.Compare(a.wall, b.wall) })
	median := runs[len(runs)/2]
	for _, run := range runs {
		median.peakBytes = max(median.peakBytes, run.peakBytes)
	}
	return median
}

// measure runs a program that must end with one of the given exit codes, and returns its standard output.
func measure(ctx context.Context, exitCodes []int, program string, args ...string) (usage, []byte, error) {
	// On Linux a child's peak starts at its parent's, so ours is reset first.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)

	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	started := time.Now()
	err := command.Run()
	state := command.ProcessState
	if state == nil {
		return usage{}, nil, err
	}
	if !slices.Contains(exitCodes, state.ExitCode()) {
		return usage{}, nil, fmt.Errorf("%s: %s, want one of %v\n%.2000s\n%.2000s", program, state, exitCodes, &stderr, &stdout)
	}
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return usage{time.Since(started), state.UserTime() + state.SystemTime(), peak}, stdout.Bytes(), nil
}

// exitCodesOf holds the verdicts that each shape may get. Whether a full cluster is sure to stall depends on its size.
var exitCodesOf = map[shape][]int{roomy: {0}, full: {0, 1}, blocked: {1}}

// measurePre refuses a run that was quick because it left work out.
func measurePre(ctx context.Context, binary string, size int, state shape, args ...string) (usage, error) {
	took, output, err := measure(ctx, exitCodesOf[state], binary, append([]string{"pre", "-o", "json"}, args...)...)
	if err != nil {
		return took, err
	}
	var report checks.Report
	if err := json.Unmarshal(output, &report); err != nil {
		return took, err
	}
	if report.Cluster.Nodes != size || report.Plan == nil {
		return took, fmt.Errorf("the report covers %d of %d nodes, or has no rehearsal", report.Cluster.Nodes, size)
	}
	for _, result := range report.Checks {
		if len(result.Gaps) > 0 {
			return took, fmt.Errorf("check %s lacks evidence: %v", result.ID, result.Gaps)
		}
	}
	return took, nil
}
