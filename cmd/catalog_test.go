package cmd

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/policy"
	"example.com/flightgate/internal/report/reference"
)

func TestTheReferenceIsCurrent(t *testing.T) {
	const path = "../docs/reference/checks.md"
	var want strings.Builder
	require.NoError(t, reference.Markdown(&want, builtInChecks()))
	if os.Getenv("UPDATE_GOLDEN") != "" {
		require.NoError(t, os.WriteFile(path, []byte(want.String()), 0o600))
	}
	published, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, want.String(), string(published), "renew it: UPDATE_GOLDEN=1 go test ./cmd -run TestTheReference")
}

func TestEveryCheckPackageIsInTheCatalog(t *testing.T) {
	entries, err := os.ReadDir("../internal/checks")
	require.NoError(t, err)
	var packages []string
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() && name != "internal" && name != "testdata" {
			packages = append(packages, name)
		}
	}
	assert.ElementsMatch(t, packages, policy.IDs(builtInChecks()))
}

func TestEveryReasonHasHelpAFixAndAFixture(t *testing.T) {
	for _, check := range builtInChecks() {
		t.Run(check.ID, func(t *testing.T) {
			assert.NotEmpty(t, check.Question)
			assert.NotEmpty(t, check.Doc)
			assert.Contains(t, []string{"nodes", "workloads", "platform"}, check.Category)
			assert.True(t, strings.Contains(readAll(t, "../internal/checks", check.ID, "*_test.go"), "checktest.Run("), "no test runs its fixtures")
			fixtures := readAll(t, "../internal/checks", check.ID, "testdata", "*.yaml")
			for _, reason := range check.Reasons {
				assert.NotEmpty(t, reason.Doc, "%s has no help text", reason.Name)
				assert.NotEmpty(t, reason.Fix, "%s has no fix", reason.Name)
				assert.True(t, regexp.MustCompile(`# want: \w+ `+reason.Name+`\b`).MatchString(fixtures), "%s has no fixture", reason.Name)
			}
		})
	}
}

// A cause that names no real check or reason links nothing, and nothing else would say so.
func TestEveryCauseNamesARealCheckAndReason(t *testing.T) {
	known := map[string]bool{}
	for _, check := range builtInChecks() {
		known[check.ID+"/"] = true
		for _, reason := range check.Reasons {
			known[check.ID+"/"+reason.Name] = true
		}
	}
	source := readAll(t, "../internal/checks", "*", "*.go") + readAll(t, "../internal/checks", "internal", "*", "*.go")
	causes := regexp.MustCompile(`\{Check: "(\w+)"(?:, Reason: "(\w+)")?`).FindAllStringSubmatch(source, -1)
	require.NotEmpty(t, causes)
	for _, cause := range causes {
		assert.True(t, known[cause[1]+"/"+cause[2]], cause[0])
	}
}

func TestAnExtraCheckMustBeWholeAndNew(t *testing.T) {
	pass := func(*checks.Pass) error { return nil }
	for want, extra := range map[string]checks.Check{
		`two checks named "drain"`: {ID: "drain", Run: pass},
		"lacks an ID or a Run":     {ID: "mine"},
	} {
		var stderr strings.Builder
		assert.Equal(t, exitUsage, run(t.Context(), newApp(nil, &stderr, &stderr, []checks.Check{extra}), []string{"checks"}))
		assert.Contains(t, stderr.String(), want)
	}
}

// readAll joins the files that a pattern matches.
func readAll(t *testing.T, pattern ...string) string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(pattern...))
	require.NoError(t, err)
	var all strings.Builder
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		all.Write(text)
	}
	return all.String()
}
