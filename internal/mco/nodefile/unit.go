package nodefile

import (
	"path"
	"regexp"
	"strings"
)

// UnitPart is what a unit file, or one of its drop-ins, adds to the unit.
type UnitPart struct {
	// Programs lists the absolute paths that its Exec lines start, and Arguments those that they pass on.
	Programs  []string `json:"programs,omitempty"`
	Arguments []string `json:"arguments,omitempty"`
}

var unitName = regexp.MustCompile(`^[^/]+\.(service|socket|mount|automount|swap|target|path|timer|slice)$`)

// UnitOf names the unit of which a file is the unit file or a drop-in, or returns "".
func UnitOf(file string) string {
	name, found := strings.CutPrefix(file, SystemdUnits)
	if dir, isDropIn := strings.CutSuffix(path.Dir(name), ".d"); isDropIn && path.Ext(name) == ".conf" {
		name = dir
	}
	if !found || !unitName.MatchString(name) {
		return ""
	}
	return name
}

// InspectUnit reads a unit file or a drop-in of the named unit.
func InspectUnit(unit, content string) Facts {
	part := &UnitPart{}
	for line := range strings.Lines(content) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		if !strings.HasPrefix(key, "Exec") {
			continue
		}
		for i, word := range strings.Fields(strings.TrimLeft(value, " @-:+!")) {
			word = strings.Trim(word, `"'`)
			if path.IsAbs(word) && i == 0 {
				part.Programs = append(part.Programs, word)
			} else if path.IsAbs(word) {
				part.Arguments = append(part.Arguments, word)
			}
		}
	}
	return Facts{Unit: part}
}

// UnitFlaws lists what is wrong only with a unit as a whole. The drop-ins are in the order of their names.
// The unit file is nil where the operating system brings it.
func UnitFlaws(unit string, file *UnitPart, dropIns []*UnitPart) []Flaw { return nil }
