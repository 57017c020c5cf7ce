package admission

import (
	"fmt"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apiserver/pkg/cel/environment"

	"example.com/flightgate/internal/redact"
)

// celEnv is the API server's own, with its functions and its limit on cost. It lacks params and authorizer, so an
// expression that names them does not compile, and is undecided.
var celEnv = sync.OnceValues(func() (*cel.Env, error) {
	var variables []cel.EnvOption
	for _, name := range []string{"object", "oldObject", "request", "namespaceObject", "variables"} {
		variables = append(variables, cel.Variable(name, cel.DynType))
	}
	set, err := environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()).Extend(
		environment.VersionedOptions{IntroducedVersion: version.MajorMinor(1, 0), EnvOptions: variables})
	if err != nil {
		return nil, err
	}
	return set.Env(environment.StoredExpressions)
})

// compile returns nil for an expression that cannot be evaluated here.
func (p *Policies) compile(expression string) cel.Program {
	program, known := p.programs[expression]
	if known {
		return program
	}
	if env, err := celEnv(); err == nil && !strings.Contains(expression, redact.Mark) {
		if checked, issues := env.Compile(expression); issues.Err() == nil {
			program, _ = env.Program(checked)
		}
	}
	p.programs[expression] = program
	return program
}

type truth int

const (
	yes truth = iota
	no
	// failed: the API server meets the same error.
	failed
	unknown
)

// result has the error's text if it failed.
type result struct {
	truth truth
	text  string
}

// input evaluates expressions on one request.
type input struct {
	policies *Policies
	request  Request
	// bindings is made for the first expression.
	bindings map[string]any
	// strayed is set when an expression has asked for something that is not known.
	strayed bool
}

func (p *Policies) inputOf(request Request) *input { return &input{policies: p, request: request} }

func (in *input) bound() map[string]any {
	if in.bindings == nil {
		in.bindings = in.bind()
	}
	return in.bindings
}

// value may be an error of CEL's.
func (in *input) value(expression string) (value ref.Val, known bool) {
	program := in.policies.compile(expression)
	if program == nil {
		return types.NullValue, false
	}
	bindings := in.bound()
	in.strayed = false
	value, _, _ = program.Eval(bindings)
	if value == nil {
		// It ran past the limit on cost.
		return types.NullValue, false
	}
	return value, !in.strayed
}

func (in *input) evaluate(expression string) result {
	switch value, known := in.value(expression); {
	case !known:
		return result{truth: unknown}
	case types.IsError(value):
		return result{failed, fmt.Sprint(value)}
	case value == types.True:
		return result{truth: yes}
	}
	return result{truth: no}
}

// declare evaluates a policy's variables. One that fails, or is not known, affects only the expressions that use it.
func (in *input) declare(variables []admissionv1.Variable) {
	values, missing := map[string]any{}, &gaps{fields: map[string]*gaps{}}
	for _, variable := range variables {
		in.bound()["variables"] = in.watch(values, missing)
		if value, known := in.value(variable.Expression); known {
			values[variable.Name] = value
		} else {
			missing.add(variable.Name)
		}
	}
	in.bound()["variables"] = in.watch(values, missing)
}
