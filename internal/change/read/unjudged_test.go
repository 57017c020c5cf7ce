package read

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
)

func unjudged(files Files) (names []string) {
	for _, part := range files.Unjudged {
		names = append(names, part.String())
	}
	return names
}

func object(apiVersion, kind, metadata string) string {
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {%s}}", apiVersion, kind, metadata)
}

func TestAKindThatCanTouchANodeIsNeverSkipped(t *testing.T) {
	carried := object(change.MCOGroup+"/v1", "MachineConfig", "name: inner")
	for text, want := range map[string]string{
		object(change.MCOGroup+"/v1alpha1", "OfALaterRelease", "name: a"):                             "OfALaterRelease a",
		object("config.openshift.io/v1", "Node", "name: cluster"):                                     "Node cluster",
		object("v1", "Node", "name: worker-0"):                                                        "Node worker-0",
		object("v1", "Secret", "name: pull-secret, namespace: openshift-config"):                      "Secret pull-secret",
		"{kind: PerformanceProfile, metadata: {name: a}}":                                             "PerformanceProfile a",
		"{kind: List, items: [" + object("tuned.openshift.io/v1", "Tuned", "") + "]}":                 "Tuned",
		"{kind: Anything, spec: {deep: [{er: " + carried + "}]}}":                                     "MachineConfig inner inside Anything",
		"kind: ConfigMap\nmetadata: {name: a, namespace: openshift-config}\ndata: {ca-bundle.crt: x}": "ConfigMap a",

		object("v1", "Secret", "name: pull-secret, namespace: shop"):                                               "",
		object("v1", "Secret", "name: htpasswd, namespace: openshift-config"):                                      "",
		object("image.openshift.io/v1", "Image", "name: a"):                                                        "",
		object("kyverno.io/v1", "ClusterPolicy", "name: a"):                                                        "",
		"{kind: Anything, spec: {target: {apiVersion: " + change.MCOGroup + "/v1, kind: MachineConfig, name: a}}}": "",
		"{kind: Job, spec: {script: '" + carried + "'}}":                                                           "",
	} {
		files, err := readText(t, text+"\n---\n"+config("a"))
		require.NoError(t, err, text)
		files.Set = files.ForRollout()
		require.Len(t, files.Apply, 1, text)
		_, err = files.Applicable(checks.Settings{})
		if want == "" {
			require.NoError(t, err, text)
			require.Len(t, files.Skipped, 1, text)
		} else {
			require.Equal(t, []string{want + " in standard input:1"}, unjudged(files), text)
			require.ErrorContains(t, err, want)
		}
	}
}

func TestThePolicyLeavesAKindOrItsWrapperToSomebodyElse(t *testing.T) {
	tuned := object("ptp.openshift.io/v1", "PtpConfig", "name: t")
	applicable := func(elsewhere ...string) ([]change.Manifest, error) {
		text := config("a") + "---\n" + tuned + "\n---\n" + policy("enforce", "", "musthave", tuned) + "\n---\n{kind: Template, objects: [" + asJSON("b") + "]}"
		files, err := Read(t.Context(), Options{Paths: []string{"-"}, Stdin: strings.NewReader(text), ManagedElsewhere: elsewhere})
		require.NoError(t, err)
		return files.Applicable(checks.Settings{ManagedElsewhere: elsewhere})
	}
	_, err := applicable("PtpConfig")
	require.ErrorContains(t, err, "MachineConfig b inside Template")
	require.NotContains(t, err.Error(), "PtpConfig")
	manifests, err := applicable("PtpConfig", "Template")
	require.NoError(t, err)
	assert.Len(t, manifests, 1)

	files, err := readText(t, tuned)
	require.NoError(t, err)
	_, err = files.Applicable(checks.Settings{ManagedElsewhere: []string{"PtpConfig"}})
	require.ErrorContains(t, err, "nothing that rollout applies")
	assert.NotContains(t, change.UnjudgedKinds(), "MachineConfig")
}

