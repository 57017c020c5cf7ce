package read

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/suggest"
)

// apiVersions maps the kinds that are judged, and known by their name alone, to their apiVersion.
var apiVersions = func() map[string]string {
	versions := map[string]string{}
	for _, kind := range change.JudgedKinds() {
		if !kind.Ambiguous {
			versions[kind.Name] = kind.APIVersion()
		}
	}
	return versions
}()

// isNodeConfig reports whether every object of a kind, known by its name alone, can touch a node.
func isNodeConfig(name string) bool {
	return slices.ContainsFunc(change.Kinds, func(kind *change.Kind) bool { return kind.Name == name && kind.Only == nil })
}

// lookalikes are real kinds outside the table whose names are a slip away from those that are judged.
var lookalikes = []string{"MachineOSBuild", "ControllerConfig"}

func (r *reader) addDocument(ctx context.Context, from source, doc document) error {
	fields, _ := doc.value.(map[string]any)
	if fields["kind"] == nil && (fields["variant"] != nil || isButaneFile(from.name)) {
		return r.addButane(ctx, from, doc, fields)
	}
	return r.addValue(from, doc.value, doc.node)
}

func (r *reader) addValue(from source, value any, node *yaml.Node) error {
	fields, _ := value.(map[string]any)
	manifest := change.Manifest{Unstructured: &unstructured.Unstructured{Object: fields}, File: from.name, Node: node}
	if manifest.IsList() {
		return r.addItems(from, manifest)
	}
	place, kind := manifest.Location().String(), manifest.GetKind()
	defer func(before int) {
		if len(from.into.parts) > before && from.within.name == "" {
			from.into.written = append(from.into.written, manifest)
		}
	}(len(from.into.parts))
	if carries, err := r.addCarried(from, manifest); carries || err != nil {
		return err
	}
	meant := kindMeant(manifest)
	switch {
	case r.addSyncPatch(from, manifest):
	case meant != "" && node != nil && measure(node, 0, map[*yaml.Node]int{}).size > maxObjectSize:
		return fmt.Errorf("%s: %w", place, errObjectTooLarge)
	case meant != "" && r.addIfUnfilled(from, manifest):
	case meant != "" && from.within.merges && isPartial(manifest):
		r.add(from, partial(from, manifest))
	case meant != "":
		r.addManifest(from, asApplied(manifest, meant))
	case kind == "" && from.within.name == "" && (from.named && !r.AllowEmpty && !r.isBase || holdsOurs(value)):
		return fmt.Errorf("%s: a document is not an object with an apiVersion and a kind", place)
	case r.addUnjudged(from, manifest, value):
	case kind != "":
		from.into.skipped = append(from.into.skipped, change.Skipped{Name: from.within.describe(manifest) + " in " + place, Kind: kind, Reason: "not a kind that touches nodes"})
	default:
		from.skip(place, unrelated)
	}
	return nil
}

// holdsOurs recognises a bare list of objects, which oc refuses too.
func holdsOurs(value any) bool {
	items, _ := value.([]any)
	return slices.ContainsFunc(items, func(item any) bool {
		fields, _ := item.(map[string]any)
		return (fields["metadata"] != nil || fields["spec"] != nil) && kindMeant(change.Manifest{Unstructured: &unstructured.Unstructured{Object: fields}}) != ""
	})
}

func (r *reader) addItems(from source, list change.Manifest) error {
	items, _ := list.Object["items"].([]any)
	nodes := itemNodes(list.Node)
	for i, item := range items {
		// The API server leaves the kind out of a typed list's items.
		if fields, ok := item.(map[string]any); ok && fields["kind"] == nil && fields["apiVersion"] == nil {
			fields["kind"], fields["apiVersion"] = strings.TrimSuffix(list.GetKind(), "List"), list.GetAPIVersion()
		}
		var node *yaml.Node
		if len(nodes) == len(items) {
			node = nodes[i]
		}
		if err := r.addValue(from, item, node); err != nil {
			return err
		}
	}
	return nil
}

func itemNodes(list *yaml.Node) (items []*yaml.Node) {
	for i := 0; list != nil && i+1 < len(list.Content); i += 2 {
		if list.Content[i].Value == "items" {
			items = list.Content[i+1].Content
		}
	}
	return items
}

