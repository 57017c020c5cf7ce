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
	if found, ok := change.KindOf(manifest.Unstructured, manifest.GetNamespace()); ok {
		r.add(from, part{id: idOf(manifest), digest: digestOf(manifest.Object), gap: &change.Unjudged{
			Name: from.within.describe(manifest), Location: place, Kind: kind, Wrapper: from.within.kind(), Reason: "it can " + found.Effect,
		}})
		return true
	}
	outer := cmp.Or(from.within.name, describe(manifest.Unstructured), "a document of another tool")
	before := len(from.into.parts)
	findInside(value, slices.Contains(change.Wrappers, kind), func(object *unstructured.Unstructured, inner *change.Kind) {
		gap := change.Unjudged{Name: describe(object) + " inside " + outer, Location: place, Kind: inner.Name, Wrapper: cmp.Or(from.within.kind(), kind), Reason: "it can " + inner.Effect}
		if slices.Contains(r.ManagedElsewhere, kind) {
			gap.Wrapper = kind
		}
		if inner.Judged() {
			gap.Unread, gap.Reason = isUnread(inner.Name), "flightgate does not read an object in such a place"
			gap.Remedy = "Give flightgate the " + inner.Name + " itself" + orExclude(from.name)
		}
		r.add(from, part{id: idOf(change.Manifest{Unstructured: object}), digest: digestOf("inside", object.Object), gap: &gap})
	})
	return len(from.into.parts) > before
}

func describe(object *unstructured.Unstructured) string {
	if object.GetKind() == "" {
		return ""
	}
	return strings.TrimSpace(object.GetKind() + " " + object.GetName())
}

// findInside visits the objects of node kinds at any depth below a value, and with inText those that its strings hold.
func findInside(value any, inText bool, visit func(*unstructured.Unstructured, *change.Kind)) {
	switch value := value.(type) {
	case string:
		if inText {
			for _, kind := range declaredIn([]byte(value)) {
				visit(&unstructured.Unstructured{Object: map[string]any{"kind": kind.Name, "text": value}}, kind)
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

func findIn(value any, inText bool, visit func(*unstructured.Unstructured, *change.Kind)) {
	// A reference to an object has a kind too, but no body.
	if fields, _ := value.(map[string]any); fields["metadata"] != nil || fields["spec"] != nil {
		object := &unstructured.Unstructured{Object: fields}
		if kind, ok := change.KindOf(object, object.GetNamespace()); ok {
			visit(object, kind)
			return
		}
	}
	findInside(value, inText, visit)
}

// refuseUnapplied fails if a rollout would leave out a part that can touch a node, and so say "complete" of half a change.
func (f Files) refuseUnapplied(settings checks.Settings) error {
	const most = 10
	var lines []string
	for i, part := range slices.Concat(f.carried, f.Unjudged) {
		if i < len(f.carried) || !part.ManagedElsewhere(settings.ManagedElsewhere) {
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
	if f.Empty() && len(f.Unjudged) > 0 {
		return fmt.Errorf("holds nothing that rollout applies: the policy leaves %s to somebody else", f.Unjudged[0])
	}
	return nil
}
