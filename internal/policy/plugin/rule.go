package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/ext"
	"github.com/google/cel-go/interpreter"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// maxFailures is how many objects that a rule fails on are named, and how often it may run into its cost limit.
const maxFailures = 3

var (
	placeholder = regexp.MustCompile(`\$\{[^{}]*\}`)
	baseEnv     = sync.OnceValues(func() (*cel.Env, error) {
		return cel.NewEnv(
			cel.Variable("object", cel.DynType), cel.Variable("scope", cel.MapType(cel.StringType, cel.DynType)), cel.Variable("now", cel.TimestampType),
			cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), ext.Strings(), ext.Sets(), ext.Bindings(), ext.TwoVarComprehensions(),
			cel.ASTValidators(cel.ValidateRegexLiterals(), cel.ValidateDurationLiterals(), cel.ValidateTimestampLiterals()),
		)
	})
)

// Rule is a check written in CEL: every object of For that passes Match must pass Require.
type Rule struct {
	ID, Question   string
	For            Input
	With           map[string]Input
	Match, Require string
	Reason         string
	Severity       checks.Severity
	// Message and Fix hold expressions in ${...}.
	Message, Fix string
	CostLimit    uint64
}

// compiledRule maps each of a rule's expressions to its program.
type compiledRule struct {
	Rule
	reason   checks.Reason
	programs map[string]cel.Program
}

// Compile makes the rule a check. It passes each mistake to fail, with the key of the policy that it is in.
func (r Rule) Compile(fail func(key string, err error)) checks.Check {
	r.Match = cmp.Or(r.Match, "true")
	compiled := compiledRule{Rule: r, programs: map[string]cel.Program{}, reason: checks.Reason{Name: r.Reason, Severity: r.Severity, Doc: r.Message}}
	check := checks.Check{
		ID: r.ID, Category: category, Question: r.Question, Reasons: []checks.Reason{compiled.reason},
		Doc:  fmt.Sprintf("A rule of the policy, on each %s where `%s`. It requires `%s`.", r.For.Kind.Info().Kind, strings.TrimSpace(r.Match), strings.TrimSpace(r.Require)),
		Uses: append([]cluster.Kind{r.For.Kind}, kindsOf(r.With)...),
		Run:  compiled.run,
	}
	env, err := r.environment()
	if err != nil {
		fail("with", err)
		return check
	}
	compile := func(key, expression string, boolean bool) {
		if compiled.programs[expression], err = r.program(env, expression, boolean); err != nil {
			fail(key, err)
		}
	}
	compile("match", r.Match, true)
	compile("require", r.Require, true)
	for _, template := range [][2]string{{"message", r.Message}, {"fix", r.Fix}} {
		for _, found := range placeholder.FindAllString(template[1], -1) {
			compile(template[0], expressionIn(found), false)
		}
	}
	return check
}

func expressionIn(placeholder string) string {
	return placeholder[len("${") : len(placeholder)-len("}")]
}

func (r Rule) environment() (*cel.Env, error) {
	env, err := baseEnv()
	if err != nil {
		return nil, err
	}
	var variables []cel.EnvOption
	for _, name := range slices.Sorted(maps.Keys(r.With)) {
		if name == "object" || name == "scope" || name == "now" {
			return nil, fmt.Errorf("the variable %s is built in; choose another name", name)
		}
		variables = append(variables, cel.Variable(name, cel.ListType(cel.DynType)))
	}
	return env.Extend(variables...)
}

func (r Rule) program(env *cel.Env, expression string, boolean bool) (cel.Program, error) {
	checked, issues := env.Compile(expression)
	if issues.Err() != nil {
		first := issues.Errors()[0]
		return nil, fmt.Errorf("%s, at %d:%d of the expression", first.Message, first.Location.Line(), first.Location.Column()+1)
	}
	if result := checked.OutputType(); boolean && result != cel.BoolType && result != cel.DynType {
		return nil, fmt.Errorf("the expression gives a %s; want true or false", result)
	}
	return env.Program(checked, cel.CostLimit(r.CostLimit), cel.InterruptCheckFrequency(100))
}

