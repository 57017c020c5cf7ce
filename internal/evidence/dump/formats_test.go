package dump

import (
	"context"
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/flightgate/cluster"
)

// savedForms is the sample cluster as people save it.
func savedForms(t testing.TB) map[string]string {
	clean, items := sampleList(t), sampleItems(t)
	list := func(items ...object) object { return object{"apiVersion": "v1", "kind": "List", "items": items} }
	each := func(encode func(object) string) (text string) {
		for _, item := range items {
			text += encode(item)
		}
		return text
	}
	kindless := func(item object) object {
		bare := object{"metadata": item["metadata"], "spec": item["spec"], "status": item["status"]}
		return object{"apiVersion": item["apiVersion"], "kind": item["kind"].(string) + "List", "items": []object{bare}}
	}
	wide := func(order unicode.Endianness, text string) string {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		require.NoError(t, err)
		return encoded
	}
	const warning = "Warning: apps.openshift.io/v1 DeploymentConfig is deprecated\nW0601 12:00:00.000000 1 loader.go:2] Config not found: x\n"
	body := strings.TrimSuffix(strings.TrimPrefix(clean, "apiVersion: v1\nitems:\n"), "kind: List\nmetadata:\n  resourceVersion: \"\"\n")
	return map[string]string{
		"CRLF":                    strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                      strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark":         "\uFEFF" + clean,
		"PowerShell":              wide(unicode.LittleEndian, clean),
		"UTF-16, big-endian":      wide(unicode.BigEndian, asJSON(t, list(items...))),
		"warning above YAML":      warning + clean,
		"warning above JSON":      warning + asJSON(t, list(items...)),
		"prompt":                  "[me@bastion ~]$ oc get all -A -o yaml\n" + clean,
		"no final newline":        strings.TrimSpace(clean),
		"comments and markers":    "# saved on Monday\n%YAML 1.1\n---\n" + strings.ReplaceAll(clean, "\n- ", "\n\n# next\n- ") + "...\n",
		"indented items":          "kind: List\nitems:\n  " + strings.ReplaceAll(body, "\n", "\n  "),
		"YAML array":              body,
		"multi-document":          each(func(item object) string { return "---\n" + asYAML(t, item) }) + "---\n",
		"appended YAML":           each(func(item object) string { return warning + asYAML(t, list(item)) }),
		"JSON":                    asJSON(t, list(items...)),
		"JSON array":              asJSON(t, items),
		"JSON Lines":              each(func(item object) string { return strings.ReplaceAll(asJSON(t, item), "\n", "") + "\n" }),
		"appended JSON":           each(func(item object) string { return warning + "\uFEFF" + asJSON(t, list(item)) }),
		"JSON as YAML documents":  each(func(item object) string { return "---\n" + asJSON(t, list(item)) }),
		"list of lists":           asJSON(t, list(list(items[:2]...), list(items[2:]...))),
		"kindless YAML items":     each(func(item object) string { return "---\n" + asYAML(t, kindless(item)) }),
		"kindless JSON items":     each(func(item object) string { return asJSON(t, kindless(item)) }),
		"null items":              clean + "---\napiVersion: v1\nitems: null\nkind: List\n",
		"policy/v1beta1":          strings.ReplaceAll(clean, "policy/v1", "policy/v1beta1"),
		"newer fields":            strings.ReplaceAll(clean, "\n  spec:\n", "\n  spec:\n    fromTheFuture: {a: [1.5]}\n"),
		"Python's times":          regexp.MustCompile(`"([\d-]+)T([\d:]+)Z"`).ReplaceAllString(clean, "$1 $2+00:00"),
		"offsets without a colon": strings.ReplaceAll(clean, `:00Z"`, `:00+0000"`),
		"quoted count":            strings.ReplaceAll(clean, "minAvailable: 1", `minAvailable: "1"`),
		"fenced YAML":             "```yaml\n" + clean + "```\n",
		"fenced JSON":             "```json\n" + asJSON(t, list(items...)) + "```\n",
		"lost quotes":             strings.ReplaceAll(clean, `ssd: "true"`, "ssd: true"),
		"another group's Node":    clean + "---\n{apiVersion: longhorn.io/v1beta2, kind: Node, metadata: {name: disk}, status: {conditions: {}}}\n",
		"anchors across items":    strings.Replace(strings.Replace(clean, "labels:\n      app: web", "labels: &id001\n      app: web", 1), "matchLabels:\n        app: web", "matchLabels: *id001", 1),
		"older duplicate":         clean + "---\n{apiVersion: v1, kind: Node, metadata: {name: worker-1, resourceVersion: '9'}}\n",
		"gzip":                    compress(t, "gz", clean),
		"tar":                     tree{"a/cluster": clean, "a/README": "From the customer.", "a/._cluster": "\x00\x05"}.tar(t),
		"tar.xz":                  compress(t, "xz", tree{"../cluster.yaml": clean}.tar(t)),
		"tar.zst":                 compress(t, "zst", tree{"cluster.yaml.gz": compress(t, "gz", clean)}.tar(t)),
		"zip of a tar.gz":         tree{`case\dump.tgz`: compress(t, "gz", tree{"cluster.yaml": clean}.tar(t))}.zip(t),
	}
}

