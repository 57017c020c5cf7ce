//go:build unix

package plugin

import (
	"os/exec"
	"syscall"
)

// endWithChildren gives the program a process group of its own, and makes cancelling end the whole group.
func endWithChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
