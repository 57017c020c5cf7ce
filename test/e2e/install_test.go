package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/test/lab"
	"example.com/flightgate/test/lab/tools"
)

// cloneDir is the same on every run, because Go's build cache knows a package by its directory.
func cloneDir(t *testing.T) string {
	cache, err := tools.CacheDir()
	require.NoError(t, err)
	dir := filepath.Join(cache, "install-test")
	unlock, err := tools.Lock(dir + ".lock")
	require.NoError(t, err)
	t.Cleanup(unlock)
	require.NoError(t, os.RemoveAll(dir))
	return dir
}

func TestInstalledProgramsWorkWithTheCheckoutGone(t *testing.T) {
	labs.First(t)
	l := oneMaster(t, 1).Lab
	w := newWorkdir(t, l)
	require.NoError(t, os.Remove(w.path("bin/flightgate")))
	clone := cloneDir(t)
	w.run(t, "git", "clone", "-q", w.commitSources(t), clone).Require(t, 0)
	// The variables of an outer `make test` are not the user's.
	w.env = append(w.env, "MAKEFLAGS=")
	w.run(t, "make", "-C", clone, "install", "PREFIX="+w.dir).Require(t, 0)
	// -trimpath would recompile every dependency.
	w.run(t, "make", "-C", clone, "dist", "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH, "DIST_GOFLAGS=", "IMAGE=registry.example.com/tools/flightgate").Require(t, 0)
	w.run(t, "mv", filepath.Join(clone, "dist"), "site").Require(t, 0)
	w.run(t, "rm", "-rf", clone, "origin").Require(t, 0)

	for _, program := range []string{w.path("bin/flightgate"), w.path("site/" + runtime.GOOS + "-" + runtime.GOARCH + "/flightgate")} {
		require.Contains(t, w.run(t, program, "version").Require(t, 0).Stdout, "flightgate v9.8.7 ")
		require.Contains(t, w.run(t, program, "demo").Require(t, 0).Stdout, "NO-GO")
		require.Regexp(t, "^GO, ", w.run(t, program, "pre").Require(t, 0).Stdout)
	}

	t.Run("the site has all it needs", func(t *testing.T) {
		checked := w.sh(t, "cd site; sha256sum -c SHA256SUMS").Require(t, 0).Stdout
		collection := regexp.MustCompile(`flightgate-openshift-.*\.tar\.gz`).FindString(checked)
		require.NotEmpty(t, collection)
		require.Contains(t, w.run(t, "tar", "-xOf", "site/"+collection, "execution-environment.yml").Require(t, 0).Stdout, "../dist/"+collection)
		require.Contains(t, checked, "flightgate-image.tar: OK")
		digest := regexp.MustCompile(`sha256:\w+`).FindString(w.run(t, "tar", "-xOf", "site/flightgate-image.tar", "index.json").Stdout)
		for _, manifest := range []string{"job.yaml", "guard.yaml"} {
			require.Contains(t, w.read(t, "site/manifests/"+manifest), "image: registry.example.com/tools/flightgate@"+digest+"\n")
		}
		require.Contains(t, checked, "manifests/policy.yaml: OK")
	})

	t.Run("oc finds the plugin", func(t *testing.T) {
		oc := lab.Tool(t, "oc")
		require.Contains(t, w.run(t, oc, "flightgate", "--help").Require(t, 0).Stdout, "This is a plugin")
		help := w.run(t, oc, "flightgate", "pre", "--help").Require(t, 0).Stdout
		require.Contains(t, help, "kubectl flightgate pre [flags]")
		require.Contains(t, help, "  kubectl flightgate pre --pool worker")
		require.Contains(t, w.run(t, oc, "__complete", "flightgate", "pre", "--pool", "w").Require(t, 0).Stdout, "worker\n")
	})

	t.Run("the shell completes pools and checks", func(t *testing.T) {
		offers := func(args ...string) string {
			return w.run(t, "bin/flightgate", append([]string{"__complete"}, args...)...).Require(t, 0).Stdout
		}
		require.Contains(t, w.read(t, "share/bash-completion/completions/flightgate"), "__start_flightgate")
		require.Equal(t, "master\nworker\n:4\n", offers("gate", "close", "--pool", ""))
		require.Equal(t, "csr,cni\n:4\n", offers("pre", "--only", "csr,cn"))
		require.Contains(t, offers("checks", "dra"), "drain\n")
		require.Equal(t, ":4\n", offers("pre", "--kubeconfig", "absent", "--pool", ""))
	})
}
