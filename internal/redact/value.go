package redact

import (
	"encoding/json"
	"reflect"
	"slices"
)

// Value redacts every string of a document, such as a report or an API object. It copies the parts that change and
// shares the rest. A field with the tag `redact:"shell"` goes through [Shell], and one with `redact:"-"` is left alone.
func Value[T any](document T) T { return Map(document, Text) }

// Map is Value with another function in place of [Text].
func Map[T any](document T, redact func(string) string) T {
	if changed, ok := walk(reflect.ValueOf(&document).Elem(), redact); ok {
		reflect.ValueOf(&document).Elem().Set(changed)
	}
	return document
}

// walk returns a changed copy, or false if there is nothing to change.
func walk(value reflect.Value, redact func(string) string) (reflect.Value, bool) {
	switch value.Kind() {
	case reflect.String:
		if text := redact(value.String()); text != value.String() {
			return reflect.ValueOf(text).Convert(value.Type()), true
		}
	case reflect.Interface:
		return walk(value.Elem(), redact)
	case reflect.Pointer:
		if changed, ok := walk(value.Elem(), redact); ok {
			pointer := reflect.New(value.Type().Elem())
			pointer.Elem().Set(changed)
			return pointer, true
		}
	case reflect.Struct:
		return walkStruct(value, redact)
	case reflect.Slice:
		return walkSlice(value, redact)
	case reflect.Map:
		return walkMap(value, redact, value.Type() == reflect.TypeFor[map[string]any]())
	}
	return reflect.Value{}, false
}

func walkStruct(value reflect.Value, redact func(string) string) (copied reflect.Value, _ bool) {
	for i := range value.NumField() {
		if value.Field(i).IsZero() {
			continue
		}
		field, inField := value.Type().Field(i), redact
		switch tag := field.Tag.Get("redact"); {
		case tag == "-", !field.IsExported():
			continue
		case tag == "shell":
			inField = Shell
		}
		changed, ok := walkField(field.Name, value.Field(i), inField)
		if !ok {
			continue
		}
		if !copied.IsValid() {
			copied = reflect.New(value.Type()).Elem()
			copied.Set(value)
		}
		copied.Field(i).Set(changed)
	}
	return copied, copied.IsValid()
}

// settings are the fields of API objects that map the names of settings to their values. Other maps, such as labels, hold names.
var settings = []string{"Annotations", "Data", "Parameters", "Options", "VolumeAttributes"}

func walkField(name string, value reflect.Value, redact func(string) string) (reflect.Value, bool) {
	switch {
	case name == "Raw" && value.Type() == reflect.TypeFor[[]byte]():
		return walkJSON(value.Bytes(), redact)
	case value.Kind() == reflect.Map && slices.Contains(settings, name):
		return walkMap(value, redact, true)
	}
	return walk(value, redact)
}

// walkJSON is for the free-form part of an API object.
func walkJSON(raw []byte, redact func(string) string) (reflect.Value, bool) {
	var document any
	_ = json.Unmarshal(raw, &document) // What is not JSON cannot be marshalled with its object either.
	changed, ok := walk(reflect.ValueOf(document), redact)
	if !ok {
		return changed, false
	}
	raw, _ = json.Marshal(changed.Interface()) // It was decoded from JSON.
	return reflect.ValueOf(raw), true
}

func walkSlice(value reflect.Value, redact func(string) string) (copied reflect.Value, _ bool) {
	if value.Type().Elem().Kind() == reflect.Uint8 {
		return copied, false
	}
	for i := range value.Len() {
		changed, ok := walk(value.Index(i), redact)
		if !ok {
			continue
		}
		if !copied.IsValid() {
			copied = reflect.MakeSlice(value.Type(), value.Len(), value.Len())
			reflect.Copy(copied, value)
		}
		copied.Index(i).Set(changed)
	}
	return copied, copied.IsValid()
}

// walkMap with byKey also takes out each value whose key names a secret.
func walkMap(value reflect.Value, redact func(string) string, byKey bool) (copied reflect.Value, _ bool) {
	for key, member := range value.Seq2() {
		if byKey && (key.String() == "labels" || key.String() == "matchLabels") {
			continue
		}
		changed, ok := walk(member, redact)
		if text, isText := member.Interface().(string); byKey && isText && Key(key.String()) && !harmless.MatchString(text) {
			changed, ok = reflect.ValueOf(Mark), text != Mark
		}
		if !ok {
			continue
		}
		if !copied.IsValid() {
			copied = reflect.MakeMapWithSize(value.Type(), value.Len())
			for key, member := range value.Seq2() {
				copied.SetMapIndex(key, member)
			}
		}
		copied.SetMapIndex(key, changed)
	}
	return copied, copied.IsValid()
}
