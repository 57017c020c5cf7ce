package cmd

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAnotherModuleBuildsFlightgateWithItsOwnCheck(t *testing.T) {
	if testing.Short() {
		t.Skip("it links two more programs")
	}
	root, err := filepath.Abs("..")
	require.NoError(t, err)
	module := t.TempDir()
	require.NoError(t, os.CopyFS(module, os.DirFS("../examples/plugins/go-module")))
	// Our own requirements and sums take the place of `go mod tidy`, which needs the network.
	ours := readAll(t, "../go.mod")
	requirements := strings.ReplaceAll(readAll(t, module, "go.mod"), "../../..", root) + ours[strings.Index(ours, "\nrequire"):]
	require.NoError(t, os.WriteFile(filepath.Join(module, "go.mod"), []byte(requirements), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(module, "go.sum"), []byte(readAll(t, "../go.sum")), 0o600))
	runIn := func(code int, program string, args ...string) string {
		command := exec.CommandContext(t.Context(), program, args...)
		command.Dir = module
		output, err := command.CombinedOutput()
		require.Equal(t, code, command.ProcessState.ExitCode(), "%v\n%s", err, output)
		return string(output)
	}

	runIn(0, "go", "test", "-vet=off")
	runIn(0, "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", "sitegate")
	report := runIn(exitNoGo, "./sitegate", "pre", "--from", filepath.Join(root, "examples/plugins/cluster.yaml"), "-o", "json")
	require.Contains(t, report, "storage-team must be told before worker-0 reboots")
	require.Contains(t, report, `"id": "drain"`)
}
