// Package hostrule holds the faults of single releases, as rules in CEL over a node's facts.
package hostrule

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/ext"
	"k8s.io/apimachinery/pkg/util/version"
	"sigs.k8s.io/yaml"
)

const costLimit = 1_000_000

// Rule is a fault that shows on an upgrade for which Releases holds, on a node for which When holds.
type Rule struct {
	ID             string
	Releases, When string
	// Paths are looked up on the node, for When.
	Paths                []string
	Severity             string
	Message, Fix, Source string
}

//go:embed rules.yaml
var builtInText []byte

// BuiltIn returns the rules of rules.yaml.
var BuiltIn = sync.OnceValue(func() []Rule {
	var file struct {
		Version int
		Rules   []Rule
	}
	if err := yaml.UnmarshalStrict(builtInText, &file); err != nil {
		panic(err)
	}
	return file.Rules
})

// With returns the built-in rules and more, of which one with the same ID replaces a built-in one.
func With(more []Rule) []Rule {
	replaced := func(rule Rule) bool {
		return slices.ContainsFunc(more, func(other Rule) bool { return other.ID == rule.ID })
	}
	return append(slices.DeleteFunc(slices.Clone(BuiltIn()), replaced), more...)
}

// Condition is a compiled expression.
type Condition struct{ program cel.Program }

// CompileReleases reads an expression over from and to.
func CompileReleases(expression string) (Condition, error) { return compile(expression, "from", "to") }

// CompileWhen reads an expression over facts and paths, and also from and to.
func CompileWhen(expression string) (Condition, error) {
	return compile(expression, "from", "to", "facts", "paths")
}

func compile(expression string, variables ...string) (Condition, error) {
	options := []cel.EnvOption{cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), ext.Strings(), ext.TwoVarComprehensions()}
	for _, name := range variables {
		options = append(options, cel.Variable(name, cel.MapType(cel.StringType, cel.DynType)))
	}
	env, err := cel.NewEnv(options...)
	if err != nil {
		return Condition{}, err
	}
	checked, issues := env.Compile(expression)
	if issues.Err() != nil {
		first := issues.Errors()[0]
		return Condition{}, fmt.Errorf("%s, at %d:%d of the expression", first.Message, first.Location.Line(), first.Location.Column()+1)
	}
	if result := checked.OutputType(); result != cel.BoolType && result != cel.DynType {
		return Condition{}, fmt.Errorf("the expression gives a %s; want true or false", result)
	}
	program, err := env.Program(checked, cel.CostLimit(costLimit), cel.InterruptCheckFrequency(100))
	return Condition{program}, err
}

// Holds evaluates the condition.
func (c Condition) Holds(ctx context.Context, variables map[string]any) (bool, error) {
	value, _, err := c.program.ContextEval(ctx, variables)
	if err != nil {
		return false, err
	}
	holds, ok := value.Value().(bool)
	if !ok {
		return false, fmt.Errorf("the expression gives a %s; want true or false", value.Type().TypeName())
	}
	return holds, nil
}

// Upgrade is the variables from and to. An upgrade never leaves OKD, whatever its target is called.
func Upgrade(from, to string) map[string]any {
	describe := func(text string) map[string]any {
		release := map[string]any{"version": text, "okd": strings.Contains(from+to, "okd")}
		if parsed, err := version.ParseGeneric(text); err == nil {
			release["major"], release["minor"], release["patch"] = int(parsed.Major()), int(parsed.Minor()), int(parsed.Patch())
		}
		return release
	}
	return map[string]any{"from": describe(from), "to": describe(to)}
}
