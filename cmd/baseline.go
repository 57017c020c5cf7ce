package cmd

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/evidence/baseline"
)

// baselineFlags name the pre-flight report that a post-flight is compared with.
type baselineFlags struct {
	path string
}

func (b *baselineFlags) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&b.path, "baseline", "", "The pre-flight's JSON report, or configmap/NAME for one kept by --store, to tell what is new from what was already so")
}

// read returns nil when no baseline is named.
func (b *baselineFlags) read(ctx context.Context, a *app) (*checks.Report, error) {
	if b.path == "" {
		return nil, nil
	}
	report, err := b.open(ctx, a)
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == b.path {
		err = failure.Err
	}
	if err != nil {
		return nil, fmt.Errorf("--baseline %s: %w", b.path, err)
	}
	return report, nil
}

func (b *baselineFlags) open(ctx context.Context, a *app) (*checks.Report, error) {
	if name, stored := strings.CutPrefix(b.path, "configmap/"); stored {
		text, err := a.storedReport(ctx, name)
		if err != nil {
			return nil, err
		}
		return baseline.Read(bytes.NewReader(text))
	}
	file, err := os.Open(b.path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return baseline.Read(file)
}
