package read

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	kubeyaml "k8s.io/apimachinery/pkg/util/yaml"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/nodeconfig"
)

const head = "apiVersion: machineconfiguration.openshift.io/v1\nkind: MachineConfig\n"

func config(name string) string {
	return head + "metadata: {name: " + name + "}\nspec: {kernelArguments: [quiet]}\n"
}

func asJSON(name string) string {
	return `{"apiVersion": "machineconfiguration.openshift.io/v1", "kind": "MachineConfig", "metadata": {"name": "` + name + `"}}`
}

func readText(t *testing.T, text string) (Files, error) {
	return Read(t.Context(), Options{Paths: []string{"-"}, Stdin: strings.NewReader(text)})
}

// inFolder moves to a new folder with these files.
func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o755))
	}
}

func places(files Files) (found []string) {
	for _, manifest := range files.Apply {
		line, _ := manifest.Locate("metadata", "name")
		found = append(found, fmt.Sprintf("%s %s:%d", manifest.GetName(), manifest.File, line))
	}
	return found
}

func skipped(files Files) (names []string) {
	for _, skip := range files.Skipped {
		names = append(names, skip.Name)
	}
	return names
}

func TestAFolderIsReadAsPeopleKeepIt(t *testing.T) {
	inFolder(t, map[string]string{
		"a.YAML":          "# A comment.\n---\n" + config("a") + "--- # more\n{apiVersion: v1, kind: Secret, metadata: {name: s}}\n---\n" + config("b"),
		"sub/deep/c.Json": asJSON("c") + "\n\n" + asJSON("d"),
		"sub/list.yml":    "apiVersion: machineconfiguration.openshift.io/v1\nkind: MachineConfigList\nitems:\n- metadata: {name: e}\n",
		"windows.yaml":    strings.ReplaceAll("\ufeff"+config("f")+"\ufeff---\n"+config("g"), "\n", "\r\n"),
		"README.md":       "#", ".git/x.yaml": config("x"), "empty.yaml": "", "values.yaml": "a: 1", "helm.yaml": "a: {{ b }",
	})
	require.NoError(t, os.Symlink("..", "sub/loop"))
	files, err := Read(t.Context(), Options{Paths: []string{".", "a.YAML"}})
	require.NoError(t, err)
	assert.Equal(t, []string{
		"a a.YAML:5", "b a.YAML:12", "c sub/deep/c.Json:1", "d sub/deep/c.Json:3", "e sub/list.yml:4", "f windows.yaml:3", "g windows.yaml:8",
	}, places(files))
	assert.ElementsMatch(t, []string{
		".git", "README.md", "Secret s in a.YAML:8", "empty.yaml", "helm.yaml", "values.yaml",
	}, skipped(files))
	_, err = files.Applicable(checks.Settings{})
	assert.NoError(t, err)
}

func TestYAMLMeansWhatItMeansToOC(t *testing.T) {
	files, err := readText(t, head+"metadata: {name: a}\nspec:\n  a: &a {mode: 0644, overwrite: yes, day: 2026-01-01}\n  b: {<<: *a, mode: 0o755}\n  c: |\n    no line feed")
	require.NoError(t, err)
	assert.Equal(t, map[string]any{
		"a": map[string]any{"mode": int64(420), "overwrite": true, "day": "2026-01-01"},
		"b": map[string]any{"mode": int64(493), "overwrite": true, "day": "2026-01-01"},
		"c": "no line feed\n",
	}, files.Apply[0].Object["spec"])
}

func TestWhatCannotBeReadIsRefused(t *testing.T) {
	aliases := head + "a: &a " + strings.Repeat("x", 1<<16) + "\nb: &b [" + strings.Repeat("*a,", 40) + "]\nc: [" + strings.Repeat("*b,", 40) + "]\n"
	for _, c := range [][2]string{
		{"", "holds no object"},
		{config("a") + "---\n\nkey: hunter2: b\n", "standard input:7: not valid YAML"},
		{"{password: hunter2}: a", "invalid map key"},
		{"password: hunter2", "an apiVersion and a kind"},
		{"[" + asJSON("a") + "]", "an apiVersion and a kind"},
		{"{apiVersion: v1, kind: Pod, metadata: {name: web}}", "no change to nodes"},
		{config("a") + config("b"), "standard input:5: another object starts here"},
		{strings.Repeat(config("a"), 20_000), "standard input:5: another object starts here"},
		{"{kind: MachineConfig}\n{kind: MachineConfig}", "another object starts here"},
		{config("a") + "...\n" + config("b"), "another object starts here"},
		{aliases, "with its aliases written out, an object is larger than 3 MB"},
	} {
		_, err := readText(t, c[0])
		require.ErrorContains(t, err, c[1])
		require.NotContains(t, err.Error(), "hunter2")
	}
	inFolder(t, map[string]string{"large.yaml": "", "broken/a.yaml": head + "spec: [", "broken/b.yaml": config("b")})
	require.NoError(t, os.Truncate("large.yaml", MaxSize+1))
	for path, want := range map[string]string{"absent.yaml": "absent.yaml: no such file", "large.yaml": "larger than 64 MB", "broken": "broken/a.yaml:"} {
		_, err := Read(t.Context(), Options{Paths: []string{path}})
		require.ErrorContains(t, err, want)
	}
}

func TestAnObjectThatCannotBeAppliedIsKeptWithItsFault(t *testing.T) {
	for text, want := range map[string]string{
		config("a") + "---\n" + config("a"):                              "standard input:8: MachineConfig a: it is also in standard input:3",
		strings.Replace(config("a"), "/v1", "/v2", 1):                    "want machineconfiguration.openshift.io/v1",
		strings.Replace(config("a"), "name: a", "", 1):                   "has no name",
		strings.Replace(config("a"), "kind:", "Kind:", 1):                `it has kind ""`,
		strings.Replace(config("a"), "MachineConfig", "KubletConfig", 1): "want KubeletConfig",
	} {
		files, err := readText(t, text)
		require.NoError(t, err, text)
		_, err = files.Applicable(checks.Settings{})
		require.ErrorContains(t, err, want)
	}
}

