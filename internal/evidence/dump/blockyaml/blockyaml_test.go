package blockyaml

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

const depth = 500

// converted are forms that kubectl or PyYAML write, which must not fall back to the slow path.
var converted = []string{
	"a: b\nc:\n  d: 1\n  e: -2\nf: []\ng: {}\nh: null\ni:\nj: true\n",
	"- a: 1\n  b:\n  - x\n  - - z\n    - w\n  c:\n    - d: e\n- --flag=1\n",
	"cpu: 100m\nmemory: 1Gi\nip: 10.0.0.1\nuid: 4af35d59-18e1-40c4-83e0-8cb63b09365f\nsurge: 25%\nhash: 7b558f58f9\n",
	"f:metadata:\n  .: {}\n  k:{\"type\":\"Ready\"}:\n    f:status: {}\n\"on\": \"true\"\n'1': ''\n",
	"message: a long line that\n  goes on, and\n  - on\nnext: \"quoted \\\"and\\\"\\n  folded\\\n  \\ \\u00e9\\x1b\n  twice\"\n",
	"message: 'it''s: quoted\n\n  and folded\n\n  '\nname: Zürich\n",
	"script: |\n  set -e\n\n    # indented: \"x\"\n\nchomped: |-\n  last\nlist:\n- |\n  item\n",
}

var declined = []string{
	"a: 010\n", "a: 1e3\n", "a: 0x1f\n", "a: 1_000\n", "a: .inf\n", "a: yes\n", "no: a\n", "a: ~\n", "a: 1\na: 2\n", "a: b # note\n",
	"a: {b: c}\n", "a: &x 1\nb: *x\n", "a: !!str 1\n", "a: >\n  b\n", "a: |+\n  b\n\n", "a: b: c\n", "a: 'open\n", "a:\tb\n", "<<:\n  a: 1\n",
	"a: 1\n b: 2\n", "a:\n    b: 1\n  c: 2\n", "a: 1\n- b\n", "a: 1\n---\nb: 2\n",
}

func requireSameAsLibrary(t *testing.T, text, fast []byte) {
	t.Helper()
	slow, err := yaml.YAMLToJSON(text)
	require.NoError(t, err, "%q", text)
	var got, want any
	require.NoError(t, json.Unmarshal(fast, &got), "%q", text)
	require.NoError(t, json.Unmarshal(slow, &want))
	require.Equal(t, want, got, "%q", text)
}

func TestItTakesWhatKubectlWritesAndDeclinesTheRest(t *testing.T) {
	for _, text := range converted {
		fast, ok := AppendJSON(nil, []byte(text), depth)
		require.True(t, ok, text)
		requireSameAsLibrary(t, []byte(text), fast)
	}
	for _, text := range declined {
		_, ok := AppendJSON(nil, []byte(text), depth)
		assert.False(t, ok, text)
	}
}

func FuzzAppendJSON(f *testing.F) {
	for _, text := range append(converted, declined...) {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if fast, ok := AppendJSON(nil, text, depth); ok {
			requireSameAsLibrary(t, text, fast)
		}
	})
}
