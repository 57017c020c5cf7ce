package remediate

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

func TestTheFirstJournalFormatStillOpens(t *testing.T) {
	sample, err := os.ReadFile("testdata/journal-v1.json")
	require.NoError(t, err)
	entries, err := decodeJournal(string(sample))
	require.NoError(t, err)
	require.True(t, entries[0].Before.equal(Values{"minAvailable": int64(3)}))
	restored, err := editTaints.applied(cluster.Nodes, &corev1.Node{}, entries[1].Argument, entries[1].Before)
	require.NoError(t, err)
	require.Equal(t, []corev1.Taint{{Key: volumeTaint, Value: "true", Effect: corev1.TaintEffectNoSchedule}}, restored.(*corev1.Node).Spec.Taints)
	rewritten, err := json.Marshal(journal{APIVersion: checks.APIVersion, Kind: journalKind, Entries: entries})
	require.NoError(t, err)
	require.JSONEq(t, string(sample), string(rewritten))

	_, err = decodeJournal(strings.Replace(string(sample), "flightgate/v1", "flightgate/v2", 1))
	require.ErrorContains(t, err, `the format "flightgate/v2"`)
	for _, text := range []string{"", "[]", "{}", string(sample[:100])} {
		_, err = decodeJournal(text)
		require.ErrorContains(t, err, "is no journal")
	}
}

func TestAReleasedJournalKeepsThePoolsOfAChange(t *testing.T) {
	sample, err := os.ReadFile("testdata/journal-8ec8d27.json")
	require.NoError(t, err)
	entries, err := decodeJournal(string(sample))
	require.NoError(t, err)
	require.Equal(t, []string{"worker"}, entries[0].Pools)
}

func TestPruningKeepsWhatIsOwed(t *testing.T) {
	now := time.Now()
	old := now.Add(-undoWindow - time.Hour)
	kept := prune(slices.Concat([]entry{
		{ID: "old cordon", Time: old, Reversible: true},
		{ID: "old budget", Time: old, Reversible: true, Temporary: true},
		{ID: "old lost pod", Time: old, Pending: true, Remedy: checks.Remedy{Action: checks.RecreateBarePod}},
		{ID: "cordon", Time: now, Reversible: true},
	}, slices.Repeat([]entry{{ID: "deletion", Time: now}}, journalSoftLimit)), now)
	require.Len(t, kept, journalSoftLimit)
	require.Equal(t, []string{"old budget", "old lost pod", "cordon", "deletion"}, []string{kept[0].ID, kept[1].ID, kept[2].ID, kept[3].ID})
}
