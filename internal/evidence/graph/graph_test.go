package graph

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
)

type tree map[string]string

func (files tree) folder(t *testing.T) string {
	root := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o600))
	}
	return root
}

func (files tree) packed(t *testing.T, prefix string) string {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	for name, text := range files {
		require.NoError(t, archive.WriteHeader(&tar.Header{Name: prefix + name, Size: int64(len(text))}))
		_, err := archive.Write([]byte(text))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	require.NoError(t, zipped.Close())
	return packed.String()
}

func fileOf(t *testing.T, content string) string {
	return filepath.Join(tree{"data": content}.folder(t), "data")
}

func clusterAt(release, architecture string) *cluster.Snapshot {
	builder := cluster.NewBuilder()
	version := &configv1.ClusterVersion{ObjectMeta: metav1.ObjectMeta{Name: "version"}}
	version.Status.Desired.Version = release
	builder.Add(cluster.ClusterVersions, version)
	for _, name := range []string{"a", "b", "c"} {
		node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}
		node.Status.NodeInfo.Architecture = architecture
		builder.Add(cluster.Nodes, node)
	}
	builder.Cover(cluster.Alerts, cluster.Coverage{State: cluster.Complete})
	return builder.Build("test", time.Time{})
}

func upgradeTo(release string) evidence.Run {
	return evidence.Run{Request: checks.Request{Scope: checks.Scope{Phase: checks.Pre, To: release}}}
}

func gather(t *testing.T, source *Source, snapshot *cluster.Snapshot, run evidence.Run) *cluster.Snapshot {
	snapshot, err := source.Gather(t.Context(), snapshot, run)
	require.NoError(t, err)
	return snapshot
}

func answers(snapshot *cluster.Snapshot) map[string]string {
	found := map[string]string{}
	for _, risk := range cluster.DeclaredRisks.All(snapshot)[0].Risks {
		found[risk.Name] = strings.TrimSpace(string(risk.Applies) + " " + risk.Failure)
	}
	return found
}

var sample = tree{
	"version":                     "1.1.0\n",
	"channels/stable-4.21.yaml":   "versions: [4.20.3, 4.21.1, 4.21.2, 4.21.3+s390x]",
	"blocked-edges/._junk.yaml":   "\x00\x05",
	"blocked-edges/all.yaml":      `{to: 4.21.1, from: '4[.]20[.].*', name: All, fixedIn: 4.21.2, matchingRules: [{type: Future}, {type: Always}]}`,
	"blocked-edges/early.yaml":    `{to: 4.21.1, from: '^4[.]20[.][0-3][+].*$', name: Early, matchingRules: [{type: Always}]}`,
	"blocked-edges/from-arm.yaml": `{to: 4.21.1, from: '[+]arm64', name: FromArm, matchingRules: [{type: Always}]}`,
	"blocked-edges/to-arm.yaml":   `{to: 4.21.1+arm64, from: '.*', name: ToArm, matchingRules: [{type: Always}]}`,
	"blocked-edges/later.yaml":    `{to: 4.21.10, from: '.*', name: Later, matchingRules: [{type: PromQL, promql: {promql: up}}]}`,
	"blocked-edges/removed.yaml":  `{to: 4.21.2, from: '.*'}`,
}

func TestEdgesAreMatchedAsTheUpdateServiceDoes(t *testing.T) {
	for _, path := range []string{sample.folder(t), fileOf(t, sample.packed(t, "./")), fileOf(t, sample.packed(t, "graph-data-main/"))} {
		source := &Source{Path: path}
		require.NoError(t, source.Validate())
		assert.Equal(t, map[string]string{"All": "True", "Early": "True"}, answers(gather(t, source, clusterAt("4.20.3", "amd64"), upgradeTo("4.21.1"))))
		assert.Equal(t, map[string]string{"All": "True", "FromArm": "True", "ToArm": "True"}, answers(gather(t, source, clusterAt("4.20.30", "arm64"), upgradeTo("4.21.1"))))
		assert.Contains(t, answers(gather(t, source, clusterAt("4.20.3", "amd64"), upgradeTo("4.21.10")))["Later"], "Unknown a dump cannot answer")

		source.EveryTarget = true
		saved := cluster.DeclaredRisks.Get(gather(t, source, clusterAt("4.20.3", "amd64"), upgradeTo("")), "", "4.20.3")
		assert.Equal(t, [][]string{{"4.21.1", "4.21.2"}, {"4.21.2"}}, [][]string{saved.Releases, saved.Removed})
		assert.Len(t, saved.Risks, 3)
	}
}

func TestBadGraphDataIsRefused(t *testing.T) {
	edge, packed := sample["blocked-edges/all.yaml"], sample.packed(t, "")
	for want, path := range map[string]string{
		"no such file":          filepath.Join(t.TempDir(), "absent"),
		"no blocked-edges":      t.TempDir(),
		"neither a folder":      fileOf(t, "<html>Log in</html>"),
		"unexpected EOF":        fileOf(t, packed[:len(packed)-4]),
		`version "2.0.0"`:       tree{"version": "2.0.0\n", "blocked-edges/a.yaml": edge}.folder(t),
		"a.yaml: yaml":          tree{"blocked-edges/a.yaml": "{"}.folder(t),
		"a.yaml: want a":        tree{"blocked-edges/a.yaml": "to: 4.21.1"}.folder(t),
		"a.yaml: error parsing": tree{"blocked-edges/a.yaml": "{to: 4.21.1, from: '('}"}.folder(t),
		"larger than 1 MiB":     tree{"blocked-edges/a.yaml": strings.Repeat(" ", maxFileBytes+1)}.folder(t),
	} {
		assert.ErrorContains(t, (&Source{Path: path}).Validate(), want)
	}
}

func TestDataThatGoesAwayBetweenEvaluationsIsAGap(t *testing.T) {
	source := &Source{Path: sample.folder(t)}
	require.NoError(t, source.Validate())
	first := gather(t, source, clusterAt("4.20.3", "amd64"), upgradeTo("4.21.1"))
	require.NoError(t, os.RemoveAll(source.Path))
	second := gather(t, source, first, upgradeTo("4.21.1"))
	assert.Equal(t, cluster.Partial, second.Coverage(cluster.DeclaredRisks).State)
	assert.Empty(t, cluster.DeclaredRisks.All(second))
}
