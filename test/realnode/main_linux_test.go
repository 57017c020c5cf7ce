package realnode

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"example.com/flightgate/test/lab"
)

// The test program runs three times over: outside the namespaces, as their first process, and as the tests.
const (
	stageVariable = "FLIGHTGATE_REALNODE_STAGE"
	stageInit     = "init"
	stageTests    = "tests"
)

func TestMain(m *testing.M) {
	var (
		code int
		err  error
	)
	switch stage := os.Getenv(stageVariable); {
	case os.Geteuid() != 0:
		code = m.Run()
	case stage == stageInit:
		code, err = runInit()
	case stage == stageTests:
		code = m.Run()
		if code != 0 {
			shared.showLogs()
		}
	default:
		code, err = runInNamespaces()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "the real node:", err)
		code = 1
	}
	os.Exit(code)
}

func nextStage(stage string) *exec.Cmd {
	cmd := exec.Command("/proc/self/exe", os.Args[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), stageVariable+"="+stage), os.Stdout, os.Stderr
	return cmd
}

// runInNamespaces installs the programs first, since there is no network inside.
func runInNamespaces() (code int, err error) {
	if err := installPrograms(context.Background()); err != nil {
		return 0, err
	}
	groups, err := makeCgroups()
	defer func() { err = errors.Join(err, groups.remove()) }()
	if err != nil {
		return 0, err
	}
	cmd := nextStage(stageInit)
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags: syscall.CLONE_NEWNET | syscall.CLONE_NEWNS | syscall.CLONE_NEWPID | syscall.CLONE_NEWUTS | syscall.CLONE_NEWIPC | syscall.CLONE_NEWCGROUP,
	}
	var first *lab.Process
	if err := groups.inside(func() (err error) {
		first, err = lab.Spawn(cmd)
		return err
	}); err != nil {
		return 0, err
	}
	return first.Wait(), nil
}

// runInit reaps the containers' orphans. When it ends, the kernel ends every process of the namespace.
func runInit() (int, error) {
	if os.Getpid() != 1 {
		return 0, fmt.Errorf("%s is set outside the namespaces", stageVariable)
	}
	if err := furnish(); err != nil {
		return 0, err
	}
	tests := nextStage(stageTests)
	if err := tests.Start(); err != nil {
		return 0, err
	}
	for {
		var status syscall.WaitStatus
		switch pid, err := syscall.Wait4(-1, &status, 0, nil); {
		case pid == tests.Process.Pid:
			return status.ExitStatus(), nil
		case err != nil && !errors.Is(err, syscall.EINTR):
			return 0, err
		}
	}
}
