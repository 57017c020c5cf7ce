package report

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/internal/control/status"
)

func TestStatusOfVersionOneOpensWholeAndReads(t *testing.T) {
	stored, err := os.ReadFile("testdata/status-v1.json")
	require.NoError(t, err)
	var s status.Status
	require.NoError(t, json.Unmarshal(stored, &s))
	var again, text strings.Builder
	require.NoError(t, JSON(&again, &s))
	require.JSONEq(t, string(stored), again.String())
	require.NoError(t, Status(&text, &s, Style{Width: 100}))
	requireGolden(t, "status.txt", text.String())

	poison := "\x1b[2J\r\nIDLE  forged"
	s.Summary, s.Run.Reason, s.Pools[0].Name, s.Pools[1].Nodes[0].Pods[0].Message, s.Down[0].Message = poison, poison, poison, poison, poison
	text.Reset()
	require.NoError(t, Status(&text, &s, Style{}))
	require.NotRegexp(t, "\x1b|\r|\nIDLE", text.String())
}

func TestAWatchInAPipeWritesOnlyNews(t *testing.T) {
	var out strings.Builder
	watch := StatusWatch{Out: &out, JSON: true}
	for i, state := range []status.State{status.Rolling, status.Rolling, status.Stalled, status.Stalled, status.Stalled} {
		require.NoError(t, watch.Show(&status.Status{State: state, SecondsLeft: 600 - i, CapturedAt: noon.Add(time.Duration(i) * 40 * time.Second)}))
	}
	require.Regexp(t, `^\{.*"rolling".*\}\n(\{.*"stalled".*\}\n){2}$`, out.String())
}
