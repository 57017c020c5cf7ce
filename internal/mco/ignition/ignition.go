// Package ignition reads the Ignition config of a MachineConfig, and keeps its content from being saved or printed.
package ignition

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5"
	"github.com/coreos/ignition/v2/config/v3_5/types"
	"github.com/coreos/ignition/v2/config/validate"
	"github.com/coreos/vcontext/report"
)

// Config is a MachineConfig's spec.config, brought to the newest spec that MCO knows. It must not be changed.
type Config struct {
	types.Config `json:"config"`
	// Spec is the version that the config declares.
	Spec     string    `json:"spec,omitempty"`
	Problems []Problem `json:"problems,omitempty"`
	// Unreadable says that not even the config's structure is known.
	Unreadable bool `json:"unreadable,omitempty"`
	Form       Form `json:"-"`
}

// Form says how much of a config is known.
type Form int

// The forms, from most to least.
const (
	// Full has the content of its files and units.
	Full Form = iota
	// Outline has digests and facts in place of content. A saved snapshot holds this.
	Outline
	// Digests has only names and digests. The first snapshots held this.
	Digests
)

// Problem is a complaint of Ignition's validation.
type Problem struct {
	// Path leads from spec.config to the field.
	Path    []string `json:"path,omitempty"`
	Message string   `json:"message"`
	// Fatal problems make MCO refuse the config. The others are unknown keys, which it drops.
	Fatal bool `json:"fatal,omitempty"`
}

// parse reads as much as it can of a config that is not valid, so that its other faults show too.
func parse(raw []byte) *Config {
	var head struct {
		Ignition struct{ Version any }
		Outline  *savedOutline `json:"flightgateOutline"`
		Digests  *savedDigests `json:"flightgateDigest"`
	}
	_ = json.Unmarshal(raw, &head) // The parser below says what is wrong.
	switch {
	case head.Ignition.Version != nil:
	case head.Outline != nil:
		return head.Outline.config()
	case head.Digests != nil:
		return head.Digests.config()
	}
	config := &Config{}
	config.Spec, _ = head.Ignition.Version.(string)
	if isSpec2(config.Spec) {
		raw, config.Problems = translateSpec2(raw)
	}
	parsed, complaints, err := v3_5.ParseCompatibleVersion(raw)
	config.Config = parsed
	config.Problems = append(config.Problems, problemsOf(complaints)...)
	if err == nil {
		return config
	}
	if mismatch := json.Unmarshal(raw, &config.Config); mismatch != nil {
		return &Config{Spec: config.Spec, Unreadable: true, Problems: []Problem{typeProblem(mismatch)}}
	}
	if !complaints.IsFatal() {
		config.Problems = append(config.Problems, Problem{Path: []string{"ignition", "version"}, Message: versionProblem(config.Spec), Fatal: true})
	}
	return config
}

func versionProblem(spec string) string {
	if spec == "" {
		return "the version is missing"
	}
	return fmt.Sprintf("MCO knows no spec %q", spec)
}

func typeProblem(err error) Problem {
	problem := Problem{Message: "it is not an Ignition config", Fatal: true}
	if mismatch, ok := err.(*json.UnmarshalTypeError); ok && mismatch.Field != "" {
		// Go names the structs that Ignition embeds, too.
		for field := range strings.SplitSeq(mismatch.Field, ".") {
			if field != "" && field[0] >= 'a' {
				problem.Path = append(problem.Path, field)
			}
		}
		kind, _, _ := strings.Cut(mismatch.Value, " ")
		problem.Message = "a " + kind + " is the wrong type"
	}
	return problem
}

// Validate lists the fatal problems of a merged config. Each of its sources can be valid, and the whole not.
func Validate(config types.Config) []Problem {
	return problemsOf(validate.ValidateWithContext(config, nil))
}

func problemsOf(complaints report.Report) (problems []Problem) {
	for _, entry := range complaints.Entries {
		problem := Problem{Message: entry.Message, Fatal: entry.Kind.IsFatal()}
		if !problem.Fatal && !strings.HasPrefix(strings.ToLower(entry.Message), "unused key") {
			continue
		}
		for _, step := range entry.Context.Path {
			problem.Path = append(problem.Path, fmt.Sprint(step))
		}
		// These two messages can quote the content.
		switch field := strings.Join(problem.Path, "."); {
		case !problem.Fatal:
		case strings.HasPrefix(entry.Message, "invalid unit content"):
			problem.Message = "the text is not a systemd unit"
		case strings.HasSuffix(field, ".source") && !strings.Contains(entry.Message, "url"):
			problem.Message = "the data URL cannot be decoded"
		}
		problems = append(problems, problem)
	}
	return problems
}

// Invalid reports whether Ignition's own validation refuses the config.
func (c *Config) Invalid() bool {
	return slices.ContainsFunc(c.Problems, func(problem Problem) bool { return problem.Fatal })
}
