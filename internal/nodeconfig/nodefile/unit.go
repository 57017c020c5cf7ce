package nodefile

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/flightgate/internal/suggest"
)

// UnitPart is what a unit file, or one of its drop-ins, adds to the unit.
type UnitPart struct {
	// Programs lists the absolute paths that its Exec lines start, and Arguments those that they pass on.
	Programs  []string `json:"programs,omitempty"`
	Arguments []string `json:"arguments,omitempty"`
	// Optional lists the programs that may fail, and Conditions the paths without which the unit is skipped.
	Optional   []string `json:"optional,omitempty"`
	Conditions []string `json:"conditions,omitempty"`
	// Required says that it makes another unit require this one.
	Required bool `json:"required,omitempty"`
	// Settings holds the settings that decide whether the unit loads, each as a keyword of systemd's or a path.
	Settings map[string]string `json:"settings,omitempty"`
	// Added counts the entries that it adds to a list, such as ExecStart, after it has emptied those in Emptied.
	Added   map[string]int `json:"added,omitempty"`
	Emptied []string       `json:"emptied,omitempty"`
	// Fatal is the line at which systemd stops reading. That fails a unit file, and only cuts a drop-in short.
	Fatal *Problem `json:"fatal,omitempty"`
	// Links is nil in a snapshot that did not keep them.
	Links *UnitLinks `json:"links,omitempty"`
	// ConfigDir says that it passes --config-dir, with which the kubelet reads drop-ins.
	ConfigDir bool `json:"configDir,omitempty"`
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

// InspectUnit reads a unit file or a drop-in of the named unit. [UnitProblems] says whether the unit then loads.
func InspectUnit(unit, content string) Facts {
	r := readUnit(unit, content)
	return Facts{Unit: r.part, Images: r.images, HugePages: hugePageCount(unit, content), Problems: r.problems, Mentions: mentions(strings.Join(r.named, " "))}
}

// UnitSettings maps each setting that systemd takes from a unit file, such as Mount.What, to its last value.
func UnitSettings(unit, content string) map[string]string { return readUnit(unit, content).values }

func readUnit(unit, content string) *unitReader {
	r := &unitReader{values: map[string]string{}, part: &UnitPart{Settings: map[string]string{}, Added: map[string]int{}, Links: &UnitLinks{}}, sections: sectionsOf(unit)}
	var joined strings.Builder
	for i, line := range strings.Split(strings.TrimPrefix(content, "\ufeff"), "\n") {
		line = strings.TrimSuffix(line, "\r")
		if text := strings.TrimSpace(line); strings.HasPrefix(text, "#") || strings.HasPrefix(text, ";") {
			continue
		}
		if joined.Len() == 0 {
			r.line = i + 1
		}
		backslashes := len(line) - len(strings.TrimRight(line, `\`))
		if backslashes%2 == 1 {
			joined.WriteString(line[:len(line)-1] + " ")
			continue
		}
		r.read(joined.String() + line)
		joined.Reset()
	}
	r.read(joined.String())
	return r
}

// maxUnitProblems keeps a file that is no unit at all from giving a finding for each line.
const maxUnitProblems = 10

type unitReader struct {
	part     *UnitPart
	problems []Problem
	values   map[string]string
	images   []string
	// named holds the arguments and other values in which a path may stand.
	named []string
	// sections are those that this type of unit may have.
	sections []string
	// header is that of the present section, with its brackets.
	header string
	line   int
}

// plainName matches what is safe to show as the name of a key or a section.
var plainName = regexp.MustCompile(`^[A-Za-z][A-Za-z_-]{0,39}$`)

func (r *unitReader) read(line string) {
	line = strings.TrimSpace(line)
	section := strings.Trim(r.header, "[]")
	key, value, assigns := strings.Cut(line, "=")
	switch {
	case line == "" || r.part.Fatal != nil:
	case line[0] == '[':
		r.enter(line)
	case r.header == "":
		r.ignore("", "has a line before its first section, which systemd ignores")
	case !slices.Contains(r.sections, section):
	case !assigns:
		r.ignore("", "has a line with no =, which systemd ignores")
	default:
		r.assign(section, strings.TrimSpace(key), strings.TrimSpace(value))
	}
}

func (r *unitReader) enter(header string) {
	if !strings.HasSuffix(header, "]") {
		r.stop("", "has a section header that does not end with ]")
		return
	}
	r.header = header
	name := strings.Trim(header, "[]")
	if slices.Contains(r.sections, name) || strings.HasPrefix(name, "X-") {
		return
	}
	if !plainName.MatchString(name) {
		r.ignore("", "has an unknown section, which systemd ignores")
		return
	}
	message := "has the unknown section [" + name + "], which systemd ignores"
	if meant := suggest.Close(name, r.sections); meant != "" {
		message += "; write [" + meant + "]"
	}
	r.ignore(name, message)
}

// idleKeys are often in the wrong section, in MCO's own units too, and a unit starts no differently without them.
var idleKeys = []string{"Description", "Documentation", "StartLimitIntervalSec"}

func (r *unitReader) unknownKey(section, key string) {
	if slices.Contains(idleKeys, key) {
		return
	}
	if !plainName.MatchString(key) {
		r.ignore("", "has an unknown key in ["+section+"], which systemd ignores")
		return
	}
	message := "has the unknown key " + key + " in [" + section + "], which systemd ignores"
	home := slices.IndexFunc(r.sections, func(other string) bool { return unitKeys()[other][key] != "" })
	if home >= 0 {
		message += "; move it to [" + r.sections[home] + "]"
	} else if meant := suggest.Close(key, keysOf(section)); meant != "" {
		message += "; write " + meant
	}
	r.ignore(section+"."+key, message)
}

func (r *unitReader) ignore(key, message string) {
	r.problems = append(r.problems, Problem{Kind: Ignored, Line: r.line, Key: key, Message: message})
	if len(r.problems) > maxUnitProblems {
		r.problems = r.problems[:maxUnitProblems]
	}
}

func (r *unitReader) stop(key, message string) {
	r.part.Fatal = &Problem{Kind: UnitRefused, Line: r.line, Key: key, Message: message}
}
