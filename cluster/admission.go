package cluster

import (
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	quotav1 "github.com/openshift/api/quota/v1"
	securityv1 "github.com/openshift/api/security/v1"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The kinds by which the API server admits a pod.
var (
	SCCs                    = byResource[securityv1.SecurityContextConstraints](securityv1.GroupName, "v1", "SecurityContextConstraints", "securitycontextconstraints")
	ClusterResourceQuotas   = byResource[quotav1.ClusterResourceQuota](quotav1.GroupName, "v1", "ClusterResourceQuota", "clusterresourcequotas")
	Schedulers              = byResource[configv1.Scheduler](configv1.GroupName, "v1", "Scheduler", "schedulers").Reading("spec.defaultNodeSelector")
	AdmissionPolicies       = byResource[admissionv1.ValidatingAdmissionPolicy](admissionv1.GroupName, "v1", "ValidatingAdmissionPolicy", "validatingadmissionpolicies")
	AdmissionPolicyBindings = byResource[admissionv1.ValidatingAdmissionPolicyBinding](admissionv1.GroupName, "v1", "ValidatingAdmissionPolicyBinding", "validatingadmissionpolicybindings")
)

// RBAC, as far as it lets a service account use an SCC. Roles lose their other rules, and bindings their other subjects.
var (
	ClusterRoles        = byResource[rbacv1.ClusterRole](rbacv1.GroupName, "v1", "ClusterRole", "clusterroles")
	ClusterRoleBindings = byResource[rbacv1.ClusterRoleBinding](rbacv1.GroupName, "v1", "ClusterRoleBinding", "clusterrolebindings")
	Roles               = declare[rbacv1.Role](KindInfo{ID: "roles", Group: rbacv1.GroupName, Version: "v1", Kind: "Role", Resource: "roles", Namespaced: true})
	RoleBindings        = declare[rbacv1.RoleBinding](KindInfo{
		ID: "rolebindings", Group: rbacv1.GroupName, Version: "v1", Kind: "RoleBinding", Resource: "rolebindings", Namespaced: true,
		// OpenShift puts these three into every project, and their roles grant no SCC.
		FieldSelector: "metadata.name!=system:image-pullers,metadata.name!=system:image-builders,metadata.name!=system:deployers",
	})
)

// trimForAdmission goes by the kind and not the type, so that a plug-in's own declaration of one gets whole objects.
func trimForAdmission(kind Kind, object Object) {
	switch kind {
	case Roles:
		role := object.(*rbacv1.Role)
		role.ObjectMeta, role.Rules = nameOnly(&role.ObjectMeta), rulesOnSCCs(role.Rules)
	case ClusterRoles:
		role := object.(*rbacv1.ClusterRole)
		role.ObjectMeta, role.Rules, role.AggregationRule = nameOnly(&role.ObjectMeta), rulesOnSCCs(role.Rules), nil
	case RoleBindings:
		binding := object.(*rbacv1.RoleBinding)
		binding.ObjectMeta, binding.Subjects = nameOnly(&binding.ObjectMeta), accountsAmong(binding.Subjects)
	case ClusterRoleBindings:
		binding := object.(*rbacv1.ClusterRoleBinding)
		binding.ObjectMeta, binding.Subjects = nameOnly(&binding.ObjectMeta), accountsAmong(binding.Subjects)
	case SCCs:
		scc := object.(*securityv1.SecurityContextConstraints)
		scc.Users, scc.Groups = only(scc.Users, coversAccounts), only(scc.Groups, coversAccounts)
	case ClusterResourceQuotas:
		object.(*quotav1.ClusterResourceQuota).Status = quotav1.ClusterResourceQuotaStatus{}
	case AdmissionPolicies:
		policy := object.(*admissionv1.ValidatingAdmissionPolicy)
		policy.Spec.AuditAnnotations, policy.Status = nil, admissionv1.ValidatingAdmissionPolicyStatus{}
	}
}

func nameOnly(meta *metav1.ObjectMeta) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: meta.Namespace, Name: meta.Name, ResourceVersion: meta.ResourceVersion, CreationTimestamp: meta.CreationTimestamp}
}

func rulesOnSCCs(rules []rbacv1.PolicyRule) []rbacv1.PolicyRule {
	has := func(list []string, word string) bool {
		return slices.Contains(list, word) || slices.Contains(list, "*")
	}
	return only(rules, func(rule rbacv1.PolicyRule) bool {
		return has(rule.Verbs, "use") && has(rule.APIGroups, securityv1.GroupName) && has(rule.Resources, SCCs.info.Resource)
	})
}

func accountsAmong(subjects []rbacv1.Subject) []rbacv1.Subject {
	return only(subjects, func(subject rbacv1.Subject) bool {
		return subject.Kind == rbacv1.ServiceAccountKind || coversAccounts(subject.Name)
	})
}

// coversAccounts reports whether the name of a user or a group can stand for a service account.
func coversAccounts(name string) bool {
	return name == "system:authenticated" || strings.HasPrefix(name, "system:serviceaccount")
}

// only returns a new list, so that the memory of the old one is freed.
func only[T any](list []T, keep func(T) bool) (kept []T) {
	for _, element := range list {
		if keep(element) {
			kept = append(kept, element)
		}
	}
	return kept
}

// shareBinding is for the largest kind of many clusters: most bindings name the same few roles and accounts.
func (s *sharer) shareBinding(binding *rbacv1.RoleBinding) {
	shareWords(s, &binding.RoleRef.APIGroup, &binding.RoleRef.Kind, &binding.RoleRef.Name)
	for i := range binding.Subjects {
		subject := &binding.Subjects[i]
		shareWords(s, &subject.APIGroup, &subject.Kind, &subject.Namespace, &subject.Name)
	}
}

var podCreators = map[string]string{
	"ReplicaSet": "replicaset-controller", "StatefulSet": "statefulset-controller", "DaemonSet": "daemon-set-controller",
	"Job": "job-controller", "ReplicationController": "replication-controller",
}

// PodCreator is the user that creates a controller's pods, or "" if that is not one of Kubernetes' own.
func PodCreator(controller *metav1.OwnerReference) string {
	if controller == nil || podCreators[controller.Kind] == "" || strings.Contains(controller.APIVersion, ".") {
		return ""
	}
	return "system:serviceaccount:" + metav1.NamespaceSystem + ":" + podCreators[controller.Kind]
}
