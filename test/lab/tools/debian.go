package tools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Debian unpacks packages into the cache, once, and returns the root of their files.
// It keeps package lists of its own, since the machine's may be empty or stale.
func Debian(ctx context.Context, packages ...string) (string, error) {
	cache, err := CacheDir()
	if err != nil {
		return "", err
	}
	root := filepath.Join(cache, strings.Join(packages, "+"))
	unlock, err := Lock(root + ".lock")
	if err != nil {
		return "", err
	}
	defer unlock()
	if _, err := os.Stat(root); err == nil {
		return root, nil
	}
	work, err := os.MkdirTemp(cache, "apt-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(work) }()
	if err := os.MkdirAll(filepath.Join(work, "lists", "partial"), 0o755); err != nil {
		return "", err
	}
	apt := []string{"-q", "-o", "Dir::State::Lists=" + filepath.Join(work, "lists"), "-o", "Dir::Cache=" + work, "-o", "Acquire::Retries=3"}
	// A source that does not answer matters only if the download then fails.
	stale := runIn(ctx, work, "apt-get", append(apt, "update")...)
	if err := runIn(ctx, work, "apt-get", slices.Concat(apt, []string{"download"}, packages)...); err != nil {
		return "", errors.Join(stale, err)
	}
	archives, _ := filepath.Glob(filepath.Join(work, "*.deb"))
	for _, archive := range archives {
		if err := runIn(ctx, work, "dpkg-deb", "--extract", archive, "root"); err != nil {
			return "", err
		}
	}
	return root, os.Rename(filepath.Join(work, "root"), root)
}

func runIn(ctx context.Context, dir, program string, args ...string) error {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	return nil
}
