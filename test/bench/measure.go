package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"example.com/flightgate/checks"
)

// turns is how often a short run is measured.
const turns = 3

// usage is what one run of a program took.
type usage struct {
	wall, cpu time.Duration
	peakBytes int64
}

// measurement is a run of flightgate, beside the time that it takes only to download or read its input.
type measurement struct {
	usage
	inputBytes int64
	bare       time.Duration
}

// typical has the median of each time, and the highest peak.
func typical(runs []measurement) measurement {
	median := func(of func(measurement) time.Duration) time.Duration {
		slices.SortFunc(runs, func(a, b measurement) int { return cmp.Compare(of(a), of(b)) })
		return of(runs[len(runs)/2])
	}
	result := runs[0]
	result.wall = median(func(m measurement) time.Duration { return m.wall })
	result.cpu = median(func(m measurement) time.Duration { return m.cpu })
	result.bare = median(func(m measurement) time.Duration { return m.bare })
	for _, run := range runs {
		result.peakBytes = max(result.peakBytes, run.peakBytes)
	}
	return result
}

func repeat(times int, once func() (measurement, error)) (_ measurement, err error) {
	runs := make([]measurement, times)
	for i := range runs {
		if runs[i], err = once(); err != nil {
			return measurement{}, err
		}
	}
	return typical(runs), nil
}

// install copies a program into a folder. Linux maps more of a file that the linker has just written, by about 8 MB.
func install(ctx context.Context, program, folder string) (string, error) {
	copied := filepath.Join(folder, filepath.Base(program))
	_, _, err := execute(ctx, []int{0}, "cp", program, copied)
	return copied, err
}

// forgetOwnPeak comes before a child is started, since on Linux a child's peak starts at its parent's.
func forgetOwnPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
}

func usageOf(state *os.ProcessState, started time.Time) usage {
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return usage{time.Since(started), state.UserTime() + state.SystemTime(), peak}
}

// jobEnvironment gives the collector the settings that it has in the Job.
func jobEnvironment() []string {
	return append(os.Environ(), "GOGC=", fmt.Sprint("GOMEMLIMIT=", jobLimitBytes))
}

// execute runs a program that must end with one of the given exit codes, and returns its standard output.
func execute(ctx context.Context, exitCodes []int, program string, args ...string) (usage, []byte, error) {
	forgetOwnPeak()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Stdout, command.Stderr, command.Env = &stdout, &stderr, jobEnvironment()
	started := time.Now()
	err := command.Run()
	state := command.ProcessState
	if state == nil {
		return usage{}, nil, err
	}
	if !slices.Contains(exitCodes, state.ExitCode()) {
		return usage{}, nil, fmt.Errorf("%s: %s, want one of %v\n%.2000s\n%.2000s", program, state, exitCodes, &stderr, &stdout)
	}
	return usageOf(state, started), stdout.Bytes(), nil
}

// pre runs a pre-flight, and refuses one that was quick because it left work out.
func (b *bench) pre(ctx context.Context, c *cluster, args ...string) (usage, error) {
	took, output, err := execute(ctx, c.exitCodes, b.binary, append([]string{"pre", "-o", "json"}, args...)...)
	if err != nil {
		return took, err
	}
	var report checks.Report
	if err := json.Unmarshal(output, &report); err != nil {
		return took, err
	}
	if report.Cluster.Nodes != len(c.nodes) || report.Plan == nil {
		return took, fmt.Errorf("the report covers %d of %d nodes, or has no rehearsal", report.Cluster.Nodes, len(c.nodes))
	}
	for _, result := range report.Checks {
		if len(result.Gaps) > 0 || result.Status == checks.StatusUnknown {
			return took, fmt.Errorf("check %s did not finish, or lacks evidence: %v", result.ID, result.Gaps)
		}
	}
	return took, nil
}
