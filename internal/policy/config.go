// Package policy reads the policy: thresholds, severities, waivers and the site's own checks.
package policy

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-multierror"
	"gopkg.in/yaml.v3"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/plaintext"
)

// MaxSize is the largest policy, in bytes as saved.
const MaxSize = 4 << 20

// maxChecks bounds the rules and plug-ins, each of which is compiled before any run.
const maxChecks = 1000

// Source is a policy's text and where it is from.
type Source struct {
	// Name is the file or the ConfigMap, for messages.
	Name string
	Text []byte
	// Dir is where a program's relative path starts. It is "" for a policy from the cluster, which anybody who can write a
	// ConfigMap controls: that one starts only the programs in Allowed.
	Dir     string
	Allowed []string
}

// Config is a policy that has been read.
type Config struct {
	// Checks holds the catalog and then the policy's own checks.
	Checks   []checks.Check
	Skip     []string
	Strict   bool
	Settings checks.Settings
	Policy   checks.Policy
	Webhook  Webhook
}

// Default is the configuration of a run with no policy.
func Default(catalog []checks.Check) *Config {
	return &Config{Checks: slices.Clone(catalog), Settings: checks.DefaultSettings()}
}

// Parse reads a policy, whose names must be those of the catalog or of its own checks. The error lists every mistake with its line.
func Parse(source Source, catalog []checks.Check) (*Config, error) {
	root, err := parseYAML(source.Text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source.Name, err)
	}
	r := &reader{lines: map[string]int{"": root.Line}}
	var written document
	r.decode(root, reflect.ValueOf(&written).Elem(), "", "")
	switch {
	case r.visited > maxNodes:
		return nil, fmt.Errorf("%s: it has more than %d values, counting what aliases repeat", source.Name, maxNodes)
	case len(written.Rules)+len(written.Plugins)+len(written.Host.Rules) > maxChecks:
		return nil, fmt.Errorf("%s: it has more than %d rules and plug-ins", source.Name, maxChecks)
	case written.APIVersion != checks.APIVersion && strings.HasPrefix(written.APIVersion, "flightgate/"):
		return nil, fmt.Errorf("%s:%d: this flightgate reads %s and not %q; use a newer one", source.Name, r.lineOf("apiVersion"), checks.APIVersion, written.APIVersion)
	case written.Kind == "ConfigMap":
		return nil, fmt.Errorf("%s: this is a ConfigMap's manifest; name the policy that is in it, or apply it and leave --config out", source.Name)
	case len(r.problems) > 0:
		return nil, r.failure(source.Name)
	}
	config := r.interpret(written, source, catalog)
	if len(r.problems) > 0 {
		return nil, r.failure(source.Name)
	}
	return config, nil
}

// parseYAML returns the one document that is not empty.
func parseYAML(saved []byte) (root *yaml.Node, err error) {
	if len(saved) > MaxSize {
		return nil, fmt.Errorf("it is larger than %d MiB", MaxSize>>20)
	}
	text, err := io.ReadAll(plaintext.Decode(bytes.NewReader(saved)))
	if err != nil {
		return nil, err
	}
	if plaintext.CountValues(text) > maxNodes {
		return nil, fmt.Errorf("it has more than %d values and lines", maxNodes)
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var next yaml.Node
		switch err := decoder.Decode(&next); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, errors.New("it holds no policy; the shortest one is `apiVersion: flightgate/v1`")
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, fmt.Errorf("it is not valid YAML: %s%s", strings.TrimPrefix(err.Error(), "yaml: "), pastingHint(text))
		case len(next.Content) == 0 || isNull(next.Content[0]):
		case root != nil:
			return nil, fmt.Errorf("a second document starts on line %d; a policy is one document", next.Content[0].Line)
		default:
			root = next.Content[0]
		}
	}
}

// pastingMistakes are hard to see in an editor, and the parser's errors do not explain them.
var pastingMistakes = []struct {
	pattern *regexp.Regexp
	what    string
}{
	{regexp.MustCompile("(?m)^```"), "a Markdown fence; remove it"},
	{regexp.MustCompile(`(?m)^ *\t`), "a tab in its indent; use spaces"},
	{regexp.MustCompile(`(?m)(^ *|[:-])\x{a0}`), "a non-breaking space; use a plain one"},
}

func pastingHint(text []byte) string {
	for _, mistake := range pastingMistakes {
		if at := mistake.pattern.FindIndex(text); at != nil {
			return fmt.Sprintf(" (line %d has %s)", 1+bytes.Count(text[:at[0]], []byte("\n")), mistake.what)
		}
	}
	return ""
}

func (r *reader) failure(name string) error {
	const most = 20
	slices.SortStableFunc(r.problems, func(a, b problem) int { return a.line - b.line })
	problems := slices.Compact(r.problems)
	all := &multierror.Error{ErrorFormat: func(list []error) string { return errors.Join(list...).Error() }}
	for _, p := range problems[:min(most, len(problems))] {
		all = multierror.Append(all, fmt.Errorf("%s:%d: %s", name, p.line, p.text))
	}
	if len(problems) > most {
		all = multierror.Append(all, fmt.Errorf("%s: and %d more", name, len(problems)-most))
	}
	return all
}
