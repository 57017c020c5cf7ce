package ignition

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"github.com/coreos/ignition/v2/config/v3_5/types"

	"example.com/flightgate/internal/mco/nodefile"
)

// maxShown is the size of the largest file whose difference is shown.
const maxShown = 256 << 10

var (
	keyPath = regexp.MustCompile(`(?i)\.(key|keytab|p12|pfx|jks|secrets?)$|[._-]key\.pem$|_key$|/\.ssh/|authorized_keys|/g?shadow$|pull-?secret|/auth\.json$|/chrony\.keys$|kubeconfig$`)
	keyText = regexp.MustCompile(`PRIVATE KEY|"auths"\s*:|client-key-data:|\b(ssh-(rsa|ed25519|dss)|ecdsa-sha2-nistp\d+) AAAA`)
)

// FileDiff is the unified diff of two versions of a file, of which one may be nil. Where it must not or cannot be shown, withheld says why.
func FileDiff(from, to *types.File) (diff, withheld string) {
	var texts [2]string
	var modes [2]int
	for i, file := range []*types.File{from, to} {
		if file == nil {
			continue
		}
		content, err := Content(file)
		switch {
		case file.Path == nodefile.PullSecret:
			return "", "it is the pull secret"
		case Mode(file)&0o004 == 0:
			return "", "it is not world-readable"
		case keyPath.MatchString(file.Path), keyText.Match(content):
			return "", "it holds a key"
		case err != nil:
			return "", "its content is not at hand"
		case len(content) > maxShown:
			return "", "it is too large"
		case !utf8.Valid(content), bytes.IndexByte(content, 0) >= 0:
			return "", "it is not text"
		}
		texts[i], modes[i] = string(content), Mode(file)
	}
	if from != nil && to != nil && modes[0] != modes[1] {
		diff = fmt.Sprintf("mode %04o -> %04o\n", modes[0], modes[1])
	}
	return diff + hunks(texts[0], texts[1]), ""
}

// UnitDiff is FileDiff for a unit with its drop-ins.
func UnitDiff(from, to *types.Unit) (diff, withheld string) {
	var texts [2]string
	for i, unit := range []*types.Unit{from, to} {
		if unit == nil {
			continue
		}
		text, kept := unitAsText(unit)
		if !kept {
			return "", "its content is not at hand"
		}
		if keyText.MatchString(text) {
			return "", "it holds a key"
		}
		texts[i] = text
	}
	return hunks(texts[0], texts[1]), ""
}

// unitAsText resembles `systemctl cat`.
func unitAsText(unit *types.Unit) (string, bool) {
	var text strings.Builder
	if unit.Enabled != nil {
		fmt.Fprintf(&text, "# enabled: %t\n", *unit.Enabled)
	}
	if unit.Mask != nil {
		fmt.Fprintf(&text, "# mask: %t\n", *unit.Mask)
	}
	parts := append([]types.Dropin{{Contents: unit.Contents}}, unit.Dropins...)
	for _, part := range parts {
		content, kept := UnitText(part.Contents)
		if !kept {
			return "", false
		}
		if part.Name != "" {
			fmt.Fprintf(&text, "# %s.d/%s\n", unit.Name, part.Name)
		}
		if content != "" {
			text.WriteString(strings.TrimSuffix(content, "\n") + "\n")
		}
	}
	return text.String(), true
}

// hunks leaves out the two header lines, since the report names the file.
func hunks(from, to string) string {
	diff := udiff.Unified("", "", from, to)
	return diff[max(0, strings.Index(diff, "@@")):]
}
