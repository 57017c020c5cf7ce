// Package plaintext undoes what editors and shells do to a saved file.
package plaintext

import (
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ByteOrderMark is the UTF-8 mark. Joining two files leaves one in the middle.
const ByteOrderMark = "\xef\xbb\xbf"

// Decode drops a byte-order mark, and converts the text to UTF-8 if the mark says UTF-16.
func Decode(raw io.Reader) io.Reader {
	return transform.NewReader(raw, unicode.BOMOverride(transform.Nop))
}
