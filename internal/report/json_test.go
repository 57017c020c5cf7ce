package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/evidence/baseline"
)

// The samples are what was released as flightgate/v1. They are never regenerated.
func TestReportsOfV1KeepEveryField(t *testing.T) {
	for name, want := range map[string]string{
		"report-v1-pre.json":  "stalls on worker-1",
		"report-8ec8d27.json": "1 check skipped by --skip (nfs)",
		"report-v1-post.json": "1 new, 1 as before, 1 resolved",
	} {
		sample, err := os.ReadFile("testdata/" + name)
		require.NoError(t, err)
		report, err := baseline.Read(bytes.NewReader(sample))
		require.NoError(t, err)
		require.Equal(t, checks.NoGo, report.Verdict)
		require.Contains(t, render(t, textIn(Style{}), report), want)

		var written bytes.Buffer
		require.NoError(t, JSON(&written, report))
		require.Subset(t, leavesOf(t, written.Bytes()), leavesOf(t, sample), name)
	}
}

// leavesOf lists each plain value of a document after its path.
func leavesOf(t *testing.T, document []byte) []string {
	var root any
	require.NoError(t, json.Unmarshal(document, &root))
	var leaves []string
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, field := range value {
				walk(path+"."+key, field)
			}
		case []any:
			for i, item := range value {
				walk(fmt.Sprintf("%s[%d]", path, i), item)
			}
		default:
			leaves = append(leaves, fmt.Sprintf("%s=%#v", path, value))
		}
	}
	walk("", root)
	return leaves
}
