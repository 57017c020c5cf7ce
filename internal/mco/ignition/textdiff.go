package ignition

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"github.com/coreos/ignition/v2/config/v3_5/types"

	"example.com/flightgate/internal/mco/nodefile"
	"example.com/flightgate/internal/redact"
)

const (
	// maxShown is the size of the largest file or unit whose difference is shown, and maxCompared that of all together.
	maxShown    = 256 << 10
	maxCompared = 4 << 20

	tooLarge = "it is larger than 256 KiB"
	tooMany  = "more than 4 MiB differ in all"
)

var (
	keyPath = regexp.MustCompile(`(?i)\.(key|keytab|p12|pfx|jks|secrets?)$|[._-]key\.pem$|_key$|/\.ssh/|authorized_keys|/g?shadow$|pull-?secret|/auth\.json$|/chrony\.keys$|kubeconfig$|/\.(pgpass|git-credentials)$`)
	keyText = regexp.MustCompile(`PRIVATE KEY|"auths"\s*:|client-key-data:|\b(ssh-(rsa|ed25519|dss)|ecdsa-sha2-nistp\d+) AAAA`)
)

// Differ makes the unified diffs of one report, with their secrets redacted.
type Differ struct{ compared int }

// File compares two versions of a file, of which one may be nil. Where the diff must not or cannot be shown, withheld says why.
func (d *Differ) File(from, to *types.File) (diff, withheld string) {
	var texts [2]string
	for i, file := range []*types.File{from, to} {
		if file == nil {
			continue
		}
		if texts[i], withheld = d.textOf(file); withheld != "" {
			return "", withheld
		}
	}
	if from != nil && to != nil && Mode(from) != Mode(to) {
		diff = fmt.Sprintf("mode %04o -> %04o\n", Mode(from), Mode(to))
	}
	return diff + hunks(texts[0], texts[1]), ""
}

// confidential says why a file's path or mode alone keep its content from being shown, or returns "".
func confidential(file *types.File) string {
	switch {
	case file.Path == nodefile.PullSecret:
		return "it is the pull secret"
	case Mode(file)&0o004 == 0:
		return "it is not world-readable"
	case keyPath.MatchString(file.Path):
		return "it holds a key"
	case namedForSecret(file.Path):
		return "its name is a secret's"
	}
	return ""
}

func (d *Differ) textOf(file *types.File) (text, withheld string) {
	if withheld = confidential(file); withheld != "" {
		return "", withheld
	}
	if d.compared > maxCompared {
		return "", tooMany
	}
	content, err := contentUpTo(file, maxShown+1)
	switch {
	case errors.Is(err, ErrNotKept) && !strings.HasPrefix(*file.Contents.Source, standIn):
		d.compared += maxShown
		return "", tooLarge
	case err != nil:
		return "", "its content is not at hand"
	}
	return string(content), d.admit(string(content))
}

// namedForSecret reports whether a file, such as /etc/agent/token, may hold a bare value that no key gives away.
func namedForSecret(file string) bool {
	name := strings.TrimPrefix(strings.TrimSuffix(path.Base(file), ".txt"), ".")
	return path.Ext(name) == "" && redact.Key(name) && path.Dir(file) != "/etc/pam.d" && !strings.HasSuffix(path.Dir(file), "bin")
}

// admit counts a text, and says why it cannot be shown, if so.
func (d *Differ) admit(text string) (withheld string) {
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

// Unit is File for a unit with its drop-ins.
func (d *Differ) Unit(from, to *types.Unit) (diff, withheld string) {
	var texts [2]string
	for i, unit := range []*types.Unit{from, to} {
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
	texts := redact.Files(from, to)
	diff := udiff.Unified("", "", texts[0], texts[1])
	return diff[max(0, strings.Index(diff, "@@")):]
}
