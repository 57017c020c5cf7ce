package nodeconfig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5"
	"github.com/coreos/ignition/v2/config/v3_5/types"
	"github.com/coreos/ignition/v2/config/validate"
)

// Merge lays each config over those before it, by Ignition's own rules. With inheritCompression, a plain file takes the
// compression of one that it overrides.
func Merge(configs []*Config, inheritCompression bool) *Config {
	var merged types.Config
	texts, lacks := &textTable{}, ""
	for _, config := range configs {
		next := texts.toIgnition(config)
		for i := range next.Storage.Files {
			if contents := &next.Storage.Files[i].Contents; !inheritCompression {
				contents.Compression = cmp.Or(contents.Compression, new(""))
			}
		}
		merged, lacks = v3_5.Merge(merged, next), cmp.Or(lacks, config.Lacks)
	}
	config := fromIgnition(merged, texts)
	config.Lacks, config.Predicted, config.dropsEmptyCompression = lacks, true, !inheritCompression
	for i := range config.Files {
		config.Files[i].Overwrite = cmp.Or(config.Files[i].Overwrite, new(true))
		if !inheritCompression && hasEmptyCompression(config.Files[i]) {
			config.Files[i].Compression = nil
		}
	}
	return config
}

// Validate lists what Ignition finds wrong with a merged config. Each of its sources can be valid, and the whole not.
func (c *Config) Validate() []Problem {
	return problemsOf(validate.ValidateWithContext(new(textTable).toIgnition(c), nil))
}

// Size is about the number of bytes that the config takes in a MachineConfig.
func (c *Config) Size() int {
	var texts textTable
	structure, _ := json.Marshal(texts.toIgnition(c)) // Ignition's types always marshal.
	size := len(structure)
	for _, text := range texts {
		size += text.Size()
	}
	return size
}

// textTable lends a config to Ignition's library, which looks at the structure alone. Each content field gets its number here.
type textTable []*Text

// The prefixes make a number a valid source, unit or hash.
const (
	asSource = "data:,"
	asUnit   = "#"
	asHash   = "sha256-"
)

func (t *textTable) add(prefix string, text *Text) *string {
	if text == nil {
		return nil
	}
	*t = append(*t, text)
	return new(prefix + strconv.Itoa(len(*t)-1))
}

func (t *textTable) addHash(text *Text) *string {
	number := t.add("", text)
	if number == nil {
		return nil
	}
	return new(fmt.Sprintf("%s%064s", asHash, *number))
}

func (t *textTable) get(prefix string, field *string) *Text {
	if field == nil {
		return nil
	}
	i, _ := strconv.Atoi(strings.TrimPrefix(*field, prefix)) // add wrote it.
	return (*t)[i]
}

func (t *textTable) file(_ string, source *string, _ string) *Text { return t.get(asSource, source) }
func (t *textTable) unit(_ string, contents *string) *Text         { return t.get(asUnit, contents) }
func (t *textTable) hash(hash *string) *Text                       { return t.get(asHash, hash) }
func (t *textTable) credential(sum string) string                  { return sum }

func (t *textTable) toIgnition(c *Config) (config types.Config) {
	fixed := c.Fixed
	config.Ignition.Version = types.MaxVersion.String()
	config.Storage = types.Storage{Disks: fixed.Disks, Filesystems: fixed.Filesystems, Raid: fixed.Raid, Directories: fixed.Directories, Links: fixed.Links}
	config.Passwd.Groups, config.KernelArguments = fixed.Groups, fixed.KernelArguments
	for _, file := range c.Files {
		config.Storage.Files = append(config.Storage.Files, types.File{Node: file.Node, FileEmbedded1: types.FileEmbedded1{
			Mode: file.Mode, Append: make([]types.Resource, file.Appends),
			Contents: types.Resource{Source: t.add(asSource, file.Text), Compression: file.Compression, Verification: types.Verification{Hash: t.addHash(file.Hash)}},
		}})
	}
	for _, unit := range c.Units {
		entry := types.Unit{Name: unit.Name, Enabled: unit.Enabled, Mask: unit.Mask, Contents: t.add(asUnit, unit.Text)}
		for _, dropIn := range unit.DropIns {
			entry.Dropins = append(entry.Dropins, types.Dropin{Name: dropIn.Name, Contents: t.add(asUnit, dropIn.Text)})
		}
		config.Systemd.Units = append(config.Systemd.Units, entry)
	}
	for _, user := range c.Users {
		account := user.Account
		account.PasswordHash = user.Password
		for _, key := range user.Keys {
			account.SSHAuthorizedKeys = append(account.SSHAuthorizedKeys, types.SSHAuthorizedKey(key))
		}
		config.Passwd.Users = append(config.Passwd.Users, account)
	}
	return config
}
