package tools

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// etcd has a module of its own, so that its requirements never move flightgate's.
var (
	//go:embed etcd.mod
	etcdModule []byte
	//go:embed etcd.sum
	etcdSums []byte
)

// buildEtcd builds etcd once from its makers' module. conda-forge's and Debian's are too old for the API server to answer
// consistent lists from its cache, as OpenShift's does.
func buildEtcd(ctx context.Context, cache string) (string, error) {
	dir := filepath.Join(cache, fmt.Sprintf("etcd-%.4x", sha256.Sum256(etcdModule)))
	program, partial := filepath.Join(dir, "etcd"), filepath.Join(dir, "partial")
	unlock, err := Lock(dir + ".lock")
	if err != nil {
		return "", err
	}
	defer unlock()
	if exists(program) {
		return program, nil
	}
	if err := errors.Join(
		os.MkdirAll(dir, 0o755),
		os.WriteFile(filepath.Join(dir, "go.mod"), etcdModule, 0o644),
		os.WriteFile(filepath.Join(dir, "go.sum"), etcdSums, 0o644),
	); err != nil {
		return "", err
	}
	fmt.Fprintf(os.Stderr, "building etcd in %s\n", dir)
	build := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-o", partial, "go.etcd.io/etcd/server/v3")
	build.Dir, build.Env = dir, append(os.Environ(), "CGO_ENABLED=0", "GOWORK=off")
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("etcd is not on PATH and could not be built: %w\n%s", err, out)
	}
	return program, os.Rename(partial, program)
}
