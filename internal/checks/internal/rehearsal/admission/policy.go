package admission

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/cluster"
)

// PolicyKinds lists what a pod's validating admission policies are read from.
var PolicyKinds = []cluster.Kind{cluster.AdmissionPolicies, cluster.AdmissionPolicyBindings}

// Policies holds the validating admission policies that can deny a pod, and the webhooks.
type Policies struct {
	snapshot *cluster.Snapshot
	policies []*policy
	webhooks []*Webhook
	programs map[string]cel.Program
	// podGaps and namespaceGaps are the fields that the snapshot leaves out.
	podGaps, namespaceGaps *gaps
}

type policy struct {
	*admissionv1.ValidatingAdmissionPolicy
	resources *resources
	// bindings has those that deny.
	bindings []*resources
}

// NewPolicies compiles an expression only when a pod needs it.
func NewPolicies(s *cluster.Snapshot) *Policies {
	p := &Policies{
		snapshot: s, webhooks: podWebhooks(s), programs: map[string]cel.Program{},
		podGaps: gapsOf(s, cluster.Pods), namespaceGaps: gapsOf(s, cluster.Namespaces),
	}
	denying := map[string][]*resources{}
	for _, binding := range cluster.AdmissionPolicyBindings.All(s) {
		if bound := resourcesOf(binding.Spec.MatchResources); bound != nil && slices.Contains(binding.Spec.ValidationActions, admissionv1.Deny) {
			denying[binding.Spec.PolicyName] = append(denying[binding.Spec.PolicyName], bound)
		}
	}
	for _, object := range cluster.AdmissionPolicies.All(s) {
		if matched := resourcesOf(object.Spec.MatchConstraints); matched != nil && len(matched.included) > 0 && len(denying[object.Name]) > 0 {
			p.policies = append(p.policies, &policy{object, matched, denying[object.Name]})
		}
	}
	return p
}

// Denial is a policy's refusal of a pod.
type Denial struct {
	Policy  cluster.Ref
	Message string
}

// Deny returns the first refusal of a pod, or nil. undecided is set if some policy needs what a snapshot does not hold:
// its parameters, the authorizer, or a field such as a container's environment.
func (p *Policies) Deny(request Request) (denial *Denial, undecided bool) {
	input := p.inputOf(request)
	binds := func(binding *resources) bool { return binding.include(request) }
	for _, policy := range p.policies {
		if !policy.resources.include(request) || !slices.ContainsFunc(policy.bindings, binds) {
			continue
		}
		message, known := input.validate(&policy.Spec)
		if message != "" {
			return &Denial{cluster.AdmissionPolicies.Ref(policy.ValidatingAdmissionPolicy), message}, false
		}
		undecided = undecided || !known
	}
	return nil, undecided
}

// validate returns the message with which a policy denies the pod, or "".
func (in *input) validate(spec *admissionv1.ValidatingAdmissionPolicySpec) (message string, known bool) {
	failsClosed := ptr.Deref(spec.FailurePolicy, admissionv1.Fail) == admissionv1.Fail
	in.declare(spec.Variables)
	switch matched := in.conditions(spec.MatchConditions); {
	case matched.truth == no, matched.truth == failed && !failsClosed:
		return "", true
	case matched.truth == unknown, spec.ParamKind != nil:
		// Without its parameter a binding may skip the policy.
		return "", false
	case matched.truth == failed:
		return "a match condition fails on it: " + matched.text, true
	}
	known = true
	for _, validation := range spec.Validations {
		expression := strings.Join(strings.Fields(validation.Expression), " ")
		switch result := in.evaluate(validation.Expression); {
		case result.truth == no:
			return cmp.Or(in.message(validation.MessageExpression), strings.TrimSpace(validation.Message), "it does not meet "+expression), true
		case result.truth == failed && failsClosed:
			return expression + " fails on it: " + result.text, true
		case result.truth == unknown:
			known = false
		}
	}
	return "", known
}

// conditions gives no if any is false, whatever the others give.
func (in *input) conditions(list []admissionv1.MatchCondition) result {
	all := result{truth: yes}
	for _, condition := range list {
		switch one := in.evaluate(condition.Expression); {
		case one.truth == no:
			return one
		case one.truth == unknown, one.truth == failed && all.truth == yes:
			all = one
		}
	}
	return all
}

func (in *input) message(expression string) string {
	if expression == "" {
		return ""
	}
	if value, known := in.value(expression); known {
		text, _ := value.Value().(string)
		return strings.TrimSpace(text)
	}
	return ""
}
