package read

import (
	"bytes"
	"iter"
	"regexp"
	"slices"
	"strings"

	"example.com/flightgate/internal/change"
)

var butaneVariant = regexp.MustCompile(`variant["']?[ \t]*:[ \t]*["']?openshift\b`)

// valuesOf yields the place and the first word of each field with a key, in YAML, JSON or a template of either.
func valuesOf(text []byte, key string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for next := 0; ; {
			found := bytes.Index(text[next:], []byte(key))
			if found < 0 {
				return
			}
			place := next + found
			next = place + len(key)
			rest, isKey := bytes.CutPrefix(bytes.TrimLeft(text[next:], "\\\"' \t"), []byte(":"))
			if !isKey {
				continue
			}
			rest = bytes.TrimLeft(rest, " \t\r\n")
			// A tag, an anchor or the header of a block comes before the value.
			if len(rest) > 0 && strings.IndexByte("!&|>", rest[0]) >= 0 {
				rest = bytes.TrimLeft(rest[max(0, bytes.IndexAny(rest[:min(len(rest), 64)], " \r\n")):], " \t\r\n")
			}
			rest = bytes.TrimLeft(rest, "\\\"'")
			end := 0
			for end < min(len(rest), 253) && isNameByte(rest[end]) {
				end++
			}
			if !yield(place, string(rest[:end])) {
				return
			}
		}
	}
}

func isNameByte(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || b == '_' || b == '.' || b == '/' || b == '-'
}

// mentionedIn reports whether a text is worth parsing. whole is false for one piece of a file.
func mentionedIn(text []byte, whole bool) bool {
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	for _, name := range valuesOf(text, "kind") {
		if slices.ContainsFunc(change.Kinds, func(kind *change.Kind) bool {
			return kind.Name == name && (kind.Only == nil || slices.ContainsFunc(kind.Only, has))
		}) {
			return true
		}
	}
	// The kind may be misspelt, a list or a variable.
	for _, apiVersion := range valuesOf(text, "apiVersion") {
		group := change.GroupOf(apiVersion)
		if group != "" && slices.ContainsFunc(change.JudgedKinds(), func(kind *change.Kind) bool { return kind.Group == group }) {
			return true
		}
	}
	return butaneVariant.Match(text) || !whole && slices.ContainsFunc(change.Kinds, func(kind *change.Kind) bool { return slices.ContainsFunc(kind.Only, has) })
}

// declaredIn lists the node kinds of a text that is not parsed, such as a template. One that it only mentions does not count.
func declaredIn(text []byte) (declared []*change.Kind) {
	groups, names, unnamed := map[string]bool{}, map[string]bool{}, false
	for place, apiVersion := range valuesOf(text, "apiVersion") {
		group := change.GroupOf(apiVersion)
		groups[group] = groups[group] || apiVersion != ""
		unnamed = unnamed || group == change.MCOGroup && hasBody(text, place)
	}
	for place, name := range valuesOf(text, "kind") {
		if !names[name] && slices.ContainsFunc(change.Kinds, func(kind *change.Kind) bool { return kind.Name == name }) {
			names[name] = hasBody(text, place)
		}
	}
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	for _, kind := range change.Kinds {
		if groups[kind.Group] && names[kind.Name] && (kind.Only == nil || has(change.ConfigNamespace) && slices.ContainsFunc(kind.Only, has)) {
			declared = append(declared, kind)
		}
	}
	// The kind may be a variable.
	unnamed = unnamed && !slices.ContainsFunc(declared, func(kind *change.Kind) bool { return kind.Group == change.MCOGroup })
	if (unnamed || butaneVariant.Match(text)) && !slices.ContainsFunc(declared, (*change.Kind).Judged) {
		declared = append(declared, change.JudgedKind("MachineConfig"))
	}
	return declared
}

var bodyKey = regexp.MustCompile(`^["']?(metadata|spec|items)["']?[ \t]*:`)

// hasBody tells an object's own apiVersion or kind from a comment's, a reference's or a query's. Where it cannot tell, it is true.
func hasBody(text []byte, place int) bool {
	const reach = 4 << 10
	before, after := text[max(0, place-reach):place], text[place:min(len(text), place+reach)]
	start := bytes.LastIndexByte(before, '\n') + 1
	lead := bytes.TrimRight(before[start:], `"'`)
	line, below, _ := bytes.Cut(after, []byte("\n"))
	switch {
	case len(lead) == 0:
		return true
	case bytes.HasPrefix(bytes.TrimSpace(lead), []byte("#")):
		return false
	case len(bytes.Trim(lead, " \t-")) > 0:
		// It shares its line. A reference ends there too.
		whole := string(lead) + string(line)
		return len(whole) >= reach || strings.Contains(whole, "metadata") || strings.Contains(whole, "spec") || strings.Count(whole, "{") > strings.Count(whole, "}")
	}
	// beside looks through the other keys of the mapping, until a line is less indented.
	beside := func(lines [][]byte, upwards bool) bool {
		for i, line := range lines {
			content := bytes.TrimLeft(line, " \t")
			if len(bytes.TrimSpace(content)) == 0 || content[0] == '#' || bytes.HasPrefix(content, []byte("{{")) || bytes.HasPrefix(content, []byte("{%")) {
				continue
			}
			// A tab, or a slip in the indent, must not make an object pass for a reference.
			indent := len(line) - len(content)
			if tabs := bytes.Contains(line[:indent], []byte("\t")) || bytes.Contains(lead, []byte("\t")); bodyKey.Match(content) && (tabs || i == 0 && !upwards && indent >= len(lead)-1) {
				return true
			}
			if indent < len(lead) {
				first := bytes.TrimLeft(content, " -")
				return upwards && len(line)-len(first) == len(lead) && bodyKey.Match(first)
			} else if indent == len(lead) && bodyKey.Match(content) {
				return true
			}
		}
		return false
	}
	above := bytes.Split(before[:start], []byte("\n"))
	slices.Reverse(above)
	return beside(bytes.Split(below, []byte("\n")), false) || !bytes.Contains(lead, []byte("-")) && beside(above, true)
}
