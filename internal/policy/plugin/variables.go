package plugin

import (
	"context"
	"errors"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// variables are what a rule's expressions see. Go's API types write some absent fields as null, which has() and `?.`
// would take for present, so those are dropped. CEL's maps cannot tell a test for presence from plain access, so an
// expression that then fails, such as `object.spec.kernelArguments == null`, is tried again with the nulls in place.
type variables struct {
	withoutNulls, withNulls map[string]any
}

func newVariables(pass *checks.Pass, lists map[string]Input) (variables, error) {
	rollout := scope(pass)
	v := variables{
		withoutNulls: map[string]any{"scope": rollout, "now": pass.Snapshot.Time},
		withNulls:    map[string]any{"scope": rollout, "now": pass.Snapshot.Time},
	}
	for name, input := range lists {
		list := []any{}
		for _, object := range input.objects(pass) {
			fields, err := input.fields(object)
			if err != nil {
				return v, err
			}
			list = append(list, fields)
		}
		v.bind(name, list, input.guard(pass.Snapshot))
	}
	return v, nil
}

// objectBinder returns a function that makes one of the input's objects the variable `object`.
func (v variables) objectBinder(input Input, snapshot *cluster.Snapshot) func(cluster.Object) error {
	guard := input.guard(snapshot)
	return func(object cluster.Object) error {
		fields, err := input.fields(object)
		v.bind("object", fields, guard)
		return err
	}
}

// bind is lazy: CEL calls a function when it first needs the variable, and keeps the result.
func (v variables) bind(name string, value any, guard func(any) any) {
	v.withoutNulls[name] = func() any { return guard(dropNulls(value)) }
	v.withNulls[name] = func() any { return guard(value) }
}

func (v variables) evaluate(ctx context.Context, program cel.Program) (ref.Val, error) {
	value, _, err := program.ContextEval(ctx, v.withoutNulls)
	if _, cancelled := errors.AsType[interpreter.EvalCancelledError](err); err == nil || cancelled {
		return value, err
	}
	if retried, _, retryErr := program.ContextEval(ctx, v.withNulls); retryErr == nil {
		return retried, nil
	}
	return nil, err
}

// dropNulls returns a copy without the fields that are null. Elements of lists keep their places.
func dropNulls(value any) any {
	switch value := value.(type) {
	case []any:
		elements := make([]any, len(value))
		for i, element := range value {
			elements[i] = dropNulls(element)
		}
		return elements
	case map[string]any:
		members := make(map[string]any, len(value))
		for key, member := range value {
			if member != nil {
				members[key] = dropNulls(member)
			}
		}
		return members
	}
	return value
}
