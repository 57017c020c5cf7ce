package read

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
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
		"{kind: Template, metadata: {name: t}, objects: [" + carried + "]}":                           "MachineConfig inner inside Template t",
		"{kind: Anything, spec: {deep: [{er: " + carried + "}]}}":                                     "MachineConfig inner inside Anything",
		"{kind: Policy, spec: {object-templates-raw: '{{ range }}" + carried + "'}}":                  "MachineConfig inside Policy",
		"kind: ConfigMap\nmetadata: {name: a, namespace: openshift-config}\ndata: {ca-bundle.crt: x}": "ConfigMap a",

		object("v1", "Secret", "name: pull-secret, namespace: shop"):                                             "",
		object("v1", "Secret", "name: htpasswd, namespace: openshift-config"):                                    "",
		object("image.openshift.io/v1", "Image", "name: a"):                                                      "",
		object("kyverno.io/v1", "ClusterPolicy", "name: a"):                                                      "",
		"{kind: Policy, spec: {target: {apiVersion: " + change.MCOGroup + "/v1, kind: MachineConfig, name: a}}}": "",
		"{kind: Job, spec: {script: '" + carried + "'}}":                                                         "",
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
	tuned := object("tuned.openshift.io/v1", "Tuned", "name: t")
	files, err := readText(t, config("a")+"---\n"+tuned+"\n---\n{kind: Policy, spec: ["+tuned+"]}\n---\n{kind: Template, objects: ["+asJSON("b")+"]}")
	require.NoError(t, err)
	_, err = files.Applicable(checks.Settings{ManagedElsewhere: []string{"Tuned"}})
	require.ErrorContains(t, err, "MachineConfig b inside Template")
	require.NotContains(t, err.Error(), "Tuned")
	manifests, err := files.Applicable(checks.Settings{ManagedElsewhere: []string{"Tuned", "Template"}})
	require.NoError(t, err)
	assert.Len(t, manifests, 1)

	files, err = readText(t, tuned)
	require.NoError(t, err)
	_, err = files.Applicable(checks.Settings{ManagedElsewhere: []string{"Tuned"}})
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
	assert.Equal(t, []string{of + "chart/templates/quoted.yaml", of + "helm.yaml", of + "jinja.yaml.j2", of + "kind.yaml", of + "site.bu.j2", "the template of a Tuned in tuned.tpl"}, unjudged(files))
	assert.Equal(t, []string{"README.md", "chart/Chart.yaml:1", "role.yaml"}, skipped(files))
	assert.Len(t, files.Apply, 2)
}

