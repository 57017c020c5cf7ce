package read

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
)

// judged is "name[arguments]" for each object.
func judged(manifests []change.Manifest) string {
	var names []string
	for _, manifest := range manifests {
		spec, _ := manifest.Object["spec"].(map[string]any)
		names = append(names, manifest.GetName()+strings.TrimSuffix(strings.TrimSuffix(fmt.Sprint(spec["kernelArguments"]), "[quiet]"), "<nil>"))
	}
	return strings.Join(names, " ")
}

const (
	loudPatch = head + "metadata: {name: a}\nspec: {kernelArguments: [loud]}\n"
	app       = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\n"
)

// inOverlay makes a base with the object a, and the folder prod with own.yaml.
func inOverlay(t *testing.T, kustomization string, files map[string]string) {
	texts := map[string]string{"base/kustomization.yaml": "resources: [a.yaml]", "base/a.yaml": config("a"), "prod/own.yaml": config("own"), "prod/kustomization.yaml": kustomization}
	maps.Copy(texts, files)
	inFolder(t, texts)
}

func TestAnOverlayIsBuilt(t *testing.T) {
	type texts = map[string]string
	const removal = "- {op: replace, path: /spec/kernelArguments/0, value: loud}"
	for name, c := range map[string]struct {
		kustomization string
		files         texts
		// paths is prod if it is "".
		paths       string
		lint        bool
		judged, gap string
		caveat      bool
	}{
		"plain":           {kustomization: "resources: [own.yaml, ../base]", judged: "a own"},
		"whole tree":      {kustomization: "resources: [../base]\nnamePrefix: x-", paths: ".", judged: "x-a"},
		"file left out":   {kustomization: "resources: [own.yaml]", files: texts{"prod/old/b.yaml": config("b")}, judged: "own"},
		"hidden resource": {kustomization: "resources: [.b.yaml]", files: texts{"prod/.b.yaml": config("b")}, judged: "b"},
		"by its file":     {kustomization: "resources: [own.yaml]", paths: "prod/kustomization.yaml", judged: "own"},
		"patch":           {kustomization: "resources: [../base]\npatches: [{path: p.yaml}]", files: texts{"prod/p.yaml": loudPatch}, judged: "a[loud]"},
		"older fields":    {kustomization: "bases: [../base]\ncommonLabels: {a: b}\npatchesStrategicMerge: [p.yaml]", files: texts{"prod/p.yaml": loudPatch}, judged: "a[loud]"},
		"JSON patch":      {kustomization: "resources: [../base]\npatches: [{patch: '" + removal + "', target: {kind: Machine.*}}]", judged: "a[loud]"},
		"deleting patch":  {kustomization: "resources: [own.yaml, ../base]\npatches: [{path: p.yaml}]", files: texts{"prod/p.yaml": loudPatch + "$patch: delete"}, judged: "own"},
		"component": {
			kustomization: "resources: [../base]\ncomponents: [../c]", files: texts{"c/kustomization.yaml": "kind: Component\npatches: [{path: p.yaml}]", "c/p.yaml": loudPatch},
			paths: ".", lint: true, judged: "a[loud]",
		},
		"component that nothing takes": {
			kustomization: "resources: [../base]", files: texts{"c/kustomization.yaml": "kind: Component\npatches: [{path: p.yaml}]", "c/p.yaml": loudPatch}, paths: ".", lint: true, judged: "a",
		},
		"replacement from an application": {
			kustomization: "resources: [../base, app.yaml]\nreplacements: [{source: {kind: Deployment}, targets: [{select: {kind: MachineConfig}, fieldPaths: [spec.kernelArguments.0]}]}]",
			files:         texts{"prod/app.yaml": app}, judged: "a[web]",
		},
		"built-in transformer": {
			kustomization: "resources: [../base]\ntransformers: [t.yaml]",
			files:         texts{"prod/t.yaml": "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: t}, path: more/p.yaml}", "prod/more/p.yaml": loudPatch}, paths: ".", lint: true, judged: "a[loud]",
		},
		"a base's schema merges a list": {
			kustomization: "resources: [../schema, ../base]\npatches: [{path: p.yaml}]", judged: "a[loud quiet]",
			files: texts{"prod/p.yaml": loudPatch, "schema/kustomization.yaml": "openapi: {path: s.json}", "schema/s.json": `{"definitions": {"other": {"enum": [` + strings.Repeat("1,", maxDocumentValues) + `1]}, "a": {
				"x-kubernetes-group-version-kind": [{"group": "` + change.MCOGroup + `", "version": "v1", "kind": "MachineConfig"}],
				"properties": {"spec": {"properties": {"kernelArguments": {"type": "array", "items": {"type": "string"}, "x-kubernetes-patch-strategy": "merge"}}}}}}}`},
		},
		"placeholder that is patched":  {kustomization: "resources: [../base]\npatches: [{path: p.yaml}]", files: texts{"base/a.yaml": strings.Replace(config("a"), "quiet", "$ARG", 1), "prod/p.yaml": loudPatch}, judged: "a[loud]"},
		"local config":                 {kustomization: "resources: [own.yaml, b.yaml]", files: texts{"prod/b.yaml": config("b, annotations: {config.kubernetes.io/local-config: 'true'}")}, judged: "own"},
		"an application's pull secret": {kustomization: "namespace: shop\nresources: [own.yaml, s.yaml]", files: texts{"prod/s.yaml": object("v1", "Secret", "name: pull-secret")}, judged: "own"},
		"patch in a commit": {
			kustomization: "resources: [../base]\npatches: [{path: p.yaml, target: {kind: MachineConfig}}]", files: texts{"prod/p.yaml": removal}, paths: "prod/p.yaml", lint: true, judged: "a[loud]",
		},
		"stray patch and plain folder": {kustomization: "resources: [own.yaml]", files: texts{"prod/old/p.yaml": loudPatch, "prod/more/b.yaml": config("b, labels: {a: b}")}, lint: true, judged: "b own"},

		"patch by name":    {kustomization: "resources: [../base]\npatches: [{path: p.yaml}]", files: texts{"prod/p.yaml": loudPatch}, paths: "prod/p.yaml", gap: "Name its overlay, prod,"},
		"unknown field":    {kustomization: "resources: [own.yaml]\nlater: x", gap: "is not valid"},
		"broken":           {kustomization: "resources: [", gap: "is not valid"},
		"loop":             {kustomization: "resources: [own.yaml, .]\nnamePrefix: x-", gap: "cycle detected"},
		"patch of nothing": {kustomization: "resources: [own.yaml]\npatches: [{path: p.yaml}]", files: texts{"prod/p.yaml": strings.Replace(loudPatch, "loud", "hunter2", 1)}, gap: "cannot be built: no "},
		"absent resource":  {kustomization: "resources: [own.yaml, b.yaml]", judged: "own", gap: "lists b.yaml"},
		"template":         {kustomization: "resources: [own.yaml, b.yaml]\nnamePrefix: x-", files: texts{"prod/b.yaml": config("{{ name }}")}, judged: "x-own", gap: "renders no template"},
		"chart":            {kustomization: "resources: [own.yaml]\nhelmCharts: [{name: site}]", judged: "own", gap: "helmCharts"},
		"trust bundle": {
			kustomization: "namespace: openshift-config\nconfigMapGenerator: [{name: ca, files: [ca-bundle.crt], options: {disableNameSuffixHash: true}}]", files: texts{"prod/ca-bundle.crt": "x"},
			gap: "ConfigMap ca in prod/kustomization.yaml", caveat: true,
		},
		"an application's remote base": {
			kustomization: "resources: [own.yaml, ../app]", files: texts{"app/kustomization.yaml": "resources: ['https://git.invalid/base']"}, paths: ".", lint: true, judged: "a own", gap: "remote", caveat: true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			inOverlay(t, c.kustomization, c.files)
			if c.paths == "" {
				c.paths = "prod"
			}
			files, err := Read(t.Context(), Options{Paths: []string{c.paths}, ManyClusters: c.lint})
			require.NoError(t, err)
			assert.Equal(t, c.judged, judged(files.Apply))
			for _, manifest := range files.Apply {
				assert.Empty(t, manifest.GetAnnotations())
			}
			_, err = files.Applicable(checks.Settings{})
			if c.gap == "" {
				require.Empty(t, files.Unjudged)
				require.NoError(t, err)
				return
			}
			require.Len(t, files.Unjudged, 1)
			assert.Equal(t, !c.caveat, files.Unjudged[0].Unread)
			require.ErrorContains(t, err, c.gap)
			require.NotContains(t, err.Error(), "hunter2")
		})
	}
}

