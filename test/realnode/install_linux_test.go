package realnode

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"example.com/flightgate/test/lab/mirror"
	"example.com/flightgate/test/lab/tools"
)

// pluginsVariable names the directory of the CNI plugins.
const pluginsVariable = "FLIGHTGATE_CNI_PLUGINS"

// ansibleVariable names ansible-playbook.
const ansibleVariable = "FLIGHTGATE_ANSIBLE_PLAYBOOK"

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
	playbook, err := tools.Find(ctx, "ansible-playbook", "ansible-core", "ansible-lint", "ruff", "mypy")
	if err != nil {
		return err
	}
	if err := os.Setenv(ansibleVariable, playbook); err != nil {
		return err
	}
	if err := mirror.Install(); err != nil {
		return err
	}
	if os.Getenv(pluginsVariable) != "" {
		return nil
	}
	root, err := tools.Debian(ctx, debianPackages...)
	if err != nil {
		return fmt.Errorf("%w\nwithout apt, put containerd, ctr and runc on PATH and set %s to the directory of the CNI plugins", err, pluginsVariable)
	}
	return errors.Join(
		os.Setenv("PATH", root+"/usr/bin:"+root+"/usr/sbin:"+os.Getenv("PATH")),
		os.Setenv(pluginsVariable, root+"/usr/lib/cni"))
}

func runIn(ctx context.Context, dir, program string, args ...string) error {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	return nil
}
