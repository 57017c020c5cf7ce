package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf16"

	"example.com/flightgate/internal/redact"
)

// JSON writes a report, or any other document, without loss but for its secrets. Characters that would act on a terminal are escaped.
func JSON(w io.Writer, document any) error {
	var plain, escaped bytes.Buffer
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(redact.Value(document)); err != nil {
		return err
	}
	escaped.Grow(plain.Len())
	for _, r := range plain.String() {
		if r < unicode.MaxASCII || !isActive(r) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	_, err := escaped.WriteTo(w)
	return err
}