func TestAnOverlayFetchesNothingAndRunsNothing(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	url := strings.Replace(server.URL, "//", "//hunter2@", 1) + "/org/repo"
	const plugin = "{apiVersion: example.com/v1, kind: Plugin, metadata: {name: p, annotations: {config.kubernetes.io/function: 'exec: {path: ./plugin}'}}}"
	for _, field := range []string{
		"bases: [URL]", "components: [URL]", "patches: [{path: URL}]", "patchesStrategicMerge: [URL]", "patchesJson6902: [{path: URL, target: {name: own}}]",
		"replacements: [{path: URL}]", "configurations: [URL]", "openapi: {path: URL}", "transformers: [URL]", "generators: [URL]",
		"transformers: [t.yaml]", "transformers: [p.yaml]", "generators: [p.yaml]",
		"crds: [URL]\nvalidators: [URL, p.yaml]\nconfigMapGenerator: [{name: user-ca-bundle, files: [URL], envs: [URL]}]\nbases: [URL]",
	} {
		inOverlay(t, "resources: [own.yaml]\nnamePrefix: x-\n"+strings.ReplaceAll(field, "URL", "'"+url+"'"), map[string]string{
			"prod/t.yaml": "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: t}, path: '" + url + "'}",
			"prod/p.yaml": plugin, "prod/plugin": "#!/bin/sh\n: >\"${0%/*}/ran\"\n",
		})
		files, err := Read(t.Context(), Options{Paths: []string{"prod"}})
		require.NoError(t, err, field)
		require.NotEmpty(t, files.Unjudged, field)
		assert.NotContains(t, fmt.Sprintf("%#v", files.Unjudged), "hunter2", field)
		assert.Zero(t, requests.Load(), field)
		assert.NoFileExists(t, "prod/ran", field)
	}
}

