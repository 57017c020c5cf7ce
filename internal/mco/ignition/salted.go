package ignition

import (
	"bytes"
	"reflect"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/internal/mco/nodefile"
	"example.com/flightgate/internal/redact"
)

// A password could be guessed from the plain digest of the file that holds it. So a saved snapshot has a Digester's mark
// in place of that digest, and in place of a secret in the sections that it keeps.

// Salted returns a config for saving, or nil if it holds no secret.
func Salted(config *Config, digester *redact.Digester) *Config {
	salted := config.withTexts(func(text *string, isSecret func() bool, facts func() nodefile.Facts) *string {
		if !isSecret() {
			return text
		}
		return standInFor(new(standIn+digester.Mark(Sum(text))), facts())
	})
	salted.KernelArguments, salted.Storage.Filesystems = redact.Map(config.KernelArguments, digester.Text), redact.Map(config.Storage.Filesystems, digester.Text)
	return unlessSame(salted, config)
}

// SaltOf returns the salt of a MachineConfig that was read from a saved snapshot, or "" if it has no marks.
func SaltOf(config *mcfgv1.MachineConfig) string {
	if held, ok := config.Spec.Config.Object.(*sealed); ok && bytes.Contains(held.raw, []byte(redact.Mark)) {
		return redact.SaltIn(string(held.raw))
	}
	return ""
}

// NoteSums adds to sums the plain digest of each text with a secret, under its mark.
func NoteSums(config *Config, digester *redact.Digester, sums map[string]string) {
	config.withTexts(func(text *string, isSecret func() bool, _ func() nodefile.Facts) *string {
		if isSecret() {
			sums[digester.Mark(Sum(text))] = Sum(text)
		}
		return text
	})
}

// Unsalted returns a saved config with the digests of sums in place of their marks, or nil if it has none of them.
func Unsalted(config *Config, sums map[string]string) *Config {
	return unlessSame(config.withTexts(func(text *string, _ func() bool, _ func() nodefile.Facts) *string {
		if plain := sums[Sum(text)]; plain != "" {
			return new(strings.Replace(*text, Sum(text), plain, 1))
		}
		return text
	}), config)
}

func unlessSame(changed, original *Config) *Config {
	if reflect.DeepEqual(changed, original) {
		return nil
	}
	return changed
}

// withTexts copies a config, and replaces the text of each file, unit and drop-in that has one.
func (c *Config) withTexts(replace func(text *string, isSecret func() bool, facts func() nodefile.Facts) *string) *Config {
	copied := *c
	copied.Storage.Files, copied.Systemd.Units = slices.Clone(c.Storage.Files), slices.Clone(c.Systemd.Units)
	for i, file := range c.Storage.Files {
		if Sum(file.Contents.Source) == "" {
			continue
		}
		isSecret := func() bool {
			if confidential(&file) != "" {
				return true
			}
			content, _ := contentUpTo(&file, maxShown) // What cannot be read here is too long to guess, or is a URL.
			return holdsSecret(string(content)) || !strings.HasPrefix(*file.Contents.Source, "data:") && holdsSecret(*file.Contents.Source)
		}
		copied.Storage.Files[i].Contents.Source = replace(file.Contents.Source, isSecret, func() nodefile.Facts { return FileFacts(&file) })
	}
	for i := range copied.Systemd.Units {
		unit := &copied.Systemd.Units[i]
		inUnit := func(contents *string) *string {
			if Sum(contents) == "" {
				return contents
			}
			text, _ := UnitText(contents)
			return replace(contents, func() bool { return holdsSecret(text) }, func() nodefile.Facts { return UnitFacts(unit.Name, contents) })
		}
		unit.Contents, unit.Dropins = inUnit(unit.Contents), slices.Clone(unit.Dropins)
		for j, dropIn := range unit.Dropins {
			unit.Dropins[j].Contents = inUnit(dropIn.Contents)
		}
	}
	return &copied
}

func holdsSecret(text string) bool {
	return !strings.HasPrefix(text, standIn) && redact.Files(text)[0] != text
}
