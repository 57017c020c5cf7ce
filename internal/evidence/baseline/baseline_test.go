package baseline

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/flightgate/checks"
)

func sample(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/report-v1.json")
	require.NoError(t, err)
	return string(text)
}

func gzipped(t testing.TB, text string) string {
	t.Helper()
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, packer.Close())
	return packed.String()
}

func savedForms(t testing.TB) map[string]string {
	clean := sample(t)
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	require.NoError(t, err)
	return map[string]string{
		"CRLF":            windows,
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark": "\uFEFF" + clean,
		"PowerShell":      wide,
		"one line":        strings.ReplaceAll(clean, "\n", ""),
		"a pod's log":     "flightgate: reading the cluster\n" + clean + "flightgate: stored\n",
		"newer fields":    strings.Replace(clean, "{", `{"fromTheFuture": [1],`, 1),
		"Python's times":  strings.Replace(clean, "T12:00:00Z", " 12:00:00Z", 1),
		"gzip":            gzipped(t, clean),
	}
}

func TestAReportOfTheFirstFormatOpensHoweverItWasSaved(t *testing.T) {
	want, err := Read(strings.NewReader(sample(t)))
	require.NoError(t, err)
	assert.Equal(t, checks.Block, want.Result("nodes").Findings[0].Severity)
	assert.Contains(t, want.Inventory.Nodes, "worker-1")
	for name, text := range savedForms(t) {
		got, err := Read(strings.NewReader(text))
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
}

func TestWhatIsNoBaselineIsRefusedWithTheCause(t *testing.T) {
	clean := sample(t)
	edit := func(from, to string) string { return strings.Replace(clean, from, to, 1) }
	for text, cause := range map[string]string{
		" \n":                                               "it is empty",
		"<html>\n{}</html>":                                 "not JSON",
		"GO  nothing blocks\n":                              "not JSON",
		`{"kind": "List"}`:                                  "not a flightgate report",
		clean[:len(clean)/2]:                                "cut off",
		gzipped(t, clean)[:200]:                             "cut off",
		clean + clean:                                       "more than one report",
		edit(`"pre",`, `"pre"`):                             "line 5: it is not valid JSON",
		edit("Report", "Snapshot"):                          "it is a snapshot",
		edit("/v1", "/v2"):                                  "use a newer flightgate",
		edit(`"format": 1`, `"format": 2`):                  "use a newer flightgate",
		edit(`"format": 1,`, ""):                            "its inventory lacks",
		edit(`"coverage"`, `"lost"`):                        "its inventory lacks",
		edit(`"capturedAt"`, `"lost"`):                      "capture time",
		edit(`"nodes": 1`, `"nodes": "one"`):                "damaged",
		edit(`"severity": "block"`, `"severity": "severe"`): "known severity",
	} {
		_, err := Read(strings.NewReader(text))
		assert.ErrorContains(t, err, cause)
	}
}

// FuzzRead holds that whatever is accepted can be written, and then reads back the same.
func FuzzRead(f *testing.F) {
	for _, text := range savedForms(f) {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		report, err := Read(bytes.NewReader(text))
		if err != nil {
			return
		}
		written, err := json.Marshal(report)
		require.NoError(t, err)
		again, err := Read(bytes.NewReader(written))
		require.NoError(t, err)
		rewritten, err := json.Marshal(again)
		require.NoError(t, err)
		require.Equal(t, string(written), string(rewritten))
	})
}