// kindMeant is "" for an object of another kind. One whose kind is misspelt or left out must not be skipped as such.
func kindMeant(manifest change.Manifest) string {
	kind, apiVersion := manifest.GetKind(), manifest.GetAPIVersion()
	switch {
	case apiVersions[kind] != "", slices.ContainsFunc(change.JudgedKinds(), func(judged *change.Kind) bool { return judged.Claims(manifest.Unstructured) }):
		return kind
	case slices.Contains(lookalikes, kind), isNodeConfig(kind), strings.HasSuffix(kind, "List"), !slices.Contains(slices.Collect(maps.Values(apiVersions)), apiVersion):
		return ""
	case kind == "" && apiVersion == apiVersions["MachineConfig"]:
		return "MachineConfig"
	}
	meant := suggest.Close(kind, slices.Sorted(maps.Keys(apiVersions)))
	if apiVersions[meant] != apiVersion {
		return ""
	}
	return meant
}

// asApplied drops what `oc get` adds, which must not be written back, and notes what the API server would refuse.
func asApplied(manifest change.Manifest, kind string) change.Manifest {
	delete(manifest.Object, "status")
	metadata, _ := manifest.Object["metadata"].(map[string]any)
	for _, field := range []string{"namespace", "uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"} {
		delete(metadata, field)
	}
	if manifest.GetKind() != kind {
		refuse(&manifest, fmt.Sprintf("it has kind %q: want %s", manifest.GetKind(), kind), "kind")
		manifest.SetKind(kind)
	}
	if apiVersions[kind] != "" && manifest.GetAPIVersion() != apiVersions[kind] {
		refuse(&manifest, fmt.Sprintf("it has apiVersion %q: want %s", manifest.GetAPIVersion(), apiVersions[kind]), "apiVersion")
	}
	if manifest.GetName() == "" {
		refuse(&manifest, "it has no name", "metadata", "name")
	}
	if config, _, _ := unstructured.NestedFieldNoCopy(manifest.Object, "spec", "config"); nodeconfig.IsOutline(config) {
		refuse(&manifest, "it is copied from a snapshot, which holds no content: take it from the cluster or from its own file", "spec", "config")
	}
	if manifest.Node != nil {
		noteRepeats(&manifest, manifest.Node)
	}
	return manifest
}

func refuse(manifest *change.Manifest, message string, path ...string) {
	line, column := manifest.Locate(path...)
	manifest.Problems = append(slices.Clip(manifest.Problems), nodeconfig.Problem{Line: line, Column: column, Message: message, Fatal: true})
}

func isRefused(manifest change.Manifest) bool {
	return slices.ContainsFunc(manifest.Problems, func(problem nodeconfig.Problem) bool { return problem.Fatal })
}

// sameConfig reports whether two objects do the same to the same nodes.
func sameConfig(a, b change.Manifest) bool {
	return reflect.DeepEqual(a.Object["spec"], b.Object["spec"]) && maps.Equal(a.GetLabels(), b.GetLabels())
}

func noteRepeats(manifest *change.Manifest, node *yaml.Node) {
	const most = 20
	for _, repeat := range repeatsIn(node) {
		if len(manifest.Problems) >= most {
			return
		}
		manifest.Problems = append(manifest.Problems, nodeconfig.Problem{
			Line: repeat.first.Line, Column: repeat.first.Column,
			Message: fmt.Sprintf("%s is written again on line %d, and oc keeps only the last", repeat.first.Value, repeat.second.Line),
		})
	}
	for _, child := range node.Content {
		noteRepeats(manifest, child)
	}
}

func nameOf(manifest change.Manifest) string { return manifest.Ref().String() }

// Together returns the manifests as one change, in which a name that is used twice is a problem.
func (f Files) Together() []change.Manifest {
	manifests := slices.Clone(f.Apply)
	for i := 1; i < len(manifests); i++ {
		if repeatsName(manifests, i) {
			refuse(&manifests[i], fmt.Sprintf("it is also in %s, and one would replace the other", manifests[i-1].Location("metadata", "name")), "metadata", "name")
		}
	}
	return manifests
}

func repeatsName(sorted []change.Manifest, i int) bool {
	return sorted[i].GetName() != "" && nameOf(sorted[i]) == nameOf(sorted[i-1])
}

// Applicable is Together for a caller that writes the objects. It fails on the first that cannot be written,
// and on any other part that can touch a node, unless the settings leave its kind to somebody else.
func (f Files) Applicable(settings checks.Settings) ([]change.Manifest, error) {
	f.Set = f.ForRollout()
	if err := f.refuseUnapplied(settings); err != nil {
		return nil, err
	}
	manifests := f.Together()
	for _, manifest := range manifests {
		for _, problem := range manifest.Problems {
			if problem.Fatal {
				subject := manifest.GetKind() + " " + cmp.Or(manifest.GetName(), "with no name")
				return nil, fmt.Errorf("%s: %s: %s", change.Location{File: manifest.File, Line: problem.Line}, subject, problem.Message)
			}
		}
	}
	return manifests, nil
}
