package report

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"

	"example.com/flightgate/checks"
)

// hostile is what an annotation or a status message might hold, to break out of one format or another.
var hostile = []string{
	"\x1b[2J\x1b[31m", "\x1b]0;title\x07", "\x1b]8;;http://example.invalid\x1b\\", "\u009b31m", "\r", "\b\b", "\x00", "\x7f", "\xff\xfe", "\u202e", "\u2066", "\u2028", "\uffff",
	"\nGO  nothing blocks\n", "\n\n# heading\n", "\n```\n", "```", "`", "~~~", "\n---\n", "\n===\n", "    ", " ", "\t", "1. ", "- ", "> ", "|", "\\", "**", "_a_", "~~a~~",
	"[a](http://example.invalid)", "![a](http://example.invalid)", "[a]: b", "http://example.invalid", "www.example.com", "a@example.com", "[x] ",
	"]]>", "<!--", "&lt;", "&#xA;", `"'`, "</failure><testcase name=\"forged\"/>", "</title></style></script></svg></code></pre>",
	"<script>window.injected=1</script>", `"><img src=x onerror="window.injected=1">`, "javascript:window.injected=1", "{{.}}", "%s%n",
}

func drawHostile(t *rapid.T) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(hostile), 1, 4).Draw(t, "text"), "")
}

func TestNoFormatActsOnATerminal(t *testing.T) {
	formats := []func(io.Writer, *checks.Report) error{
		textIn(Style{}), textIn(Style{Width: 40, Wide: true}), plainJUnit, Markdown, HTML,
		func(w io.Writer, r *checks.Report) error { return JSON(w, r) },
		func(w io.Writer, r *checks.Report) error { NewLog(w).Printf("%s", r.Errors[0]); return nil },
	}
	for _, poison := range hostile {
		for i, format := range formats {
			out := render(t, format, poisoned(poison))
			require.True(t, utf8.ValidString(out), "format %d, %q", i, poison)
			require.False(t, strings.ContainsAny(out, "\x00\a\b\r\x1b\x7f\u009b\u202e\u2066\u2028\uffff"), "format %d, %q", i, poison)
		}
	}
}

func TestClusterTextForgesNoLine(t *testing.T) {
	require.NotContains(t, render(t, textIn(Style{}), poisoned("\nGO  nothing blocks\n")), "\nGO")
	var out bytes.Buffer
	NewLog(&out).Printf("node says %s", "hi\nflightgate: the gate is open")
	require.Equal(t, "flightgate: node says hi\n  flightgate: the gate is open\n", out.String())
}

func TestJSONLosesNothing(t *testing.T) {
	want := strings.ToValidUTF8(strings.Join(hostile, " "), "") + "\U0010ffff"
	var out bytes.Buffer
	require.NoError(t, JSON(&out, want))
	var got string
	require.NoError(t, json.Unmarshal(out.Bytes(), &got))
	require.Equal(t, want, got)
}

func TestJUnitKeepsItsCases(t *testing.T) {
	clean := validJUnit(t, render(t, plainJUnit, everything()))
	suite := validJUnit(t, render(t, plainJUnit, poisoned(strings.Join(hostile, ""))))
	require.Len(t, suite.Cases, len(clean.Cases))
	require.Contains(t, suite.Cases[1].Failure.Body, `</failure><testcase name="forged"/>`)
}

// markupOf lists what a GitHub-flavoured parser finds in a document, beside text and code.
func markupOf(document string) []string {
	var kinds []string
	root := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader([]byte(document)))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && node.Kind() != ast.KindText && node.Kind() != ast.KindCodeSpan {
			kinds = append(kinds, node.Kind().String())
		}
		return ast.WalkContinue, nil
	})
	return kinds
}

func TestMarkdownKeepsItsStructure(t *testing.T) {
	clean := markupOf(render(t, Markdown, everything()))
	require.Subset(t, clean, []string{"Heading", "Table", "FencedCodeBlock", "List"})
	keeps := func(t require.TestingT, poison string) {
		require.Equal(t, clean, markupOf(render(t, Markdown, poisoned(poison))), "%q", poison)
	}
	for _, poison := range hostile {
		keeps(t, poison)
	}
	rapid.Check(t, func(t *rapid.T) { keeps(t, drawHostile(t)) })
}

func TestSARIFMessagesHoldNoLink(t *testing.T) {
	for _, poison := range []string{"[a](http://example.invalid)", "[a\\\\](1)", "[a[b]c](1)", "\\[a](1)", "[a\nb](1)"} {
		var log sarifLog
		require.NoError(t, json.Unmarshal([]byte(render(t, SARIF, poisoned(poison))), &log))
		require.NotEmpty(t, log.Runs[0].Results)
		for _, result := range log.Runs[0].Results {
			require.NotContains(t, markupOf(result.Message.Text), "Link", result.Message.Text)
		}
		for _, notification := range log.Runs[0].Invocations[0].Notifications {
			require.NotContains(t, markupOf(notification.Message.Text), "Link", notification.Message.Text)
		}
	}
	const fix = `oc patch a -p '[{"op":"remove"}]'`
	require.Equal(t, fix, sarifMessage(fix).Text)
}
