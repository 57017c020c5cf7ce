package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestMarkdown(t *testing.T) {
	requireGolden(t, "everything.md", render(t, Markdown, everything()))
}

func TestMarkdownFitsInAComment(t *testing.T) {
	report := large()
	for i := range report.Checks[0].Findings {
		report.Checks[0].Findings[i].Reason = fmt.Sprint("Reason", i)
	}
	document := render(t, Markdown, report)
	require.Less(t, len(document), 65_536)
	require.Equal(t, 1, strings.Count(document, "Cut short"))
	require.Contains(t, document, "### Checks")
}

// GitHub adds these to what a Markdown parser does.
func TestMarkdownMentionsNobody(t *testing.T) {
	require.Equal(t, "ask `@admins` about `#12` `:smile:` `$x$` (see pod a/b-1).", escapeMarkdown("ask @admins about #12 :smile: $x$ (see pod a/b-1)."))
}
