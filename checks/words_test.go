package checks_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

func TestAShellReadsAFixAsItWasMeant(t *testing.T) {
	words := []string{"plain", "", "two words", "it's", `"quoted"`, "$(echo run)", "`echo run`", "$HOME", "a;b", "*", "~", "#x", `{"a":[1,2]}`, `back\slash`}
	fix := checks.Advise("advice\necho run", checks.Command(append([]string{"printf", `%s\n`}, words...)...))
	output, err := exec.CommandContext(t.Context(), "sh", "-c", fix).Output()
	require.NoError(t, err)
	assert.Equal(t, strings.Join(words, "\n")+"\n", string(output))
}

func TestWords(t *testing.T) {
	for want, got := range map[string]string{
		"oc delete pod web -n shop --force": checks.CommandOn("delete", cluster.Ref{Kind: "Pod", Namespace: "shop", Name: "web"}, "--force"),
		"oc delete node ./--all":            checks.CommandOn("delete", cluster.NodeRef("--all")),
		"":                                  checks.List(nil),
		"a":                                 checks.List([]string{"a"}),
		"a, b, c, d, e and f":               checks.List(strings.Fields("a b c d e f")),
		"a, b, c, d, e and 2 more":          checks.List(strings.Fields("a b c d e f g")),
		"1 node":                            checks.Count(1, "node"),
		"0 nodes":                           checks.Count(0, "node"),
	} {
		assert.Equal(t, want, got)
	}
}
