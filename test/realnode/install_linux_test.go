package realnode

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/flightgate/test/lab/tools"
)

// pluginsVariable names the directory of the CNI plugins.
const pluginsVariable = "FLIGHTGATE_CNI_PLUGINS"

var debianPackages = []string{"containerd", "runc", "containernetworking-plugins"}

// installPrograms puts what the node needs on PATH. Nothing is installed outside the lab's own cache.
func installPrograms(ctx context.Context) error {
	for _, program := range []string{"etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "oc", "kubelet"} {
		path, err := tools.Find(ctx, program)
		if err != nil {
			return err
		}
		if err := os.Setenv("PATH", os.Getenv("PATH")+":"+filepath.Dir(path)); err != nil {
			return err
		}
	}
	if os.Getenv(pluginsVariable) != "" {
		return nil
	}
	root, err := unpackDebianPackages(ctx)
	if err != nil {
		return fmt.Errorf("%w\nwithout apt, put containerd, ctr and runc on PATH and set %s to the directory of the CNI plugins", err, pluginsVariable)
	}
	return errors.Join(
		os.Setenv("PATH", root+"/usr/bin:"+root+"/usr/sbin:"+os.Getenv("PATH")),
		os.Setenv(pluginsVariable, root+"/usr/lib/cni"))
}

// unpackDebianPackages keeps package lists of its own, since the machine's may be empty or stale.
func unpackDebianPackages(ctx context.Context) (string, error) {
	cache, err := tools.CacheDir()
	if err != nil {
		return "", err
	}
	root := filepath.Join(cache, strings.Join(debianPackages, "+"))
	unlock, err := tools.Lock(root + ".lock")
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
	if err := runIn(ctx, work, "apt-get", slices.Concat(apt, []string{"download"}, debianPackages)...); err != nil {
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
