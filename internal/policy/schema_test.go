package policy

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

const schemaPath = "../../docs/policy.schema.json"

type object = map[string]any

func stringSchema(constraints string) object {
	schema := object{"type": "string"}
	for name := range strings.FieldsSeq(constraints) {
		if format := formats[name]; format.choices != nil {
			schema["enum"] = format.choices
		} else if format.pattern != "" {
			schema["pattern"] = format.pattern
		}
	}
	return schema
}

func schemaOf(t reflect.Type, tag reflect.StructTag) object {
	switch t.Kind() {
	case reflect.Bool:
		return object{"type": "boolean"}
	case reflect.Int:
		return object{"type": "integer", "minimum": 1}
	case reflect.Slice:
		return object{"type": []string{"array", "null"}, "items": schemaOf(t.Elem(), tag)}
	case reflect.Map:
		values := schemaOf(t.Elem(), tag)
		if tag.Get("key") == "parameters" {
			values["type"] = []string{"string", "number", "boolean"}
		}
		return object{"type": []string{"object", "null"}, "propertyNames": stringSchema(tag.Get("keys")), "additionalProperties": values}
	case reflect.Struct:
		if t == reflect.TypeFor[input]() {
			return object{"anyOf": []object{stringSchema("camel"), {"$ref": "#/$defs/kind"}}}
		}
		return structSchema(t)
	default:
		return stringSchema(tag.Get("is"))
	}
}

func structSchema(t reflect.Type) object {
	properties, needed := object{}, []string{}
	for _, field := range reflect.VisibleFields(t) {
		key, schema := field.Tag.Get("key"), schemaOf(field.Type, field.Tag)
		schema["description"], properties[key] = field.Tag.Get("doc"), schema
		if required(field) {
			needed = append(needed, key)
		}
	}
	return object{"type": "object", "additionalProperties": false, "properties": properties, "required": needed}
}

func TestThePublishedSchemaIsTheReaders(t *testing.T) {
	schema := structSchema(reflect.TypeFor[document]())
	schema["$schema"], schema["title"] = "https://json-schema.org/draft/2020-12/schema", "flightgate policy"
	schema["$defs"] = object{"kind": structSchema(reflect.TypeFor[input]())}
	want, err := json.MarshalIndent(schema, "", "  ")
	require.NoError(t, err)
	if os.Getenv("UPDATE_GOLDEN") != "" {
		require.NoError(t, os.WriteFile(schemaPath, append(want, '\n'), 0o600))
	}
	published, err := os.ReadFile(schemaPath)
	require.NoError(t, err)
	require.JSONEq(t, string(want), string(published), "regenerate it: UPDATE_GOLDEN=1 go test ./internal/policy")
}

func TestTheSchemaAgreesWithTheReader(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaPath)
	require.NoError(t, err)
	validate := func(text string) error {
		converted, err := yaml.YAMLToJSON([]byte(text))
		require.NoError(t, err, text)
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(converted))
		require.NoError(t, err)
		return schema.Validate(value)
	}
	for _, path := range []string{"testdata/policy-v1.yaml", "../../examples/plugins/cel/policy.yaml", "../../examples/plugins/executable/policy.yaml"} {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.NoError(t, validate(string(text)), path)
	}
	for text := range shapeMistakes {
		assert.Error(t, validate(text), text)
	}
}

func TestTheManualNamesEveryKey(t *testing.T) {
	var manual string
	for _, page := range []string{"reference/configuration.md", "tasks/writing-a-check.md"} {
		text, err := os.ReadFile("../../docs/" + page)
		require.NoError(t, err)
		manual += string(text)
	}
	for _, part := range []any{document{}, thresholds{}, webhook{}, waiver{}, rule{}, executable{}, input{}} {
		for _, field := range reflect.VisibleFields(reflect.TypeOf(part)) {
			assert.True(t, strings.Contains(manual, "`"+field.Tag.Get("key")+"`"), "the manual lacks the key %s", field.Tag.Get("key"))
		}
	}
}
