// Package samples makes inputs for the programs on a node, some sound and some not. It does not say which are which.
package samples

import "strings"

// expand makes each text that a line stands for. A line offers choices as <a|b|c>.
func expand(line string) (texts []string) {
	before, rest, found := strings.Cut(line, "<")
	if !found {
		return []string{line}
	}
	choices, after, _ := strings.Cut(rest, ">")
	for choice := range strings.SplitSeq(choices, "|") {
		for _, tail := range expand(after) {
			texts = append(texts, before+choice+tail)
		}
	}
	return texts
}
