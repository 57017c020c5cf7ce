package cmd

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryFormatPrintsOneCommandForADump(t *testing.T) {
	dump := filepath.Join(t.TempDir(), "nodes.yaml")
	require.NoError(t, os.WriteFile(dump, []byte("{apiVersion: v1, kind: Node, metadata: {name: a, labels: {node.openshift.io/os_id: rhcos}}}"), 0o600))
	for _, format := range []string{"text", "wide", "markdown", "html", "junit"} {
		var stdout, stderr strings.Builder
		run(t.Context(), newApp(nil, &stdout, &stderr, nil), []string{"pre", "--from", dump, "-o", format})
		report := stdout.String()
		if format == "junit" {
			// An error's body is repeated in system-err, since each CI server shows only one of them.
			report = systemErr.ReplaceAllString(report, "")
		}
		assert.Equal(t, 1, strings.Count(report, "mkdir"), "%s: %s%s", format, report, &stderr)
		assert.NotContains(t, report, "The platform is fit")
	}
}

var systemErr = regexp.MustCompile(`(?s)<system-err>.*?</system-err>`)
