package cmd

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryGroupedFlagExists(t *testing.T) {
	var all []string
	visitCommands(newRootCommand(newApp(nil, nil, nil, nil)), func(command *cobra.Command) {
		command.Flags().VisitAll(func(flag *pflag.Flag) { all = append(all, flag.Name) })
	})
	for _, group := range flagGroups {
		assert.Subset(t, all, group.names, group.title)
	}
}

func TestTheReferenceOfCommandsIsCurrent(t *testing.T) {
	const path = "../docs/reference/commands.md"
	want := commandReference(newRootCommand(newApp(nil, nil, nil, nil)))
	if os.Getenv("UPDATE_GOLDEN") != "" {
		require.NoError(t, os.WriteFile(path, []byte(want), 0o600))
	}
	require.Equal(t, want, readAll(t, path), "renew it: UPDATE_GOLDEN=1 go test ./cmd -run TestTheReference")
}

// commandReference gives each command's help, but describes a flag that several commands share once, at the end.
func commandReference(root *cobra.Command) string {
	var commands []*cobra.Command
	uses := map[string]int{}
	visitCommands(root, func(command *cobra.Command) {
		if command.HasSubCommands() || command.Name() == "options" {
			return
		}
		commands = append(commands, command)
		for _, section := range flagSections(command) {
			for _, flag := range section.flags {
				uses[flagRow(flag)]++
			}
		}
	})

	index, body := "| Command | Does |\n|---|---|\n", ""
	shared := make([][]*pflag.Flag, len(flagGroups))
	for _, command := range commands {
		name := strings.TrimPrefix(command.CommandPath(), "flightgate ")
		index += fmt.Sprintf("| [`%s`](#%s) | %s |\n", name, anchorOf(name), command.Short)
		body += fmt.Sprintf("\n## %s\n\n%s\n\n```text\n%s\n```\n", name, strings.TrimSpace(command.Short+".\n\n"+command.Long), command.UseLine())
		if command.HasExample() {
			body += "\n```sh" + strings.ReplaceAll("\n"+command.Example, "\n  ", "\n") + "\n```\n"
		}
		var own []*pflag.Flag
		names := make([][]string, len(flagGroups))
		for _, section := range flagSections(command) {
			for _, flag := range section.flags {
				group := placeOf(flag)[0]
				if group == 0 || uses[flagRow(flag)] < 3 || slices.ContainsFunc(shared[group], func(other *pflag.Flag) bool {
					return other.Name == flag.Name && flagRow(other) != flagRow(flag)
				}) {
					own = append(own, flag)
					continue
				}
				names[group] = append(names[group], "`--"+flag.Name+"`")
				if !slices.ContainsFunc(shared[group], func(other *pflag.Flag) bool { return other.Name == flag.Name }) {
					shared[group] = append(shared[group], flag)
				}
			}
		}
		body += flagTable(own)
		list := "\n"
		for i, group := range flagGroups {
			if len(names[i]) > 0 {
				list += fmt.Sprintf("- [%s](#flags-%s): %s\n", group.title, anchorOf(group.title), strings.Join(names[i], ", "))
			}
		}
		if list != "\n" {
			body += list
		}
	}
	for i, group := range flagGroups {
		if len(shared[i]) > 0 {
			slices.SortFunc(shared[i], func(a, b *pflag.Flag) int { return slices.Compare(placeOf(a), placeOf(b)) })
			body += "\n## Flags: " + strings.ToLower(group.title) + "\n" + flagTable(shared[i])
		}
	}
	return "# Commands\n\n<!-- Generated: UPDATE_GOLDEN=1 go test ./cmd -run TestTheReference -->\n\n" + index + body +
		"\n## Tuning\n\nThe help of a command leaves these out. `flightgate options` lists them, and the global flags.\n" + flagTable(tuningSection(root).flags) +
		"\n## Global flags\n" + flagTable(globalSection(root).flags)
}

func flagTable(flags []*pflag.Flag) string {
	if len(flags) == 0 {
		return ""
	}
	table := "\n| Flag | Default | Meaning |\n|---|---|---|\n"
	for _, flag := range flags {
		table += flagRow(flag)
	}
	return table
}

func flagRow(flag *pflag.Flag) string {
	value, usage := pflag.UnquoteUsage(flag)
	name, usual := strings.TrimSpace("--"+flag.Name+" "+value), ""
	if flag.Shorthand != "" {
		name = "-" + flag.Shorthand + ", " + name
	}
	if !slices.Contains([]string{"", "false", "[]", "0s"}, flag.DefValue) {
		usual = "`" + flag.DefValue + "`"
	}
	return fmt.Sprintf("| `%s` | %s | %s |\n", name, usual, strings.NewReplacer("|", `\|`, "*", `\*`).Replace(usage))
}
