package cmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// flagGroup is a heading in the help, with the names of its flags in their order.
type flagGroup struct {
	title string
	names []string
}

// flagGroups sort the flags of every command. One that is not listed goes at the end of the first group.
var flagGroups = []flagGroup{
	{"Flags", []string{"pool", "filename", "since", "base", "delete", "exclude", "diff", "to", "to-image", "allow-not-recommended", "hold-workers", "baseline", "wait", "apply", "allow", "undo", "abort", "force"}},
	{"Pace and time", []string{"step", "canary", "soak", "window", "time-zone", "max-unavailable", "settle", "deadline", "retry", "alert-after", "timeout"}},
	{"Gate", []string{"gate", "owner", "reason", "dry-run"}},
	{"Checks", []string{"config", "strict", "only", "skip", "trial", "release-manifests", "graph-data", "allow-plugin"}},
	{"Node facts", []string{"probe", "probe-image", "probe-namespace", "node-facts", "probe-requests"}},
	{"Dumps", []string{"from", "complete", "now"}},
	{"Reports", slices.Concat([]string{"output"}, fileFormats, []string{"junit-flakes", "store", "termination-log", "notices", "start", "suggest-waivers"})},
}

const (
	// ungroupedAnnotation marks a flag whose name means something else on other commands.
	ungroupedAnnotation = "flightgate/ungrouped"
	tuningAnnotation    = "flightgate/tuning"
	// A list of up to shortList flags needs no headings.
	shortList = 10
	helpWidth = 120
)

// markTuning moves flags whose defaults seldom need a change from their command's help to `flightgate options`.
func markTuning(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		flag := flags.Lookup(name)
		flag.Hidden, flag.Annotations = true, map[string][]string{tuningAnnotation: nil}
	}
}

func isTuning(flag *pflag.Flag) bool {
	_, marked := flag.Annotations[tuningAnnotation]
	return marked
}

// flagSection is what the help of one command shows under one heading.
type flagSection struct {
	title string
	flags []*pflag.Flag
}

func flagSections(command *cobra.Command) []flagSection {
	var shown []*pflag.Flag
	command.LocalNonPersistentFlags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden && flag.Name != "help" {
			shown = append(shown, flag)
		}
	})
	slices.SortStableFunc(shown, func(a, b *pflag.Flag) int { return slices.Compare(placeOf(a), placeOf(b)) })
	var sections []flagSection
	for _, flag := range shown {
		title := flagGroups[0].title
		if len(shown) > shortList {
			title = flagGroups[placeOf(flag)[0]].title
		}
		if len(sections) == 0 || sections[len(sections)-1].title != title {
			sections = append(sections, flagSection{title: title})
		}
		last := &sections[len(sections)-1]
		last.flags = append(last.flags, flag)
	}
	return sections
}

// placeOf returns a flag's index in flagGroups, and its index within that group.
func placeOf(flag *pflag.Flag) []int {
	_, ungrouped := flag.Annotations[ungroupedAnnotation]
	for i, group := range flagGroups {
		if j := slices.Index(group.names, flag.Name); j >= 0 && !ungrouped {
			return []int{i, j}
		}
	}
	return []int{0, len(flagGroups[0].names)}
}

// String lays the flags out as cobra does, hidden ones too.
func (s flagSection) String() string {
	set := &pflag.FlagSet{}
	for _, flag := range s.flags {
		shown := *flag
		shown.Hidden = false
		set.AddFlag(&shown)
	}
	return s.title + ":\n" + set.FlagUsagesWrapped(helpWidth)
}

// printUsage takes the place of cobra's template, which knows one list of flags.
func printUsage(command *cobra.Command) error {
	var parts []string
	if command.HasAvailableSubCommands() {
		parts = append(parts, fmt.Sprintf("Usage:\n  %s COMMAND [flags]\n", command.CommandPath()))
	} else {
		parts = append(parts, fmt.Sprintf("Usage:\n  %s\n", command.UseLine()))
	}
	if command.HasExample() {
		parts = append(parts, "Examples:\n"+command.Example+"\n")
	}
	for _, group := range append(slices.Clone(command.Groups()), &cobra.Group{Title: "Commands"}) {
		list := ""
		for _, child := range command.Commands() {
			if child.GroupID == group.ID && child.IsAvailableCommand() {
				list += fmt.Sprintf("  %-*s %s\n", child.NamePadding(), child.Name(), child.Short)
			}
		}
		if list != "" {
			parts = append(parts, group.Title+":\n"+list)
		}
	}
	for _, section := range flagSections(command) {
		parts = append(parts, section.String())
	}
	footer := fmt.Sprintf("\"%s options\" lists --kubeconfig, --context and the other global flags, and the flags for tuning.\n", command.Root().CommandPath())
	if command.HasAvailableSubCommands() {
		footer = fmt.Sprintf("\"%s COMMAND --help\" explains a command.\n", command.CommandPath()) + footer
	}
	_, err := fmt.Fprint(command.OutOrStderr(), strings.Join(append(parts, footer), "\n"))
	return err
}

// addGroup puts commands under a heading of the root's help.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
	}
	root.AddCommand(commands...)
}

func newOptionsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "options",
		Short: "List the global flags, and the flags for tuning",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(command.OutOrStdout(), "%s\n%s", globalSection(command.Root()), tuningSection(command.Root()))
			return incomplete(err)
		},
	}
}

func globalSection(root *cobra.Command) flagSection {
	section := flagSection{title: "Global flags"}
	root.PersistentFlags().VisitAll(func(flag *pflag.Flag) { section.flags = append(section.flags, flag) })
	return section
}

// tuningSection names with each flag the commands that take it.
func tuningSection(root *cobra.Command) flagSection {
	section, takers := flagSection{title: "Tuning"}, map[string][]string{}
	visitCommands(root, func(command *cobra.Command) {
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if !isTuning(flag) {
				return
			}
			if takers[flag.Name] == nil {
				section.flags = append(section.flags, new(*flag))
			}
			takers[flag.Name] = append(takers[flag.Name], strings.TrimPrefix(command.CommandPath(), root.CommandPath()+" "))
		})
	})
	for _, flag := range section.flags {
		flag.Usage += "; for " + strings.Join(takers[flag.Name], ", ")
	}
	return section
}
