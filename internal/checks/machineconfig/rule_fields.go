package machineconfig

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/suggest"
)

var (
	malformed = checks.Reason{
		Name: "MalformedObject", Severity: checks.Block,
		Doc: "A field of the object has the wrong type, or its name is not valid, so the API server would refuse it.",
		Fix: "Correct the field.",
	}
	ignored = checks.Reason{
		Name: "Ignored", Severity: checks.Warn,
		Doc: "A key is not known where it stands: in the object, in Ignition, in the kubelet's configuration or in a unit. It is dropped without a word. One that is empty, or says what holds anyway, is no finding.",
		Fix: "Correct the key's spelling or its indentation.",
	}
)

func checkFields(o *object) {
	if problems := validation.IsDNS1123Subdomain(o.GetName()); len(problems) > 0 && o.GetName() != "" {
		o.reportAt([]string{"metadata", "name"}, problem{reason: malformed, message: "the name may hold only lower-case letters, digits, dots and hyphens"})
	}
	for _, found := range o.Problems {
		switch {
		case found.Path == nil:
			at, f := placeIn(o.Object), problem{reason: ignored, about: found.Message, message: found.Message, advice: "Correct the file."}
			if found.Line > 0 {
				at.location = &change.Location{File: o.File, Line: found.Line, Column: found.Column}
			}
			if found.Fatal {
				f.reason = malformed
			}
			o.report(at, f)
		case found.Fatal:
			o.reportAt(found.Path, problem{reason: malformed, message: fmt.Sprintf("%s is not valid: %s", cmp.Or(field(found.Path), "the object"), found.Message)})
		default:
			o.reportUnknownKey(found.Path, o.Typed, found.Path, "the API server")
		}
	}
}

// reportUnknownKey suggests a key of the type that root has at the path within.
func (o *object) reportUnknownKey(path []string, root any, within []string, dropper string) {
	if holdsNothing(valueAt(o.Object.Object, path)) {
		return
	}
	f := problem{reason: ignored, message: fmt.Sprintf("%s is not a known key, and %s drops it with all that it holds", field(path), dropper)}
	key := within[len(within)-1]
	if nearest := suggest.Close(key, keysAt(reflect.TypeOf(root), within[:len(within)-1])); nearest != "" {
		f.advice = fmt.Sprintf("Write %s in place of %s.", nearest, key)
	}
	o.reportAt(path, f)
}

// absent is what valueAt returns where a path leads nowhere.
type absent struct{}

func valueAt(value any, path []string) any {
	for _, step := range path {
		var found bool
		switch holder := value.(type) {
		case map[string]any:
			value, found = holder[step]
		case []any:
			if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(holder) {
				value, found = holder[i], true
			}
		}
		if !found {
			return absent{}
		}
	}
	return value
}

// holdsNothing reports whether nothing is lost with a value, as with spec 2's `networkd: {}`.
func holdsNothing(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		return !slices.ContainsFunc(slices.Collect(maps.Values(value)), func(inner any) bool { return !holdsNothing(inner) })
	case []any:
		return len(value) == 0
	}
	return value == nil || value == ""
}

// knownInAnyCase is for MCO's decoders, which take no notice of a key's letter case.
func knownInAnyCase(root any, path []string) bool {
	last := len(path) - 1
	return last >= 0 && slices.ContainsFunc(keysAt(reflect.TypeOf(root), path[:last]), func(key string) bool { return strings.EqualFold(key, path[last]) })
}

// keysAt lists the JSON keys of the struct that a path leads to.
func keysAt(kind reflect.Type, path []string) (keys []string) {
	for kind.Kind() == reflect.Pointer || kind.Kind() == reflect.Slice {
		if kind.Kind() == reflect.Slice && len(path) > 0 {
			path = path[1:]
		}
		kind = kind.Elem()
	}
	if kind.Kind() != reflect.Struct {
		return nil
	}
	for _, member := range reflect.VisibleFields(kind) {
		name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
		if len(path) > 0 && name == path[0] {
			return keysAt(member.Type, path[1:])
		}
		if len(path) == 0 && name != "" {
			keys = append(keys, name)
		}
	}
	return keys
}
