package main

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/hex"
	"math/rand/v2"
	"strings"
	"sync"
	"text/template"
	"time"

	"sigs.k8s.io/yaml"

	"example.com/flightgate/internal/evidence/dump/blockyaml"
)

//go:embed templates
var objectTemplates embed.FS

// renderer writes objects as YAML. Templates do that many times faster than a YAML library.
// It is safe for concurrent use.
type renderer struct {
	templates *template.Template
	// managedFields holds those of each kind, as lines of its metadata.
	managedFields sync.Map
}

func newRenderer() *renderer {
	r := &renderer{}
	now := time.Now().UTC()
	anHourAgo, lastMonth := now.Add(-time.Hour).Format(time.RFC3339), now.AddDate(0, -1, 0).Format(time.RFC3339)
	r.templates = template.Must(template.New("").Funcs(template.FuncMap{
		"now":      func() string { return time.Now().UTC().Format(time.RFC3339) },
		"recently": func() string { return anHourAgo },
		"filler":   filler,
		"then":     func() string { return lastMonth },
		"list":     func(words ...string) []string { return words },
		"digest":   digest,
		"uid":      uid,
		"include": func(name string, data any, spaces int) (string, error) {
			text, err := r.fill(name, data)
			return indent("\n"+text, spaces), err
		},
	}).ParseFS(objectTemplates, "templates/*.yaml"))
	return r
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

func uid(namespace, name string) string {
	sum := digest(namespace + "/" + name)
	return strings.Join([]string{sum[:8], sum[8:12], sum[12:16], sum[16:20], sum[20:32]}, "-")
}

// filler returns base64 of the given length, which is the same for the same seed.
func filler(seed string, length int) string {
	content := make([]byte, base64.StdEncoding.DecodedLen(length))
	_, _ = rand.NewChaCha8(sha256.Sum256([]byte(seed))).Read(content)
	return base64.StdEncoding.EncodeToString(content)
}

// indent moves every line but the first.
func indent(text string, spaces int) string {
	return strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", spaces))
}

func (r *renderer) fill(name string, data any) (string, error) {
	var text strings.Builder
	err := r.templates.ExecuteTemplate(&text, name, data)
	return text.String(), err
}

// render returns an object as the API server holds it, with managedFields.
func (r *renderer) render(o object) (string, error) {
	text, err := r.fill(o.Self.Kind, o)
	if err != nil {
		return "", err
	}
	fields, known := r.managedFields.Load(o.Self.Kind)
	if !known {
		if fields, err = managedFieldsOf(text); err != nil {
			return "", err
		}
		r.managedFields.Store(o.Self.Kind, fields)
	}
	const metadata = "\nmetadata:"
	return strings.Replace(text, metadata, metadata+fields.(string), 1), nil
}

func toJSON(manifest string) ([]byte, error) {
	const deepest = 100
	if text, ok := blockyaml.AppendJSON(nil, []byte(manifest+"\n"), deepest); ok {
		return text, nil
	}
	return yaml.YAMLToJSON([]byte(manifest))
}

// managedFieldsOf gives every field of an object to one manager.
func managedFieldsOf(manifest string) (string, error) {
	var fields map[string]any
	if err := yaml.Unmarshal([]byte(manifest), &fields); err != nil {
		return "", err
	}
	entry := map[string]any{"apiVersion": fields["apiVersion"], "manager": "controller", "operation": "Update", "fieldsType": "FieldsV1", "fieldsV1": fieldSet(fields)}
	text, err := yaml.Marshal(map[string]any{"managedFields": []any{entry}})
	return indent("\n"+strings.TrimSpace(string(text)), 2), err
}

func fieldSet(value any) map[string]any {
	set := map[string]any{}
	switch value := value.(type) {
	case map[string]any:
		for key, field := range value {
			set["f:"+key] = fieldSet(field)
		}
	case []any:
		for _, element := range value {
			fields, _ := element.(map[string]any)
			if key, keyed := cmp.Or(fields["name"], fields["type"]).(string); keyed {
				set[`k:{"name":"`+key+`"}`] = fieldSet(element)
			}
		}
	}
	return set
}
