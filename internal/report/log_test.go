package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/internal/control/status"
)

func TestAStampedLogGivesTheTime(t *testing.T) {
	var out strings.Builder
	log := NewLog(&out)
	stop := log.Stamp()
	log.Printf("step roll")
	stop()
	log.Printf("done")
	require.Regexp(t, `^flightgate: \d\d:\d\d:\d\dZ step roll\nflightgate: done\n$`, out.String())
}

func TestTheLiveTableStaysBelowTheMessages(t *testing.T) {
	var out strings.Builder
	log := &Log{out: &out, width: 40}
	log.ShowStatus(&status.Status{State: status.Rolling, Pools: []status.Pool{{Name: strings.Repeat("worker", 10), State: status.Rolling, Total: 3}}})
	table := out.String()
	require.Contains(t, table, "POOL")
	require.Equal(t, 6, strings.Count(table, "\n"))
	for line := range strings.Lines(table) {
		require.LessOrEqual(t, len([]rune(line)), 40, "a line that wraps could not be erased")
	}

	const erase = "\x1b[6A\x1b[J"
	out.Reset()
	log.Printf("step postflight")
	log.ShowStatus(nil)
	log.Printf("done")
	require.Equal(t, erase+"flightgate: step postflight\n"+table+erase+"flightgate: done\n", out.String())
}
