// Package glob matches paths against the patterns of --exclude.
package glob

import (
	"errors"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Validate says what is wrong with a pattern.
func Validate(pattern string) error {
	if _, err := path.Match(pattern, ""); err != nil || path.Clean(pattern) == "." || strings.HasPrefix(pattern, "!") {
		return errors.New("want a name or a path, in which *, ?, [a-z] and ** are wildcards")
	}
	return nil
}

var special = regexp.MustCompile(`[*?\[\\]|^!`)

// Quote returns the pattern of one path.
func Quote(name string) string { return special.ReplaceAllString(filepath.ToSlash(name), `\$0`) }

// Match reports whether a pattern matches a path, or a folder above it. As in .gitignore, a name alone counts at any depth.
func Match(pattern, name string) bool {
	if !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
		pattern = "**/" + pattern
	}
	steps := func(text string) []string { return strings.Split(strings.TrimPrefix(path.Clean(text), "/"), "/") }
	names := steps(filepath.ToSlash(name))
	// reached[i] says that the pattern so far matches the first i names.
	reached := make([]bool, len(names)+1)
	reached[0] = true
	for _, step := range steps(pattern) {
		next := make([]bool, len(reached))
		for i := range next {
			if step == "**" {
				next[i] = reached[i] || i > 0 && next[i-1]
			} else if i > 0 && reached[i-1] {
				next[i], _ = path.Match(step, names[i-1]) // It has been validated.
			}
		}
		reached = next
	}
	return slices.Contains(reached, true)
}
