package nodeconfig

import (
	"bytes"
	"cmp"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/internal/nodeconfig/content"
	"example.com/flightgate/internal/nodeconfig/nodefile"
	"example.com/flightgate/internal/redact"
)

// A password could be guessed from the plain digest of the file that holds it. So a saved snapshot has a Digester's mark
// in place of that digest, and in place of a secret in the sections that it keeps.

// maxGuessable is the size of the largest file that is searched for secrets.
const maxGuessable = 256 << 10

var keyPath = regexp.MustCompile(`(?i)\.(key|keytab|p12|pfx|jks|secrets?)$|[._-]key\.pem$|_key$|/\.ssh/|authorized_keys|/g?shadow$|pull-?secret|/auth\.json$|/chrony\.keys$|kubeconfig$|/\.(pgpass|git-credentials)$`)

// Confidential says why a file's path or mode alone keep its content from being shown, or returns "".
func (f *File) Confidential() string {
	switch {
	case f.Path == nodefile.PullSecret:
		return "it is the pull secret"
	case f.Permissions()&0o004 == 0:
		return "it is not world-readable"
	case keyPath.MatchString(f.Path):
		return "it holds a key"
	case namedForSecret(f.Path):
		return "its name is a secret's"
	}
	return ""
}

// namedForSecret reports whether a file, such as /etc/agent/token, may hold a bare value that no key gives away.
func namedForSecret(file string) bool {
	name := strings.TrimPrefix(strings.TrimSuffix(path.Base(file), ".txt"), ".")
	return path.Ext(name) == "" && redact.Key(name) && path.Dir(file) != "/etc/pam.d" && !strings.HasSuffix(path.Dir(file), "bin")
}

// Salted returns the config for saving.
func (c *Config) Salted(digester *redact.Digester) *Config {
	salted, _ := c.withTexts(func(text *Text, confidential bool) *Text {
		if !confidential && !text.holdsSecret() {
			return text
		}
		facts := text.Facts()
		if text.holdsSecret() {
			facts.Meaning = ""
		}
		return savedText{digester.Mark(text.sum), text.size, text.compressed, facts}.text()
	})
	salted.Fixed.KernelArguments, salted.Fixed.Filesystems = redact.Map(c.Fixed.KernelArguments, digester.Text), redact.Map(c.Fixed.Filesystems, digester.Text)
	return salted
}

// SaltOf returns the salt of MachineConfigs that were read from a saved snapshot, or "" if they have no marks.
func SaltOf(configs []*mcfgv1.MachineConfig) (salt string) {
	for _, config := range configs {
		salt = cmp.Or(salt, redact.SaltIn(strings.Join(config.Spec.KernelArguments, " ")))
		if held, ok := config.Spec.Config.Object.(*sealed); ok && salt == "" && bytes.Contains(held.raw, []byte(redact.Mark)) {
			salt = redact.SaltIn(string(held.raw))
		}
	}
	return salt
}

// NoteSums adds to sums the plain digest of each text with a secret, under its mark.
func (c *Config) NoteSums(digester *redact.Digester, sums map[string]string) {
	c.withTexts(func(text *Text, confidential bool) *Text {
		if confidential || text.holdsSecret() {
			sums[digester.Mark(text.sum)] = text.sum
		}
		return text
	})
}

// Unsalted returns a saved config with the digests of sums in place of their marks, and whether it has any of those.
func (c *Config) Unsalted(sums map[string]string) (*Config, bool) {
	return c.withTexts(func(text *Text, _ bool) *Text {
		if sums[text.sum] == "" {
			return text
		}
		plain := *text
		plain.sum = sums[text.sum]
		return &plain
	})
}

// withTexts copies a config, and replaces the text of each file, unit and drop-in that has one.
func (c *Config) withTexts(replace func(text *Text, confidential bool) *Text) (_ *Config, changed bool) {
	in := func(text **Text, confidential bool) {
		if was := *text; was.Sum() != "" {
			*text = replace(was, confidential)
			changed = changed || *text != was
		}
	}
	copied := *c
	copied.Files, copied.Units = slices.Clone(c.Files), slices.Clone(c.Units)
	for i := range copied.Files {
		in(&copied.Files[i].Text, copied.Files[i].Confidential() != "")
		// A hash gives a short secret away as a plain digest does.
		in(&copied.Files[i].Hash, true)
	}
	for i := range copied.Units {
		unit := &copied.Units[i]
		in(&unit.Text, false)
		unit.DropIns = slices.Clone(unit.DropIns)
		for j := range unit.DropIns {
			in(&unit.DropIns[j].Text, false)
		}
	}
	return &copied, changed
}

// holdsSecret is true also of what cannot be decoded, such as a URL, which may have credentials.
func (t *Text) holdsSecret() bool {
	bytes, err := content.ReadUpTo(t.content, maxGuessable)
	if err != nil {
		return !errors.Is(err, content.ErrNotKept) && !errors.Is(err, content.ErrTooLarge)
	}
	return redact.Files(string(bytes))[0] != string(bytes)
}
