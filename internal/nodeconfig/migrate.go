package nodeconfig

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// The forms in which released versions saved a config.

const fewerFacts = "An earlier flightgate saved this snapshot, with fewer facts about files and units. Save it again to have them all judged."

// firstOutline is an Ignition config whose content fields hold "outline:DIGEST FACTS".
type firstOutline struct {
	Config     types.Config
	Spec       string
	Problems   []Problem
	Unreadable bool
}

func (o *firstOutline) migrate() *Config {
	config := fromIgnition(o.Config, o)
	config.Spec, config.Problems, config.Unreadable = o.Spec, o.Problems, o.Unreadable
	config.Lacks = fewerFacts
	return config
}

func (o *firstOutline) file(_ string, source *string, compression string) *Text {
	text := o.unit("", source)
	if text != nil {
		text.compressed = compression != ""
	}
	return text
}

func (*firstOutline) unit(_ string, field *string) *Text {
	if field == nil {
		return nil
	}
	sum, facts, _ := strings.Cut(strings.TrimPrefix(*field, "outline:"), " ")
	saved := savedText{Sum: sum}
	_ = json.Unmarshal([]byte(facts), &saved.Facts) // Most have none.
	return saved.text()
}

func (*firstOutline) hash(*string) *Text { return nil }

func (o *firstOutline) credential(field string) string { return o.unit("", &field).Sum() }

// digests has one digest for each file, unit and section.
type digests struct {
	Version      int
	Unreadable   bool
	Files, Units map[string]string
	Users        string
	Fixed        map[string]string
	Registries   *nodefile.Routes
}

// migrate gives each digest an entry of its own, so that two such configs compare as they always did.
func (d *digests) migrate() *Config {
	config := &Config{
		Unmergeable: true, Unreadable: d.Unreadable || d.Version != 1,
		Lacks: "An earlier flightgate saved this snapshot, with no facts about the content of files and units. Save it again to have them judged.",
	}
	for _, path := range slices.Sorted(maps.Keys(d.Files)) {
		saved := savedText{Sum: d.Files[path]}
		if path == nodefile.RegistriesConf {
			saved.Facts.Routes = d.Registries
		}
		config.Files = append(config.Files, File{Node: types.Node{Path: path}, Text: saved.text()})
	}
	for _, name := range slices.Sorted(maps.Keys(d.Units)) {
		config.Units = append(config.Units, Unit{Name: name, Text: savedText{Sum: d.Units[name]}.text()})
	}
	if d.Users != "" {
		config.Users = []User{{Account: types.PasswdUser{Name: "core"}, Keys: []string{d.Users}}}
	}
	fixed := &config.Fixed
	for section, sum := range d.Fixed {
		switch section {
		case "storage.disks":
			fixed.Disks = []types.Disk{{Device: sum}}
		case "storage.filesystems":
			fixed.Filesystems = []types.Filesystem{{Device: sum}}
		case "storage.raid":
			fixed.Raid = []types.Raid{{Name: sum}}
		case "storage.directories":
			fixed.Directories = []types.Directory{{Node: types.Node{Path: sum}}}
		case "storage.links":
			fixed.Links = []types.Link{{Node: types.Node{Path: sum}}}
		case "passwd.groups":
			fixed.Groups = []types.PasswdGroup{{Name: sum}}
		case "kernelArguments":
			fixed.KernelArguments.ShouldExist = []types.KernelArgument{types.KernelArgument(sum)}
		}
	}
	return config
}