func TestAFieldOfAnOverlayLeadsToTheFileThatSetsIt(t *testing.T) {
	inOverlay(t, "resources: [../base]\nlabels: [{pairs: {a: b}}]\npatches: [{path: p.yaml}]", map[string]string{"prod/p.yaml": "\n" + head + "metadata: {name: a}\nspec: {fips: true}\n"})
	files, err := Read(t.Context(), Options{Paths: []string{"prod"}})
	require.NoError(t, err)
	built := files.Apply[0]
	assert.Equal(t, "base/a.yaml:4", built.Location("spec", "kernelArguments", "0").String())
	assert.Equal(t, "prod/p.yaml:5", built.Location("spec", "fips").String())
	assert.Equal(t, "prod/kustomization.yaml", built.Location("metadata", "labels", "a").String())
}

func TestEachOverlayAndEachInstallersFolderIsACluster(t *testing.T) {
	inOverlay(t, "resources: [../base]\npatches: [{path: p.yaml}]", map[string]string{
		"prod/p.yaml": loudPatch, "test/kustomization.yaml": "resources: [../base]", "plain/b.yaml": config("b"), "other/c.yaml": config("c"),
		"new/install-config.yaml.bak": "", "new/openshift/b.yaml": config("b"),
	})
	files, err := Read(t.Context(), Options{Paths: []string{"."}, ManyClusters: true})
	require.NoError(t, err)
	var clusters []string
	for _, manifests := range files.PerCluster {
		clusters = append(clusters, fmt.Sprint(judged(manifests), " ", manifests[0].AtInstallation))
	}
	assert.Equal(t, []string{"b c false", "b true", "a[loud] false", "a false"}, clusters)
	_, err = Read(t.Context(), Options{Paths: []string{"."}})
	require.ErrorContains(t, err, "the overlays prod and test, which build MachineConfig a differently")
}

func TestUnrelatedFilesCountAgainstNoLimitAndTakeOneEntry(t *testing.T) {
	texts := map[string]string{"a.yaml": config("a"), "data.json": "", "late.yaml": strings.Repeat("#\n", 200_000) + config("late")}
	for i := range 30 {
		texts[fmt.Sprint("apps/", i, ".yaml")] = app
	}
	inFolder(t, texts)
	require.NoError(t, os.Truncate("data.json", MaxSize+1))
	files, err := Read(t.Context(), Options{Paths: []string{"."}})
	require.NoError(t, err)
	assert.Equal(t, "a late", judged(files.Apply))
	assert.Equal(t, []change.Skipped{{Name: "31 files", Reason: unrelated, Count: 31}}, files.Skipped)
}

func TestWhatAnotherToolCompletesOrPicksIsNoFault(t *testing.T) {
	inFolder(t, map[string]string{
		"ztp/source-crs/part.yaml": config("part"), "hive/patch.yaml": head + "name: patched\npatch: '{}'\n",
		"acm/kustomization.yaml": "generators: [generator.yaml]", "acm/generator.yaml": "kind: Other", "acm/input/a.yaml": whole("a", ""), "acm/input/b.yaml": whole("a", "fips: true"),
	})
	files, err := Read(t.Context(), Options{Paths: []string{"."}, ManyClusters: true})
	require.NoError(t, err)
	assert.Equal(t, "a a ?the kustomization ?MachineConfig patched ?MachineConfig part", outcome(files))
	require.Len(t, files.PerCluster, 2)
	for _, gap := range files.Unjudged {
		assert.False(t, gap.Unread, gap)
	}
}

func TestABrokenFileLeavesTheRestOfARepositoryToBeJudged(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": config("a"), "b.yaml": head + "spec: [", "c.yaml": "objects:\n- apiVersion: " + change.MCOGroup + "/v1\n\tkind: MachineConfig\n\tmetadata: {}\n", "kinds.yaml": "[{kind: KubeletConfig, plural: kubeletconfigs}]"})
	files, err := Read(t.Context(), Options{Paths: []string{"."}, ManyClusters: true})
	require.NoError(t, err)
	assert.Equal(t, "a", judged(files.Apply))
	require.Equal(t, []string{"the file in b.yaml", "the file in c.yaml"}, unjudged(files))
	assert.True(t, files.Unjudged[0].Unread)
}
