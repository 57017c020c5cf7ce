package plugin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// passedOn is all that a program gets of the environment, where the caller's credentials may be.
var passedOn = []string{"PATH", "HOME", "LANG", "LC_ALL", "TZ", "TMPDIR", "SYSTEMROOT"}

// execute runs the program. Its error reads on from the program's name.
func (e Executable) execute(ctx context.Context, input []byte) ([]byte, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	ctx, cancel := context.WithTimeoutCause(ctx, e.Timeout, fmt.Errorf("it ran for longer than its timeout of %s", e.Timeout))
	defer cancel()
	stdout := &limitedBuffer{limit: e.OutputLimit, overflow: func() { stop(fmt.Errorf("it wrote more than its outputLimit of %d bytes", e.OutputLimit)) }}
	var stderr tail

	command := exec.CommandContext(ctx, e.Path) //nolint:gosec // The policy names it, and one from the cluster needs the caller's leave.
	command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(input), stdout, &stderr
	command.Env = []string{}
	for _, name := range passedOn {
		if value, set := os.LookupEnv(name); set {
			command.Env = append(command.Env, name+"="+value)
		}
	}
	// A child that outlives the program would hold its pipes open.
	command.WaitDelay = time.Second
	endWithChildren(command)
	if err := command.Start(); err != nil {
		return nil, fmt.Errorf("did not start: %w", err)
	}
	err := command.Wait()
	if errors.Is(err, exec.ErrWaitDelay) {
		_ = command.Cancel()
		err = nil
	}
	switch {
	case ctx.Err() != nil:
		return nil, fmt.Errorf("was stopped: %w", context.Cause(ctx))
	case err != nil && len(stderr) > 0:
		return nil, fmt.Errorf("ended with %w: %s", err, strings.Join(strings.Fields(strings.ToValidUTF8(string(stderr), "")), " "))
	case err != nil:
		return nil, fmt.Errorf("ended with %w", err)
	}
	return stdout.text, nil
}

type limitedBuffer struct {
	text     []byte
	limit    int
	overflow func()
}

func (b *limitedBuffer) Write(data []byte) (int, error) {
	if len(b.text)+len(data) > b.limit {
		b.overflow()
	} else {
		b.text = append(b.text, data...)
	}
	return len(data), nil
}

// tail keeps the end of what is written to it, where a traceback has its cause.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const kept = 500
	*t = append(*t, data...)
	*t = (*t)[max(0, len(*t)-kept):]
	return len(data), nil
}
