package release

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	configv1 "github.com/openshift/api/config/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/cel/environment"
	openapierrors "k8s.io/kube-openapi/pkg/validation/errors"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/release/payload"
)

// validateConfig holds the objects of config.openshift.io against the release's schemas.
func (s *Source) validateConfig(ctx context.Context, selected []*payload.Manifest) (violations []cluster.SchemaViolation, unread []string) {
	var kinds []cluster.Kind
	var schemas []map[string]any
	for _, m := range selected {
		for _, version := range payload.Versions(m) {
			defined := definitionOf(m)
			schema, _, _ := unstructured.NestedMap(version, "schema", "openAPIV3Schema")
			// A ClusterOperator is all status, which its operator writes anew.
			if version["name"] == "v1" && schema != nil && payload.Updated(m) && defined.Group == configv1.GroupName && defined.Kind != cluster.ClusterOperators.Info().Kind {
				schemas = append(schemas, schema)
				kinds = append(kinds, cluster.Custom(cluster.KindInfo{Group: defined.Group, Version: "v1", Kind: defined.Kind, Resource: defined.plural, Namespaced: !defined.clusterWide}))
			}
		}
	}
	if len(kinds) == 0 {
		return nil, nil
	}
	held, err := s.Load(ctx, kinds)
	for i, kind := range kinds {
		info := kind.Info()
		if err != nil || !held.Coverage(kind).Whole() {
			unread = append(unread, info.Resource)
		}
		if err != nil || len(held.Coverage(kind).Dropped) > 0 {
			continue
		}
		for _, object := range held.Objects(kind) {
			for _, violation := range violationsOf(schemas[i], object.(*unstructured.Unstructured).DeepCopy().Object) {
				violation.Object = cluster.Ref{Kind: info.Kind, Namespace: object.GetNamespace(), Name: object.GetName()}
				violation.CRD = info.GroupVersionResource().GroupResource().String()
				violations = append(violations, violation)
			}
		}
	}
	slices.Sort(unread)
	return violations, unread
}

var ruleOf = map[int32]string{
	openapierrors.RequiredFailCode: "is required", openapierrors.EnumFailCode: "has a value that is no longer supported",
	openapierrors.PatternFailCode: "does not match its pattern", openapierrors.InvalidTypeCode: "has the wrong type or format",
	openapierrors.TooLongFailCode: "is too long", openapierrors.TooShortFailCode: "is too short",
	openapierrors.MaxFailCode: "is too large", openapierrors.MinFailCode: "is too small",
	openapierrors.MaxItemsFailCode: "has too many items", openapierrors.MinItemsFailCode: "has too few items",
}

// violationsOf uses the API server's own validator. It leaves out the status, which is not the administrator's to mend.
func violationsOf(schema, object map[string]any) (found []cluster.SchemaViolation) {
	specSchema, _, _ := unstructured.NestedMap(schema, "properties", "spec")
	var compiled spec.Schema
	if text, err := json.Marshal(specSchema); err != nil || specSchema == nil || object["spec"] == nil || json.Unmarshal(text, &compiled) != nil {
		return nil
	}
	walk(specSchema, object["spec"], "spec", settle)
	for _, err := range validate.NewSchemaValidator(&compiled, nil, "spec", strfmt.Default).Validate(object["spec"]).Errors {
		violation := cluster.SchemaViolation{Field: "spec", Rule: "does not fit the schema"}
		if failed, ok := errors.AsType[*openapierrors.Validation](err); ok {
			violation = cluster.SchemaViolation{Field: failed.Name, Rule: cmp.Or(ruleOf[failed.Code()], violation.Rule), Absent: failed.Code() == openapierrors.RequiredFailCode}
		}
		found = append(found, violation)
	}
	walk(specSchema, object["spec"], "spec", func(schema map[string]any, value any, field string) {
		rules, _ := schema["x-kubernetes-validations"].([]any)
		for _, entry := range rules {
			rule, _ := entry.(map[string]any)
			expression, _ := rule["rule"].(string)
			if message, _ := rule["message"].(string); breaks(expression, value) {
				found = append(found, cluster.SchemaViolation{Field: field, Rule: fmt.Sprintf("breaks the rule %q", cmp.Or(message, expression))})
			}
		}
	})
	slices.SortFunc(found, func(a, b cluster.SchemaViolation) int { return strings.Compare(a.Field+" "+a.Rule, b.Field+" "+b.Rule) })
	return slices.Compact(found)
}

// walk visits a value, and then each part of it that the schema describes.
func walk(schema map[string]any, value any, field string, visit func(schema map[string]any, value any, field string)) {
	if schema == nil || value == nil {
		return
	}
	visit(schema, value, field)
	switch value := value.(type) {
	case map[string]any:
		properties, _ := schema["properties"].(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			inner, known := properties[key].(map[string]any)
			if !known {
				inner, _ = schema["additionalProperties"].(map[string]any)
			}
			walk(inner, value[key], field+"."+key, visit)
		}
	case []any:
		inner, _ := schema["items"].(map[string]any)
		for i, item := range value {
			walk(inner, item, fmt.Sprintf("%s[%d]", field, i), visit)
		}
	}
}

// settle prunes and defaults an object's fields, as the API server does before it validates.
func settle(schema map[string]any, value any, _ string) {
	fields, isObject := value.(map[string]any)
	properties, described := schema["properties"].(map[string]any)
	if !isObject || !described {
		return
	}
	maps.DeleteFunc(fields, func(key string, value any) bool {
		return value == nil || properties[key] == nil && schema["x-kubernetes-preserve-unknown-fields"] != true
	})
	for key, property := range properties {
		if inner, _ := property.(map[string]any); fields[key] == nil && inner["default"] != nil {
			fields[key] = runtime.DeepCopyJSONValue(inner["default"])
		}
	}
}

var ruleEnvironment = sync.OnceValues(func() (*cel.Env, error) {
	return environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()).StoredExpressionsEnv().Extend(cel.Variable("self", cel.DynType))
})

// breaks is false for a rule that cannot be decided here: one about the old object, or about a field whose name CEL escapes.
func breaks(expression string, value any) bool {
	env, err := ruleEnvironment()
	if err != nil || strings.Contains(expression, "__") {
		return false
	}
	compiled, issues := env.Compile(expression)
	if issues.Err() != nil {
		return false
	}
	program, err := env.Program(compiled)
	if err != nil {
		return false
	}
	result, _, err := program.Eval(map[string]any{"self": value})
	return err == nil && result == types.False
}
