package cmd

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

func TestThePreCommitHooksJudgeACommitsFiles(t *testing.T) {
	var hooks []struct{ Entry, Files string }
	require.NoError(t, yaml.Unmarshal([]byte(readAll(t, "../.pre-commit-hooks.yaml")), &hooks))
	require.NotEmpty(t, hooks)
	faulty := filepath.Join(t.TempDir(), "faulty.YAML")
	require.NoError(t, os.WriteFile(faulty, []byte(strings.Replace(readAll(t, "../examples/change/50-chrony.yaml"), "0644", "644", 1)), 0o600))
	for _, hook := range hooks {
		for file, want := range map[string]int{"../examples/change/50-chrony.yaml": exitGo, "../examples/ci/gitlab-ci.yml": exitGo, faulty: exitNoGo} {
			require.Regexp(t, hook.Files, file)
			code, stderr := runCall(t, append(strings.Fields(hook.Entry)[1:], file)...)
			require.Equal(t, want, code, "%s: %s", file, stderr)
		}
	}
}

func TestTheManualShowsTheReportOfAChange(t *testing.T) {
	var stdout strings.Builder
	args := []string{"pre", "--from", "testdata/pools.yaml", "--complete", "-f", "../examples/change", "--diff"}
	require.Equal(t, exitGo, run(t.Context(), newApp(nil, &stdout, io.Discard, nil), args))
	opening, _, _ := strings.Cut(stdout.String(), "\nGO, ")
	require.Contains(t, readAll(t, "../docs/tasks/change.md"), "```text\n"+opening+"```")
	require.Contains(t, readAll(t, "../README.md"), "```text\n"+opening+"```")
}

// BenchmarkLint lints 100 MachineConfigs, each with a file, a script, a unit and a kernel argument.
func BenchmarkLint(b *testing.B) {
	const config = `apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: {name: 50-site-%[1]d, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  kernelArguments: [site%[1]d=1]
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/site/%[1]d.conf, mode: 0644, contents: {source: "data:,%[2]s"}}
      - {path: /usr/local/bin/site-%[1]d, mode: 0755, contents: {source: "data:,%%23%%21/bin/sh%%0A"}}
    systemd:
      units:
      - name: site-%[1]d.service
        enabled: true
        contents: "[Service]\nExecStart=/usr/local/bin/site-%[1]d\n[Install]\nWantedBy=multi-user.target\n"
`
	folder := b.TempDir()
	for i := range 100 {
		text := fmt.Appendf(nil, config, i, strings.Repeat("key%3Dvalue%0A", 200))
		require.NoError(b, os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".yaml")), text, 0o600))
	}
	b.ReportAllocs()
	for b.Loop() {
		var stdout strings.Builder
		require.Equal(b, exitGo, run(b.Context(), newApp(nil, &stdout, &stdout, nil), []string{"lint", "--strict", folder}), &stdout)
	}
}
