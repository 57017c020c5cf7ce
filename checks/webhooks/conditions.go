package webhooks

import (
	"regexp"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/ext"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const conditionCostLimit = 100_000

var (
	conditionEnv = sync.OnceValues(func() (*cel.Env, error) {
		return cel.NewEnv(cel.Variable("object", cel.DynType), cel.Variable("oldObject", cel.DynType), cel.Variable("request", cel.DynType), ext.Strings(), cel.OptionalTypes())
	})
	// beyondMetadata matches what the stand-in request lacks, and has() would wrongly call absent.
	beyondMetadata = regexp.MustCompile(`\b(spec|status|ownerReferences|generateName|deleteOptions|options|extra)\b`)
	// controllers names the service accounts that create pods.
	controllers = map[string]string{
		"ReplicaSet": "replicaset-controller", "StatefulSet": "statefulset-controller", "DaemonSet": "daemon-set-controller",
		"Job": "job-controller", "ReplicationController": "replication-controller",
	}
)

// conditions are a webhook's matchConditions, compiled on first use.
type conditions struct {
	source []admissionv1.MatchCondition
	// programs has nil for a condition that cannot be decided here.
	programs []cel.Program
}

// hold evaluates the conditions on a stand-in for the request.
func (c *conditions) hold(op operation, object *metav1.ObjectMeta, labels map[string]string) likelihood {
	if len(c.source) == 0 {
		return certain
	}
	for _, condition := range c.source[len(c.programs):] {
		c.programs = append(c.programs, compileCondition(condition.Expression))
	}
	variables, result := standIn(op, object, labels), certain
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

func standIn(op operation, object *metav1.ObjectMeta, labels map[string]string) map[string]any {
	metadata := map[string]any{"name": object.Name, "namespace": object.Namespace}
	if len(labels) > 0 {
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
	user := op.user
	owner := metav1.GetControllerOfNoCopy(object)
	if user == "" && owner != nil && controllers[owner.Kind] != "" {
		user = "system:serviceaccount:kube-system:" + controllers[owner.Kind]
	}
	if user != "" {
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
