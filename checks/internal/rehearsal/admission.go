package rehearsal

import (
	"fmt"
	"sync"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	psaapi "k8s.io/pod-security-admission/api"
	psapolicy "k8s.io/pod-security-admission/policy"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// admit returns what would refuse a new pod of this shape whenever it came, or nil. Quota is the play's to judge.
func (m *model) admit(s *shape) *Obstacle {
	for _, refuse := range []func(*shape) *Obstacle{m.lacksAccount, m.lacksPriorityClass, m.breaksPodSecurity} {
		if obstacle := refuse(s); obstacle != nil {
			obstacle.Cause, obstacle.Why = ReplacementRefused, "the replacement will be refused: "+obstacle.Why
			return obstacle
		}
	}
	return s.owner.refusal
}

func (m *model) terminatingNamespace(name string) bool {
	namespace := cluster.Namespaces.Get(m.snapshot, "", name)
	return namespace != nil && namespace.DeletionTimestamp != nil
}

func namesAccount(spec *corev1.PodSpec) bool {
	return spec.ServiceAccountName != "" && spec.ServiceAccountName != "default"
}

// lacksAccount trusts a list of accounts only if it has the one that every namespace has.
func (m *model) lacksAccount(s *shape) *Obstacle {
	name := s.Spec.ServiceAccountName
	if !namesAccount(&s.Spec) || !m.covered(cluster.ServiceAccounts, s.Namespace) ||
		cluster.ServiceAccounts.Get(m.snapshot, s.Namespace, name) != nil || cluster.ServiceAccounts.Get(m.snapshot, s.Namespace, "default") == nil {
		return nil
	}
	account := cluster.Ref{Kind: "ServiceAccount", Namespace: s.Namespace, Name: name}
	return &Obstacle{
		Object: account, Why: "its " + account.String() + " has been deleted",
		Advice: "Create the account again, with its roles", Command: checks.CommandOn("create", account),
		edit: func(fork *cluster.Builder) {
			fork.Add(cluster.ServiceAccounts, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: account.Namespace, Name: name}})
		},
	}
}

func namesPriorityClass(spec *corev1.PodSpec) bool {
	name := spec.PriorityClassName
	return name != "" && name != "system-cluster-critical" && name != "system-node-critical"
}

func (m *model) lacksPriorityClass(s *shape) *Obstacle {
	name := s.Spec.PriorityClassName
	// A class that only the pod names was the global default, whose loss refuses nothing.
	byDefault := s.owner.template != nil && s.owner.template.Spec.PriorityClassName == ""
	if !namesPriorityClass(&s.Spec) || byDefault || !m.covered(cluster.PriorityClasses, "") || cluster.PriorityClasses.Get(m.snapshot, "", name) != nil {
		return nil
	}
	class, value := cluster.Ref{Kind: "PriorityClass", Name: name}, ptr.Deref(s.Spec.Priority, 0)
	return &Obstacle{
		Object: class, Why: "its " + class.String() + " has been deleted",
		Advice: "Create the class again", Command: checks.CommandOn("create", class, fmt.Sprint("--value=", value)),
		edit: func(fork *cluster.Builder) {
			fork.Add(cluster.PriorityClasses, &schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: name}, Value: value})
		},
	}
}

var podSecurity = sync.OnceValue(func() psapolicy.Evaluator {
	// It fails only on a malformed list of checks.
	evaluator, _ := psapolicy.NewEvaluator(psapolicy.DefaultChecks(), nil)
	return evaluator
})

func (m *model) breaksPodSecurity(s *shape) *Obstacle {
	namespace := cluster.Namespaces.Get(m.snapshot, "", s.Namespace)
	// On OpenShift an SCC fills in the security context of a pod that is still only a template.
	unfinished := s.UID == "" && m.snapshot.ClusterVersion() != nil && !m.admittedWithoutSCC(s.owner)
	if namespace == nil || namespace.Labels[psaapi.EnforceLevelLabel] == "" || unfinished {
		return nil
	}
	unlabelled := psaapi.LevelVersion{Level: psaapi.LevelPrivileged, Version: psaapi.LatestVersion()}
	// A malformed label enforces the strictest level, here as in the API server.
	policy, _ := psaapi.PolicyToEvaluate(namespace.Labels, psaapi.Policy{Enforce: unlabelled, Audit: unlabelled, Warn: unlabelled})
	judge := func(level psaapi.LevelVersion) psapolicy.AggregateCheckResult {
		return psapolicy.AggregateCheckResults(podSecurity().EvaluatePod(level, &s.ObjectMeta, &s.Spec))
	}
	verdict := judge(policy.Enforce)
	if verdict.Allowed {
		return nil
	}
	needed := psaapi.LevelVersion{Level: psaapi.LevelBaseline, Version: policy.Enforce.Version}
	if !judge(needed).Allowed {
		needed = unlabelled
	}
	ref := cluster.Namespaces.Ref(namespace)
	return &Obstacle{
		Object: ref, Why: fmt.Sprintf("%s enforces Pod Security %s, which it breaks (%s)", ref, policy.Enforce.Level, verdict.ForbiddenReason()),
		Advice:  fmt.Sprintf("Make %s comply, or enforce only what it meets", s.owner.workload.ref),
		Command: checks.CommandOn("label", ref, psaapi.EnforceLevelLabel+"="+string(needed.Level), "--overwrite"),
		edit:    Changing(cluster.Namespaces, namespace, func(n *corev1.Namespace) { n.Labels[psaapi.EnforceLevelLabel] = string(needed.Level) }),
	}
}

func (m *model) admittedWithoutSCC(o *owner) bool {
	sample := o.residents[0]
	return sample.UID != "" && sample.Annotations["openshift.io/scc"] == ""
}
