package policy

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"example.com/flightgate/internal/suggest"
)

// maxNodes bounds what aliases can expand to.
const maxNodes = 500_000

var patterns = func() map[string]*regexp.Regexp {
	compiled := map[string]*regexp.Regexp{}
	for name, format := range formats {
		compiled[name] = regexp.MustCompile(format.pattern)
	}
	return compiled
}()

// problem is one mistake in a policy.
type problem struct {
	line int
	text string
}

// reader fills a document from YAML, and gathers every mistake with its line.
type reader struct {
	// lines maps each place, such as "waivers[2].check", to its line.
	lines    map[string]int
	problems []problem
	visited  int
}

func (r *reader) failf(place, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if place != "" {
		text = place + ": " + text
	}
	r.problems = append(r.problems, problem{r.lineOf(place), text})
}

// lineOf falls back on the enclosing place, for a key that was left out.
func (r *reader) lineOf(place string) int {
	for r.lines[place] == 0 && place != "" {
		place = place[:max(0, strings.LastIndexAny(place, ".["))]
	}
	return max(1, r.lines[place])
}

func within(place, key string) string { return strings.TrimPrefix(place+"."+key, ".") }

func (r *reader) resolve(node *yaml.Node) *yaml.Node {
	if r.visited++; r.visited > maxNodes {
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}
	}
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }

// decode fills target. The constraints of a list or a map apply to its elements.
func (r *reader) decode(node *yaml.Node, target reflect.Value, place string, tag reflect.StructTag) {
	node = r.resolve(node)
	if target.Type() == reflect.TypeFor[input]() && node.Kind == yaml.ScalarNode {
		r.decode(node, target.Field(0), place, target.Type().Field(0).Tag)
		return
	}
	switch kind := target.Kind(); {
	case kind == reflect.Struct && node.Kind == yaml.MappingNode:
		r.decodeStruct(node, target, place)
	case kind == reflect.Map && node.Kind == yaml.MappingNode:
		target.Set(reflect.MakeMap(target.Type()))
		for _, entry := range r.entries(node, place, 0) {
			value, at := reflect.New(target.Type().Elem()).Elem(), within(place, entry.key.Value)
			r.lines[at] = entry.key.Line
			r.constrain(entry.key.Value, at, tag.Get("keys"))
			r.decode(entry.value, value, at, tag)
			target.SetMapIndex(reflect.ValueOf(entry.key.Value), value)
		}
	case kind == reflect.Struct || kind == reflect.Map:
		r.failf(place, "want keys and values")
	case kind == reflect.Slice && node.Kind == yaml.SequenceNode:
		for i, item := range node.Content {
			if r.visited > maxNodes {
				return
			}
			value, at := reflect.New(target.Type().Elem()).Elem(), fmt.Sprintf("%s[%d]", place, i)
			r.lines[at] = item.Line
			r.decode(item, value, at, tag)
			target.Set(reflect.Append(target, value))
		}
	case kind == reflect.Slice:
		r.failf(place, "want a list")
	default:
		r.decodeScalar(node, target, place, tag)
	}
}

func (r *reader) decodeScalar(node *yaml.Node, target reflect.Value, place string, tag reflect.StructTag) {
	scalar := node.Kind == yaml.ScalarNode && !isNull(node)
	switch target.Kind() {
	case reflect.Bool:
		if !scalar || node.Decode(target.Addr().Interface()) != nil {
			r.failf(place, "want true or false")
		}
	case reflect.Int:
		if node.ShortTag() != "!!int" || node.Decode(target.Addr().Interface()) != nil || target.Int() < 1 {
			r.failf(place, "want a whole number above 0")
		}
	default:
		if !scalar {
			r.failf(place, "want a string")
		} else if strings.HasPrefix(node.Tag, "!") && !strings.HasPrefix(node.Tag, "!!") {
			// Unquoted, "!has(x) && y" is the YAML tag "!has(x)" on the string "&& y".
			r.failf(place, "a value that starts with ! must be in quotes")
		} else {
			target.SetString(node.Value)
			for name := range strings.FieldsSeq(tag.Get("is")) {
				r.constrain(node.Value, place, name)
			}
		}
	}
}

func (r *reader) constrain(value, place, formatName string) {
	switch format, known := formats[formatName]; {
	case !known:
	case format.choices != nil && !slices.Contains(format.choices, value):
		r.failf(place, "%q is not valid; %s", value, Suggest(value, format.choices))
	case !patterns[formatName].MatchString(value):
		r.failf(place, "%q is not valid; want %s", value, format.want)
	}
}

func (r *reader) decodeStruct(node *yaml.Node, target reflect.Value, place string) {
	fields := reflect.VisibleFields(target.Type())
	keys := make([]string, len(fields))
	for i, field := range fields {
		keys[i] = field.Tag.Get("key")
	}
	given := map[string]bool{}
	for _, entry := range r.entries(node, place, 0) {
		key := entry.key.Value
		i, at := slices.Index(keys, key), within(place, key)
		r.lines[at] = entry.key.Line
		if i < 0 {
			given[suggest.Nearest(key, keys)] = true
			r.problems = append(r.problems, problem{entry.key.Line, fmt.Sprintf("unknown key %q in %s; %s", key, cmp.Or(place, "the policy"), Suggest(key, keys))})
		} else if !isNull(r.resolve(entry.value)) {
			given[key] = true
			r.decode(entry.value, target.Field(i), at, fields[i].Tag)
		} else if target.Type() == reflect.TypeFor[waiver]() {
			// A template's empty variable must not widen a waiver.
			given[key] = true
			r.failf(at, "it has no value")
		}
	}
	for i, field := range fields {
		if required(field) && !given[keys[i]] {
			r.failf(place, "%s is required", keys[i])
		}
	}
}

func required(field reflect.StructField) bool {
	return slices.Contains(strings.Fields(field.Tag.Get("is")), "required")
}

type entry struct{ key, value *yaml.Node }

// entries lists a mapping's own keys, and then those that it takes over with "<<".
func (r *reader) entries(mapping *yaml.Node, place string, depth int) (entries []entry) {
	const maxMergeDepth = 10
	var merged []*yaml.Node
	seen := map[string]int{}
	for i := 0; i+1 < len(mapping.Content) && r.visited <= maxNodes; i += 2 {
		key, value := r.resolve(mapping.Content[i]), mapping.Content[i+1]
		switch {
		case key.ShortTag() == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.ShortTag() == "!!merge":
			merged = append(merged, value)
		case seen[key.Value] != 0:
			r.problems = append(r.problems, problem{key.Line, fmt.Sprintf("%s is already set on line %d", within(place, key.Value), seen[key.Value])})
		default:
			seen[key.Value], entries = key.Line, append(entries, entry{key, value})
		}
	}
	for _, source := range merged {
		if source = r.resolve(source); source.Kind != yaml.MappingNode || depth == maxMergeDepth {
			r.failf(place, "<< wants keys and values, nested at most %d deep", maxMergeDepth)
			continue
		}
		for _, inherited := range r.entries(source, place, depth+1) {
			if seen[inherited.key.Value] == 0 {
				seen[inherited.key.Value], entries = inherited.key.Line, append(entries, inherited)
			}
		}
	}
	return entries
}
