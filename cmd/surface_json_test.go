package cmd

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout"
	"example.com/flightgate/internal/control/status"
	"example.com/flightgate/internal/remediate"
	"example.com/flightgate/internal/report/reference"
)

// addJSON adds the path and type of each field of the documents that flightgate prints, whatever Go calls them.
func (s surface) addJSON() {
	for kind, document := range map[string]any{
		"Report": checks.Report{}, "GateResult": gate.Result{}, "RolloutResult": rollout.Result{}, "Remediation": remediate.Result{},
		"Status": status.Status{}, "CheckList": reference.Document{}, "NodeFacts": cluster.Facts{},
	} {
		s.addFieldsOf(kind, "", reflect.TypeOf(document))
	}
}

func (s surface) addFieldsOf(kind, prefix string, t reflect.Type) {
	for field := range t.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		value := field.Type
		if value.Kind() == reflect.Pointer {
			value = value.Elem()
		}
		switch {
		case key == "-":
		case field.Anonymous && key == "":
			s.addFieldsOf(kind, prefix, value)
		case field.IsExported():
			s.addValue(kind, prefix+cmp.Or(key, field.Name), value)
		}
	}
}

func (s surface) addValue(kind, path string, t reflect.Type) {
	switch {
	case t.Kind() == reflect.Pointer:
		s.addValue(kind, path, t.Elem())
	case t == reflect.TypeFor[checks.Report]() || strings.HasPrefix(t.PkgPath(), "k8s.io/") || t.Implements(reflect.TypeFor[json.Marshaler]()):
		s.add("json %s %s %s", kind, path, t.Name())
	case t.Kind() == reflect.Slice:
		s.addValue(kind, path+"[]", t.Elem())
	case t.Kind() == reflect.Map:
		s.addValue(kind, path+"{}", t.Elem())
	case t.Kind() == reflect.Struct:
		s.addFieldsOf(kind, path+".", t)
	case t.Kind() == reflect.String || t.Kind() == reflect.Bool || t.Kind() == reflect.Interface:
		s.add("json %s %s %s", kind, path, t.Kind())
	default:
		s.add("json %s %s number", kind, path)
	}
}
