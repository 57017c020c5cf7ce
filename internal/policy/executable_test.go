//go:build unix

package policy

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// script writes a program, and the policy that names it. The program runs in its own directory.
func script(t *testing.T, body, more string) Source {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, "check.sh")
	require.NoError(t, os.WriteFile(path, []byte("#!/bin/sh\ncd \"$(dirname \"$0\")\"\n"+body+"\n"), 0o700))
	return Source{Dir: dir, Text: fmt.Appendf(nil, "plugins: [{id: site, program: %q, objects: {pods: Pod}, reasons: {Bad: block}, %s}]", path, more)}
}

func answer(members string) string { return `echo '{"apiVersion": "flightgate/v1"` + members + `}'` }

func TestExecutables(t *testing.T) {
	const finding = `"object": {"kind": "Pod", "name": "a"}, "message": "m"`
	pass := answer(`, "findings": []`)
	for _, test := range []struct {
		body, more string
		status     checks.Status
		gap        string
	}{
		{pass, "", checks.StatusPass, ""},
		{answer(`, "findings": [{"reason": "Bad", ` + finding + `}]`), "", checks.StatusBlock, ""},
		{answer(`, "findings": [{"reason": "Bad", "severity": "warn", ` + finding + `}]`), "", checks.StatusWarn, ""},
		{answer(`, "skip": "not here"`), "", checks.StatusSkip, ""},
		{answer(`, "unknown": "no calendar"`), "", checks.StatusUnknown, "no calendar"},
		{pass + "; echo boom >&2; exit 4", "", checks.StatusUnknown, "exit status 4: boom"},
		{"kill -SEGV $$", "", checks.StatusUnknown, "segmentation fault"},
		{"true", "", checks.StatusUnknown, "it wrote nothing"},
		{"echo fine", "", checks.StatusUnknown, "wrong answer"},
		{answer(""), "", checks.StatusUnknown, "none of findings"},
		{answer(`, "finding": []`), "", checks.StatusUnknown, "unknown field"},
		{pass + ";" + pass, "", checks.StatusUnknown, "more after"},
		{`echo '{"apiVersion": "flightgate/v2", "new": 1}'`, "", checks.StatusUnknown, `"flightgate/v2"`},
		{answer(`, "findings": [{"reason": "Other", ` + finding + `}]`), "", checks.StatusUnknown, "does not declare"},
		{answer(`, "findings": [{"reason": "Bad", "severity": "fatal", ` + finding + `}]`), "", checks.StatusUnknown, `"fatal"`},
		{answer(`, "findings": [{"reason": "Bad"}]`), "", checks.StatusUnknown, "needs object.kind"},
		{"exec sleep 600", "timeout: 50ms", checks.StatusUnknown, "timeout of 50ms"},
		{"exec yes", "outputLimit: 1000", checks.StatusUnknown, "outputLimit of 1000"},
	} {
		result := runPolicy(t, script(t, test.body, test.more), nil).Report.Checks[0]
		require.Equal(t, test.status, result.Status, "%s: %v", test.body, result.Gaps)
		if test.gap != "" {
			assert.Contains(t, result.Gaps[0].Cause, test.gap)
		}
	}
}

func TestAnExecutableGetsItsObjectsAndNoCredentials(t *testing.T) {
	t.Setenv("KUBECONFIG", "/somewhere")
	source := script(t, "cat > request; env > environment; "+answer(`, "findings": []`), "parameters: {a: 1}")
	require.Equal(t, checks.Go, runPolicy(t, source, []string{"master"}).Report.Verdict)

	text, err := os.ReadFile(filepath.Join(source.Dir, "request"))
	require.NoError(t, err)
	var request struct {
		Scope      struct{ Nodes []string }
		Parameters map[string]string
		Objects    map[string][]struct{ APIVersion, Kind string }
		Omitted    map[string][]string
	}
	require.NoError(t, json.Unmarshal(text, &request))
	assert.Equal(t, []string{"master-0"}, request.Scope.Nodes)
	assert.Equal(t, map[string]string{"a": "1"}, request.Parameters)
	require.Len(t, request.Objects, 1)
	require.Len(t, request.Objects["pods"], 3)
	assert.Equal(t, "Pod", request.Objects["pods"][0].Kind)
	assert.Contains(t, request.Omitted["pods"], "spec.containers.env")

	environment, err := os.ReadFile(filepath.Join(source.Dir, "environment"))
	require.NoError(t, err)
	assert.NotContains(t, string(environment), "KUBECONFIG")
}

func TestAnExecutableStartsOnlyWhenItMay(t *testing.T) {
	source := script(t, "touch started; "+answer(`, "findings": []`), "")
	dir := source.Dir
	require.Equal(t, checks.Incomplete, runPolicy(t, source, nil, cluster.Pods).Report.Verdict, "its objects were not collected")

	source.Dir, source.Allowed = "", []string{dir, filepath.Join(dir, "other.sh")}
	result := runPolicy(t, source, nil).Report.Checks[0]
	require.Equal(t, checks.StatusUnknown, result.Status)
	assert.Contains(t, result.Gaps[0].Remedy, "--allow-plugin")
	require.NoFileExists(t, filepath.Join(dir, "started"))

	source.Allowed = []string{filepath.Join(dir, "check.sh")}
	require.Equal(t, checks.Go, runPolicy(t, source, nil).Report.Verdict)
	require.FileExists(t, filepath.Join(dir, "started"))

	require.NoError(t, os.Remove(source.Allowed[0]))
	assert.Contains(t, runPolicy(t, source, nil).Report.Checks[0].Gaps[0].Cause, "did not start")
}

func TestAStoppedExecutableLeavesNoChild(t *testing.T) {
	source := script(t, "exec 3> held; sleep 3600 & exec yes", "outputLimit: 1000, timeout: 5m")
	fifo := filepath.Join(source.Dir, "held")
	require.NoError(t, syscall.Mkfifo(fifo, 0o600))
	reader, err := os.OpenFile(fifo, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	require.NoError(t, err)
	defer func() { _ = reader.Close() }()
	require.Equal(t, checks.Incomplete, runPolicy(t, source, nil).Report.Verdict)

	// The pipe ends only once the child, which holds it too, is gone.
	require.NoError(t, reader.SetReadDeadline(time.Now().Add(2*time.Minute)))
	_, err = io.ReadAll(reader)
	require.NoError(t, err)
}
