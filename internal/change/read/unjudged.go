package read

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
)

// addUnjudged takes a document that is no object of a judged kind, and reports whether any of it can touch a node.
func (r *reader) addUnjudged(from source, manifest change.Manifest, value any) bool {
	place, kind := *manifest.Location(), manifest.GetKind()
	if found, ok := change.KindOf(manifest.Unstructured, r.namespaceOf(from, manifest)); ok {
		r.Unjudged = append(r.Unjudged, change.Unjudged{
			Name: describe(manifest.Unstructured), Location: place, Kind: kind, Reason: "it can " + found.Effect,
		})
		return true
	}
	outer := cmp.Or(describe(manifest.Unstructured), "a document of another tool")
	before := len(r.Unjudged)
	findInside(value, slices.Contains(change.Wrappers, kind), func(name string, inner *change.Kind) {
		part := change.Unjudged{Name: name + " inside " + outer, Location: place, Kind: inner.Name, Wrapper: kind, Reason: "it can " + inner.Effect}
		if inner.Judged() {
			part.Unread, part.Reason = true, "flightgate does not read an object inside another"
			part.Remedy = "Give flightgate the " + inner.Name + " itself, in a file of its own."
			if kind == "Template" {
				part.Remedy = "Give flightgate the output of `oc process --local` instead."
			}
		}
		r.Unjudged = append(r.Unjudged, part)
	})
	return len(r.Unjudged) > before
}

func describe(object *unstructured.Unstructured) string {
	if object.GetKind() == "" {
		return ""
	}
	return strings.TrimSpace(object.GetKind() + " " + object.GetName())
}

// findInside visits the objects of node kinds at any depth below a value, and with inText those that its strings hold.
func findInside(value any, inText bool, visit func(name string, kind *change.Kind)) {
	switch value := value.(type) {
	case string:
		if inText {
			for _, kind := range declaredIn([]byte(value)) {
				visit(kind.Name, kind)
			}
		}
	case []any:
		for _, item := range value {
			findIn(item, inText, visit)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if key != "metadata" && key != "status" {
				findIn(value[key], inText, visit)
			}
		}
	}
}

func findIn(value any, inText bool, visit func(name string, kind *change.Kind)) {
	// A reference to an object has a kind too, but no body.
	if fields, _ := value.(map[string]any); fields["metadata"] != nil || fields["spec"] != nil {
		object := &unstructured.Unstructured{Object: fields}
		if kind, ok := change.KindOf(object, object.GetNamespace()); ok {
			visit(describe(object), kind)
			return
		}
	}
	findInside(value, inText, visit)
}

// addTemplate accounts for a text that another tool must fill in.
func (r *reader) addTemplate(file string, declared []*change.Kind) {
	for _, kind := range declared {
		r.Unjudged = append(r.Unjudged, change.Unjudged{
			Name: "the template of a " + kind.Name, Location: change.Location{File: file}, Kind: kind.Name, Unread: kind.Judged(),
			Reason: "flightgate renders no template", Remedy: "Render it, and give flightgate the output instead.",
		})
	}
}

// refuseUnapplied fails if a rollout would leave out a part that can touch a node, and so say "complete" of half a change.
func (f Files) refuseUnapplied(settings checks.Settings) error {
	const most = 10
	var lines []string
	for _, part := range f.Unjudged {
		if !part.ManagedElsewhere(settings.ManagedElsewhere) {
			remedy := cmp.Or(part.Remedy, "Take it out of -f, and apply it by itself.")
			lines = append(lines, fmt.Sprintf("  %s: %s. %s", part, part.Reason, strings.TrimSpace(remedy+" "+part.PolicyHint())))
		}
	}
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("  and %d more", len(lines)-most))
	}
	if len(lines) > 0 {
		return fmt.Errorf("holds what can touch a node and rollout would not apply, so nothing was written:\n%s", strings.Join(lines, "\n"))
	}
	if len(f.Apply) == 0 && len(f.Unjudged) > 0 {
		return fmt.Errorf("holds nothing that rollout applies: the policy leaves %s to somebody else", f.Unjudged[0])
	}
	return nil
}
