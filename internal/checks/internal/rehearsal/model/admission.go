package model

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

// admit returns why admission always refuses a new pod of this class, or nil. Quota usage changes, so each simulation checks that.
func (m *Model) admit(class *EquivalenceClass) *Obstacle {
	for _, refuse := range []func(*EquivalenceClass) *Obstacle{m.lacksAccount, m.lacksPriorityClass, m.breaksPodSecurity} {
		if obstacle := refuse(class); obstacle != nil {
			obstacle.Cause, obstacle.Why = ReplacementRefused, "the replacement will be refused: "+obstacle.Why
			return obstacle
		}
	}
	return class.Owner.refusal
}

func (m *Model) terminatingNamespace(name string) bool {
	namespace := cluster.Namespaces.Get(m.Snapshot, "", name)
	return namespace != nil && namespace.DeletionTimestamp != nil
}

func namesAccount(spec *corev1.PodSpec) bool {
	return spec.ServiceAccountName != "" && spec.ServiceAccountName != "default"
}

// lacksAccount finds a deleted ServiceAccount. A list without "default" is taken to be incomplete.
func (m *Model) lacksAccount(class *EquivalenceClass) *Obstacle {
	name := class.Spec.ServiceAccountName
	if !namesAccount(&class.Spec) || !m.covered(cluster.ServiceAccounts, class.Namespace) ||
		cluster.ServiceAccounts.Get(m.Snapshot, class.Namespace, name) != nil || cluster.ServiceAccounts.Get(m.Snapshot, class.Namespace, "default") == nil {
		return nil
	}
	account := cluster.Ref{Kind: "ServiceAccount", Namespace: class.Namespace, Name: name}
	return &Obstacle{
		Object: account, Why: "its " + account.String() + " has been deleted",
		Advice: "Create the account again, with its roles", Command: checks.CommandOn("create", account),
		Edit: func(fork *cluster.Builder) {
			fork.Add(cluster.ServiceAccounts, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: account.Namespace, Name: name}})
		},
	}
}

func namesPriorityClass(spec *corev1.PodSpec) bool {
	name := spec.PriorityClassName
	return name != "" && name != "system-cluster-critical" && name != "system-node-critical"
}

func (m *Model) lacksPriorityClass(class *EquivalenceClass) *Obstacle {
	name := class.Spec.PriorityClassName
	// If the pod names a class and its template does not, that was the global default. Deleting it refuses no pod.
	byDefault := class.Owner.Template != nil && class.Owner.Template.Spec.PriorityClassName == ""
	if !namesPriorityClass(&class.Spec) || byDefault || !m.covered(cluster.PriorityClasses, "") || cluster.PriorityClasses.Get(m.Snapshot, "", name) != nil {
		return nil
	}
	priorityClass, value := cluster.Ref{Kind: "PriorityClass", Name: name}, ptr.Deref(class.Spec.Priority, 0)
	return &Obstacle{
		Object: priorityClass, Why: "its " + priorityClass.String() + " has been deleted",
		Advice: "Create the class again", Command: checks.CommandOn("create", priorityClass, fmt.Sprint("--value=", value)),
		Edit: func(fork *cluster.Builder) {
			fork.Add(cluster.PriorityClasses, &schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: name}, Value: value})
		},
	}
}

var podSecurity = sync.OnceValue(func() psapolicy.Evaluator {
	// It fails only on a malformed list of checks.
	evaluator, _ := psapolicy.NewEvaluator(psapolicy.DefaultChecks(), nil)
	return evaluator
})

func (m *Model) breaksPodSecurity(class *EquivalenceClass) *Obstacle {
	namespace := cluster.Namespaces.Get(m.Snapshot, "", class.Namespace)
	// On OpenShift an SCC fills in the security context of a pod that is still only a template.
	unfinished := class.UID == "" && m.Snapshot.ClusterVersion() != nil && !m.admittedWithoutSCC(class.Owner)
	if namespace == nil || namespace.Labels[psaapi.EnforceLevelLabel] == "" || unfinished {
		return nil
	}
	unlabelled := psaapi.LevelVersion{Level: psaapi.LevelPrivileged, Version: psaapi.LatestVersion()}
	// A malformed label enforces the strictest level, here as in the API server.
	policy, _ := psaapi.PolicyToEvaluate(namespace.Labels, psaapi.Policy{Enforce: unlabelled, Audit: unlabelled, Warn: unlabelled})
	evaluate := func(level psaapi.LevelVersion) psapolicy.AggregateCheckResult {
		return psapolicy.AggregateCheckResults(podSecurity().EvaluatePod(level, &class.ObjectMeta, &class.Spec))
	}
	verdict := evaluate(policy.Enforce)
	if verdict.Allowed {
		return nil
	}
	needed := psaapi.LevelVersion{Level: psaapi.LevelBaseline, Version: policy.Enforce.Version}
	if !evaluate(needed).Allowed {
		needed = unlabelled
	}
	ref := cluster.Namespaces.Ref(namespace)
	return &Obstacle{
		Object: ref, Why: fmt.Sprintf("%s enforces Pod Security %s, which it breaks (%s)", ref, policy.Enforce.Level, verdict.ForbiddenReason()),
		Advice:  fmt.Sprintf("Make %s comply, or enforce only what it meets", class.Owner.Workload.Ref),
		Command: checks.CommandOn("label", ref, psaapi.EnforceLevelLabel+"="+string(needed.Level), "--overwrite"),
		Edit:    Changing(cluster.Namespaces, namespace, func(n *corev1.Namespace) { n.Labels[psaapi.EnforceLevelLabel] = string(needed.Level) }),
	}
}

func (m *Model) admittedWithoutSCC(o *Owner) bool {
	sample := o.Pods[0]
	return sample.UID != "" && sample.Annotations["openshift.io/scc"] == ""
}
