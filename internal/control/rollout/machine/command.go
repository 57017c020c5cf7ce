package machine

import (
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

// Command is the command that resumes the rollout, with more words if any are given.
func (r *Record) Command(more ...string) string {
	if r.Aborting {
		return r.AbortCommand(more...)
	}
	words := r.commandStart()
	if r.To != "" && len(r.Held) > 0 {
		words = append(words, "--hold-workers")
	}
	if r.AllowNotRecommended {
		words = append(words, "--allow-not-recommended")
	}
	if r.Digest != "" && (r.Step == Close || r.Step == Apply) {
		words = append(words, "-f", "...")
	}
	if r.Stepwise {
		words = append(words, "--step")
	}
	if r.Canary.Enabled {
		words = append(words, "--canary", "--soak", r.Canary.Soak.String())
	}
	// In any other case the record's window still holds.
	if r.WindowUsed {
		words = append(words, "--window", r.Window.String())
	}
	return r.command(words, more)
}

// AbortCommand is the command that takes the rollout back.
func (r *Record) AbortCommand(more ...string) string {
	return r.command(append(r.commandStart(), "--abort"), more)
}

// releaseCommand drops the rollout.
func (r *Record) releaseCommand() string {
	words := []string{"flightgate", "gate", "release"}
	if r.To == "" {
		for _, pool := range r.Pools {
			words = append(words, "--pool", pool)
		}
	}
	return checks.Command(words...)
}

func (r *Record) commandStart() []string {
	words := []string{"flightgate", "rollout"}
	if r.To != "" {
		words = append(words, "--to", r.To)
	}
	for _, pool := range r.Named {
		words = append(words, "--pool", pool)
	}
	return words
}

func (r *Record) command(words, more []string) string {
	if r.Owner != DefaultOwner && r.Owner != gate.GuardOwner {
		words = append(words, "--owner", r.Owner)
	}
	flags := r.Flags
	if i := slices.Index(flags, "--reason"); i >= 0 && slices.Contains(more, "--reason") {
		flags = slices.Delete(slices.Clone(flags), i, i+2)
	}
	return checks.Command(slices.Concat(words, flags, more)...)
}

// withReason ends a command that needs a person's reason.
func withReason(words ...string) []string { return append(words, "--reason", "TEXT") }

func (r *Record) waysOn() string {
	switch {
	case r.To != "":
		return "run the same command to go on"
	case !r.hasFiles():
		return "fix that or revert the change, and run the same command"
	}
	return "run the same command to go on, or add --abort to go back"
}