func TestWhatKustomizeWouldBuildDifferentlyIsUnread(t *testing.T) {
	const (
		patch = head + "metadata: {name: a}\nspec: {fips: true}\n"
		app   = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\n"
	)
	for name, c := range map[string]struct {
		// kustomization is that of the folder prod, which holds own.yaml and the other files.
		kustomization string
		files         map[string]string
		paths         string
		hook          bool
		// reason is "" if nothing differs.
		reason, judged string
		uncertain      bool
	}{
		"plain":                {kustomization: "kind: Kustomization\nnamespace: x\npatches: []\nresources: [own.yaml]", paths: "prod", judged: "own"},
		"base among the paths": {kustomization: "resources: [own.yaml, ../base]", paths: ".", judged: "a own"},
		"base outside":         {kustomization: "resources: [own.yaml, ../base]", paths: "prod", reason: "also takes ../base/a.yaml", judged: "own"},
		"file left out":        {kustomization: "resources: [own.yaml]", files: map[string]string{"prod/old/b.yaml": config("b")}, paths: "prod", reason: "leaves out old/b.yaml", judged: "own"},
		"hidden resource":      {kustomization: "resources: [own.yaml, .b.yaml]", files: map[string]string{"prod/.b.yaml": config("b")}, paths: "prod", reason: "also takes .b.yaml", judged: "own"},
		"annotations":          {kustomization: "resources: [own.yaml]\ncommonAnnotations: {a: b}", paths: "prod", reason: "has commonAnnotations", judged: "own"},
		"prefix":               {kustomization: "resources: [own.yaml]\nNamePrefix: x-", paths: "prod", reason: "has NamePrefix"},
		"labels":               {kustomization: "resources: [own.yaml]\nlabels: [{pairs: {a: b}}]", paths: ".", reason: "has labels", judged: "a"},
		"unknown field":        {kustomization: "resources: [own.yaml]\nlater: x", paths: "prod", reason: "has later"},
		"broken":               {kustomization: "resources: [", paths: "prod", reason: "cannot be read"},
		"loop":                 {kustomization: "resources: [own.yaml, .]", paths: "prod", judged: "own"},
		"patch":                {kustomization: "resources: [own.yaml, ../base]\npatches: [{path: p.yaml}]", files: map[string]string{"prod/p.yaml": patch}, paths: ".", reason: "has patches"},
		"patch by name":        {kustomization: "resources: [../base]\npatchesStrategicMerge: [p.yaml]", files: map[string]string{"prod/p.yaml": patch}, paths: "prod/p.yaml", reason: "has patchesStrategicMerge"},
		"folder of patches":    {kustomization: "resources: [../base]\npatches: [{path: ./more/p.yaml}]", files: map[string]string{"prod/more/p.yaml": patch}, paths: "prod/more", reason: "has patches"},
		"JSON patch in a commit": {
			kustomization: "resources: [../base]\npatches: [{path: p.yaml, target: {kind: MachineConfig}}]", files: map[string]string{"prod/p.yaml": "[{op: remove, path: /spec}]"},
			paths: "prod/p.yaml", hook: true, reason: "has patches",
		},
		"another kind's patch in a commit": {kustomization: "resources: [../base]\npatches: [{path: p.yaml}]", files: map[string]string{"prod/p.yaml": app}, paths: "prod/p.yaml", hook: true},
		"plain one in a commit":            {kustomization: "resources: [own.yaml, ../base]", paths: "prod/kustomization.yaml", hook: true},
		"plain one by name":                {kustomization: "resources: [own.yaml]", paths: "prod/kustomization.yaml", reason: "also takes own.yaml"},
		"overlay of applications": {
			kustomization: "resources: [own.yaml, app]", files: map[string]string{"prod/app/kustomization.yaml": "resources: [a.yaml]\nnamePrefix: x-", "prod/app/a.yaml": app},
			paths: "prod", judged: "own",
		},
		"overlay at depth": {
			kustomization: "resources: [own.yaml, sub]", files: map[string]string{"prod/sub/kustomization.yaml": "resources: [b.yaml]\nnameSuffix: -x", "prod/sub/b.yaml": config("b")},
			paths: "prod", reason: "has nameSuffix", judged: "own",
		},
		"generated pull secret": {
			kustomization: "resources: [own.yaml, sub]", files: map[string]string{"prod/sub/kustomization.yaml": "namespace: openshift-config\nsecretGenerator: [{name: pull-secret}]"},
			paths: "prod", reason: "has secretGenerator", judged: "own",
		},
		"an application's pull secret": {
			kustomization: "namespace: shop\nresources: [own.yaml, s.yaml]", files: map[string]string{"prod/s.yaml": object("v1", "Secret", "name: pull-secret")},
			paths: "prod", judged: "own",
		},
		"remote base": {kustomization: "resources: [own.yaml, 'https://hunter2@git.invalid/base']", paths: "prod", reason: "remote", judged: "own"},
		"remote base of who knows what": {
			kustomization: "resources: [own.yaml]", files: map[string]string{"app/kustomization.yaml": "resources: ['https://git.invalid/base']"},
			paths: ".", reason: "remote", judged: "a own", uncertain: true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			texts := map[string]string{"base/kustomization.yaml": "resources: [a.yaml]", "base/a.yaml": config("a"), "prod/own.yaml": config("own"), "prod/kustomization.yaml": c.kustomization}
			for path, text := range c.files {
				texts[path] = text
			}
			inFolder(t, texts)
			files, err := Read(t.Context(), Options{Paths: strings.Fields(c.paths), AllowEmpty: c.hook})
			require.NoError(t, err)
			var judged []string
			for _, manifest := range files.Apply {
				judged = append(judged, manifest.GetName())
			}
			assert.Equal(t, c.judged, strings.Join(judged, " "))
			_, err = files.Applicable(checks.Settings{ManagedElsewhere: change.UnjudgedKinds()})
			if c.reason == "" {
				require.Empty(t, files.Unjudged)
				require.NoError(t, err)
				return
			}
			require.Len(t, files.Unjudged, 1)
			assert.Equal(t, !c.uncertain, files.Unjudged[0].Unread)
			require.ErrorContains(t, err, c.reason)
			require.ErrorContains(t, err, "oc kustomize")
			require.NotContains(t, err.Error(), "hunter2")
		})
	}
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
