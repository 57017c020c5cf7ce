package change

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco/render"
	"example.com/flightgate/internal/suggest"
)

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
	manifest := cluster.Manifest{Unstructured: &unstructured.Unstructured{Object: fields}, File: from.name, Node: node}
	if manifest.IsList() {
		return r.addItems(from, manifest)
	}
	place, kind := checks.LocationOf(manifest).String(), manifest.GetKind()
	meant := kindMeant(manifest)
	switch {
	case meant != "" && node != nil && measure(node, 0, map[*yaml.Node]int{}).size > maxObjectSize:
		return fmt.Errorf("%s: %w", place, errObjectTooLarge)
	case meant != "":
		r.Manifests = append(r.Manifests, asApplied(manifest, meant))
	case kind == "" && (from.named && !r.AllowEmpty || holdsOurs(value)):
		return fmt.Errorf("%s: a document is not an object with an apiVersion and a kind", place)
	case r.addUnjudged(from, manifest, value):
	case kind != "":
		r.Skipped = append(r.Skipped, checks.Skipped{Name: describe(manifest.Unstructured) + " in " + place, Kind: kind, Reason: "not a kind that touches nodes"})
	default:
		r.skip(place, "not an object with an apiVersion and a kind")
	}
	return nil
}

// holdsOurs recognises a bare list of objects, which oc refuses too.
func holdsOurs(value any) bool {
	items, _ := value.([]any)
	return slices.ContainsFunc(items, func(item any) bool {
		fields, _ := item.(map[string]any)
		return kindMeant(cluster.Manifest{Unstructured: &unstructured.Unstructured{Object: fields}}) != ""
	})
}

func (r *reader) addItems(from source, list cluster.Manifest) error {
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
func kindMeant(manifest cluster.Manifest) string {
	kind, apiVersion := manifest.GetKind(), manifest.GetAPIVersion()
	switch {
	case apiVersions[kind] != "":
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
func asApplied(manifest cluster.Manifest, kind string) cluster.Manifest {
	delete(manifest.Object, "status")
	metadata, _ := manifest.Object["metadata"].(map[string]any)
	for _, field := range []string{"namespace", "uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"} {
		delete(metadata, field)
	}
	if manifest.GetKind() != kind {
		refuse(&manifest, fmt.Sprintf("it has kind %q: want %s", manifest.GetKind(), kind), "kind")
		manifest.SetKind(kind)
	}
	if manifest.GetAPIVersion() != apiVersions[kind] {
		refuse(&manifest, fmt.Sprintf("it has apiVersion %q: want %s", manifest.GetAPIVersion(), apiVersions[kind]), "apiVersion")
	}
	if manifest.GetName() == "" {
		refuse(&manifest, "it has no name", "metadata", "name")
	}
	if manifest.Node != nil {
		noteRepeats(&manifest, manifest.Node)
	}
	return manifest
}

func refuse(manifest *cluster.Manifest, message string, path ...string) {
	line, column := manifest.Locate(path...)
	manifest.Faults = append(slices.Clip(manifest.Faults), render.Fault{Line: line, Column: column, Message: message, Fatal: true})
}

func noteRepeats(manifest *cluster.Manifest, node *yaml.Node) {
	const most = 20
	for _, repeat := range repeatsIn(node) {
		if len(manifest.Faults) >= most {
			return
		}
		manifest.Faults = append(manifest.Faults, render.Fault{
			Line: repeat.first.Line, Column: repeat.first.Column,
			Message: fmt.Sprintf("%s is written again on line %d, and oc keeps only the last", repeat.first.Value, repeat.second.Line),
		})
	}
	for _, child := range node.Content {
		noteRepeats(manifest, child)
	}
}

func nameOf(manifest cluster.Manifest) string {
	return cluster.Ref{Kind: manifest.GetKind(), Name: manifest.GetName()}.String()
}

// Together returns the manifests as one change, in which a name that is used twice is a fault.
func (c Change) Together() []cluster.Manifest {
	manifests := slices.Clone(c.Manifests)
	for i := 1; i < len(manifests); i++ {
		if repeatsName(manifests, i) {
			refuse(&manifests[i], fmt.Sprintf("it is also in %s, and one would replace the other", checks.LocationOf(manifests[i-1], "metadata", "name")), "metadata", "name")
		}
	}
	return manifests
}

func repeatsName(sorted []cluster.Manifest, i int) bool {
	return sorted[i].GetName() != "" && nameOf(sorted[i]) == nameOf(sorted[i-1])
}

// PerCluster is Together, unless two folders use the same name. They are then for different clusters, and each folder is a change.
func (c Change) PerCluster() (changes [][]cluster.Manifest) {
	folders, apart := map[string][]cluster.Manifest{}, false
	for i, manifest := range c.Manifests {
		folder := filepath.Dir(manifest.File)
		folders[folder] = append(folders[folder], manifest)
		apart = apart || i > 0 && repeatsName(c.Manifests, i) && folder != filepath.Dir(c.Manifests[i-1].File)
	}
	if !apart {
		return [][]cluster.Manifest{c.Together()}
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		changes = append(changes, Change{Manifests: folders[folder]}.Together())
	}
	return changes
}

// Applicable is Together for a caller that writes the objects. It fails on the first that cannot be written,
// and on any other part that can touch a node, unless the settings leave its kind to somebody else.
func (c Change) Applicable(settings checks.Settings) ([]cluster.Manifest, error) {
	if err := c.refuseUnapplied(settings); err != nil {
		return nil, err
	}
	manifests := c.Together()
	for _, manifest := range manifests {
		for _, fault := range manifest.Faults {
			if fault.Fatal {
				subject := manifest.GetKind() + " " + cmp.Or(manifest.GetName(), "with no name")
				return nil, fmt.Errorf("%s: %s: %s", checks.Location{File: manifest.File, Line: fault.Line}, subject, fault.Message)
			}
		}
	}
	return manifests, nil
}
