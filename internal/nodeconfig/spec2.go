package nodeconfig

import (
	"encoding/json"
	"slices"
	"strconv"
)

func isSpec2(version string) bool {
	return slices.Contains([]string{"2.0.0", "2.1.0", "2.2.0"}, version)
}

// translateSpec2 rewrites a config of spec 2 as spec 3, as MCO does before it merges. Entries keep their places in
// their lists, so that a complaint still points at the user's line.
func translateSpec2(raw []byte) ([]byte, []Problem) {
	var config map[string]any
	if json.Unmarshal(raw, &config) != nil {
		return raw, nil
	}
	var problems []Problem
	config["ignition"] = map[string]any{"version": "3.2.0"}
	if len(entries(config, "networkd", "units")) > 0 {
		problems = append(problems, Problem{Path: []string{"networkd"}, Message: "networkd units cannot be converted to spec 3", Fatal: true})
	}
	delete(config, "networkd")
	for _, section := range []string{"files", "directories", "links"} {
		for i, entry := range entries(config, "storage", section) {
			if entry["filesystem"] != "root" {
				problems = append(problems, Problem{
					Path: []string{"storage", section, strconv.Itoa(i), "filesystem"}, Message: `spec 2 needs "filesystem: root"`, Fatal: true,
				})
			}
			delete(entry, "filesystem")
		}
	}
	for _, file := range entries(config, "storage", "files") {
		translateFile(file)
	}
	for _, unit := range entries(config, "systemd", "units") {
		if unit["enable"] == true && unit["enabled"] == nil {
			unit["enabled"] = true
		}
		delete(unit, "enable")
	}
	keepLast(config, "storage", "files", "path", "")
	keepLast(config, "systemd", "units", "name", "dropins")
	keepLast(config, "passwd", "users", "name", "sshAuthorizedKeys")
	translated, _ := json.Marshal(config) // It was decoded from JSON.
	return translated, problems
}

func translateFile(file map[string]any) {
	contents, _ := file["contents"].(map[string]any)
	if contents == nil {
		contents = map[string]any{}
	}
	if source, _ := contents["source"].(string); source == "" {
		contents["source"] = "data:,"
	}
	if file["append"] == true {
		file["append"] = []any{contents}
		delete(file, "contents")
		return
	}
	delete(file, "append")
	file["contents"] = contents
	if file["overwrite"] == nil {
		file["overwrite"] = true
	}
}

// keepLast drops the duplicates that spec 2 allows. The last entry wins, and inherits the others' lists named gathered.
func keepLast(config map[string]any, section, list, key, gathered string) {
	all := entries(config, section, list)
	var kept []any
	for i, entry := range all {
		name, _ := entry[key].(string)
		later := slices.IndexFunc(all[i+1:], func(other map[string]any) bool { return other[key] == name })
		if later < 0 {
			kept = append(kept, entry)
			continue
		}
		heir := all[i+1+later]
		inherited, _ := entry[gathered].([]any)
		for _, item := range inherited {
			held, _ := heir[gathered].([]any)
			if !slices.ContainsFunc(held, func(other any) bool { return nameOf(other) == nameOf(item) }) {
				heir[gathered] = append(held, item)
			}
		}
	}
	if len(kept) < len(all) {
		config[section].(map[string]any)[list] = kept
	}
}

func nameOf(item any) string {
	if fields, ok := item.(map[string]any); ok {
		item = fields["name"]
	}
	name, _ := item.(string)
	return name
}

func entries(config map[string]any, section, list string) (found []map[string]any) {
	parent, _ := config[section].(map[string]any)
	items, _ := parent[list].([]any)
	for _, item := range items {
		if entry, ok := item.(map[string]any); ok {
			found = append(found, entry)
		}
	}
	return found
}
