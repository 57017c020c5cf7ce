package e2e

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/test/lab"
)

// workdir is a user's folder outside the checkout, and the environment in which they run programs there.
type workdir struct {
	dir string
	env []string
}

// newWorkdir has flightgate on its PATH. The lab, which may be nil, is the only cluster that can be found.
func newWorkdir(t *testing.T, l *lab.Lab) *workdir {
	t.Helper()
	w := &workdir{dir: t.TempDir()}
	if l == nil {
		l = &lab.Lab{Dir: w.dir, Kubeconfig: os.DevNull}
	}
	w.env = append(l.Env(), "PWD="+w.dir)
	require.NoError(t, os.Mkdir(w.path("bin"), 0o755))
	require.NoError(t, os.Symlink(lab.Binary(t), w.path("bin/flightgate")))
	w.env = append(w.env, "PATH="+w.path("bin")+":"+os.Getenv("PATH"))
	return w
}

func (w *workdir) path(name string) string { return filepath.Join(w.dir, name) }

func (w *workdir) write(t *testing.T, name, content string) string {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(w.path(name)), 0o755))
	// A process that another test forked meanwhile would hold the file open, and Linux would refuse to run it.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	require.NoError(t, os.WriteFile(w.path(name), []byte(content), 0o755))
	return w.path(name)
}

func (w *workdir) read(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(w.path(name))
	require.NoError(t, err)
	return string(content)
}

func (w *workdir) run(t *testing.T, program string, args ...string) lab.Result {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*lab.Patience)
	defer cancel()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env, command.Stdout, command.Stderr, command.WaitDelay = w.dir, w.env, &stdout, &stderr, lab.Patience
	err := command.Run()
	require.NotNil(t, command.ProcessState, err)
	return lab.Result{Code: command.ProcessState.ExitCode(), Stdout: stdout.String(), Stderr: stderr.String()}
}

func (w *workdir) sh(t *testing.T, script string) lab.Result {
	t.Helper()
	return w.run(t, "sh", "-ec", script)
}

// commitSources makes the folder "origin" a git repository of the source tree as it stands, and returns its URL.
func (w *workdir) commitSources(t *testing.T) string {
	t.Helper()
	root := lab.Root(t)
	require.NoError(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(path, root+"/")
		switch {
		case err != nil || path == root:
			return err
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || slices.Contains([]string{"bin", "dist"}, name)):
			return fs.SkipDir
		case !entry.Type().IsRegular() || name == ".git":
			return nil
		}
		content, err := os.ReadFile(path)
		w.write(t, "origin/"+name, string(content))
		return err
	}))
	w.env = append(w.env, "GIT_CONFIG_GLOBAL="+w.write(t, "gitconfig", "[user]\nname = test\nemail = test@example.com\n"))
	w.sh(t, "cd origin; git init -q; git add .; git commit -qm Sources; git tag v9.8.7").Require(t, 0)
	return "file://" + w.path("origin")
}
