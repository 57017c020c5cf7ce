package nodeconfig_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/content"
	"example.com/flightgate/internal/nodeconfig/nodefile"
	"example.com/flightgate/internal/redact"
)

func sealed(t *testing.T, config string) *mcfgv1.MachineConfig {
	t.Helper()
	object := &mcfgv1.MachineConfig{}
	require.NoError(t, yaml.Unmarshal([]byte("spec: {config: "+config+"}"), object))
	nodeconfig.Seal(object)
	return object
}

func TestSpec2IsTranslatedAsMCODoes(t *testing.T) {
	config := nodeconfig.Of(sealed(t, `{ignition: {version: 2.2.0}, networkd: {},
  passwd: {users: [{name: core, sshAuthorizedKeys: [a]}, {name: core, sshAuthorizedKeys: [b, a]}]},
  storage: {files: [
    {filesystem: root, path: /etc/a, contents: {source: "data:,first"}},
    {filesystem: root, path: /etc/a, contents: {source: "data:,last", verification: {}}},
    {filesystem: root, path: /etc/empty},
    {filesystem: root, path: /etc/more, append: true, contents: {source: "data:,x"}}]},
  systemd: {units: [{name: a.service, dropins: [{name: a.conf}]}, {name: a.service, enable: true, dropins: [{name: b.conf}]}]}}`))
	require.Empty(t, config.Problems)
	text, err := content.Read(config.File("/etc/a").Text.Content())
	require.NoError(t, err)
	assert.Equal(t, "last", string(text))
	assert.NotEmpty(t, config.File("/etc/empty").Text.Sum())
	assert.Equal(t, 1, config.File("/etc/more").Appends)
	assert.Equal(t, []nodeconfig.Unit{{Name: "a.service", Enabled: new(true), DropIns: []nodeconfig.DropIn{{Name: "b.conf"}, {Name: "a.conf"}}}}, config.Units)
	assert.Equal(t, []string{nodefile.Digest("b"), nodefile.Digest("a")}, config.Users[0].Keys)
}

func TestAnOutlineKeepsTheFactsAndNoContent(t *testing.T) {
	object := sealed(t, `{ignition: {version: 3.4.0, proxy: {httpProxy: "http://u:hunter2@proxy"}},
  passwd: {users: [{name: core, passwordHash: hunter2, sshAuthorizedKeys: [hunter2]}], groups: [{name: g, passwordHash: hunter2}]},
  storage: {luks: [{name: a, device: /dev/sdb, keyFile: {source: "data:,hunter2"}}], files: [
    {path: /etc/crio/crio.conf.d/a, contents: {source: "data:,hunter2"}},
    {path: /etc/a, contents: {source: "https://hunter2/", httpHeaders: [{name: a, value: hunter2}]}, append: [{source: "data:,hunter2"}]},
    {path: /etc/b, contents: {source: "data:hunter2;hunter2"}}]},
  systemd: {units: [{name: a.service, contents: "[Service]\nEnvironment=A=hunter2\n[hunter2", dropins: [{name: a.conf, contents: "# hunter2"}]}]}}`)
	text, err := json.Marshal(object)
	require.NoError(t, err)
	assert.NotContains(t, string(text)+fmt.Sprint(object.Spec.Config), "hunter2")

	var saved mcfgv1.MachineConfig
	require.NoError(t, json.Unmarshal(text, &saved))
	full, outline := nodeconfig.Of(object), nodeconfig.Of(&saved)
	assert.Equal(t, full.Problems, outline.Problems)
	for _, file := range full.Files {
		assert.NotEmpty(t, file.Facts().Problems, file.Path)
		assert.Equal(t, file.Facts(), outline.File(file.Path).Facts())
		assert.Equal(t, file.Sum(), outline.File(file.Path).Sum())
		_, err := content.Read(outline.File(file.Path).Text.Content())
		assert.ErrorIs(t, err, content.ErrNotKept)
	}
	assert.Equal(t, full.Unit("a.service").Sum(), outline.Unit("a.service").Sum())
}

func TestConfigsCompareAsTheDaemonDoes(t *testing.T) {
	file := func(contents string) string {
		return `storage: {files: [{path: /etc/a, contents: {source: "data:,a"` + contents + `}}]}`
	}
	hash := func(digit string) string {
		return file(", verification: {hash: sha256-" + strings.Repeat(digit, 64) + "}")
	}
	unit := func(fields string) string { return "systemd: {units: [{name: a.service, " + fields + "}]}" }
	keys := func(list string) string { return "passwd: {users: [{name: core, sshAuthorizedKeys: [" + list + "]}]}" }
	for _, pair := range [][2]string{
		{file(""), hash("a")},
		{hash("a"), hash("b")},
		{file(`, compression: ""`), file("")},
		{unit("dropins: [{name: a.conf}, {name: b.conf}]"), unit("dropins: [{name: b.conf}, {name: a.conf}]")},
		{unit(""), unit(`contents: ""`)},
		{keys("a, b"), keys("b, a")},
	} {
		from, to := sealed(t, "{ignition: {version: 3.4.0}, "+pair[0]+"}"), sealed(t, "{ignition: {version: 3.4.0}, "+pair[1]+"}")
		merged := func(config *mcfgv1.MachineConfig) *mcfgv1.MachineConfig {
			whole := nodeconfig.Merge([]*nodeconfig.Config{nodeconfig.Of(config)}, true)
			require.Empty(t, whole.Validate())
			return &mcfgv1.MachineConfig{Spec: mcfgv1.MachineConfigSpec{Config: nodeconfig.Sealed(whole)}}
		}
		assert.False(t, nodeconfig.Diff(from, to).Empty(), pair)
		assert.False(t, nodeconfig.Diff(from, merged(to)).Empty(), pair)
		assert.True(t, nodeconfig.Diff(from, merged(from)).Empty(), pair)
	}

	// From 4.20 MCO drops an empty compression.
	spelt := nodeconfig.Of(sealed(t, "{ignition: {version: 3.4.0}, "+file(`, compression: ""`)+"}"))
	predicted := &mcfgv1.MachineConfig{Spec: mcfgv1.MachineConfigSpec{Config: nodeconfig.Sealed(nodeconfig.Merge([]*nodeconfig.Config{spelt}, false))}}
	assert.True(t, nodeconfig.Diff(sealed(t, "{ignition: {version: 3.4.0}, "+file("")+"}"), predicted).Empty())

	hashed := nodeconfig.Of(sealed(t, "{ignition: {version: 3.4.0}, "+hash("a")+"}"))
	text, err := json.Marshal(hashed.Salted(&redact.Digester{Salt: "salt"}))
	require.NoError(t, err)
	assert.NotContains(t, string(text), hashed.Files[0].Hash.Sum(), "a snapshot would give a short secret away")
}

func TestAnOutlineOfVersion2OpensAndSaysWhatItLacks(t *testing.T) {
	config := nodeconfig.Of(sealed(t, `{flightgateOutline: {version: 2, config: {units: [{name: a.service, text: {sum: a, facts: {unit: {programs: [/bin/a]}}}}]}}}`))
	assert.Equal(t, []string{"/bin/a"}, config.Unit("a.service").Text.Facts().Unit.Programs)
	assert.Contains(t, config.Lacks, "fewer facts")
}
