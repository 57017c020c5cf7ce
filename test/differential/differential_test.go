// Package differential holds the rehearsal to the real thing: it makes seeded random clusters in the lab, predicts
// with the flightgate program, drains with kubectl's own code, and compares. See docs/dev/accuracy.md.
package differential

import (
	"encoding/json"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab"
)

var (
	firstSeed = flag.Int("first", 0, "first seed")
	seeds     = flag.Int("seeds", 8, "number of clusters")
	retakes   = flag.Int("retakes", 0, "times to repeat, with other preferences and timing, a stall that was only warned of")
	keep      = flag.String("keep", "", "folder in which to save the snapshot of each cluster")
)

// enoughForRates is the number of clusters from which the shares are held to their targets.
const enoughForRates = 200

// trial is one cluster's prediction and outcome.
type trial struct {
	blocks, warnings []checks.Finding
	stalled          []string
	// chancy is set when the same cluster drained on another take.
	chancy bool
}

func TestRehearsalAgreesWithRealDrains(t *testing.T) {
	l := lab.New(t, lab.Options{NoMCO: true})
	var mu sync.Mutex
	var trials []trial
	t.Run("seed", func(t *testing.T) {
		// Most of a trial is waiting, so more run at once than there are cores.
		slots := make(chan struct{}, 16)
		var running sync.WaitGroup
		for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
			slots <- struct{}{}
			running.Go(func() {
				defer func() { <-slots }()
				t.Run(fmt.Sprint(seed), func(t *testing.T) {
					result := judge(t, l, seed)
					mu.Lock()
					defer mu.Unlock()
					trials = append(trials, result)
				})
			})
		}
		running.Wait()
	})
	summarize(t, trials)
}

func judge(t *testing.T, l *lab.Lab, seed int) trial {
	s := generate(seed, 0)
	result := try(t, l, s)
	stalled := len(result.stalled) > 0
	for take := 1; take <= *retakes && stalled && len(result.blocks) == 0 && !result.chancy; take++ {
		result.chancy = len(try(t, l, generate(seed, take)).stalled) == 0
	}
	t.Logf("%s: stalled on %v, %d blocks, %d warnings, chancy %t", strings.Join(s.traits, " + "), result.stalled, len(result.blocks), len(result.warnings), result.chancy)
	for _, finding := range slices.Concat(result.blocks, result.warnings) {
		t.Log(finding.Severity, finding.Message)
	}
	assert.False(t, stalled && len(result.blocks)+len(result.warnings) == 0, "a real stall passed without a finding")
	assert.False(t, !stalled && len(result.blocks) > 0, "a block was false")
	return result
}

func try(t *testing.T, l *lab.Lab, s *scenario) (result trial) {
	s.build(t, l)
	defer s.clear(t, l)
	if *keep != "" {
		l.Flightgate(t, "snapshot", filepath.Join(*keep, s.id+".json.gz"))
	}
	// An hour on, whatever is unready or Terminating has plainly stayed so.
	run := l.Flightgate(t, "pre", "--pool", s.id, "--only", "drain", "-o", "json", "--now", time.Now().Add(time.Hour).Format(time.RFC3339))
	var report checks.Report
	require.NoError(t, json.Unmarshal([]byte(run.Stdout), &report), run.String())
	require.Empty(t, report.Result("drain").Gaps)
	for _, finding := range report.Result("drain").Findings {
		switch finding.Severity {
		case checks.Block:
			result.blocks = append(result.blocks, finding)
		case checks.Warn:
			result.warnings = append(result.warnings, finding)
		}
	}
	result.stalled = s.roll(t, l)
	return result
}

func summarize(t *testing.T, trials []trial) {
	var stalls, blocked, onNode, chancy, missed, falseBlocks, idleWarnings int
	for _, result := range trials {
		stalled := len(result.stalled) > 0
		count := func(counter *int, condition bool) {
			if condition {
				*counter++
			}
		}
		count(&stalls, stalled)
		count(&blocked, stalled && len(result.blocks) > 0)
		count(&onNode, slices.ContainsFunc(result.blocks, func(finding checks.Finding) bool { return slices.Contains(result.stalled, finding.Node) }))
		count(&chancy, result.chancy)
		count(&missed, stalled && len(result.blocks)+len(result.warnings) == 0)
		count(&falseBlocks, !stalled && len(result.blocks) > 0)
		count(&idleWarnings, !stalled && len(result.warnings) > 0)
	}
	t.Logf(`
clusters                                   %d
real stalls                                %d
  foreseen as block                        %d
    naming the node that stalled           %d
  warned of, and drained on a retake       %d
  warned of, and stalled on every take     %d
  passed without a finding                 %d
drained                                    %d
  falsely blocked                          %d
  warned of                                %d`,
		len(trials), stalls, blocked, onNode, chancy, stalls-blocked-chancy-missed, missed, len(trials)-stalls, falseBlocks, idleWarnings)
	require.Equal(t, *seeds, len(trials), "some clusters were not judged")
	if *seeds >= enoughForRates {
		assert.InDelta(t, 0.5, float64(stalls)/float64(len(trials)), 1.0/6, "between a third and two thirds should stall")
		assert.GreaterOrEqual(t, float64(blocked)/float64(stalls-chancy), 0.95, "too few of the stalls that are no matter of chance block")
	}
}
