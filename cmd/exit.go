package cmd

import (
	"fmt"

	"example.com/flightgate/checks"
)

const (
	exitGo         = 0
	exitNoGo       = 1
	exitUsage      = 2
	exitIncomplete = 3
)

// exitError ends the command with an exit code. Any other error is a wrong call, and exits 2.
type exitError struct {
	code int
	// cause is printed. It is nil when a report has already said everything.
	cause error
}

func (e exitError) Error() string {
	if e.cause != nil {
		return e.cause.Error()
	}
	return fmt.Sprintf("exit status %d", e.code)
}

func (e exitError) Unwrap() error { return e.cause }

// incomplete marks a failure that is not the caller's fault, such as a cluster that cannot be reached or a failed write.
func incomplete(cause error) error {
	if cause == nil {
		return nil
	}
	return exitError{code: exitIncomplete, cause: cause}
}

func exitBy(verdict checks.Verdict) error {
	switch verdict {
	case checks.Go:
		return nil
	case checks.NoGo:
		return exitError{code: exitNoGo}
	}
	return exitError{code: exitIncomplete}
}