func TestFilesAsPeopleSaveThemGiveTheSameSnapshot(t *testing.T) {
	clean := mustLoad(t, optionsFor("testdata/cluster.yaml"))
	require.Len(t, cluster.Pods.All(clean), 2)
	require.Contains(t, cluster.Pods.Get(clean, "shop", "web-1").Annotations["note"], "---\nWarning: not a warning, in Zürich\n")
	want := contentOf(t, clean)
	for name, text := range savedForms(t) {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, want, contentOf(t, mustLoad(t, optionsFor(saveFile(t, "dump", text)))), "as a file")
			assert.Equal(t, want, contentOf(t, mustLoad(t, optionsFor(tree{"x/dump.txt": text}.write(t)))), "in a folder")
			piped := optionsFor("-")
			piped.Stdin = iotest.OneByteReader(strings.NewReader(text))
			assert.Equal(t, want, contentOf(t, mustLoad(t, piped)), "from standard input")
		})
	}
}

func TestValuesThatCrossReads(t *testing.T) {
	long := strings.Repeat(`\"}]\\`, headBytes/2)
	text := listOf("v1", "Node", manifest("v1", "Node", "a", `"spec": {"providerID": "`+long+`"}`), node("b"))
	for _, form := range []string{text, "---\n" + text} {
		nodes := cluster.Nodes.All(mustLoad(t, optionsFor(saveFile(t, "dump", form))))
		require.Len(t, nodes, 2)
		assert.Equal(t, strings.Repeat(`"}]\`, headBytes/2), nodes[0].Spec.ProviderID)
	}
}

func TestAnEmptySelectorOfV1beta1MatchesNoPod(t *testing.T) {
	budget := func(version string) string {
		return manifest("policy/"+version, "PodDisruptionBudget", "shop/"+version, `"spec": {"selector": {}}`)
	}
	snapshot := mustLoad(t, optionsFor(saveFile(t, "dump", budget("v1")+budget("v1beta1"))))
	assert.NotNil(t, cluster.Budgets.Get(snapshot, "shop", "v1").Spec.Selector)
	assert.Nil(t, cluster.Budgets.Get(snapshot, "shop", "v1beta1").Spec.Selector)
}

func TestCaptureTime(t *testing.T) {
	options := optionsFor("testdata/cluster.yaml")
	heartbeat := time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)
	assert.Equal(t, heartbeat, mustLoad(t, options).Time, "never a deletionTimestamp")
	options.Kinds = []cluster.Kind{cluster.Pods}
	assert.Equal(t, heartbeat, mustLoad(t, options).Time, "whichever kinds are read")
	options.Now = heartbeat.Add(time.Hour)
	assert.Equal(t, options.Now, mustLoad(t, options).Time)
}

func TestAReadThatIsCutShortLeavesEveryKindMissing(t *testing.T) {
	reader, writer := io.Pipe()
	defer func() { _ = writer.Close() }()
	ctx, cancel := context.WithCancelCause(t.Context())
	text := sampleList(t)
	go func() {
		_, _ = io.WriteString(writer, text)
		cancel(errors.New("interrupted"))
	}()
	snapshot, err := Load(ctx, Options{Paths: []string{"-"}, Stdin: reader, Kinds: cluster.BuiltIn(), Complete: true})
	require.NoError(t, err)
	for _, kind := range cluster.BuiltIn() {
		assert.Equal(t, cluster.Coverage{State: cluster.Missing, Cause: "the dump was not read to its end: interrupted"}, snapshot.Coverage(kind))
	}
}

func FuzzLoad(f *testing.F) {
	for _, text := range savedForms(f) {
		f.Add([]byte(text))
	}
	for _, bundle := range []tree{mustGatherTree(), insightsTree(), supportBundleTree(), clusterInfoTree("default")} {
		f.Add([]byte(bundle.tar(f)))
	}
	f.Add([]byte(savedSample(f)))
	f.Fuzz(func(t *testing.T, text []byte) {
		options := optionsFor("-")
		options.Stdin = strings.NewReader(string(text))
		snapshot, err := Load(t.Context(), options)
		if err != nil {
			require.Contains(t, err.Error(), stdinName)
			return
		}
		for _, kind := range options.Kinds {
			if coverage := snapshot.Coverage(kind); coverage.State == cluster.Missing {
				require.Empty(t, snapshot.Objects(kind))
			}
		}
		require.False(t, snapshot.Lacks(cluster.Nodes))
	})
}
