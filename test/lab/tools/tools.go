// Package tools finds the programs that tests and linters need, and installs the missing ones for the current user.
package tools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
)

const kubernetesVersion = "1.34.3"

// condaPackages maps a program to the conda-forge package that holds it, where the names differ or the version matters.
var condaPackages = map[string]string{
	"kube-apiserver":          "kubernetes-server=" + kubernetesVersion,
	"kube-controller-manager": "kubernetes-server=" + kubernetesVersion,
	"kube-scheduler":          "kubernetes-server=" + kubernetesVersion,
	"kubelet":                 "kubernetes-node=" + kubernetesVersion,
	"oc":                      "openshift-cli",
}

// Find returns the path of a program: the one on PATH, else conda-forge's, else its makers' release, where one is known.
// etcd is built instead. The conda-forge packages default to the one that holds the program.
func Find(ctx context.Context, program string, packages ...string) (string, error) {
	if path, err := exec.LookPath(program); err == nil {
		return filepath.Abs(path)
	}
	if len(packages) == 0 {
		packages = []string{program}
		if name, ok := condaPackages[program]; ok {
			packages = []string{name}
		}
	}
	cache, err := CacheDir()
	if err != nil {
		return "", err
	}
	if program == "etcd" {
		return buildEtcd(ctx, cache)
	}
	downloaded := filepath.Join(cache, "releases-"+kubernetesVersion, program)
	if exists(downloaded) {
		return downloaded, nil
	}
	bin, condaErr := Conda(ctx, packages...)
	if condaErr == nil {
		if path := filepath.Join(bin, program); exists(path) {
			return path, nil
		}
		condaErr = fmt.Errorf("%s holds no %s", strings.Join(packages, " "), program)
	}
	official, ok := releaseOf(program)
	if !ok {
		return "", fmt.Errorf("%s is not on PATH and could not be installed: %w", program, condaErr)
	}
	if err := official.install(ctx, downloaded); err != nil {
		return "", fmt.Errorf("%s is not on PATH and could not be installed: %w", program, errors.Join(condaErr, err))
	}
	return downloaded, nil
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9.+-]+`)

// Conda installs conda-forge packages into one environment, once, and returns its bin directory.
func Conda(ctx context.Context, packages ...string) (string, error) {
	cache, err := CacheDir()
	if err != nil {
		return "", err
	}
	prefix := filepath.Join(cache, unsafeInName.ReplaceAllString(strings.Join(packages, "+"), "-"))
	bin, done := filepath.Join(prefix, "bin"), filepath.Join(prefix, ".installed")
	unlock, err := Lock(prefix + ".lock")
	if err != nil {
		return "", err
	}
	defer unlock()
	if exists(done) {
		return bin, nil
	}
	micromamba, err := exec.LookPath("micromamba")
	if err != nil {
		return "", errors.New("micromamba is not on PATH")
	}
	// An interrupted install leaves a directory that micromamba refuses.
	if err := os.RemoveAll(prefix); err != nil {
		return "", err
	}
	fmt.Fprintf(os.Stderr, "installing %s from conda-forge into %s\n", strings.Join(packages, " "), prefix)
	args := append([]string{"create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"}, packages...)
	if out, err := exec.CommandContext(ctx, micromamba, args...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("micromamba %s: %w\n%s", strings.Join(args, " "), err, out)
	}
	return bin, os.WriteFile(done, nil, 0o644)
}

// CacheDir is where programs are installed: $FLIGHTGATE_TOOLS, else flightgate/tools in the user's cache.
func CacheDir() (string, error) {
	dir := os.Getenv("FLIGHTGATE_TOOLS")
	if dir == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("no place for the lab's programs, set FLIGHTGATE_TOOLS: %w", err)
		}
		dir = filepath.Join(cache, "flightgate", "tools")
	}
	return dir, os.MkdirAll(dir, 0o755)
}

// Lock takes a lock that other processes honour, since `go test` runs packages side by side.
func Lock(path string) (unlock func(), err error) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o644)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err != nil {
		return nil, errors.Join(fmt.Errorf("lock %s: %w", path, err), file.Close())
	}
	return func() { _ = file.Close() }, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
