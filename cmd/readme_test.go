package cmd

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheReadmeShowsTheDemosReport(t *testing.T) {
	shown := regexp.MustCompile("(?s)```text\n(.+?)```").FindStringSubmatch(readAll(t, "../README.md"))
	require.NotNil(t, shown)
	t.Setenv("COLUMNS", "100")
	var stdout, stderr strings.Builder
	require.Equal(t, exitGo, run(t.Context(), newApp(strings.NewReader(""), &stdout, &stderr, nil), []string{"demo"}), stderr.String())
	assert.Contains(t, stdout.String(), shown[1])
}

var punctuation = regexp.MustCompile(`[^\w -]`)

func anchorOf(heading string) string {
	return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	pages, err := filepath.Glob("../docs/*/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, pages)
	readme := readAll(t, "../README.md")
	for _, page := range pages {
		assert.True(t, strings.Contains(readme, "("+strings.TrimPrefix(filepath.ToSlash(page), "../")+")"), "the README lacks %s", page)
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	link, heading := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`), regexp.MustCompile(`(?m)^#+ (.+)$`)
	pages, err := filepath.Glob("../docs/*/*.md")
	require.NoError(t, err)
	for _, page := range append(pages, "../README.md", "../CONTRIBUTING.md", "../SECURITY.md", "../CHANGELOG.md") {
		for _, match := range link.FindAllStringSubmatch(readAll(t, page), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); !assert.NoError(t, err, page) || match[2] == "" {
				continue
			}
			var anchors []string
			for _, title := range heading.FindAllStringSubmatch(readAll(t, target), -1) {
				anchors = append(anchors, anchorOf(title[1]))
			}
			assert.Contains(t, anchors, match[2], "%s links to %s", page, target)
		}
	}
}
