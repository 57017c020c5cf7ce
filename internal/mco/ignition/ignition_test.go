package ignition_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/mco/nodefile"
)

func sealed(t *testing.T, config string) *mcfgv1.MachineConfig {
	t.Helper()
	object := &mcfgv1.MachineConfig{}
	require.NoError(t, yaml.Unmarshal([]byte("spec: {config: "+config+"}"), object))
	ignition.Seal(object)
	return object
}

func TestSpec2IsTranslatedAsMCODoes(t *testing.T) {
	config := ignition.Of(sealed(t, `{ignition: {version: 2.2.0}, networkd: {},
  passwd: {users: [{name: core, sshAuthorizedKeys: [a]}, {name: core, sshAuthorizedKeys: [b, a]}]},
  storage: {files: [
    {filesystem: root, path: /etc/a, contents: {source: "data:,first"}},
    {filesystem: root, path: /etc/a, contents: {source: "data:,last", verification: {}}},
    {filesystem: root, path: /etc/empty},
    {filesystem: root, path: /etc/more, append: true, contents: {source: "data:,x"}}]},
  systemd: {units: [{name: a.service, dropins: [{name: a.conf}]}, {name: a.service, enable: true, dropins: [{name: b.conf}]}]}}`))
	require.Empty(t, config.Problems)
	content, err := ignition.Content(config.File("/etc/a"))
	require.NoError(t, err)
	assert.Equal(t, "last", string(content))
	assert.Equal(t, "data:,", *config.File("/etc/empty").Contents.Source)
	assert.Len(t, config.File("/etc/more").Append, 1)
	assert.Equal(t, []types.Unit{{Name: "a.service", Enabled: new(true), Dropins: []types.Dropin{{Name: "b.conf"}, {Name: "a.conf"}}}}, config.Systemd.Units)
	assert.Equal(t, []types.PasswdUser{{Name: "core", SSHAuthorizedKeys: []types.SSHAuthorizedKey{"b", "a"}}}, config.Passwd.Users)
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
	full, outline := ignition.Of(object), ignition.Of(&saved)
	assert.Equal(t, ignition.Outline, outline.Form)
	assert.Equal(t, full.Problems, outline.Problems)
	for _, file := range full.Storage.Files {
		assert.NotEmpty(t, ignition.FileFacts(&file).Flaws, file.Path)
		assert.Equal(t, ignition.FileFacts(&file), ignition.FileFacts(outline.File(file.Path)))
		assert.Equal(t, ignition.FileSum(&file), ignition.FileSum(outline.File(file.Path)))
	}
	assert.Equal(t, ignition.UnitSum(full.Unit("a.service")), ignition.UnitSum(outline.Unit("a.service")))
}

func TestADiffShowsNoSecret(t *testing.T) {
	file := func(path, content string, mode int) *types.File {
		file := ignition.NewFile(path, []byte(content))
		file.Mode = &mode
		return &file
	}
	for why, versions := range map[string][2]*types.File{
		"it is the pull secret":    {nil, file(nodefile.PullSecret, "a", 0o644)},
		"it is not world-readable": {file("/etc/a", "a", 0o640), file("/etc/a", "b", 0o644)},
		"it holds a key":           {file("/etc/a", "-----BEGIN EC PRIVATE KEY-----", 0o644), nil},
		"it is not text":           {nil, file("/etc/a", "\x00", 0o644)},
	} {
		diff, withheld := new(ignition.Differ).File(versions[0], versions[1])
		assert.Empty(t, diff)
		assert.Equal(t, why, withheld)
	}
	diff, withheld := new(ignition.Differ).File(file("/etc/a", "a\nb\n", 0o644), file("/etc/a", "a\nc\n", 0o755))
	assert.Empty(t, withheld)
	assert.Equal(t, "mode 0644 -> 0755\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n", diff)
}

func TestADiffShowsThatASecretChanged(t *testing.T) {
	was, is := ignition.NewFile("/etc/a.env", []byte("A_TOKEN=same\nB_TOKEN=old\n")), ignition.NewFile("/etc/a.env", []byte("A_TOKEN=same\nB_TOKEN=new\n"))
	diff, _ := new(ignition.Differ).File(&was, &is)
	assert.Equal(t, "@@ -1,2 +1,2 @@\n A_TOKEN=REDACTED-1\n-B_TOKEN=REDACTED-2\n+B_TOKEN=REDACTED-3\n", diff)
}

func TestDiffsEndAtTheirLimit(t *testing.T) {
	var differ ignition.Differ
	large, small := ignition.NewFile("/etc/a", make([]byte, 300<<10)), ignition.NewFile("/etc/b", []byte("b\n"))
	_, withheld := differ.File(nil, &large)
	assert.Contains(t, withheld, "256 KiB")
	for range 16 {
		differ.File(nil, &large)
	}
	_, withheld = differ.File(nil, &small)
	assert.Contains(t, withheld, "4 MiB")
}