func (r compiledRule) run(pass *checks.Pass) error {
	subjects := r.For.objects(pass)
	if r.For.Proposed && len(subjects) == 0 {
		pass.Skip("no such " + r.For.Kind.Info().Kind + " is proposed")
	} else if r.For.whole(pass) && len(subjects) == 0 {
		pass.Skip("the cluster has no such " + r.For.Kind.Info().Resource)
	}
	// An object that is absent from part of a list proves nothing.
	if len(subjects) == 0 || !allWhole(pass, r.With) {
		return nil
	}
	variables, err := newVariables(pass, r.With)
	if err != nil {
		return err
	}
	bindObject, failures, overruns := variables.objectBinder(r.For, pass.Snapshot), 0, 0
	for _, subject := range subjects {
		if err := bindObject(subject); err != nil {
			return err
		}
		object := cluster.Ref{Kind: r.For.Kind.Info().Kind, Namespace: subject.GetNamespace(), Name: subject.GetName()}
		violated, err := r.violated(pass.Context, variables)
		if violated {
			r.report(pass, object, subject, variables)
		} else if err != nil {
			if failures++; failures <= maxFailures {
				pass.Unknown(checks.Gap{Cause: fmt.Sprintf("the rule cannot judge %s: %v", object, err)})
			}
			if _, cancelled := errors.AsType[interpreter.EvalCancelledError](err); cancelled {
				overruns++
			}
		}
		if overruns == maxFailures || pass.Context.Err() != nil {
			return cmp.Or(context.Cause(pass.Context), errors.New("it was stopped at its costLimit"))
		}
	}
	if failures > maxFailures {
		pass.Unknown(checks.Gap{Cause: "the rule cannot judge " + checks.Count(failures-maxFailures, "more object")})
	}
	return nil
}

func (r compiledRule) violated(ctx context.Context, variables variables) (bool, error) {
	if matched, err := r.holds(ctx, r.Match, variables); err != nil || !matched {
		return false, err
	}
	satisfied, err := r.holds(ctx, r.Require, variables)
	return err == nil && !satisfied, err
}

func (r compiledRule) holds(ctx context.Context, expression string, variables variables) (bool, error) {
	value, err := variables.evaluate(ctx, r.programs[expression])
	if err != nil {
		return false, err
	}
	result, ok := value.(types.Bool)
	if !ok {
		return false, fmt.Errorf("the expression gives a %s; want true or false", value.Type().TypeName())
	}
	return bool(result), nil
}

func (r compiledRule) report(pass *checks.Pass, object cluster.Ref, subject cluster.Object, variables variables) {
	node := nodeOf(subject)
	// A placeholder that fails must not cost the finding.
	expand := func(template string, quote func(string) string) string {
		return placeholder.ReplaceAllStringFunc(strings.TrimSpace(template), func(found string) string {
			value, err := variables.evaluate(pass.Context, r.programs[expressionIn(found)])
			if err != nil {
				return quote("<" + err.Error() + ">")
			}
			if text, ok := value.ConvertToType(types.StringType).(types.String); ok {
				return quote(string(text))
			}
			return quote(fmt.Sprint(value))
		})
	}
	finding := checks.Finding{
		Object: object, Node: node,
		Message: expand(r.Message, func(value string) string { return value }),
		Fix:     cmp.Or(expand(r.Fix, func(value string) string { return checks.Command(value) }), checks.CommandOn("describe", object)),
	}
	if proposed, ok := subject.(proposedObject); ok {
		finding.Location = proposed.manifest.Location()
		if finding.Location != nil {
			finding.Message = finding.Location.String() + ": " + finding.Message
		}
		if r.Fix == "" {
			finding.Fix = checks.Advise("Correct the file.")
		}
	}
	if node != "" {
		finding.Severity = pass.Touched(node, r.Severity)
	}
	pass.Report(r.reason, finding)
}

func nodeOf(object cluster.Object) string {
	switch typed := object.(type) {
	case *corev1.Node:
		return typed.Name
	case *corev1.Pod:
		return typed.Spec.NodeName
	}
	return ""
}
