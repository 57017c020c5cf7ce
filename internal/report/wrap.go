package report

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// columns is how wide text is on a terminal.
func columns(text string) int {
	n := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		case !unicode.Is(unicode.Mn, r):
			n++
		}
	}
	return n
}

// fill packs words into lines of at most room columns; 0 is no limit. A longer word stays whole, since it is a name.
func fill(words []string, room int) []string {
	var lines []string
	start, used := 0, -1
	for i, word := range words {
		next := 1 + columns(word)
		if room > 0 && i > start && used+next > room {
			lines = append(lines, strings.Join(words[start:i], " "))
			start, used = i, -1
		}
		used += next
	}
	return append(lines, strings.Join(words[start:], " "))
}

// layOutShell indents shell text and fits it to a width, such that a shell reads the result as it reads the original:
// a comment continues as a comment, and a command after a backslash. Text that spans lines of its own accord,
// such as a here-document, is left as it is.
func layOutShell(text, indent string, limit int) []string {
	lines := safeLines(text)
	var laidOut []string
	for _, line := range lines {
		if comment, ok := strings.CutPrefix(strings.TrimSpace(line), "#"); ok {
			for _, part := range fill(strings.Fields(comment), roomIn(limit, len(indent)+len("# "))) {
				laidOut = append(laidOut, indent+"# "+part)
			}
			continue
		}
		words, simple := shellWords(line)
		if !simple {
			return lines
		}
		if limit == 0 || columns(indent+line) <= limit {
			laidOut = append(laidOut, indent+line)
			continue
		}
		command := strings.Join(fill(words, roomIn(limit, len(indent)+len(`   \`))), " \\\n"+indent+"  ")
		laidOut = slices.AppendSeq(laidOut, strings.SplitSeq(indent+command, "\n"))
	}
	return laidOut
}

func isCommand(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && line[0] != '#'
}

// roomIn is what a limit leaves beside a margin.
func roomIn(limit, margin int) int {
	const narrowest = 20
	if limit == 0 {
		return 0
	}
	return max(limit-margin, narrowest)
}

// shellWords splits a line at the spaces outside quotes. It reports false for a line that may reach into the next.
func shellWords(line string) (words []string, simple bool) {
	var quote byte
	start := 0
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && quote != '\'':
			if i++; i == len(line) {
				return nil, false
			}
		case quote == '"' && (c == '`' || strings.HasPrefix(line[i:], "$(")):
			// Quotes nest from here on.
			return nil, false
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"':
			quote = c
		case strings.HasPrefix(line[i:], "<<") || strings.HasPrefix(line[i:], "$'"):
			return nil, false
		case c == '#' && i == start:
			return append(words, line[i:]), true
		case c == ' ':
			if i > start {
				words = append(words, line[start:i])
			}
			start = i + 1
		}
	}
	if start < len(line) {
		words = append(words, line[start:])
	}
	return words, quote == 0
}
