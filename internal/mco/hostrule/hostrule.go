// Package hostrule holds the faults of single releases, as rules in CEL over a node's facts or an API object.
package hostrule

import (
	"context"
	_ "embed"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/ext"
	"k8s.io/apimachinery/pkg/util/version"
	"sigs.k8s.io/yaml"
)

const costLimit = 1_000_000

// Rule is a fault that shows on an upgrade for which Releases holds, on a node or an object for which When holds.
type Rule struct {
	ID             string
	Releases, When string
	// For is the kind of the objects, or "" for a rule about nodes.
	For string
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

// Condition is a compiled expression.
type Condition struct{ program cel.Program }

// CompileReleases reads an expression over from and to.
func CompileReleases(expression string) (Condition, error) { return compile(expression, "from", "to") }

// CompileWhen reads an expression over facts and paths, and also from and to.
func CompileWhen(expression string) (Condition, error) {
	return compile(expression, "from", "to", "facts", "paths")
}

// CompileWhenObject reads an expression over object and searchRegistries, and also from and to. It may give a list.
func CompileWhenObject(expression string) (Condition, error) {
	return compile(expression, "from", "to", "object", "searchRegistries")
}

func compile(expression string, variables ...string) (Condition, error) {
	options := []cel.EnvOption{cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), ext.Strings(), ext.TwoVarComprehensions()}
	for _, name := range variables {
		kind := cel.MapType(cel.StringType, cel.DynType)
		if name == "searchRegistries" {
			kind = cel.ListType(cel.StringType)
		}
		options = append(options, cel.Variable(name, kind))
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
	result := checked.OutputType()
	if lists := result.Kind() == cel.ListKind && slices.Contains(variables, "object"); result != cel.BoolType && result != cel.DynType && !lists {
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

// Finds evaluates a condition that gives true or false, or else the names of what is wrong.
func (c Condition) Finds(ctx context.Context, variables map[string]any) (holds bool, names []string, err error) {
	value, _, err := c.program.ContextEval(ctx, variables)
	if err != nil {
		return false, nil, err
	}
	if holds, ok := value.Value().(bool); ok {
		return holds, nil, nil
	}
	listed, err := value.ConvertToNative(reflect.TypeFor[[]string]())
	if names, _ = listed.([]string); err != nil {
		return false, nil, fmt.Errorf("the expression gives a %s; want true or false, or a list of strings", value.Type().TypeName())
	}
	return len(names) > 0, slices.Compact(slices.Sorted(slices.Values(names))), nil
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
