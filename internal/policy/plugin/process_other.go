//go:build !unix

package plugin

import "os/exec"

// endWithChildren has no process groups to use here, so cancelling ends the program alone.
func endWithChildren(*exec.Cmd) {}
