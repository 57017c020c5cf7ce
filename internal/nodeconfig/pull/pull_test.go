package pull

import (
	"strings"
	"testing"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

const registriesConf = `unqualified-search-registries = ["search.example", "docker.io"]
[[registry]]
location = "a.example/team"
blocked = true
[[registry.mirror]]
location = "digests.example/a"
pull-from-mirror = "digest-only"
[[registry.mirror]]
location = "tags.example/a"
pull-from-mirror = "tag-only"
[[registry]]
location = "a.example/team/open"
[[registry]]
prefix = "*.wild.example"
mirror-by-digest-only = true
[[registry.mirror]]
location = "digests.example/wild"
[[registry]]
prefix = "old.example"
location = "new.example/old"
[[registry]]
location = "replaced.example"
blocked = true
`

func TestSources(t *testing.T) {
	files := Registries{}
	for name, text := range map[string]string{
		nodefile.RegistriesConf:                registriesConf,
		nodefile.RegistriesDropIns + "/1.conf": "[aliases]\nubi = \"alias.example/ubi9\"\n[[registry]]\nlocation = \"replaced.example\"\n",
	} {
		var err error
		files[name], err = nodefile.ParseRegistries([]byte(text))
		require.NoError(t, err)
	}
	for image, want := range map[string]string{
		"a.example/team/app@sha256:1":    "digests.example/a/app sha256:1, !a.example/team/app sha256:1",
		"a.example/team/app:v1@sha256:1": "digests.example/a/app sha256:1, !a.example/team/app sha256:1",
		"a.example/team/app":             "tags.example/a/app latest, !a.example/team/app latest",
		"a.example/team/open:v1":         "a.example/team/open v1",
		"a.example/teammate:v1":          "a.example/teammate v1",
		"x.wild.example/app@sha256:1":    "digests.example/wild/app sha256:1, x.wild.example/app sha256:1",
		"x.wild.example/app:v1":          "x.wild.example/app v1",
		"wild.example/app@sha256:1":      "wild.example/app sha256:1",
		"old.example/app:v1":             "new.example/old/app v1",
		"replaced.example/app:v1":        "replaced.example/app v1",
		"host.example:5000/app":          "host.example:5000/app latest",
		"nginx:1":                        "search.example/nginx 1, docker.io/library/nginx 1",
		"ubi":                            "alias.example/ubi9 latest",
	} {
		var got []string
		for _, source := range files.Resolver().Sources(image) {
			got = append(got, map[bool]string{true: "!"}[source.Blocked]+source.Repository()+" "+source.Version)
		}
		assert.Equal(t, want, strings.Join(got, ", "), image)
	}
}

func TestTheFirstFormatBlocks(t *testing.T) {
	file, err := nodefile.ParseRegistries([]byte("[registries.block]\nregistries = [\"a.example\"]\n"))
	require.NoError(t, err)
	assert.True(t, Registries{nodefile.RegistriesConf: file}.Resolver().Sources("a.example/app")[0].Blocked)
}

func TestImagesOf(t *testing.T) {
	pinned := func(name string) string { return "r.example/" + name + "@sha256:" + strings.Repeat("0", 64) }
	unit := func(enabled bool, text string) nodeconfig.Unit {
		return nodeconfig.Unit{Enabled: &enabled, Text: nodeconfig.UnitText("a.service", new("[Unit]\n"+strings.Replace(text, "ExecStart", "[Service]\nExecStart", 1)))}
	}
	var content nodeconfig.Config
	content.Files = []nodeconfig.File{
		nodeconfig.NewFile("/etc/crio/crio.conf.d/01-own", []byte("[crio.image]\npause_image = \"r.example/pause:2\"\n")),
		nodeconfig.NewFile("/etc/crio/crio.conf.d/00-default", []byte("[crio.image]\npause_image = \"r.example/pause:1\"\n")),
		nodeconfig.NewFile("/etc/kubernetes/manifests/a.yaml", []byte("containers:\n- image: \"r.example/static:1\"\n  # image: r.example/old:1\n")),
		nodeconfig.NewFile("/etc/other.yaml", []byte("image: r.example/other:1\n")),
	}
	content.Units = []nodeconfig.Unit{
		unit(true, "ExecStart=podman run '"+pinned("unit")+"'\n# "+pinned("comment")),
		unit(false, "ExecStart=podman run "+pinned("disabled")),
		unit(true, "ConditionPathExists=/etc/ignition-machine-config-encapsulated.json\nExecStart=podman run "+pinned("firstboot")),
	}
	config := &mcfgv1.MachineConfig{Spec: mcfgv1.MachineConfigSpec{OSImageURL: pinned("os"), Config: nodeconfig.Sealed(&content)}}
	assert.Equal(t, []Image{{pinned("os"), true}, {Name: "r.example/pause:2"}, {Name: "r.example/static:1"}, {Name: pinned("unit")}}, ImagesOf(config))
}
