package cluster_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"testing"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/cluster"
)

func ignitionFile(path, content string) string {
	return fmt.Sprintf(`{config: {storage: {files: [{path: %q, contents: {source: "data:,%s"}}]}}}`, path, url.PathEscape(content))
}

func registriesConf(content string) string {
	return ignitionFile("/etc/containers/registries.conf", content)
}

func zippedRegistriesConf(t *testing.T, content string) string {
	t.Helper()
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	_, err := writer.Write([]byte(content))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return fmt.Sprintf(`{config: {storage: {files: [{path: /etc/containers/registries.conf, contents: {compression: gzip, source: "data:;base64,%s"}}]}}}`,
		base64.StdEncoding.EncodeToString(zipped.Bytes()))
}

func addYAML(t *testing.T, builder *cluster.Builder, kind cluster.Kind, text string) {
	t.Helper()
	object := kind.New()
	require.NoError(t, yaml.UnmarshalStrict([]byte(text), object))
	builder.Add(kind, object)
	builder.Cover(kind, cluster.Coverage{State: cluster.Complete})
}

// twoConfigs holds the rendered configs "old" and "new".
func twoConfigs(t *testing.T, from, to, knobs string) *cluster.Builder {
	t.Helper()
	builder := cluster.NewBuilder()
	addYAML(t, builder, cluster.MachineConfigs, "{metadata: {name: old}, spec: "+from+"}")
	addYAML(t, builder, cluster.MachineConfigs, "{metadata: {name: new}, spec: "+to+"}")
	addYAML(t, builder, cluster.MachineConfigurations, "{metadata: {name: cluster}, "+knobs+"}")
	return builder
}

// savedAndRead passes the MachineConfigs through JSON, as a saved snapshot does.
func savedAndRead(t *testing.T, snapshot *cluster.Snapshot) *cluster.Snapshot {
	t.Helper()
	builder := snapshot.Fork()
	for _, config := range cluster.MachineConfigs.All(snapshot) {
		text, err := json.Marshal(config)
		require.NoError(t, err)
		read := &mcfgv1.MachineConfig{}
		require.NoError(t, json.Unmarshal(text, read))
		builder.Add(cluster.MachineConfigs, read)
		again, err := json.Marshal(read)
		require.NoError(t, err)
		assert.JSONEq(t, string(text), string(again))
	}
	return builder.Build("", time.Time{})
}

func TestDrainAndRebootAsMCODecides(t *testing.T) {
	const (
		search   = "unqualified-search-registries = ['a.example', 'b.example']\n"
		registry = search + "[[registry]]\nlocation = 'r.example'\n"
		mirror   = "[[registry.mirror]]\nlocation = 'm.example'\n"
		byDigest = mirror + "pull-from-mirror = 'digest-only'\n"
		unit     = `{config: {systemd: {units: [{name: chronyd.service, enabled: true}]}}}`
		keys     = `{config: {passwd: {users: [{name: core, sshAuthorizedKeys: [key]}]}}}`
	)
	filePolicy := func(path, action string) string {
		return fmt.Sprintf("{path: %s, actions: [{type: %s}]}", path, action)
	}
	policy := func(body string) string { return "spec: {nodeDisruptionPolicy: {" + body + "}}" }
	chrony := ignitionFile("/etc/chrony.d/a.conf", "x")
	for name, test := range map[string]struct {
		from, to, knobs string
		drain, reboot   bool
	}{
		"any file":               {"{}", chrony, "", true, true},
		"a removed file":         {chrony, "{}", "", true, true},
		"a unit":                 {"{}", unit, "", true, true},
		"kernel arguments":       {"{}", "{kernelArguments: [quiet]}", "", true, true},
		"the OS image":           {"{osImageURL: a}", "{osImageURL: b}", "", true, true},
		"no visible difference":  {"{}", "{}", "", true, true},
		"unreadable Ignition":    {"{config: {storage: 7}}", keys, "", true, true},
		"a newer digest":         {"{config: {flightgateDigest: {version: 2}}}", keys, "", true, true},
		"the pull secret":        {"{}", ignitionFile("/var/lib/kubelet/config.json", "x"), "", false, false},
		"SSH keys":               {"{kernelType: default, config: {storage: {disks: []}}}", keys, "", false, false},
		"SSH keys under policy":  {"{}", keys, policy("sshkey: {actions: [{type: Reboot}]}"), true, true},
		"a directory's policy":   {"{}", chrony, policy("files: [" + filePolicy("/etc/chrony.d/", "Restart") + "]"), false, false},
		"a name's prefix":        {"{}", chrony, policy("files: [" + filePolicy("/etc/chrony", "None") + "]"), true, true},
		"the nearest policy":     {"{}", chrony, policy("files: [" + filePolicy("/etc", "None") + "," + filePolicy("/etc/chrony.d", "Drain") + "]"), true, false},
		"a policy in the status": {"{}", chrony, "status: {nodeDisruptionPolicyStatus: {clusterPolicies: {files: [" + filePolicy("/etc/chrony.d", "None") + "]}}}", false, false},
		"a unit's policy":        {"{}", unit, policy("units: [{name: chronyd.service, actions: [{type: Restart}]}]"), false, false},
		"a digest mirror":        {registriesConf(search), registriesConf(registry + byDigest), "", false, false},
		"a zipped digest mirror": {registriesConf(registry), zippedRegistriesConf(t, registry+byDigest), "", false, false},
		"a tag mirror":           {registriesConf(registry), registriesConf(registry + mirror), "", true, false},
		"a new tag registry":     {registriesConf(search), registriesConf(registry + mirror), "", true, false},
		"a removed mirror":       {registriesConf(registry + byDigest), registriesConf(registry), "", true, false},
		"a removed registry":     {registriesConf(registry), registriesConf(search), "", true, false},
		"a blocked registry":     {registriesConf(registry), registriesConf(registry + "blocked = true"), "", true, false},
		"another search order":   {registriesConf(search), registriesConf("unqualified-search-registries = ['b.example', 'a.example']"), "", true, false},
		"broken TOML":            {registriesConf(search), registriesConf("[["), "", true, false},
	} {
		t.Run(name, func(t *testing.T) {
			fresh := twoConfigs(t, test.from, test.to, test.knobs).Build("", time.Time{})
			for _, snapshot := range []*cluster.Snapshot{fresh, savedAndRead(t, fresh)} {
				assert.Equal(t, test.drain, snapshot.NeedsDrain("old", "new"), "drain")
				assert.Equal(t, test.reboot, snapshot.NeedsReboot("old", "new"), "reboot")
			}
		})
	}
}

