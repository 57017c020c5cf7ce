package nodefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"strconv"

	"github.com/BurntSushi/toml"
)

// The parsers' own messages quote the text, so only the line and the key are taken from them.

var tomlMismatch = regexp.MustCompile(`line (\d+) \(last key "([^"]*)"\)`)

func decodeTOML(kind Kind, content []byte, into any) []Problem {
	if err := toml.Unmarshal(content, &map[string]any{}); err != nil {
		syntax, _ := errors.AsType[toml.ParseError](err)
		return []Problem{{Kind: kind, Line: syntax.Position.Line, Message: "is not valid TOML"}}
	}
	err := toml.Unmarshal(content, into)
	if err == nil {
		return nil
	}
	problem := Problem{Kind: kind, Message: "has a value of the wrong type"}
	if parts := tomlMismatch.FindStringSubmatch(err.Error()); parts != nil {
		problem.Line, _ = strconv.Atoi(parts[1])
		problem.Key, problem.Message = parts[2], "gives "+parts[2]+" a value of the wrong type"
	}
	return []Problem{problem}
}

func decodeJSON(kind Kind, content []byte, into any) []Problem {
	err := json.Unmarshal(content, into)
	if err == nil {
		return nil
	}
	lineAt := func(offset int64) int { return 1 + bytes.Count(content[:min(int(offset), len(content))], []byte("\n")) }
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return []Problem{{Kind: kind, Line: lineAt(mismatch.Offset), Key: mismatch.Field, Message: "has a value of the wrong type"}}
	}
	problem := Problem{Kind: kind, Message: "is not valid JSON"}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		problem.Line = lineAt(max(0, syntax.Offset-1))
	}
	return []Problem{problem}
}
