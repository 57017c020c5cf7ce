package main

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"time"
)

const megabyte = 1e6

// results gathers the rows of the two tables.
type results struct {
	goals, runs []string
	failures    []error
}

// goal records a measured value, beside what the same input costs with no work done on it.
func (r *results) goal(what, target, measured, bare string, met bool) {
	verdict := "met"
	if !met {
		verdict = "MISSED"
		r.failures = append(r.failures, fmt.Errorf("missed: %s: %s, not %s", what, measured, target))
	}
	r.goals = append(r.goals, row(what, target, measured, bare, verdict))
}

// record adds a row to the table of runs.
func (r *results) record(what string, m measurement) {
	r.runs = append(r.runs, row(what, megabytes(m.inputBytes), seconds(m.bare), seconds(m.wall), seconds(m.cpu), megabytes(m.peakBytes)))
}

// print returns an error if a goal was missed or a part failed.
func (r *results) print(to io.Writer) error {
	_, err := fmt.Fprintf(to, "%s/%s, %d cores, %s\n\n%s\n%s", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(),
		table(r.goals, "Goal", "Target", "Measured", "Bare download or read", "Result"),
		table(r.runs, "Run", "Input", "Bare download or read", "Time", "CPU time", "Peak memory"))
	return errors.Join(append(r.failures, err)...)
}

func table(rows []string, headings ...string) string {
	return row(headings...) + strings.Repeat("|---", len(headings)) + "|\n" + strings.Join(rows, "")
}

func row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func seconds(d time.Duration) string {
	if d == 0 {
		return ""
	}
	if d < 100*time.Millisecond {
		return fmt.Sprintf("%.3f s", d.Seconds())
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

func megabytes(bytes int64) string {
	if bytes < 10*megabyte {
		return fmt.Sprintf("%.1f MB", float64(bytes)/megabyte)
	}
	return fmt.Sprintf("%.0f MB", float64(bytes)/megabyte)
}

func ratio(a, b time.Duration) float64 { return float64(a) / float64(b) }
