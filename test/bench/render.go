package main

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"io"
	"strings"
	"text/template"
	"time"

	"sigs.k8s.io/yaml"
)

//go:embed objects.yaml
var objectTemplates string

// renderer writes objects as YAML. Templates do that many times faster than a YAML library.
type renderer struct {
	templates *template.Template
	// managedFields holds those of each kind, as lines of its metadata.
	managedFields map[string]string
}

func newRenderer() *renderer {
	r := &renderer{managedFields: map[string]string{}}
	now := time.Now().UTC()
	today, lastMonth := now.Format(time.RFC3339), now.AddDate(0, -1, 0).Format(time.RFC3339)
	r.templates = template.Must(template.New("").Funcs(template.FuncMap{
		"now":    func() string { return today },
		"then":   func() string { return lastMonth },
		"list":   func(words ...string) []string { return words },
		"digest": digest,
		"uid": func(namespace, name string) string {
			sum := digest(namespace + "/" + name)
			return strings.Join([]string{sum[:8], sum[8:12], sum[12:16], sum[16:20], sum[20:32]}, "-")
		},
		"include": func(name string, data any, spaces int) (string, error) {
			text, err := r.fill(name, data)
			return indent("\n"+text, spaces), err
		},
	}).Parse(objectTemplates))
	return r
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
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

func (r *renderer) render(o object) (string, error) {
	kind := o.Self.Kind
	text, err := r.fill(kind, o)
	if err == nil && r.managedFields[kind] == "" {
		r.managedFields[kind], err = managedFieldsOf(text)
	}
	const metadata = "\nmetadata:"
	return strings.Replace(text, metadata, metadata+r.managedFields[kind], 1), err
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

// writeList writes the cluster as one YAML List.
func writeList(to io.Writer, c *cluster) error {
	// A bufio.Writer keeps its first error for Flush.
	out, r := bufio.NewWriterSize(to, 1<<20), newRenderer()
	_, _ = out.WriteString("apiVersion: v1\nitems:\n")
	for o := range c.objects() {
		text, err := r.render(o)
		if err != nil {
			return err
		}
		_, _ = out.WriteString("- " + indent(text, 2) + "\n")
	}
	_, _ = out.WriteString("kind: List\n")
	return out.Flush()
}