func TestATemplateCountsOnlyIfItDeclaresANodeKind(t *testing.T) {
	inFolder(t, map[string]string{
		"a.yaml":                      config("a"),
		"helm.yaml":                   "{{- if .Values.on }}\n" + config("b") + "{{- end }}",
		"jinja.yaml.j2":               config("{{ name }}"),
		"kind.yaml":                   "apiVersion: " + change.MCOGroup + "/v1\nkind: {{ .Values.kind }}\n",
		"role.yaml":                   "{{- if .Values.on }}\napiVersion: v1\nkind: Role\nrules: [{apiGroups: [" + change.MCOGroup + "], kind: MachineConfig}]",
		"query.yaml.j2":               "- k8s_info:\n    apiVersion: " + change.MCOGroup + "/v1\n    kind: MachineConfig\n    name: {{ name }}\n  spec: x\n",
		"vars.yaml.j2":                "# apiVersion: " + change.MCOGroup + "/v1\n# kind: MachineConfig\nref: {apiVersion: " + change.MCOGroup + "/v1, kind: MachineConfig}\n",
		"task.yaml.j2":                "- definition:\n    metadata: {name: {{ name }}}\n    apiVersion: " + change.MCOGroup + "/v1\n    kind: KubeletConfig\n",
		"site.bu.j2":                  "variant: openshift\n",
		"tuned.tpl":                   object("tuned.openshift.io/v1", "Tuned", ""),
		"chart/Chart.yaml":            "name: site",
		"chart/templates/quoted.yaml": config("'{{ .Values.name }}'"),
		"script.yaml":                 config("s") + "# oc get -o go-template={{.metadata.name}}",
		"README.md":                   config("example"),
	})
	files, err := Read(t.Context(), Options{Paths: []string{"."}})
	require.NoError(t, err)
	const of = "the template of a MachineConfig in "
	assert.Equal(t, []string{of + "chart/templates/quoted.yaml", of + "helm.yaml", of + "jinja.yaml.j2", of + "kind.yaml", of + "site.bu.j2", "the template of a KubeletConfig in task.yaml.j2", "the template of a Tuned in tuned.tpl"}, unjudged(files))
	assert.Equal(t, []string{"README.md", "chart/Chart.yaml", "query.yaml.j2", "role.yaml", "vars.yaml.j2"}, slices.Sorted(slices.Values(skipped(files))))
	assert.Len(t, files.Apply, 2)
}

func TestInputPastALimitIsRefusedUnparsed(t *testing.T) {
	// Each text ends in a syntax error, which the parser would have reported.
	large, dense := strings.Repeat("x", maxObjectSize), strings.Repeat("1,", maxDocumentValues)
	for _, c := range [][2]string{
		{head + "a: [" + large, "standard input:1: an object is larger than 3 MB"},
		{head + "a: [" + dense, "more than 250000 lines and values"},
		{head + "a: " + strings.Repeat("- ", maxDocumentValues), "more than 250000 lines and values"},
		{strings.Repeat(head+"#"+dense[:maxDocumentValues]+"\n---\n", 2*maxValues/maxDocumentValues) + "[", "more than 2000000 lines and values"},
	} {
		_, err := readText(t, c[0])
		require.ErrorContains(t, err, c[1])
	}
	_, err := readText(t, strings.Repeat(asJSON("a"), maxObjects+1))
	require.ErrorContains(t, err, "more than 5000 objects")

	var many strings.Builder
	for i := range maxClusterObjects + 1 {
		many.WriteString(asJSON(fmt.Sprint("a", i)))
	}
	_, err = readText(t, many.String())
	require.ErrorContains(t, err, "more than 1000 objects for one cluster")

	half := func(name, role string) string {
		return head + "metadata: {name: " + name + ", labels: {" + change.MCOGroup + "/role: " + role + "}}\nspec: {config: {storage: {files: [" + strings.Repeat("{},", maxRoleEntries/2) + "{}]}}}\n---\n"
	}
	_, err = readText(t, half("a", "worker")+half("b", "master"))
	require.NoError(t, err)
	_, err = readText(t, half("a", "worker")+half("b", "worker"))
	require.ErrorContains(t, err, `standard input:6: the MachineConfigs of the role "worker" have more than 2000`)

	packed := func(path, content string, times int) string {
		var data bytes.Buffer
		packer := gzip.NewWriter(&data)
		_, err := packer.Write([]byte(content))
		require.NoError(t, errors.Join(err, packer.Close()))
		file := "{path: " + path + ", contents: {compression: gzip, source: 'data:;base64," + base64.StdEncoding.EncodeToString(data.Bytes()) + "'}},"
		return head + "spec: {config: {storage: {files: [" + strings.Repeat(file, times) + "]}}}"
	}
	_, err = readText(t, packed("/opt/a", large, MaxSize/len(large)+1))
	require.ErrorContains(t, err, "with its files unpacked, the change is larger than 64 MB")
	_, err = readText(t, packed("/etc/kubernetes/kubelet.conf", "["+dense, 1))
	require.ErrorContains(t, err, "with /etc/kubernetes/kubelet.conf unpacked, a document has more than")
	_, err = readText(t, packed("/opt/table.csv", "["+dense, 1))
	require.NoError(t, err)

	item := func(text string) string {
		return "- {apiVersion: " + change.MCOGroup + "/v1, kind: MachineConfig, a: " + text + "}\n"
	}
	files, err := readText(t, "kind: List\nitems:\n"+strings.Repeat(item(large[:1<<20]), 4))
	require.NoError(t, err)
	assert.Len(t, files.Apply, 4)
	_, err = readText(t, "kind: List\nitems:\n"+item("small")+item(large))
	require.ErrorContains(t, err, "standard input:4: an object is larger")

	inFolder(t, map[string]string{"a.yaml": config("a"), "dashboard.json": "[" + dense + "1]"})
	files, err = Read(t.Context(), Options{Paths: []string{"."}})
	require.NoError(t, err)
	assert.Equal(t, []string{"dashboard.json"}, skipped(files))
}

func TestTheManualNamesEveryKind(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/reference/change.md")
	require.NoError(t, err)
	for _, kind := range change.Kinds {
		if !kind.Judged() {
			assert.Regexp(t, `\| .*\b`+kind.Name+`\b`, string(manual))
		}
	}
}