func TestTheClusterOverridesTheChange(t *testing.T) {
	harmless := ignitionFile("/var/lib/kubelet/config.json", "x")

	blind := twoConfigs(t, "{}", harmless, "")
	blind.Cover(cluster.MachineConfigurations, cluster.Coverage{State: cluster.Missing})
	assert.True(t, blind.Build("", time.Time{}).NeedsDrain("old", "new"), "a policy that was not collected may ask for a drain")

	layered := twoConfigs(t, "{}", harmless, "")
	addYAML(t, layered, cluster.Nodes, `metadata: {name: a, annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/currentImage: image}}`)
	assert.True(t, layered.Build("", time.Time{}).NeedsReboot("old", "new"))

	single := twoConfigs(t, "{}", "{kernelArguments: [quiet]}", "")
	addYAML(t, single, cluster.Infrastructures, `{metadata: {name: cluster}, status: {controlPlaneTopology: SingleReplica}}`)
	snapshot := single.Build("", time.Time{})
	assert.False(t, snapshot.NeedsDrain("old", "new"))
	assert.True(t, snapshot.NeedsReboot("old", "new"))
	assert.True(t, snapshot.NeedsReboot("old", "absent"))
}

func TestMachineConfigContentIsNotKept(t *testing.T) {
	const users = `{config: {passwd: {users: [{name: core, passwordHash: hunter2}]}, systemd: {units: [{name: a.service, contents: hunter2}]}}}`
	snapshot := twoConfigs(t, users, registriesConf("# hunter2\n[[registry]]\nlocation = 'https://me:hunter2@a.example'"), "").Build("", time.Time{})
	text, err := json.Marshal(cluster.MachineConfigs.All(snapshot))
	require.NoError(t, err)
	assert.Contains(t, string(text), "/etc/containers/registries.conf")
	assert.NotContains(t, string(text), "hunter2")
}

// The two digests were written by the release that saved only digests.
func TestConfigsOfTheFirstSnapshotsCompareAsTheyDid(t *testing.T) {
	const (
		same   = `"version":1,"units":{"a.service":"1639aa1789367f60c59dcf48"},"fixed":{"storage.disks":"9309d28fd10d5c18774ed08a"}`
		before = `"files":{"/etc/containers/registries.conf":"839c3a7c85f31ad99466f5a0"},"users":"cc7a86b6814637f71f8ddb8b","registries":{}`
		after  = `"files":{"/etc/containers/registries.conf":"c0ec2557094d431237c3e76a"},"users":"6397186a208c84e5f1a4dadc",` +
			`"registries":{"scopes":{"ac8d8342bbb2362d13f0a559":{"settings":"156fd9396e249c7f5cb9be7f","byDigest":true}}}`
	)
	spec := func(fields string) string { return `{"config":{"flightgateDigest":{` + same + "," + fields + `}}}` }
	snapshot := twoConfigs(t, spec(before), spec(after), "").Build("", time.Time{})
	for _, snapshot := range []*cluster.Snapshot{snapshot, savedAndRead(t, snapshot)} {
		change := snapshot.ConfigChange("old", "new")
		assert.Equal(t, []string{"/etc/containers/registries.conf"}, change.Files)
		assert.Equal(t, []string{"SSH keys or password"}, change.Others)
		assert.Empty(t, change.Units)
		assert.Empty(t, change.Refused)
		assert.False(t, change.Drain, "a digest mirror is added")
		assert.True(t, snapshot.NeedsDrain("new", "old"), "a mirror is removed")
	}
}
