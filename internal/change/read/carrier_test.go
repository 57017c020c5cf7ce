package read

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
)

func whole(name, spec string) string {
	return "{apiVersion: " + change.MCOGroup + "/v1, kind: MachineConfig, metadata: {name: '" + name + "', labels: {role: worker}}, spec: {" + spec + "}}"
}

// policy has more fields for its ConfigurationPolicy, each with a comma.
func policy(action, more, compliance, object string) string {
	return "apiVersion: " + acmGroup + "/v1\nkind: Policy\nmetadata: {name: site}\nspec:\n  remediationAction: " + action + "\n  policy-templates:\n" +
		"  - objectDefinition: {kind: ConfigurationPolicy, spec: {" + more + " object-templates: [{complianceType: " + compliance + ", objectDefinition:\n     " + object + "}]}}\n"
}

// outcome is the objects that are applied, those that are deleted after a minus, and the gaps after a question mark.
func outcome(files Files) string {
	words := []string{judged(files.Apply)}
	for _, ref := range files.Delete {
		words = append(words, "-"+ref.Name)
	}
	for _, gap := range files.Unjudged {
		words = append(words, "?"+gap.Name)
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

func TestACarriedObjectIsJudgedAndNeverApplied(t *testing.T) {
	a := whole("a", "")
	raw := func(text string) string {
		return "{kind: ConfigurationPolicy, metadata: {name: c}, spec: {remediationAction: enforce, object-templates-raw: " + strconv.Quote(text) + "}}"
	}
	template := func(parameters, object string) string {
		return "{apiVersion: template.openshift.io/v1, kind: Template, metadata: {name: t}, parameters: [" + parameters + "], objects: [" + object + "]}"
	}
	for _, c := range [][2]string{
		{policy("enforce", "", "musthave", a), "a"},
		{policy("Enforce", "remediationAction: inform,", "MustOnlyHave", a), "a"},
		{policy("", "remediationAction: enforce,", "mustnothave", a), "-a"},
		{policy("inform", "remediationAction: enforce,", "musthave", a), ""},
		{policy("enforce", "remediationAction: InformOnly,", "musthave", a), ""},
		{policy("enforce\n  disabled: true", "", "musthave", a), ""},
		{strings.Replace(policy("inform", "", "musthave", a), "name: site", "name: site, annotations: {ran.openshift.io/ztp-deploy-wave: '1'}", 1), "a"},
		{policy("enforce", "", "musthave", asJSON("a")), "?MachineConfig a inside Policy site"},
		{policy("enforce", "", "musthave", whole("a", "config: {systemd: {units: [{contents: '{{ fromClusterClaim x }}'}]}}")), "?MachineConfig a inside Policy site"},
		{raw("- complianceType: musthave\n  objectDefinition: " + a), "a"},
		{raw("{{ range . }}\n- objectDefinition: " + a), "?the template of a MachineConfig inside ConfigurationPolicy c"},
		{template("{name: P, value: b}, {name: A, value: '[\"x\"]'}", whole("a-${P}", "kernelArguments: '${{A}}'")), "a-b[x]"},
		{template("{name: P}", whole("a", "config: {systemd: {units: [{contents: 'x ${P}'}]}}")), "?MachineConfig a inside Template t"},
		{template("", whole("a", "config: {systemd: {units: [{contents: 'x ${P}'}]}}")), "a"},
		{"{kind: SyncSet, spec: {resources: [" + a + "], patches: [{apiVersion: " + change.MCOGroup + "/v1, kind: KubeletConfig, name: k, patch: x}]}}", "a ?KubeletConfig k inside SyncSet"},
		{"{kind: ManifestWork, spec: {workload: {manifests: [" + a + "]}}}", "a"},
		{"{kind: ConfigMap, data: {config: " + strconv.Quote(a) + "}}", "?MachineConfig inside ConfigMap"},
	} {
		files, err := readText(t, c[0])
		require.NoError(t, err, c[0])
		assert.Equal(t, c[1], outcome(files), c[0])
		assert.Equal(t, c[1] == "", files.Idle, c[0])
		if _, err = files.Applicable(checks.Settings{}); c[1] != "" {
			require.ErrorContains(t, err, " inside ", c[0])
		}
	}
	files, err := readText(t, policy("enforce", "", "musthave", a))
	require.NoError(t, err)
	assert.Equal(t, []string{"a standard input:8"}, places(files))
	_, err = files.Applicable(checks.Settings{})
	require.ErrorContains(t, err, "flightgate gate close")

	files, err = Read(t.Context(), Options{Paths: []string{"-"}, Stdin: strings.NewReader("kind: ConfigMap\ndata:\n  config: |\n    " + a), ManyClusters: true})
	require.NoError(t, err)
	assert.Equal(t, []string{"a standard input:4"}, places(files))
}

func TestAPlaceholderIsUnreadAndAScriptsVariableIsNone(t *testing.T) {
	unit := func(text string) string { return "config: {systemd: {units: [{contents: '" + text + "'}]}}" }
	file := func(source string) string {
		return "config: {storage: {files: [{contents: {source: '" + source + "'}}]}}"
	}
	for text, unread := range map[string]bool{
		whole("50-$mcp", ""): true, whole("50-${MCP}", ""): true, whole("<mcp>", ""): true, whole("$(MCP)", ""): true, whole("{{ mcp }}", ""): true, whole("__MCP__", ""): true,
		whole("a", "selector: {'pools/$mcp': ''}"): true, whole("a", file("data:;base64,$data")): true, whole("a", file("data:,${data}")): true,
		whole("a", "passwordHash: '<path:secret/data/core#hunter2>'"): true, whole("a", unit("Environment=A=<path:secret/a#hunter2>")): true,
		head + "metadata:\n  name: a\n${SPEC}\n": true,

		whole("a", unit("ExecStart=/bin/podman ps --format {{.Names}} $OPTIONS ${MORE} <input>")): false, whole("a", file("data:,export%20A=$B")): false,
		whole("a", "passwordHash: '$y$j9T$abc.$def'"): false, whole("a", "kernelArguments: ['memmap=4G$0x1000', 'pass=a$b']"): false,
		whole("a", "sshAuthorizedKeys: ['ssh-ed25519 AAAA Ops <ops>']"): false, whole("a", "evictionHard: 'memory.available<100Mi'"): false,
	} {
		files, err := readText(t, text)
		require.NoError(t, err, text)
		require.Equal(t, unread, len(files.Apply) == 0, text)
		if unread {
			assert.True(t, files.Unjudged[0].Unread, text)
			assert.NotContains(t, fmt.Sprintf("%#v", files.Unjudged), "hunter2")
		}
	}
}
