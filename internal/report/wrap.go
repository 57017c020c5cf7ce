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
		words, comment, simple := shellWords(line)
		if !simple {
			return lines
		}
		if limit == 0 || columns(indent+line) <= limit {
			laidOut = append(laidOut, indent+line)
			continue
		}
		if len(words) > 0 {
			command := strings.Join(fill(withValues(words), roomIn(limit, len(indent)+len(`   \`))), " \\\n"+indent+"  ")
			laidOut = slices.AppendSeq(laidOut, strings.SplitSeq(indent+command, "\n"))
		}
		if comment != "" {
			for _, part := range fill(strings.Fields(comment), roomIn(limit, len(indent)+len("# "))) {
				laidOut = append(laidOut, indent+"# "+part)
			}
		}
	}
	return laidOut
}

// withValues joins a one-letter flag and its value, so that a line does not break between them.
func withValues(words []string) []string {
	var joined []string
	for i, word := range words {
		if i > 0 && len(words[i-1]) == 2 && words[i-1][0] == '-' && word[0] != '-' {
			joined[len(joined)-1] += " " + word
		} else {
			joined = append(joined, word)
		}
	}
	return joined
}

func isCommand(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && line[0] != '#'
}

// commandsOf is shell text without its advice.
func commandsOf(text string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return !isCommand(line) }), "\n")
}

// splitFix parts shell text into its comments, as one line of prose, and its commands.
func splitFix(text string) (advice, commands string) {
	var comments []string
	for line := range strings.SplitSeq(text, "\n") {
		if comment, ok := strings.CutPrefix(line, "#"); ok {
			comments = append(comments, strings.TrimSpace(comment))
		}
	}
	return strings.Join(comments, " "), commandsOf(text)
}

// roomIn is what a limit leaves beside a margin.
func roomIn(limit, margin int) int {
	const narrowest = 20
	if limit == 0 {
		return 0
	}
	return max(limit-margin, narrowest)
}

// shellWords splits a line at the spaces outside quotes, and parts it from its comment.
// It reports false for a line that may reach into the next.
func shellWords(line string) (words []string, comment string, simple bool) {
	var quote byte
	start := 0
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && quote != '\'':
			if i++; i == len(line) {
				return nil, "", false
			}
		case quote == '"' && (c == '`' || strings.HasPrefix(line[i:], "$(")):
			// Quotes nest from here on.
			return nil, "", false
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"':
			quote = c
		case strings.HasPrefix(line[i:], "<<") || strings.HasPrefix(line[i:], "$'"):
			return nil, "", false
		case c == '#' && i == start:
			return words, line[i+1:], true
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
	return words, "", quote == 0
}
