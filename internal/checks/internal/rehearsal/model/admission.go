package model

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// admit returns why admission always refuses a new pod of this class, or nil. Quota usage changes, so each simulation checks that.
func (m *Model) admit(class *EquivalenceClass) *Obstacle {
	for _, refuse := range []func(*EquivalenceClass) *Obstacle{m.lacksAccount, m.lacksPriorityClass, m.breaksLimitRange, m.breaksPodSecurity} {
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
