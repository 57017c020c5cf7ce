package cmd

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"
	"gopkg.in/yaml.v3"
	"k8s.io/apimachinery/pkg/util/sets"
)

// surface lists what a user's script, playbook or program may depend on, one fact a line.
type surface struct{ sets.Set[string] }

func (s surface) add(format string, args ...any) { s.Insert(fmt.Sprintf(format, args...)) }

// Additions pass. A release adds those that its manual shows to the list: RELEASE_SURFACE=1 go test ./cmd -run TestNothingReleased
func TestNothingReleasedIsRemoved(t *testing.T) {
	const path = "testdata/released-surface.txt"
	released := sets.New(strings.Split(strings.TrimSpace(readAll(t, path)), "\n")...).Delete("")

	current := surface{sets.New[string]()}
	current.addCommands()
	current.addChecks()
	current.addAnsible(t)
	current.addJSON()
	current.addGoAPI(t)

	if os.Getenv("RELEASE_SURFACE") != "" {
		released = released.Union(current.shownIn(manualWords(t)))
		require.NoError(t, os.WriteFile(path, []byte(strings.Join(sets.List(released), "\n")+"\n"), 0o600))
	}
	require.NotEmpty(t, released)
	if lost := sets.List(released.Difference(current.Set)); len(lost) > 0 {
		t.Errorf("these were released, and are gone or changed:\n%s", strings.Join(lost, "\n"))
	}
}

var (
	codeInMarkdown = regexp.MustCompile("(?s)```.*?```|`[^`]+`")
	flagOrKey      = regexp.MustCompile(`--[a-z][a-z-]*|\w+`)
)

// manualWords lists the flags and names that the users' pages set as code.
func manualWords(t *testing.T) sets.Set[string] {
	manual := readAll(t, "../README.md")
	for _, part := range []string{"start", "tasks", "reference"} {
		manual += readAll(t, "../docs", part, "*.md")
	}
	return sets.New(flagOrKey.FindAllString(strings.Join(codeInMarkdown.FindAllString(manual, -1), " "), -1)...)
}

// shownIn leaves out the flags and JSON fields that the manual does not name. Checks and Ansible options are their own documentation.
func (s surface) shownIn(words sets.Set[string]) sets.Set[string] {
	shown := sets.New[string]()
	for line := range s.Set {
		var needed []string
		switch fields := strings.Fields(line); fields[0] {
		case "command":
			needed = slices.DeleteFunc(flagOrKey.FindAllString(line, -1), func(word string) bool { return !strings.HasPrefix(word, "--") })
		case "json":
			needed = flagOrKey.FindAllString(fields[2], -1)
		}
		if words.HasAll(needed...) {
			shown.Insert(line)
		}
	}
	return shown
}

func (s surface) addCommands() {
	root := newRootCommand(newApp(nil, nil, nil, nil))
	root.InitDefaultCompletionCmd()
	visitCommands(root, func(command *cobra.Command) {
		path := command.CommandPath()
		s.add("command %s", path)
		for _, alias := range command.Aliases {
			s.add("command %s, alias %s", path, alias)
		}
		addFlag := func(flag *pflag.Flag) {
			s.add("command %s --%s %s", path, flag.Name, flag.Value.Type())
			if flag.Shorthand != "" {
				s.add("command %s --%s, short -%s", path, flag.Name, flag.Shorthand)
			}
		}
		if command == root {
			root.PersistentFlags().VisitAll(addFlag)
			return
		}
		command.LocalFlags().VisitAll(addFlag)
		command.InheritedFlags().VisitAll(func(flag *pflag.Flag) {
			if root.PersistentFlags().Lookup(flag.Name) == nil {
				addFlag(flag)
			}
		})
	})
}

func (s surface) addChecks() {
	for _, check := range builtInChecks() {
		s.add("check %s", check.ID)
		for _, reason := range check.Reasons {
			s.add("check %s/%s", check.ID, reason.Name)
		}
	}
}

// ansibleDoc is the documentation of a module, a fragment or a role. test/e2e holds a module's to its argument spec.
type ansibleDoc struct {
	Fragments []string `yaml:"extends_documentation_fragment"`
	Options   map[string]struct {
		Type, Elements string
		Required       bool
		Aliases        []string
		Choices        yaml.Node
	}
}

func (s surface) addAnsible(t *testing.T) {
	glob := func(pattern string) []string {
		paths, err := filepath.Glob("../ansible/" + pattern)
		require.NoError(t, err)
		return paths
	}
	for _, path := range glob("plugins/modules/*.py") {
		module := "ansible module " + strings.TrimSuffix(filepath.Base(path), ".py")
		doc := pythonYAML[ansibleDoc](t, path, "DOCUMENTATION")
		s.addOptions(module, doc)
		for _, name := range doc.Fragments {
			file, section, named := strings.Cut(strings.TrimPrefix(name, "flightgate.openshift."), ".")
			if !named {
				section = "documentation"
			}
			s.addOptions(module, pythonYAML[ansibleDoc](t, "../ansible/plugins/doc_fragments/"+file+".py", strings.ToUpper(section)))
		}
		for name := range pythonYAML[map[string]any](t, path, "RETURN") {
			s.add("%s returns %s", module, name)
		}
	}
	for _, path := range glob("roles/*") {
		var role struct {
			EntryPoints map[string]ansibleDoc `yaml:"argument_specs"`
		}
		require.NoError(t, yaml.Unmarshal([]byte(readAll(t, path, "meta/argument_specs.yml")), &role))
		for entry, doc := range role.EntryPoints {
			s.addOptions("ansible role "+filepath.Base(path)+"/"+entry, doc)
		}
	}
	for _, path := range glob("playbooks/*.yml") {
		s.add("ansible playbook %s", strings.TrimSuffix(filepath.Base(path), ".yml"))
	}
}

func (s surface) addOptions(owner string, doc ansibleDoc) {
	for name, option := range doc.Options {
		s.add("%s option %s %s", owner, name, strings.TrimSpace(option.Type+" "+option.Elements))
		if !option.Required {
			s.add("%s option %s, optional", owner, name)
		}
		for _, alias := range option.Aliases {
			s.add("%s option %s, alias %s", owner, name, alias)
		}
		for i, choice := range option.Choices.Content {
			// In a mapping, each choice is followed by its description.
			if option.Choices.Kind != yaml.MappingNode || i%2 == 0 {
				s.add("%s option %s, choice %s", owner, name, choice.Value)
			}
		}
	}
}

// pythonYAML decodes the YAML that a Python file assigns to a name.
func pythonYAML[T any](t *testing.T, path, name string) (value T) {
	t.Helper()
	match := regexp.MustCompile(`(?s)\b` + name + ` = r"""(.*?)"""`).FindStringSubmatch(readAll(t, path))
	require.NotNil(t, match, "%s has no %s", path, name)
	require.NoError(t, yaml.Unmarshal([]byte(match[1]), &value), path)
	return value
}
