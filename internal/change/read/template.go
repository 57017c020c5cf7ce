package read

import (
	"bytes"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/change/glob"
)

// templateExtensions are those of files that another tool turns into manifests. They are searched for node kinds, and not parsed.
var templateExtensions = []string{".j2", ".jinja", ".jinja2", ".tpl", ".tmpl", ".gotmpl", ".template", ".tftpl", ".envsubst", ".erb", ".in", ".jsonnet", ".libsonnet", ".cue", ".rcc", ".fcc"}

func isTemplateFile(path string) bool {
	return slices.Contains(templateExtensions, strings.ToLower(filepath.Ext(path)))
}

// chartOf is the folder of the Helm chart among whose templates a file is, or "".
func chartOf(path string) string {
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if filepath.Base(dir) == "templates" && exists(filepath.Join(filepath.Dir(dir), "Chart.yaml")) {
			return filepath.Dir(dir)
		}
	}
	return ""
}

// hasPlaceholders recognises the syntax of Helm, Jinja and ERB.
func hasPlaceholders(text []byte) bool {
	return bytes.Contains(text, []byte("{{")) || bytes.Contains(text, []byte("{%")) || bytes.Contains(text, []byte("<%"))
}

// variableLine is a line that a shell or Terraform replaces with several, which leaves no YAML.
var variableLine = regexp.MustCompile(`(?m)^[ \t]*(\$\{\w+\}|\$\w+|%\{.*\})[ \t]*\r?$`)

// isUnread reports whether lint would have had rules for an object that it could not read. Some kinds are judged only against a cluster.
func isUnread(kind string) bool {
	return change.JudgedKind(kind) != nil && !slices.Contains([]string{"APIServer", "FeatureGate", "Node", "Proxy", "Secret"}, kind)
}

// orExclude ends a remedy.
func orExclude(file string) string {
	if file == Stdin {
		return "."
	}
	return ", or leave it out with " + strings.TrimPrefix(checks.Command("flightgate", "--exclude", glob.Quote(file)), "flightgate ") + " or under exclude in the policy."
}

// addTemplate accounts for a text that another tool must fill in.
func (r *reader) addTemplate(from source, text []byte, declared []*change.Kind) {
	from.into.unparsed = true
	if len(declared) == 0 {
		from.skip(from.name, unrelated)
		return
	}
	digest, remedy := digestOf(text), "Render it and give flightgate the output"
	if chart := chartOf(from.name); chart != "" {
		// Its values change what it makes.
		digest, remedy = r.digestOfFolder(chart), "Pipe `"+checks.Command("helm", "template", chart)+"` to flightgate with your values, and name - in place of the files"
	}
	for _, kind := range declared {
		r.addUnread(from, digest, change.Unjudged{
			Name: "the template of a " + kind.Name, Location: change.Location{File: from.name}, Kind: kind.Name, Unread: isUnread(kind.Name),
			Reason: "flightgate renders no template", Remedy: remedy + orExclude(from.name),
		})
	}
}

const variable = `\$\{\{?[A-Za-z_][^}]*\}\}?|\$\([A-Za-z_]\w*\)|\$[A-Za-z_]\w*|<[A-Za-z][\w .:/#|-]*>|__[A-Z][A-Z0-9_]*__|\{\{.*\}\}|\{%.*%\}`

var (
	// toolsOwn is what only Argo CD's Vault plug-in, ACM and Helm write, so it counts even in a script.
	toolsOwn = regexp.MustCompile(`<path:[^>]+#[^>]+>|\{\{-?hub\b|\{\{-? *\.Values\.`)
	// inValue finds a variable in a name or a setting. A dollar within a word is a password's, or a kernel argument's.
	inValue    = regexp.MustCompile(`(^|[^A-Za-z0-9])(` + variable + `)|\$\{[A-Za-z_]|\{\{.*\}\}`)
	wholeValue = regexp.MustCompile(`^\s*(` + variable + `)\s*$`)
)

// freeText lists the keys whose values are another program's text, in which a dollar or a brace has its own meaning.
var freeText = []string{"contents", "inline", "data", "passwordHash", "sshAuthorizedKeys", "httpProxy", "httpsProxy"}

// placeholderIn returns the path of the first field that a tool has yet to fill in, or nil. isOwn recognises those of the carrier.
func placeholderIn(value any, key string, isOwn func(string) bool) []string {
	switch value := value.(type) {
	case string:
		if isOwn != nil && isOwn(value) || isPlaceholder(key, value) {
			return []string{}
		}
	case []any:
		for i, item := range value {
			if path := placeholderIn(item, key, isOwn); path != nil {
				return append([]string{strconv.Itoa(i)}, path...)
			}
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if key == "annotations" || key == "status" {
				continue
			}
			if isPlaceholder("", key) {
				return []string{key}
			}
			if path := placeholderIn(value[key], key, isOwn); path != nil {
				return append([]string{key}, path...)
			}
		}
	}
	return nil
}

func isPlaceholder(key, text string) bool {
	if !strings.ContainsAny(text, "$<{") && !strings.Contains(text, "__") {
		return false
	}
	if header, data, isURL := strings.Cut(text, ","); isURL && strings.HasPrefix(header, "data:") && !strings.HasSuffix(header, ";base64") {
		return toolsOwn.MatchString(data) || wholeValue.MatchString(data)
	}
	if slices.Contains(freeText, key) {
		return toolsOwn.MatchString(text) || wholeValue.MatchString(text)
	}
	return toolsOwn.MatchString(text) || inValue.MatchString(text)
}

// addIfUnfilled reports whether an object has a placeholder. The value is not repeated, since it may be a secret after all.
func (r *reader) addIfUnfilled(from source, manifest change.Manifest) bool {
	path := placeholderIn(manifest.Object, "", from.within.isPlaceholder)
	if path == nil {
		return false
	}
	remedy := "Give flightgate the output of the tool that fills it in"
	if from.within.remedy != "" {
		remedy = from.within.remedy
	}
	r.add(from, part{id: idOf(manifest), digest: digestOf(manifest.Object), unrendered: true, gap: &change.Unjudged{
		Name: from.within.describe(manifest), Location: *manifest.Location(path...), Kind: manifest.GetKind(), Wrapper: from.within.kind(), Unread: isUnread(manifest.GetKind()),
		Reason: "it has a placeholder in " + strings.Join(path, "."), Remedy: remedy + orExclude(from.name),
	}})
	return true
}
