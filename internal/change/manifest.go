package change

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/content"
)

// Manifest is one object of a change, and where it is written.
type Manifest struct {
	*unstructured.Unstructured
	// File is the path as the user gave it.
	File string
	// Node is the object's YAML, or nil where the user's lines are not known.
	Node *yaml.Node
	// Problems lists what is wrong with the way it is written. A fatal one keeps it from being applied.
	Problems []nodeconfig.Problem
	// Overlay is set for an object that kustomize has made into something else than File says.
	Overlay *Overlay
	// AtInstallation marks one that is in an installer's folder, so that Ignition applies it to a new node.
	AtInstallation bool

	// merges says that the cluster keeps the fields which it leaves out.
	merges bool
	// Adds marks one whose fields are added to those of the cluster's object, as ACM's musthave does.
	Adds bool
}

// Overlay is where an object's other fields may be written: in a patch, or else in the kustomization's File.
type Overlay struct {
	File    string
	Patches []Manifest
}

// Ref names the object.
func (m Manifest) Ref() cluster.Ref { return cluster.Ref{Kind: m.GetKind(), Name: m.GetName()} }

// Location is a place in a file of the user's.
type Location struct {
	File string `json:"file"`
	// Line and Column count from 1, and are 0 where they are not known.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
}

// String is "50-chrony.yaml:12", or the file alone.
func (l Location) String() string {
	if l.Line == 0 {
		return l.File
	}
	return fmt.Sprintf("%s:%d", l.File, l.Line)
}

// Location finds a field as Locate does. It is nil for an object that is in no file.
func (m Manifest) Location(path ...string) *Location {
	if m.File == "" {
		return nil
	}
	if m.Overlay != nil && len(path) > 0 {
		return m.locationInOverlay(path)
	}
	line, column := m.Locate(path...)
	return &Location{File: m.File, Line: line, Column: column}
}

// locationInOverlay finds the file that gives a field the value that was built.
func (m Manifest) locationInOverlay(path []string) *Location {
	valueIn := func(written Manifest) (value any) {
		if node := written.NodeAt(path...); node != nil {
			_ = node.Decode(&value) // A value that is not decoded matches none.
		}
		return value
	}
	built := Manifest{Node: &yaml.Node{}}
	_ = built.Node.Encode(m.Object) // It was decoded from text.
	for len(path) > 1 && built.NodeAt(path...) == nil {
		path = path[:len(path)-1]
	}
	for _, written := range append([]Manifest{{File: m.File, Node: m.Node}}, m.Overlay.Patches...) {
		if reflect.DeepEqual(valueIn(written), valueIn(built)) {
			return written.Location(path...)
		}
	}
	return &Location{File: m.Overlay.File}
}

// NodeAt returns the YAML of a field, or nil if it is not written.
func (m Manifest) NodeAt(path ...string) *yaml.Node {
	node := m.Node
	for _, step := range path {
		if node != nil {
			_, node = child(node, step)
		}
	}
	return node
}

// Locate returns the line and the column of a field, or of the nearest field above it that is written. It is 0, 0 if not known.
// The path holds keys and list indexes. An index may be left out, and the first item that has the next key then counts.
func (m Manifest) Locate(path ...string) (line, column int) {
	if m.Node == nil {
		return 0, 0
	}
	place, value := m.Node, m.Node
	for _, step := range path {
		key, next := child(value, step)
		if next == nil {
			break
		}
		place, value = key, next
	}
	return place.Line, place.Column
}

func child(node *yaml.Node, step string) (key, value *yaml.Node) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node.Kind == yaml.MappingNode {
		for i := 0; i+1 < len(node.Content); i += 2 {
			if node.Content[i].Value == step {
				return node.Content[i], node.Content[i+1]
			}
		}
		return nil, nil
	}
	if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(node.Content) {
		return node.Content[i], node.Content[i]
	}
	for _, item := range node.Content {
		if item.Kind != yaml.MappingNode {
			continue
		}
		if key, value = child(item, step); value != nil {
			break
		}
	}
	return key, value
}

// WithText returns a copy in which each file that can be decoded has a contents.text, for a policy's rules.
func (m Manifest) WithText() *unstructured.Unstructured {
	object := m.DeepCopy()
	found, _, _ := unstructured.NestedFieldNoCopy(object.Object, "spec", "config", "storage", "files")
	files, _ := found.([]any)
	for _, entry := range files {
		fields, ok := entry.(map[string]any)
		if !ok {
			continue
		}
		source, _, _ := unstructured.NestedString(fields, "contents", "source")
		compression, _, _ := unstructured.NestedString(fields, "contents", "compression")
		if text, err := content.Read(content.File(source, compression)); err == nil {
			// It fails where contents is no mapping, which the machineconfig check reports.
			_ = unstructured.SetNestedField(fields, strings.ToValidUTF8(string(text), "\ufffd"), "contents", "text")
		}
	}
	return object
}
