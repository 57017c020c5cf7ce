package cmd

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// A file in an encoding that is not read must not pass for one with nothing in it.
func TestAnInputIsReadWholeOrRefused(t *testing.T) {
	const healthy = "testdata/healthy.yaml"
	change, dump := readAll(t, "../test/lab/examples/harmless.yaml"), readAll(t, healthy)
	for name, c := range map[string]struct {
		encoding encoding.Encoding
		code     int
	}{
		"UTF-8 with a mark":    {unicode.UTF8BOM, exitGo},
		"UTF-16LE":             {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), exitGo},
		"UTF-16BE":             {unicode.UTF16(unicode.BigEndian, unicode.UseBOM), exitGo},
		"UTF-16LE and no mark": {unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), exitUsage},
		"UTF-16BE and no mark": {unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), exitUsage},
		"UTF-32LE":             {utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), exitUsage},
		"UTF-32BE":             {utf32.UTF32(utf32.BigEndian, utf32.UseBOM), exitUsage},
	} {
		t.Run(name, func(t *testing.T) {
			save := func(text string) string {
				encoded, err := c.encoding.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
				require.NoError(t, err)
				path := filepath.Join(t.TempDir(), "saved.yaml")
				require.NoError(t, os.WriteFile(path, []byte(encoded), 0o600))
				return path
			}
			folder := filepath.Dir(save(strings.ReplaceAll(change, "50-harmless", "50-saved")))
			require.NoError(t, os.WriteFile(filepath.Join(folder, "clean.yaml"), []byte(change), 0o600))
			for _, args := range [][]string{
				{"lint", save(change)}, {"lint", folder}, {"pre", "--complete", "--from", save(dump)},
				{"checks", "--config", save("apiVersion: flightgate/v1\nstrict: true\n")},
			} {
				code, stderr := runCall(t, args...)
				assert.Equal(t, c.code, code, "%v: %s", args, stderr)
			}
		})
	}
}
