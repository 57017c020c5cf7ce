package nodefile

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// unknownSpecifier matches a % and a letter or digit that no version of systemd expands.
var unknownSpecifier = regexp.MustCompile(`%[0-9eFkKOQxXzZ]`)

// commands reads an Exec line, in which a lone semicolon starts another command.
func (r *unitReader) commands(dotted, key, value string) {
	words, closed := splitWords(value)
	for len(words) > 0 {
		end := slices.Index(words, ";")
		if end < 0 {
			end = len(words)
		}
		command := words[:end]
		words = words[min(end+1, len(words)):]
		if len(command) == 0 {
			continue
		}
		program := strings.TrimLeft(command[0], "@-:+!|")
		optional := strings.Contains(strings.TrimSuffix(command[0], program), "-")
		unclosed := !closed && len(words) == 0
		if problem := commandProblem(program, command, unclosed); problem != "" {
			// systemd skips a line whose first word it cannot read, or that may fail.
			if optional || unclosed && len(command) == 1 {
				r.ignore(dotted, "has an "+key+" that systemd ignores: it "+problem)
			} else {
				r.stop(dotted, "has an "+key+" that "+problem)
			}
			return
		}
		r.part.set(dotted, "")
		if path.IsAbs(program) {
			r.part.Programs = append(r.part.Programs, program)
			if optional {
				r.part.Optional = append(r.part.Optional, program)
			}
		}
		r.named = append(r.named, command[1:]...)
		for _, argument := range command[1:] {
			// The path may open a shell's command line, whose other words are not kept.
			if first, _, _ := strings.Cut(argument, " "); path.IsAbs(first) {
				r.part.Arguments = append(r.part.Arguments, first)
			}
		}
	}
}

func commandProblem(program string, command []string, unclosed bool) string {
	switch {
	case unclosed:
		return "leaves a quote open"
	case program == "", strings.HasSuffix(program, "/"), strings.Contains(program, "/") && !mayBeAbsolute(program):
		return "starts with neither a program's absolute path nor its bare name"
	case unknownSpecifier.MatchString(strings.ReplaceAll(strings.Join(command, " "), "%%", " ")):
		return "holds an unknown specifier (a percent sign is written %%)"
	}
	return ""
}

// splitWords splits at spaces outside quotes, and says whether each quote was closed.
// A semicolon that is quoted or escaped comes back with a backslash, so that it separates no commands.
func splitWords(value string) (words []string, closed bool) {
	var (
		word    []byte
		quote   byte
		started bool
	)
	for i := 0; i < len(value); i++ {
		switch c := value[i]; {
		case c == '\\' && i+1 < len(value):
			i++
			word, started = append(word, c, value[i]), true
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0 && c == ';' && len(word) == 0:
			word = append(word, '\\', c)
		case quote == 0 && (c == '"' || c == '\''):
			quote, started = c, true
		case quote != 0 || c != ' ' && c != '\t':
			word, started = append(word, c), true
		case started:
			words, word, started = append(words, string(word)), nil, false
		}
	}
	if started {
		words = append(words, string(word))
	}
	return words, quote == 0
}
