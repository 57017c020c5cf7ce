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

// BenchmarkLintRepository lints 20,000 files: 2,000 applications with a kustomization each, and 20 clusters' overlays that take
// 100 of them and patch one of 10 MachineConfigs.
func BenchmarkLintRepository(b *testing.B) {
	const config = `apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: {name: 50-site-%d, labels: {machineconfiguration.openshift.io/role: worker}}
spec: {kernelArguments: [site%[1]d=%d]}
`
	folder := b.TempDir()
	write := func(path, text string) {
		path = filepath.Join(folder, path)
		require.NoError(b, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(b, os.WriteFile(path, []byte(text), 0o600))
	}
	list := func(count int, item func(int) string) (resources string) {
		for i := range count {
			resources += "- " + item(i) + "\n"
		}
		return resources
	}
	write("nodes/kustomization.yaml", "resources:\n"+list(10, func(i int) string {
		write(fmt.Sprintf("nodes/%d.yaml", i), fmt.Sprintf(config, i, 0))
		return fmt.Sprint(i, ".yaml")
	}))
	for app := range 2000 {
		write(fmt.Sprintf("apps/%d/kustomization.yaml", app), fmt.Sprintf("namespace: app-%d\nresources:\n", app)+list(9, func(i int) string {
			write(fmt.Sprintf("apps/%d/%d.yaml", app, i), fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: part-%d}\ndata:\n  text: |\n%s", i, strings.Repeat("    key = value\n", 150)))
			return fmt.Sprint(i, ".yaml")
		}))
	}
	for cluster := range 20 {
		write(fmt.Sprintf("clusters/%d/patch.yaml", cluster), fmt.Sprintf(config, 0, cluster))
		write(fmt.Sprintf("clusters/%d/kustomization.yaml", cluster), "patches: [{path: patch.yaml}]\nresources:\n- ../../nodes\n"+
			list(100, func(i int) string { return fmt.Sprint("../../apps/", cluster*100+i) }))
	}
	b.ReportAllocs()
	for b.Loop() {
		var stdout strings.Builder
		require.Equal(b, exitGo, run(b.Context(), newApp(nil, &stdout, &stdout, nil), []string{"lint", "--strict", folder}), &stdout)
	}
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
