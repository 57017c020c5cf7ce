package change

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/content"
	"example.com/flightgate/internal/redact"
)

const (
	// maxShown is the size of the largest file or unit whose difference is shown, and maxCompared that of all together.
	maxShown    = 256 << 10
	maxCompared = 4 << 20

	tooLarge = "it is larger than 256 KiB"
	tooMany  = "more than 4 MiB differ in all"
)

var keyText = regexp.MustCompile(`PRIVATE KEY|"auths"\s*:|client-key-data:|\b(ssh-(rsa|ed25519|dss)|ecdsa-sha2-nistp\d+) AAAA`)

// differ makes the unified diffs of one report, with their secrets redacted.
type differ struct{ compared int }

// file compares two versions of a file, of which one may be nil. Where the diff must not or cannot be shown, withheld says why.
func (d *differ) file(from, to *nodeconfig.File) (diff, withheld string) {
	var texts [2]string
	for i, file := range []*nodeconfig.File{from, to} {
		if file == nil {
			continue
		}
		if texts[i], withheld = d.textOf(file); withheld != "" {
			return "", withheld
		}
	}
	if from != nil && to != nil && from.Permissions() != to.Permissions() {
		diff = fmt.Sprintf("mode %04o -> %04o\n", from.Permissions(), to.Permissions())
	}
	return diff + hunks(texts[0], texts[1]), ""
}

func (d *differ) textOf(file *nodeconfig.File) (text, withheld string) {
	if withheld = file.Confidential(); withheld != "" {
		return "", withheld
	}
	if d.compared > maxCompared {
		return "", tooMany
	}
	bytes, err := content.ReadUpTo(file.Text.Content(), maxShown+1)
	switch {
	case errors.Is(err, content.ErrTooLarge):
		d.compared += maxShown
		return "", tooLarge
	case err != nil:
		return "", "its content is not at hand"
	}
	return string(bytes), d.admit(string(bytes))
}

// admit counts a text, and says why it cannot be shown, if so.
func (d *differ) admit(text string) (withheld string) {
	switch d.compared += min(len(text), maxShown); {
	case len(text) > maxShown:
		return tooLarge
	case d.compared > maxCompared:
		return tooMany
	case keyText.MatchString(text):
		return "it holds a key"
	case !utf8.ValidString(text), strings.Contains(text, "\x00"):
		return "it is not text"
	}
	return ""
}

// unit is file for a unit with its drop-ins.
func (d *differ) unit(from, to *nodeconfig.Unit) (diff, withheld string) {
	var texts [2]string
	for i, unit := range []*nodeconfig.Unit{from, to} {
		if unit == nil {
			continue
		}
		text, kept := unitAsText(unit)
		if !kept {
			return "", "its content is not at hand"
		}
		if withheld = d.admit(text); withheld != "" {
			return "", withheld
		}
		texts[i] = text
	}
	return hunks(texts[0], texts[1]), ""
}

// unitAsText resembles `systemctl cat`.
func unitAsText(unit *nodeconfig.Unit) (string, bool) {
	var text strings.Builder
	if unit.Enabled != nil {
		fmt.Fprintf(&text, "# enabled: %t\n", *unit.Enabled)
	}
	if unit.Mask != nil {
		fmt.Fprintf(&text, "# mask: %t\n", *unit.Mask)
	}
	parts := append([]nodeconfig.DropIn{{Text: unit.Text}}, unit.DropIns...)
	for _, part := range parts {
		bytes, err := content.Read(part.Text.Content())
		if err != nil {
			return "", false
		}
		if part.Name != "" {
			fmt.Fprintf(&text, "# %s.d/%s\n", unit.Name, part.Name)
		}
		if len(bytes) > 0 {
			text.WriteString(strings.TrimSuffix(string(bytes), "\n") + "\n")
		}
	}
	return text.String(), true
}

// hunks leaves out the two header lines, since the report names the file.
func hunks(from, to string) string {
	texts := redact.Files(from, to)
	diff := udiff.Unified("", "", texts[0], texts[1])
	return diff[max(0, strings.Index(diff, "@@")):]
}
