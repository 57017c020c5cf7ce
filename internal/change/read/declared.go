package read

import (
	"bytes"
	"regexp"
	"slices"

	"example.com/flightgate/internal/change"
)

var (
	kindField       = regexp.MustCompile(`kind["']?[ \t]*:[ \t]*["']?(\w+)`)
	apiVersionField = regexp.MustCompile(`apiVersion["']?[ \t]*:[ \t]*["']?([\w./-]+)`)
	butaneVariant   = regexp.MustCompile(`variant["']?[ \t]*:[ \t]*["']?openshift\b`)
)

// declaredIn lists the node kinds of a text that is not parsed, such as a template. One that it only mentions does not count.
func declaredIn(text []byte) (declared []*change.Kind) {
	groups, names := map[string]bool{}, map[string]bool{}
	for _, match := range apiVersionField.FindAllSubmatch(text, -1) {
		groups[change.GroupOf(string(match[1]))] = true
	}
	if len(groups) > 0 {
		for _, match := range kindField.FindAllSubmatch(text, -1) {
			names[string(match[1])] = true
		}
	}
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	for _, kind := range change.Kinds {
		if groups[kind.Group] && names[kind.Name] && (kind.Only == nil || has(change.ConfigNamespace) && slices.ContainsFunc(kind.Only, has)) {
			declared = append(declared, kind)
		}
	}
	// The kind may be a variable.
	unnamed := groups[change.MCOGroup] && !slices.ContainsFunc(declared, func(kind *change.Kind) bool { return kind.Group == change.MCOGroup })
	if (unnamed || butaneVariant.Match(text)) && !slices.ContainsFunc(declared, (*change.Kind).Judged) {
		declared = append(declared, change.JudgedKind("MachineConfig"))
	}
	return declared
}
