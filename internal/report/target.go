package report

import (
	"regexp"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/status"
)

// Target holds the flags that take a printed command to the cluster that the run talks to, whichever is current when it is pasted.
// Its zero value changes nothing.
type Target struct {
	// Connection is for oc and flightgate alike, and State for flightgate alone.
	Connection, State []string
}

const shellWord = `(?:'[^'\n]*'|"[^"\n]*"|\\.|[^\s'"\\|;&()<>` + "`" + `])+`

var (
	wordPattern = regexp.MustCompile(shellWord)
	// A command starts a line, perhaps one that has been commented out, or follows a backtick or a pipe.
	commandPattern = regexp.MustCompile(`(?m)(^(?:# )?|` + "`" + `|\| (?:xargs )?)(oc|flightgate)((?: ` + shellWord + `)+)`)
	// clusterCommands are those of flightgate that talk to a cluster.
	clusterCommands = []string{"pre", "post", "status", "gate", "rollout", "guard", "remediate", "report", "snapshot"}
)

// Commands adds the flags to each command in a script or a message.
func (t Target) Commands(text string) string {
	if len(t.Connection)+len(t.State) == 0 {
		return text
	}
	return commandPattern.ReplaceAllStringFunc(text, func(command string) string {
		parts := commandPattern.FindStringSubmatch(command)
		program, words := parts[2], wordPattern.FindAllString(parts[3], -1)
		flags := t.Connection
		if program == "flightgate" {
			flags = slices.Concat(flags, t.State)
		}
		local := program == "flightgate" && (!slices.Contains(clusterCommands, words[0]) || slices.Contains(words, "--from")) || words[0] == "login"
		if local || len(flags) == 0 {
			return command
		}
		end := slices.IndexFunc(words, func(word string) bool { return word == "--" || strings.HasPrefix(word, "#") })
		if end < 0 {
			end = len(words)
		}
		return parts[1] + program + " " + strings.Join(slices.Insert(words, end, checks.Command(flags...)), " ")
	})
}

// Each is Commands for a list.
func (t Target) Each(texts []string) []string {
	texts = slices.Clone(texts)
	for i := range texts {
		texts[i] = t.Commands(texts[i])
	}
	return texts
}

// Report returns a copy of a report whose advice reaches the cluster. What it quotes from the cluster or a change stays as it is.
func (t Target) Report(r *checks.Report) *checks.Report {
	if r == nil {
		return nil
	}
	copied := *r
	copied.Notes, copied.Errors, copied.Checks = t.Each(r.Notes), t.Each(r.Errors), slices.Clone(r.Checks)
	if r.History != nil {
		history := *r.History
		copied.History, history.Events = &history, slices.Clone(history.Events)
		for i := range history.Events {
			history.Events[i].Text = t.Commands(history.Events[i].Text)
		}
	}
	for i := range copied.Checks {
		result := &copied.Checks[i]
		result.Notes, result.Gaps, result.Findings = t.Each(result.Notes), t.gaps(result.Gaps), slices.Clone(result.Findings)
		result.Skipped = t.Commands(result.Skipped)
	}
	for _, finding := range copied.Findings() {
		finding.Fix = t.Commands(finding.Fix)
	}
	return &copied
}

// Status is Report for a status.
func (t Target) Status(s *status.Status) *status.Status {
	copied := *s
	copied.Gaps, copied.Causes = t.gaps(s.Gaps), slices.Clone(s.Causes)
	for i := range copied.Causes {
		copied.Causes[i].Fix = t.Commands(copied.Causes[i].Fix)
	}
	if s.Run != nil {
		run := *s.Run
		copied.Run, run.Command, run.Reason = &run, t.Commands(run.Command), t.Commands(run.Reason)
	}
	return &copied
}

func (t Target) gaps(gaps []checks.Gap) []checks.Gap {
	gaps = slices.Clone(gaps)
	for i := range gaps {
		gaps[i].Remedy = t.Commands(gaps[i].Remedy)
	}
	return gaps
}
