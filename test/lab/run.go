package lab

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/test/lab/tools"
)

// Result is how a command ended.
type Result struct {
	Code           int
	Stdout, Stderr string
}

// String shows all of it, for a failed assertion.
func (r Result) String() string {
	return fmt.Sprintf("exit code %d\n--- stdout\n%s--- stderr\n%s", r.Code, r.Stdout, r.Stderr)
}

// Require fails the test unless the command exited with the given code.
func (r Result) Require(t testing.TB, code int) Result {
	t.Helper()
	require.Equal(t, code, r.Code, r.String())
	return r
}

var root = sync.OnceValues(func() (string, error) {
	module, err := goTool(context.Background(), "env", "GOMOD")
	return filepath.Dir(module), err
})

// Root is the top of the source tree.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := root()
	require.NoError(t, err)
	return dir
}

var binary = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("FLIGHTGATE_BIN"); path != "" {
		return filepath.Abs(path)
	}
	dir, err := root()
	if err != nil {
		return "", err
	}
	// A fixed place lets the next run skip the link.
	path := filepath.Join(dir, "bin", "test", "flightgate")
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	unlock, err := tools.Lock(path + ".lock")
	if err != nil {
		return "", err
	}
	defer unlock()
	_, err = goTool(context.Background(), "build", "-buildvcs=false", "-ldflags=-s -w", "-o", path, filepath.Join(dir, "cmd", "flightgate"))
	return path, err
})

// Binary is the flightgate program: $FLIGHTGATE_BIN, or else built once from this tree.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := binary()
	require.NoError(t, err)
	return path
}

// Tool is tools.Find for a test.
func Tool(t testing.TB, program string, packages ...string) string {
	t.Helper()
	path, err := tools.Find(t.Context(), program, packages...)
	require.NoError(t, err)
	return path
}

// Env is an environment in which the lab, as User, is the only cluster that a program can find.
func (l *Lab) Env() []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "KUBE") || strings.HasPrefix(variable, "K8S_AUTH_") || strings.HasPrefix(variable, "GITHUB_STEP_SUMMARY=")
	})
	return append(env, "KUBECONFIG="+l.Kubeconfig, "KUBECACHEDIR="+l.path("cache"), "NO_PROXY=*", "no_proxy=*")
}

// Flightgate runs the program to its end, as User.
func (l *Lab) Flightgate(t testing.TB, args ...string) Result {
	t.Helper()
	return l.Background(t, Binary(t), args...).Result(t)
}

// OC runs the real oc to its end, as the lab's own administrator.
func (l *Lab) OC(t testing.TB, args ...string) Result {
	t.Helper()
	// It ends before its garbage matters, and starts a fifth faster for that.
	command := []string{"GOGC=off", Tool(t, "oc"), "--kubeconfig=" + l.AdminKubeconfig}
	return l.Background(t, "env", append(command, args...)...).Result(t)
}

// Running is a command that ends with the test at the latest.
type Running struct {
	*Process
	stdout, stderr output
}

// Background starts a program in Env.
func (l *Lab) Background(t testing.TB, program string, args ...string) *Running {
	t.Helper()
	running := &Running{}
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = l.Env(), &running.stdout, &running.stderr, time.Second
	var err error
	running.Process, err = Spawn(cmd)
	require.NoError(t, err)
	t.Cleanup(running.Kill)
	return running
}

// Stdout is what the command has printed so far.
func (r *Running) Stdout() string { return r.stdout.String() }

// Stderr is what the command has logged so far.
func (r *Running) Stderr() string { return r.stderr.String() }

// Signal sends a signal.
func (r *Running) Signal(signal os.Signal) error { return r.cmd.Process.Signal(signal) }

// Result waits for the command to end.
func (r *Running) Result(t testing.TB) Result {
	t.Helper()
	select {
	case <-r.done:
	case <-time.After(Patience):
		require.FailNow(t, "the command did not end", "%s\n%s", r.cmd, r.Stderr())
	}
	return Result{r.Wait(), r.stdout.String(), r.Stderr()}
}

// output can be read while it is written.
type output struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.Write(data)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.String()
}
