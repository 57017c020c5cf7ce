package nodefile

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
)

// table is a table of a TOML file. Its readers match a key in any letter case, as CRI-O's decoder does.
type table map[string]any

// tableOf takes a file that is known to be valid TOML.
func tableOf(content []byte) table {
	var file map[string]any
	_ = toml.Unmarshal(content, &file)
	return file
}

func (t table) get(key string) any {
	if value, has := t[key]; has {
		return value
	}
	for _, name := range slices.Sorted(maps.Keys(t)) {
		if strings.EqualFold(name, key) {
			return t[name]
		}
	}
	return nil
}

// at follows a dotted path of tables.
func (t table) at(dotted string) table {
	for key := range strings.SplitSeq(dotted, ".") {
		t = asTable(t.get(key))
	}
	return t
}

func asTable(value any) table {
	inner, _ := value.(map[string]any)
	return inner
}

func (t table) text(key string) string {
	value, _ := t.get(key).(string)
	return value
}

func (t table) flag(key string) bool { return t.get(key) == true }

func (t table) number(key string) int64 {
	value, _ := t.get(key).(int64)
	return value
}

func (t table) list(key string) (entries []string) {
	values, _ := t.get(key).([]any)
	for _, value := range values {
		entry, _ := value.(string)
		entries = append(entries, entry)
	}
	return entries
}

// tomlType is a value's type, as a message names it.
type tomlType string

const (
	tomlText     tomlType = "a string in quotes"
	tomlFlag     tomlType = "true or false, without quotes"
	tomlNumber   tomlType = "a whole number, without quotes"
	tomlDuration tomlType = `a duration, such as "10s"`
	tomlList     tomlType = "a list of strings"
	tomlTable    tomlType = "a table"
)

func (kind tomlType) holds(value any) bool {
	switch value := value.(type) {
	case string:
		return kind == tomlText || kind == tomlDuration && isDuration(value)
	case bool:
		return kind == tomlFlag
	case int64:
		return kind == tomlNumber || kind == tomlDuration
	case map[string]any:
		return kind == tomlTable
	case []any:
		return kind == tomlList && !slices.ContainsFunc(value, func(entry any) bool { return !tomlText.holds(entry) })
	}
	return false
}

// tomlKeys lists a table's keys by their type, in the notation of sinceOf.
type tomlKeys map[tomlType]string

// find returns no type for an unknown key.
func (keys tomlKeys) find(key string) (_ tomlType, since int) {
	for kind, names := range keys {
		if since, known := sinceOf(names)[strings.ToLower(key)]; known {
			return kind, since
		}
	}
	return "", 0
}

// sinceOf reads words such as timezone@17, and maps each name to its [Problem.Since].
func sinceOf(words string) map[string]int {
	releases := map[string]int{}
	for word := range strings.FieldsSeq(words) {
		name, minor, _ := strings.Cut(word, "@")
		releases[name], _ = strconv.Atoi(minor)
	}
	return releases
}

// mistyped finds the values that do not decode. A later file cannot make up for one, so the key is not one to override.
func (keys tomlKeys) mistyped(name string, t table) (problems []Problem) {
	for _, key := range slices.Sorted(maps.Keys(t)) {
		if kind, since := keys.find(key); kind != "" && !kind.holds(t[key]) {
			dotted := name + "." + strings.ToLower(key)
			problems = append(problems, Problem{
				Kind: RuntimeRefuses, Key: dotted, Since: since, Message: "gives " + dotted + " a value of the wrong type, which must be " + string(kind),
			})
		}
	}
	return problems
}

// tomlRule judges a key that is set, and has the right type.
type tomlRule struct {
	key string
	// must completes "which must".
	must   string
	broken func(table) bool
	// since is for a rule that is newer than its key.
	since int
}

func (r tomlRule) from(minor int) tomlRule {
	r.since = minor
	return r
}

func (keys tomlKeys) broken(name string, t table, rules []tomlRule) (problems []Problem) {
	for _, rule := range rules {
		if kind, since := keys.find(rule.key); kind.holds(t.get(rule.key)) && rule.broken(t) {
			dotted := name + "." + rule.key
			problems = append(problems, Problem{
				Kind: RuntimeRefuses, Key: dotted, Since: max(since, rule.since), Message: "misconfigures " + dotted + ", which must " + rule.must,
			})
		}
	}
	return problems
}

func textRule(key, must string, valid func(string) bool) tomlRule {
	return tomlRule{key: key, must: must, broken: func(t table) bool { return !valid(t.text(key)) }}
}

func numberRule(key, must string, valid func(int64) bool) tomlRule {
	return tomlRule{key: key, must: must, broken: func(t table) bool { return !valid(t.number(key)) }}
}

func eachRule(key, must string, valid func(string) bool) tomlRule {
	return tomlRule{key: key, must: "have each entry " + must, broken: func(t table) bool {
		return slices.ContainsFunc(t.list(key), func(entry string) bool { return !valid(entry) })
	}}
}

// word takes "" first, where the key may be empty.
func wordRule(key string, allowed ...string) tomlRule {
	named := slices.DeleteFunc(slices.Clone(allowed), func(value string) bool { return value == "" })
	return textRule(key, "be "+oneOf(named), func(value string) bool { return slices.Contains(allowed, value) })
}
