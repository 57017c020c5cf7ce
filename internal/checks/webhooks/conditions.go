package webhooks

import (
	"cmp"
	"maps"
	"regexp"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/ext"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
)

const conditionCostLimit = 100_000

var (
	conditionEnv = sync.OnceValues(func() (*cel.Env, error) {
		return cel.NewEnv(cel.Variable("object", cel.DynType), cel.Variable("oldObject", cel.DynType), cel.Variable("request", cel.DynType), ext.Strings(), cel.OptionalTypes())
	})
	// beyondMetadata matches what the stand-in request lacks, and has() would wrongly call absent.
	beyondMetadata = regexp.MustCompile(`\b(spec|status|ownerReferences|generateName|deleteOptions|options|extra)\b`)
	// variablePath matches a variable and the field that is taken from it, or from its metadata.
	variablePath = regexp.MustCompile(`\b(?:object|oldObject|request)\b(?:\.metadata\b)?(?:\.(\w+))?`)
	plainFields  = map[string]bool{
		"name": true, "namespace": true, "labels": true, "annotations": true,
		"kind": true, "operation": true, "resource": true, "subResource": true, "dryRun": true, "userInfo": true,
	}
)

// conditions are a webhook's matchConditions, compiled on first use.
type conditions struct {
	source []admissionv1.MatchCondition
	// programs has nil for a condition that cannot be decided here.
	programs []cel.Program
	// reads holds the parts of an object's metadata that the conditions can see.
	reads struct{ name, namespace, labels, annotations bool }
	// last is the latest request that was evaluated. Replicas come one after another, and most conditions see them as equal.
	last struct {
		op     operation
		object *metav1.ObjectMeta
		result likelihood
	}
}

// hold evaluates the conditions on a stand-in for the request.
func (c *conditions) hold(op operation, object *metav1.ObjectMeta) likelihood {
	if len(c.source) == 0 {
		return certain
	}
	for _, condition := range c.source[len(c.programs):] {
		c.programs = append(c.programs, compileCondition(condition.Expression))
		c.noteReads(condition.Expression)
	}
	if c.last.object == nil || c.last.op != op || c.tellsApart(op, c.last.object, object) {
		c.last.op, c.last.object, c.last.result = op, object, c.evaluate(op, object)
	}
	return c.last.result
}

// noteReads errs towards reading: an expression that takes a request, an object or its metadata whole reads all of it.
func (c *conditions) noteReads(expression string) {
	for _, match := range variablePath.FindAllStringSubmatch(strings.ReplaceAll(expression, ".?", "."), -1) {
		field := match[1]
		whole := !plainFields[field]
		c.reads.name, c.reads.namespace = c.reads.name || whole || field == "name", c.reads.namespace || whole || field == "namespace"
		c.reads.labels, c.reads.annotations = c.reads.labels || whole || field == "labels", c.reads.annotations || whole || field == "annotations"
	}
}

func (c *conditions) tellsApart(op operation, a, b *metav1.ObjectMeta) bool {
	return c.reads.name && a.Name != b.Name || c.reads.namespace && a.Namespace != b.Namespace ||
		c.reads.labels && !maps.Equal(a.Labels, b.Labels) || c.reads.annotations && !maps.Equal(a.Annotations, b.Annotations) ||
		op.user == "" && controllerKind(a) != controllerKind(b)
}

func controllerKind(object *metav1.ObjectMeta) string {
	if owner := metav1.GetControllerOfNoCopy(object); owner != nil {
		return owner.Kind
	}
	return ""
}

func (c *conditions) evaluate(op operation, object *metav1.ObjectMeta) likelihood {
	variables, result := standIn(op, object), certain
	for _, program := range c.programs {
		if program == nil {
			result = possible
		} else if value, _, err := program.Eval(variables); err != nil {
			result = possible
		} else if value.Value() == false {
			return never
		}
	}
	return result
}

func compileCondition(expression string) cel.Program {
	env, err := conditionEnv()
	if err != nil || beyondMetadata.MatchString(expression) {
		return nil
	}
	checked, issues := env.Compile(expression)
	if issues.Err() != nil {
		return nil
	}
	program, err := env.Program(checked, cel.CostLimit(conditionCostLimit))
	if err != nil {
		return nil
	}
	return program
}

func standIn(op operation, object *metav1.ObjectMeta) map[string]any {
	metadata := map[string]any{"name": object.Name, "namespace": object.Namespace}
	if labels := op.labelsOf(object); len(labels) > 0 {
		metadata["labels"] = labels
	}
	if len(object.Annotations) > 0 && op.subresource == "" {
		metadata["annotations"] = object.Annotations
	}
	request := map[string]any{
		"operation": string(op.verb), "namespace": object.Namespace, "name": object.Name, "subResource": op.subresource, "dryRun": false,
		"resource": map[string]string{"group": op.group, "version": "v1", "resource": op.resource},
		"kind":     map[string]string{"kind": op.kind},
	}
	if user := cmp.Or(op.user, cluster.PodCreator(metav1.GetControllerOfNoCopy(object))); user != "" {
		request["userInfo"] = map[string]any{"username": user, "groups": groupsOf(user)}
	}
	subject := map[string]any{"kind": op.kind, "metadata": metadata}
	variables := map[string]any{"request": request, "object": subject, "oldObject": subject}
	switch op.verb {
	case admissionv1.Create:
		variables["oldObject"] = nil
	case admissionv1.Delete:
		variables["object"] = nil
	}
	return variables
}

func groupsOf(user string) []string {
	groups := []string{"system:authenticated"}
	if account, ok := strings.CutPrefix(user, "system:serviceaccount:"); ok {
		namespace, _, _ := strings.Cut(account, ":")
		return append(groups, "system:serviceaccounts", "system:serviceaccounts:"+namespace)
	}
	if strings.HasPrefix(user, "system:node:") {
		return append(groups, "system:nodes")
	}
	return groups
}
