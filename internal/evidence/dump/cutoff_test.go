package dump

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

// servedDocuments returns objects as an API server gives them. Each ends with a field that its kind always has.
func servedDocuments(t *testing.T) []string {
	text, err := os.ReadFile("testdata/served.yaml")
	require.NoError(t, err)
	return strings.Split(string(text), "---\n")
}

func loadText(t *testing.T, text string) error {
	options := optionsFor("-")
	options.Stdin = strings.NewReader(text)
	_, err := Load(t.Context(), options)
	return err
}

func asItem(document string) string {
	return "- " + strings.ReplaceAll(strings.TrimSuffix(document, "\n"), "\n", "\n  ") + "\n"
}

func TestAFileCutAtAnyByteWithinAnObjectIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes many seconds")
	}
	documents := servedDocuments(t)
	for _, document := range documents {
		var parsed object
		require.NoError(t, yaml.Unmarshal([]byte(document), &parsed))
		forms := map[string]struct{ before, text string }{
			"documents":         {documents[0] + "---\n", document},
			"kind before items": {"apiVersion: v1\nkind: List\nitems:\n" + asItem(documents[0]), asItem(document)},
			"JSON values":       {node("a"), asJSON(t, parsed)},
		}
		for name, form := range forms {
			t.Run(parsed["kind"].(string)+" in "+name, func(t *testing.T) {
				whole := strings.TrimSuffix(form.text, "\n")
				require.NoError(t, loadText(t, form.before+form.text))
				require.NoError(t, loadText(t, form.before+whole), "without its last line break")
				for length := 1; length < len(whole); length++ {
					require.Error(t, loadText(t, form.before+whole[:length]), whole[:length])
				}
			})
		}
	}
}

func TestAListCutBeforeItsFirstItemIsRefused(t *testing.T) {
	for _, head := range []string{"kind: List\n", "kind: PodList\n", "kind: List\nmetadata: {}\n", "kind: List\nitems:\n"} {
		assert.ErrorContains(t, loadText(t, servedDocuments(t)[0]+"---\napiVersion: v1\n"+head), "cut off", head)
	}
}

func TestSoundFilesAreNotTakenForCutOff(t *testing.T) {
	const stored = "metadata:\n  creationTimestamp: \"2026-05-01T00:00:00Z\"\n  name: a\n  namespace: shop\n"
	for name, last := range map[string]string{
		"a manifest":              "apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata:\n  name: a\n  namespace: shop\nspec:\n  minAvailable: 1",
		"only a name":             "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: a\n",
		"an empty status":         "apiVersion: v1\nkind: Pod\n" + stored + "spec: {}\nstatus: {}\n",
		"fields in other orders":  "apiVersion: v1\nkind: Pod\nstatus:\n  phase: Running\nspec:\n  containers: []\n" + stored,
		"text that ends in a key": "apiVersion: a/v1\nkind: Note\n" + stored + "spec:\n  text: |\n    a:\n      b:\n",
		"another group's Node":    "apiVersion: longhorn.io/v1beta2\nkind: Node\n" + stored + "spec:\n  name: a\n",
		"a rejected pod":          strings.Replace(servedDocuments(t)[2], "Running\n  qosClass: BestEffort", "Failed", 1),
		"an empty List":           "apiVersion: v1\nkind: List\nitems: []\n",
		"a closing marker":        "",
	} {
		assert.NoError(t, loadText(t, servedDocuments(t)[0]+"---\n"+last), name)
	}
}
