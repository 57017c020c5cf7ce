// Package render predicts what MCO will render once some objects are applied.
package render

import (
	"strconv"

	"gopkg.in/yaml.v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Manifest is one object of a change, and where it is written.
type Manifest struct {
	*unstructured.Unstructured
	// File is the path as the user gave it.
	File string
	// Node is the object's YAML, or nil where the user's lines are not known.
	Node *yaml.Node
	// Faults lists what is wrong with the way it is written.
	Faults []Fault
}

// Fault is found while a manifest is read. A fatal one keeps it from being applied.
type Fault struct {
	Line, Column int
	Message      string
	Fatal        bool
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
