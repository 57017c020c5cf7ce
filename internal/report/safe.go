// Package report writes a checks.Report for people and for programs: text, JSON, JUnit, Markdown and HTML.
package report

import (
	"regexp"
	"strings"
	"unicode"
)

// csi matches no quote, so removing one cannot change how a shell reads a command.
var csi = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

// Safe makes text from a cluster one line that a terminal only displays. Colour and cursor sequences go,
// line breaks and tabs become spaces, and whatever else controls or reorders becomes U+FFFD.
func Safe(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) && r != '\u00a0':
			return ' '
		case isActive(r):
			return unicode.ReplacementChar
		}
		return r
	}, csi.ReplaceAllString(text, ""))
}

// isActive reports whether a character acts on the display and has no shape, or is not allowed in XML.
func isActive(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxASCII && unicode.In(r, unicode.Bidi_Control, unicode.Noncharacter_Code_Point)
}

// safeLines is Safe for each line.
func safeLines(text string) []string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	for i, line := range lines {
		lines[i] = Safe(line)
	}
	return lines
}
