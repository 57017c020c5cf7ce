package read

import (
	"encoding/json"
	"regexp"
	"slices"
)

// bringsSchema reports whether the tree has an OpenAPI schema, by which kustomize merges the lists of the whole build.
func (k *kustomization) bringsSchema() bool {
	return slices.ContainsFunc(k.tree(), func(each *kustomization) bool { return len(each.written.OpenAPI) > 0 })
}

var schemaReference = regexp.MustCompile(`"#/definitions/([^"]+)"`)

// trimSchema keeps the definitions that concern nodes. A cluster's whole schema is megabytes, and kustomize parses it for each overlay.
// A schema in YAML stays as it is.
func (r *reader) trimSchema(real string) {
	if _, known := r.schemas[real]; known {
		return
	}
	r.schemas[real] = nil
	var whole struct{ Definitions map[string]json.RawMessage }
	if text, err := r.peek(real); err != nil || json.Unmarshal(text, &whole) != nil {
		return
	}
	var wanted []string
	for name, definition := range whole.Definitions {
		var of struct {
			Kinds []struct{ Kind string } `json:"x-kubernetes-group-version-kind"`
		}
		if json.Unmarshal(definition, &of) == nil && len(of.Kinds) > 0 && maySelectNodes(of.Kinds[0].Kind) {
			wanted = append(wanted, name)
		}
	}
	kept := map[string]json.RawMessage{}
	for i := 0; i < len(wanted); i++ {
		if name := wanted[i]; kept[name] == nil && whole.Definitions[name] != nil {
			kept[name] = whole.Definitions[name]
			for _, match := range schemaReference.FindAllSubmatch(kept[name], -1) {
				wanted = append(wanted, string(match[1]))
			}
		}
	}
	r.schemas[real], _ = json.Marshal(map[string]any{"definitions": kept}) // It was decoded from JSON.
}
