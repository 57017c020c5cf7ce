package lab

import (
	"os/exec"
	"runtime"
	"sync"
)

// Process is a child that, on Linux, cannot outlive the test, however the test ends.
type Process struct {
	cmd  *exec.Cmd
	done chan struct{}
}

// spawner runs functions on a thread that never ends: the kernel sends the parent-death signal when the starting thread does.
var spawner = sync.OnceValue(func() chan<- func() {
	work := make(chan func())
	go func() {
		runtime.LockOSThread()
		for start := range work {
			start()
		}
	}()
	return work
})

// Spawn starts a command.
func Spawn(cmd *exec.Cmd) (*Process, error) {
	dieWithParent(cmd)
	started := make(chan error)
	spawner() <- func() { started <- cmd.Start() }
	if err := <-started; err != nil {
		return nil, err
	}
	p := &Process{cmd: cmd, done: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // Wait reports the exit code.
		close(p.done)
	}()
	return p, nil
}

// Wait returns the exit code, or -1 after a signal.
func (p *Process) Wait() int {
	<-p.done
	return p.cmd.ProcessState.ExitCode()
}

// Exited reports whether the process has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Kill sends SIGKILL and waits for the process to end.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill()
	<-p.done
}
