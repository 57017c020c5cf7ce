package cmd

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evaluate"
	"example.com/flightgate/internal/report"
)

// finishRoot adds completion and the plugin name to the whole command tree.
func finishRoot(a *app, root *cobra.Command) {
	name := pluginName(os.Args[0])
	if name == "" {
		root.Long += "\n\nInstalled as kubectl-flightgate, it is also a plugin: kubectl flightgate, or oc flightgate."
	} else {
		root.Long += "\n\nThis is a plugin: run it as " + name + "."
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: name}
	}
	if name == "kubectl flightgate" {
		root.Long += " It also answers to oc flightgate."
	}
	visitCommands(root, func(command *cobra.Command) {
		a.addCompletions(command)
		if name != "" {
			command.Example = exampleCall.ReplaceAllString(command.Example, "${1}"+name+" ")
		}
	})
}

var exampleCall = regexp.MustCompile(`(?m)^( *)flightgate `)

// pluginName is "kubectl flightgate" for a program named kubectl-flightgate, and "" for one that is no plugin.
func pluginName(program string) string {
	host, name, _ := strings.Cut(strings.TrimSuffix(filepath.Base(program), ".exe"), "-")
	if name == "" || host != "kubectl" && host != "oc" {
		return ""
	}
	return host + " " + name
}

func visitCommands(command *cobra.Command, visit func(*cobra.Command)) {
	visit(command)
	for _, child := range command.Commands() {
		visitCommands(child, visit)
	}
}

func (a *app) addCompletions(command *cobra.Command) {
	formats := []string{"text", "json"}
	if command.Flags().Lookup("junit") != nil {
		formats = report.Formats
	}
	checkIDs := commaSeparated(func(*cobra.Command) []cobra.Completion {
		var ids []cobra.Completion
		for _, check := range a.catalog {
			ids = append(ids, cobra.CompletionWithDesc(check.ID, check.Question))
		}
		return ids
	})
	for flag, complete := range map[string]cobra.CompletionFunc{
		"only": checkIDs, "skip": checkIDs, "pool": commaSeparated(a.poolNames),
		"output": cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp),
	} {
		// It fails for a flag that the command lacks or completes by itself.
		_ = command.RegisterFlagCompletionFunc(flag, complete)
	}
	if command.ValidArgsFunction == nil && command.Use == command.Name() {
		command.ValidArgsFunction = cobra.NoFileCompletions
	}
}

// commaSeparated completes the last item of a list, and offers none twice.
func commaSeparated(choices func(*cobra.Command) []cobra.Completion) cobra.CompletionFunc {
	return func(command *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		earlier := typed[:strings.LastIndexByte(typed, ',')+1]
		var offers []cobra.Completion
		for _, choice := range choices(command) {
			name, _, _ := strings.Cut(choice, "\t")
			if earlier != "" {
				// Cobra's bash script matches no word with a comma if it comes with a description.
				choice = name
			}
			if strings.HasPrefix(earlier+name, typed) && !slices.Contains(strings.Split(earlier, ","), name) {
				offers = append(offers, earlier+choice)
			}
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
}

// plainName keeps a dump from offering the shell anything but a name.
var plainName = regexp.MustCompile(`^[a-z0-9][a-z0-9.-]*$`)

// poolNames reads the dump that the command line names, or else the cluster. It gives up quickly and in silence.
func (a *app) poolNames(command *cobra.Command) []cobra.Completion {
	var source evaluate.Source
	source.Dumps, _ = command.Flags().GetStringArray("from")
	if slices.Contains(source.Dumps, "-") {
		return nil
	}
	ctx, cancel := context.WithTimeout(command.Context(), 5*time.Second)
	defer cancel()
	snapshot, err := source.Load(ctx, a.env(), cluster.Essentials())
	if err != nil {
		return nil
	}
	var names []cobra.Completion
	for _, pool := range snapshot.Pools() {
		if plainName.MatchString(pool.Name) {
			names = append(names, pool.Name)
		}
	}
	return names
}
