package cmd

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
)

// baselineFlags name the pre-flight report that a post-flight is compared with.
type baselineFlags struct {
	path string
}

func (b *baselineFlags) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&b.path, "baseline", "", "The pre-flight's JSON report, to tell what is new from what was already so")
}

// read returns nil when no baseline is named.
func (b *baselineFlags) read(_ context.Context, _ *app) (*checks.Report, error) {
	if b.path == "" {
		return nil, nil
	}
	text, err := os.ReadFile(b.path)
	if err != nil {
		return nil, fmt.Errorf("--baseline: %w", err)
	}
	var baseline checks.Report
	if err := json.Unmarshal(text, &baseline); err != nil {
		return nil, fmt.Errorf("--baseline %s: %w", b.path, err)
	}
	return &baseline, nil
}
