package nodefile

import (
	_ "embed"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
)

//go:embed unit_keys.txt
var unitKeyList string

// unitKeys maps a section, then a key, to the kind of its value.
var unitKeys = sync.OnceValue(func() map[string]map[string]string {
	keys := map[string]map[string]string{}
	var sections, kind string
	for line := range strings.Lines(unitKeyList) {
		switch line[0] {
		case '#':
		case '[':
			sections, kind, _ = strings.Cut(strings.TrimSpace(line[1:]), "] ")
		default:
			for section := range strings.FieldsSeq(sections) {
				if keys[section] == nil {
					keys[section] = map[string]string{}
				}
				for key := range strings.FieldsSeq(line) {
					keys[section][key] = kind
				}
			}
		}
	}
	return keys
})

func keysOf(section string) []string { return slices.Sorted(maps.Keys(unitKeys()[section])) }

// sectionsOf lists the sections that a unit may have. Its own is named after its type.
func sectionsOf(unit string) []string {
	sections := []string{"Unit", "Install"}
	if ext := path.Ext(unit); len(ext) > 1 {
		sections = append(sections, strings.ToUpper(ext[1:2])+ext[2:])
	}
	return sections
}
