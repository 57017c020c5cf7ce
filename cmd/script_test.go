package cmd

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"flightgate": func() { Main() }})
}

// TestScripts runs the transcripts in testdata/scripts. They start with no kubeconfig, and with these variables:
// HEALTHY is a dump on which nothing is found, POOLS is one with a MachineConfigPool,
// EXAMPLES is examples/plugins, and CLOSED is a server that refuses everybody.
func TestScripts(t *testing.T) {
	closed := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }))
	t.Cleanup(closed.Close)
	here, err := os.Getwd()
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts", RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("HEALTHY", filepath.Join(here, "testdata", "healthy.yaml"))
			env.Setenv("POOLS", filepath.Join(here, "testdata", "pools.yaml"))
			env.Setenv("EXAMPLES", filepath.Join(here, "..", "examples", "plugins"))
			env.Setenv("CLOSED", closed.URL)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "refuses": refuses},
	})
}

// exits CODE PROGRAM ARGS... runs a program, which must end with that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	var code int
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// refuses TEXT ARGS... runs flightgate, which must exit 2 with TEXT on standard error and nothing on standard output.
func refuses(ts *testscript.TestScript, _ bool, args []string) {
	exits(ts, false, append([]string{"2", "flightgate"}, args[1:]...))
	if !strings.Contains(ts.ReadFile("stderr"), args[0]) || ts.ReadFile("stdout") != "" {
		ts.Fatalf("want %q on standard error, and no standard output", args[0])
	}
}
