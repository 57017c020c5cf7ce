package cmd

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"example.com/flightgate/internal/evaluate"
)

// sourceFlags say where the snapshot comes from. Their zero value reads the live cluster.
type sourceFlags struct {
	evaluate.Source
	now string
}

func (s *sourceFlags) addFlags(flags *pflag.FlagSet) {
	flags.StringArrayVar(&s.Dumps, "from", nil, "Read a dump instead of the live cluster: a file, a folder, an archive, or - for standard input; repeat for more")
	flags.BoolVar(&s.Complete, "complete", false, "A kind that is absent from the dump has no objects")
	flags.StringVar(&s.now, "now", "", "Capture time from which ages are measured, as RFC 3339")
}

func (s *sourceFlags) validate() error {
	if s.Complete && s.Live() {
		return errors.New("--complete needs --from")
	}
	if slices.Contains(s.Dumps, "") {
		return errors.New("--from is empty: name a file, a folder, or - for standard input")
	}
	if s.now == "" {
		return nil
	}
	var err error
	if s.Now, err = time.Parse(time.RFC3339, s.now); err != nil {
		return fmt.Errorf("--now %q: want a time such as 2026-06-01T12:00:00Z", s.now)
	}
	return nil
}
