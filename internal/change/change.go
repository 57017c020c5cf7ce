// Package change says what a set of objects will do to the nodes: which kinds can touch one, what MCO will render of
// those that it knows, and whether it has done so. Package read makes such a set of files.
package change

import (
	"cmp"
	"slices"
	"strings"

	"example.com/flightgate/cluster"
)

// Set is one change to a cluster.
type Set struct {
	Apply  []Manifest
	Delete []cluster.Ref
	// Named lists those of Delete that the user typed, and so expects the cluster to have.
	Named []cluster.Ref
	// Unjudged lists the other parts that can touch a node, and Skipped those that cannot.
	Unjudged []Unjudged
	Skipped  []Skipped
	// Idle says that files were given and that nothing in them is a change, so no pool rolls.
	Idle bool
}

// Empty reports whether there is nothing to render.
func (s Set) Empty() bool { return len(s.Apply)+len(s.Delete) == 0 }

// ForRollout counts the objects that rollout does not apply among the unjudged, each with the way to gate it.
func (s Set) ForRollout() Set {
	gated := func(kind *Kind, name string, place *Location) bool {
		if kind == nil || kind.Gate == "" {
			return false
		}
		s.Unjudged = append(slices.Clip(s.Unjudged), Unjudged{
			Name: name, Location: *cmp.Or(place, &Location{File: "the change"}), Kind: kind.Name, Reason: "it can " + kind.Effect, Remedy: kind.Gate,
		})
		return true
	}
	apply := without(s.Apply, func(manifest Manifest) bool {
		return gated(JudgedKindOf(manifest.Ref(), manifest.GetAPIVersion()), strings.TrimSpace(manifest.Ref().String()), manifest.Location())
	})
	remove := without(s.Delete, func(ref cluster.Ref) bool { return gated(JudgedKindOf(ref, ""), "the deletion of "+ref.String(), nil) })
	s.Apply, s.Delete = apply, remove
	return s
}

// Unjudged is a part of a change that can touch a node, and that no check judges.
type Unjudged struct {
	// Name is "PerformanceProfile lowlat" or "the Butane config".
	Name     string   `json:"name"`
	Location Location `json:"location"`
	// Kind is the object's, if it is known, and Wrapper that of an object that carries it.
	Kind    string `json:"kind,omitempty"`
	Wrapper string `json:"wrapper,omitempty"`
	// Unread marks a node's configuration that would have been judged, had it been read.
	Unread bool   `json:"unread,omitempty"`
	Reason string `json:"reason"`
	// Remedy is a sentence, or "" where flightgate has no way to judge it.
	Remedy string `json:"-"`
}

// String is "PerformanceProfile lowlat in site.yaml:1".
func (u Unjudged) String() string { return u.Name + " in " + u.Location.String() }

// ManagedElsewhere reports whether its kind, or that of its wrapper, is among those that the policy leaves to somebody else.
func (u Unjudged) ManagedElsewhere(kinds []string) bool {
	return slices.Contains(kinds, u.Kind) || slices.Contains(kinds, u.Wrapper)
}

// PolicyHint says how the policy can leave it to somebody else, or is "".
func (u Unjudged) PolicyHint() string {
	kind := u.Kind
	if u.Unread {
		kind = u.Wrapper
	}
	if kind == "" {
		return ""
	}
	return "If somebody else answers for every " + kind + ", list that kind under managedElsewhere in the policy."
}

// Skipped is a file or an object that was not judged.
type Skipped struct {
	Name string `json:"name"`
	// Kind is set for an object of a kind that touches no node.
	Kind   string `json:"kind,omitempty"`
	Reason string `json:"reason"`
	// Count is set for an entry that stands for many.
	Count int `json:"count,omitempty"`
}
