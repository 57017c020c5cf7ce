package cmd

import (
	"flag"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// BenchmarkCommand runs the command line that follows -args in this process, so that go test can profile it.
func BenchmarkCommand(b *testing.B) {
	args := flag.Args()
	if len(args) == 0 {
		args = []string{"demo"}
	}
	setGCPercent()
	b.ReportAllocs()
	for b.Loop() {
		var stderr strings.Builder
		code := run(b.Context(), newApp(nil, io.Discard, &stderr, nil), args)
		require.NotEqual(b, exitUsage, code, stderr.String())
	}
}
