package dump

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/require"
	"github.com/ulikunitz/xz"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/cluster"
)

// tree maps the paths of files to their content.
type tree map[string]string

func (files tree) with(more tree) tree {
	joined := maps.Clone(files)
	maps.Copy(joined, more)
	return joined
}

func (files tree) write(t testing.TB) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o750))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	}
	return folder
}

func (files tree) tar(t testing.TB) string {
	t.Helper()
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		require.NoError(t, archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[name])), Mode: 0o600}))
		_, err := io.WriteString(archive, files[name])
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return out.String()
}

func (files tree) zip(t testing.TB) string {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		member, err := archive.Create(name)
		require.NoError(t, err)
		_, err = io.WriteString(member, files[name])
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return out.String()
}

func compress(t testing.TB, format, content string) string {
	t.Helper()
	var out bytes.Buffer
	var packer io.WriteCloser = gzip.NewWriter(&out)
	var err error
	switch format {
	case "xz":
		packer, err = xz.NewWriter(&out)
	case "zst":
		packer, err = zstd.NewWriter(&out)
	}
	require.NoError(t, err)
	_, err = io.WriteString(packer, content)
	require.NoError(t, err)
	require.NoError(t, packer.Close())
	return out.String()
}

func saveFile(t testing.TB, name, content string) string {
	t.Helper()
	return filepath.Join(tree{name: content}.write(t), name)
}

func optionsFor(paths ...string) Options { return Options{Paths: paths, Kinds: cluster.BuiltIn()} }

func mustLoad(t testing.TB, options Options) *cluster.Snapshot {
	t.Helper()
	snapshot, err := Load(t.Context(), options)
	require.NoError(t, err)
	return snapshot
}

// contentOf is the capture time and every object, to compare snapshots by.
func contentOf(t testing.TB, snapshot *cluster.Snapshot) string {
	t.Helper()
	lines := []string{snapshot.Time.String()}
	for _, kind := range snapshot.Kinds() {
		text, err := json.Marshal(snapshot.Objects(kind))
		require.NoError(t, err)
		lines = append(lines, fmt.Sprint(kind.Info().ID, " ", snapshot.Coverage(kind).State, " ", string(text)))
	}
	return strings.Join(lines, "\n")
}

type object = map[string]any

func sampleItems(t testing.TB) []object {
	t.Helper()
	var list struct{ Items []object }
	require.NoError(t, yaml.Unmarshal([]byte(sampleList(t)), &list))
	return list.Items
}

func asYAML(t testing.TB, value any) string {
	t.Helper()
	text, err := yaml.Marshal(value)
	require.NoError(t, err)
	return string(text)
}

func asJSON(t testing.TB, value any) string {
	t.Helper()
	text, err := json.MarshalIndent(value, "", "    ")
	require.NoError(t, err)
	return string(text) + "\n"
}

// manifest is the least that an object can be. Its name is "namespace/name" or "name", and more holds further fields.
func manifest(apiVersion, kind, name string, more ...string) string {
	namespace, short, namespaced := strings.Cut(name, "/")
	if !namespaced {
		namespace, short = "", name
	}
	fields := []string{fmt.Sprintf(`"metadata": {"namespace": %q, "name": %q}`, namespace, short)}
	if kind != "" {
		fields = append(fields, fmt.Sprintf(`"apiVersion": %q, "kind": %q`, apiVersion, kind))
	}
	return "{" + strings.Join(append(fields, more...), ", ") + "}\n"
}

func listOf(apiVersion, kind string, items ...string) string {
	return fmt.Sprintf(`{"apiVersion": %q, "kind": "%sList", "items": [%s]}`+"\n", apiVersion, kind, strings.Join(items, ","))
}

func node(name string) string { return manifest("v1", "Node", name) }
func pod(name string) string  { return manifest("v1", "Pod", name) }

func sampleList(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/cluster.yaml")
	require.NoError(t, err)
	return string(text)
}