func TestButane(t *testing.T) {
	const source = "variant: openshift\nversion: 4.18.0\nmetadata: {name: a}\n"
	// The stand-in prints a file from the folder that it is told to embed from, and complains in Butane's words.
	inFolder(t, map[string]string{
		"bin/butane": "#!/bin/sh\nif [ -e \"$2/out\" ]; then /bin/cat \"$2/out\"; exit; fi\necho 'error at $.storage.files.0.path, line 9 col 13: path not absolute' >&2; exit 1\n",
		"sound/a.bu": source, "sound/out": config("a"), "refused/a.bu": source,
		"stale/a.bu": source, "stale/out": config("a"), "stale/a.yaml": strings.Replace(config("a"), "quiet", "loud", 1),
	})
	read := func(path string) Files {
		files, err := Read(t.Context(), Options{Paths: []string{path}})
		require.NoError(t, err)
		return files
	}
	bin, err := filepath.Abs("bin")
	require.NoError(t, err)
	t.Setenv("PATH", bin)
	assert.Equal(t, []string{"a sound/a.bu:3"}, places(read("sound/a.bu")))
	assert.Equal(t, []nodeconfig.Problem{{Line: 9, Column: 13, Message: "butane: path not absolute, at storage.files.0.path", Fatal: true}}, read("refused").Apply[0].Problems)
	stale := read("stale")
	require.Equal(t, []string{"a stale/a.yaml:3"}, places(stale))
	assert.Contains(t, stale.Apply[0].Problems[0].Message, "not what butane makes of stale/a.bu")

	t.Setenv("PATH", "")
	assert.Contains(t, skipped(read("stale")), "stale/a.bu")
	assert.Empty(t, read("stale").Unjudged)
	for _, path := range []string{"sound", "sound/a.bu"} {
		assert.Equal(t, []string{"the Butane config a in sound/a.bu:1"}, unjudged(read(path)))
		_, err = read(path).Applicable(checks.Settings{})
		require.ErrorContains(t, err, "`butane` is not on PATH")
	}
}

func TestWhatButaneQuotesOfAConfigStaysOutOfTheReport(t *testing.T) {
	const complaints = `error[$.storage.files.0.path]:
  --> <stdin>:10:11
   |
 9 |   files:
10 |   - path: etc/x
   |           ^^^^^ path not absolute
11 |     contents: {inline: hunter2}
   |
Error translating config: config generated was invalid
`
	assert.Equal(t, []nodeconfig.Problem{{Line: 10, Column: 11, Message: "butane: path not absolute, at storage.files.0.path", Fatal: true}}, butaneFaults(complaints, true))
	unforeseen := strings.ReplaceAll(complaints, "-->", "at")
	assert.Equal(t, []nodeconfig.Problem{{Message: "butane: Error translating config: config generated was invalid", Fatal: true}}, butaneFaults(unforeseen, true))
}

// FuzzRead holds the reader to oc's decoder: where both accept a text, they find the same specs.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		config("a") + "---\n" + config("b"), asJSON("a") + asJSON("b"), config("a") + config("b"), "kind: List\nitems:\n- " + asJSON("a"),
		head + "metadata: &m {name: a}\r\nspec:\r\n  <<: *m\r\n  mode: 0644\r\n  on: 1e3\r\n  text: |+\r\n    a\r\n\r\n", "variant: openshift",
	} {
		f.Add(seed)
	}
	f.Setenv("PATH", "")
	f.Fuzz(func(t *testing.T, text string) {
		files, err := readText(t, text)
		if err != nil {
			return
		}
		_, _ = files.Applicable(checks.Settings{})
		require.True(t, files.Idle || !files.Empty() || len(files.Unjudged) > 0)
		if len(files.carried) > 0 || slices.ContainsFunc(files.Unjudged, func(part change.Unjudged) bool { return part.Unread }) {
			return
		}
		var specs []any
		for decoder := kubeyaml.NewYAMLOrJSONDecoder(strings.NewReader(text), 4096); ; {
			var raw runtime.RawExtension
			var object unstructured.Unstructured
			err := decoder.Decode(&raw)
			if errors.Is(err, io.EOF) {
				break
			}
			if err == nil && len(raw.Raw) == 0 {
				continue
			}
			if err != nil || object.UnmarshalJSON(raw.Raw) != nil || object.IsList() || strings.Contains(text, "\ufeff") {
				return
			}
			if kindMeant(change.Manifest{Unstructured: &object}) != "" {
				specs = append(specs, object.Object["spec"])
			}
		}
		require.Len(t, files.Apply, len(specs))
		for _, manifest := range files.Apply {
			require.True(t, slices.ContainsFunc(specs, func(spec any) bool { return assert.ObjectsAreEqual(spec, manifest.Object["spec"]) }), manifest.Object)
		}
	})
}

func TestAMachineConfigOutOfASnapshotIsRefused(t *testing.T) {
	text := `{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfig, metadata: {name: a}, spec: {config: {flightgateOutline: {version: 2, config: {}}}}}`
	files, err := Read(t.Context(), Options{Paths: []string{"-"}, Stdin: strings.NewReader(text)})
	require.NoError(t, err)
	_, err = files.Applicable(checks.Settings{})
	require.ErrorContains(t, err, "it is copied from a snapshot")
	assert.True(t, change.Decode(files.Apply[0]).Problems[0].Fatal)
}
