// Package redact takes credentials out of text from a cluster or a change, on its way out of flightgate.
//
// It knows a secret by its place or its shape: the user and password of a URL, the value of a key or a flag with a name
// such as password or token, a private key, and tokens of well-known forms. Redacting twice changes nothing more.
package redact

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Mark stands in for a secret. It is one plain word in a URL, a shell, YAML and Markdown.
const Mark = "REDACTED"

// Text redacts a message. Call it before the text is cut short, or the part that gives a secret away may be gone.
func Text(text string) string {
	if strings.Contains(text, Mark) {
		text = digested.ReplaceAllString(text, Mark)
	}
	return replace(text, false, plainMark)
}

func plainMark(string) string { return Mark }

// Files redacts the versions of a configuration file or a script, and keeps each line in its place.
// The marks are numbered, so that a diff shows which value changed and nothing else about it.
func Files(versions ...string) []string {
	numbers := map[string]int{}
	numbered := func(secret string) string {
		if numbers[secret] == 0 {
			numbers[secret] = len(numbers) + 1
		}
		return Mark + "-" + strconv.Itoa(numbers[secret])
	}
	redacted := make([]string, len(versions))
	for i, text := range versions {
		redacted[i] = replace(text, true, numbered)
	}
	return redacted
}

const putBack = "# " + Mark + " stands for a secret. Put it back before you run:"

// Shell redacts commands that are meant to be pasted. If one needs a secret, all become comments:
// it would write the mark in place of the real value, and the others may depend on it.
func Shell(script string) string {
	script = Text(script)
	if !strings.Contains(script, Mark) {
		return script
	}
	isCommand := func(line string) bool { return line != "" && !strings.HasPrefix(line, "#") }
	lines := strings.Split(script, "\n")
	if !slices.ContainsFunc(lines, func(line string) bool { return isCommand(line) && strings.Contains(line, Mark) }) {
		return script
	}
	first := slices.IndexFunc(lines, isCommand)
	for i, line := range lines {
		if isCommand(line) {
			lines[i] = "# " + line
		}
	}
	return strings.Join(slices.Insert(lines, first, putBack), "\n")
}

// span is where a secret is in a text.
type span struct{ start, end int }

var marked = regexp.MustCompile(`^` + Mark + `(-\d+)?$`)

// replace puts a mark in place of each line of each secret. A file is read more strictly than prose.
func replace(text string, file bool, mark func(secret string) string) string {
	const shortest = len("pw=x")
	if len(text) < shortest {
		return text
	}
	spans := slices.Concat(inURLs(text), inAssignments(text, file), inShapes(text, file))
	if len(spans) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, secret := range merged(spans) {
		out.WriteString(text[done:secret.start])
		for line := range strings.Lines(text[secret.start:secret.end]) {
			if value := strings.TrimSpace(line); value != "" && !marked.MatchString(value) {
				line = strings.Replace(line, value, mark(value), 1)
			}
			out.WriteString(line)
		}
		done = secret.end
	}
	return out.String() + text[done:]
}

func merged(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	joined := spans[:1]
	for _, next := range spans[1:] {
		if last := &joined[len(joined)-1]; next.start <= last.end {
			last.end = max(last.end, next.end)
		} else {
			joined = append(joined, next)
		}
	}
	return joined
}

// endOf is the place of the first of some characters at or after start, or the end of the text.
func endOf(text string, start int, characters string) int {
	if i := strings.IndexAny(text[start:], characters); i >= 0 {
		return start + i
	}
	return len(text)
}
