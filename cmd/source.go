package cmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/dump"
	"example.com/flightgate/internal/evidence/live"
)

// sourceFlags say where the snapshot comes from. Their zero value reads the live cluster.
type sourceFlags struct {
	from     []string
	complete bool
	now      string
	captured time.Time
}

func (s *sourceFlags) addFlags(flags *pflag.FlagSet) {
	flags.StringArrayVar(&s.from, "from", nil, "Read a dump instead of the live cluster: a file, a folder, an archive, or - for standard input; repeat for more")
	flags.BoolVar(&s.complete, "complete", false, "A kind that is absent from the dump has no objects")
	flags.StringVar(&s.now, "now", "", "Capture time from which ages are measured, as RFC 3339")
}

func (s *sourceFlags) live() bool { return len(s.from) == 0 }

func (s *sourceFlags) validate() error {
	if s.complete && s.live() {
		return errors.New("--complete needs --from")
	}
	if slices.Contains(s.from, "") {
		return errors.New("--from is empty: name a file, a folder, or - for standard input")
	}
	if s.now == "" {
		return nil
	}
	var err error
	if s.captured, err = time.Parse(time.RFC3339, s.now); err != nil {
		return fmt.Errorf("--now %q: want a time such as 2026-06-01T12:00:00Z", s.now)
	}
	return nil
}

// load fails on a wrong input. A cluster that cannot be read gives a snapshot whose kinds are Missing.
func (s *sourceFlags) load(ctx context.Context, a *app, kinds []cluster.Kind) (*cluster.Snapshot, error) {
	if !s.live() {
		return dump.Load(ctx, dump.Options{Paths: s.from, Stdin: a.stdin, Kinds: kinds, Complete: s.complete, Now: s.captured})
	}
	config, err := a.restConfig()
	if err != nil {
		return nil, err
	}
	return live.Load(ctx, config, live.Options{Kinds: kinds, Now: s.captured})
}
