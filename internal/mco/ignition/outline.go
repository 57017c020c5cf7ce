package ignition

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"example.com/flightgate/internal/mco/nodefile"
	"example.com/flightgate/internal/redact"
)

const outlineVersion = 1

// savedOutline is a config in which digests and facts stand in for content. It can still be merged and compared.
type savedOutline struct {
	Version  int    `json:"version"`
	Ignition Config `json:"outline"`
}

func (s *savedOutline) config() *Config {
	if s.Version != outlineVersion {
		return &Config{Unreadable: true, Form: Outline}
	}
	s.Ignition.Form = Outline
	return &s.Ignition
}

// outlineOf copies only the sections that MCO compares. The others, such as LUKS and proxies, can hold keys.
func outlineOf(config *Config) savedOutline {
	outline := Config{Spec: config.Spec, Problems: redact.Value(config.Problems), Unreadable: config.Unreadable}
	outline.KernelArguments = config.KernelArguments
	outline.Storage = config.Storage
	outline.Storage.Luks, outline.Storage.Files = nil, nil
	for _, file := range config.Storage.Files {
		file.Contents = types.Resource{Source: standInFor(file.Contents.Source, FileFacts(&file)), Compression: file.Contents.Compression}
		file.Append = make([]types.Resource, len(file.Append))
		outline.Storage.Files = append(outline.Storage.Files, file)
	}
	for _, unit := range config.Systemd.Units {
		unit.Contents = standInFor(unit.Contents, UnitFacts(unit.Name, unit.Contents))
		unit.Dropins = slices.Clone(unit.Dropins)
		for i, dropIn := range unit.Dropins {
			unit.Dropins[i].Contents = standInFor(dropIn.Contents, UnitFacts(unit.Name, dropIn.Contents))
		}
		outline.Systemd.Units = append(outline.Systemd.Units, unit)
	}
	for _, user := range config.Passwd.Users {
		user.PasswordHash = standInFor(user.PasswordHash, nodefile.Facts{})
		user.Gecos = redact.Value(user.Gecos)
		user.SSHAuthorizedKeys = slices.Clone(user.SSHAuthorizedKeys)
		for i, key := range user.SSHAuthorizedKeys {
			user.SSHAuthorizedKeys[i] = types.SSHAuthorizedKey(*standInFor(new(string(key)), nodefile.Facts{}))
		}
		outline.Passwd.Users = append(outline.Passwd.Users, user)
	}
	for _, group := range config.Passwd.Groups {
		group.PasswordHash = nil
		outline.Passwd.Groups = append(outline.Passwd.Groups, group)
	}
	return savedOutline{Version: outlineVersion, Ignition: outline}
}

func standInFor(text *string, facts nodefile.Facts) *string {
	if text == nil || *text == "" {
		return text
	}
	replacement := standIn + Sum(text)
	if saved, _ := json.Marshal(redact.Value(facts)); string(saved) != "{}" {
		replacement += " " + string(saved)
	}
	return &replacement
}

// savedDigests is how the first snapshots held a config: one digest for each file, unit and section.
type savedDigests struct {
	Version      int
	Unreadable   bool
	Files, Units map[string]string
	Users        string
	Fixed        map[string]string
	Registries   *nodefile.Registries
}

// config gives each digest an entry of its own, so that two such configs compare as they always did.
func (s *savedDigests) config() *Config {
	config := &Config{Form: Digests, Unreadable: s.Unreadable || s.Version != 1}
	for _, path := range slices.Sorted(maps.Keys(s.Files)) {
		var facts nodefile.Facts
		if path == nodefile.RegistriesConf {
			facts.Registries = s.Registries
		}
		file := types.File{Node: types.Node{Path: path}}
		file.Contents.Source = standInFor(new(standIn+s.Files[path]), facts)
		config.Storage.Files = append(config.Storage.Files, file)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Units)) {
		config.Systemd.Units = append(config.Systemd.Units, types.Unit{Name: name, Contents: new(standIn + s.Units[name])})
	}
	if s.Users != "" {
		config.Passwd.Users = []types.PasswdUser{{Name: "core", SSHAuthorizedKeys: []types.SSHAuthorizedKey{types.SSHAuthorizedKey(standIn + s.Users)}}}
	}
	for section, sum := range s.Fixed {
		switch section {
		case "storage.disks":
			config.Storage.Disks = []types.Disk{{Device: sum}}
		case "storage.filesystems":
			config.Storage.Filesystems = []types.Filesystem{{Device: sum}}
		case "storage.raid":
			config.Storage.Raid = []types.Raid{{Name: sum}}
		case "storage.directories":
			config.Storage.Directories = []types.Directory{{Node: types.Node{Path: sum}}}
		case "storage.links":
			config.Storage.Links = []types.Link{{Node: types.Node{Path: sum}}}
		case "passwd.groups":
			config.Passwd.Groups = []types.PasswdGroup{{Name: sum}}
		case "kernelArguments":
			config.KernelArguments.ShouldExist = []types.KernelArgument{types.KernelArgument(sum)}
		}
	}
	return config
}
