package admission

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	securityv1 "github.com/openshift/api/security/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"example.com/flightgate/cluster"
)

// SCCKinds lists what the choice of an SCC reads.
var SCCKinds = []cluster.Kind{cluster.SCCs, cluster.ClusterRoles, cluster.ClusterRoleBindings, cluster.Roles, cluster.RoleBindings}

// SCCs chooses the SCC of a new pod.
type SCCs struct {
	snapshot *cluster.Snapshot
	ordered  []*securityv1.SecurityContextConstraints
	grants   grants
	usable   map[[2]string][]constraint
}

// NewSCCs reads the grants of a namespace when it is first asked about one.
func NewSCCs(s *cluster.Snapshot) *SCCs {
	return &SCCs{
		snapshot: s, ordered: inOrder(cluster.SCCs.All(s)), usable: map[[2]string][]constraint{},
		grants: grants{snapshot: s, within: map[string]map[subject][]rbacv1.PolicyRule{}},
	}
}

// SCCOf names the SCC that admitted a pod, or is "".
func SCCOf(pod *corev1.Pod) string { return pod.Annotations[securityv1.ValidatedSCCAnnotation] }

// AccountOf names a pod's ServiceAccount.
func AccountOf(pod *corev1.Pod) cluster.Ref {
	return cluster.Ref{Kind: "ServiceAccount", Namespace: pod.Namespace, Name: cmp.Or(pod.Spec.ServiceAccountName, "default")}
}

// UserOf is the name under which a ServiceAccount is granted something.
func UserOf(account cluster.Ref) string {
	return accountPrefix + account.Namespace + ":" + account.Name
}

// UnderSCCs reports whether a pod like this one needs an SCC.
func UnderSCCs(namespace *corev1.Namespace, pod *corev1.Pod) bool {
	windows := pod.Spec.OS != nil && pod.Spec.OS.Name == corev1.Windows
	return !windows && !Exempt(namespace) && (SCCOf(pod) != "" || namespace.Annotations[securityv1.UIDRangeAnnotation] != "")
}

// KnownIn reports whether every SCC and every grant in a namespace was collected. No cluster with SCCs lacks the
// cluster-wide kinds, whatever a dump claims.
func (c *SCCs) KnownIn(namespace string) bool {
	return !slices.ContainsFunc(SCCKinds, func(kind cluster.Kind) bool {
		if kind.Info().Namespaced {
			return !c.snapshot.Coverage(kind).Covers(namespace)
		}
		return !c.snapshot.Coverage(kind).Whole() || c.snapshot.Lacks(kind)
	})
}

// Choice is the SCC that admits a pod, and the pod as it leaves it. If there is none, Refusal says why.
type Choice struct {
	SCC     string
	Pod     *corev1.Pod
	Refusal string
	// Revoked is the running pod's SCC, if only the grant to use it is lacking.
	Revoked *securityv1.SecurityContextConstraints
}

// Choose judges a pod as its controller sends it, whose former SCC may be "". The running pod shows what webhooks add,
// after which the API server chooses again. With rewritten set, a webhook may have changed the security contexts too.
func (c *SCCs) Choose(request Request, former string, running *corev1.Pod, rewritten bool) Choice {
	choice := c.choose(request, former)
	if choice.Pod == nil || running == request.Pod {
		return choice
	}
	var expected *corev1.Pod
	if scc := cluster.SCCs.Get(c.snapshot, "", former); scc != nil && rewritten {
		expected = constraintIn(request.Namespace, scc).fill(request.Pod)
	}
	if request.Pod = withInjected(choice.Pod, running, expected); request.Pod == nil {
		return choice
	}
	return c.choose(request, former)
}

// Revoked reports whether an SCC exists that a pod is known to have no grant for.
func (c *SCCs) Revoked(request Request, name string) bool {
	return c.KnownIn(request.Namespace.Name) && cluster.SCCs.Get(c.snapshot, "", name) != nil &&
		!slices.ContainsFunc(c.usableBy(UserOf(AccountOf(request.Pod)), request), func(granted constraint) bool { return granted.Name == name })
}

// AsAdmitted returns a running pod with what its SCC sets, which a dump that was written by hand may leave out.
func (c *SCCs) AsAdmitted(namespace *corev1.Namespace, pod *corev1.Pod) *corev1.Pod {
	if scc := cluster.SCCs.Get(c.snapshot, "", SCCOf(pod)); scc != nil {
		return constraintIn(namespace, scc).fill(pod)
	}
	return pod
}

func (c *SCCs) choose(request Request, former string) Choice {
	required, account := request.Pod.Annotations[securityv1.RequiredSCCAnnotation], AccountOf(request.Pod)
	var objections []string
	for _, scc := range c.usableBy(UserOf(account), request) {
		if required != "" && scc.Name != required {
			continue
		}
		pod := scc.fill(request.Pod)
		forbidden := scc.forbids(pod)
		if forbidden == "" {
			return Choice{SCC: scc.Name, Pod: pod}
		}
		objections = append(objections, scc.Name+" forbids "+forbidden)
	}
	choice := Choice{Refusal: fmt.Sprintf("no SCC that %s may use admits it", account)}
	wanted := cmp.Or(required, former)
	switch scc := cluster.SCCs.Get(c.snapshot, "", wanted); {
	case wanted == "":
	case scc == nil:
		choice.Refusal = fmt.Sprintf("its SCC %s does not exist", wanted)
	case c.Revoked(request, wanted):
		choice.Refusal = fmt.Sprintf("%s may no longer use the SCC %s", account, wanted)
		if old := constraintIn(request.Namespace, scc); old.forbids(old.fill(request.Pod)) == "" {
			choice.Revoked = scc
		}
	}
	if len(objections) > 0 {
		choice.Refusal += " (" + strings.Join(objections[:min(3, len(objections))], "; ") + ")"
	}
	return choice
}

// usableBy lists, in order, the SCCs that a pod's account or its creator may use.
func (c *SCCs) usableBy(account string, request Request) []constraint {
	key, namespace := [2]string{account, request.Creator}, request.Namespace.Name
	usable, known := c.usable[key]
	if known {
		return usable
	}
	for _, scc := range c.ordered {
		if c.grants.allow(account, namespace, scc) || request.Creator != "" && c.grants.allow(request.Creator, namespace, scc) {
			usable = append(usable, constraintIn(request.Namespace, scc))
		}
	}
	c.usable[key] = usable
	return usable
}

// withInjected adds to a pod the containers and volumes that only the running one has, and the security contexts in
// which that differs from expected, if there is one. It returns nil if there is nothing to add.
func withInjected(sent, running, expected *corev1.Pod) *corev1.Pod {
	pod, changed := Copy(sent), false
	if expected != nil && !equality.Semantic.DeepDerivative(running.Spec.SecurityContext, expected.Spec.SecurityContext) {
		pod.Spec.SecurityContext, changed = running.Spec.SecurityContext, true
	}
	for _, container := range containersOf(&running.Spec) {
		switch own := containerNamed(&pod.Spec, container.Name); {
		case own == nil:
			pod.Spec.Containers, changed = append(pod.Spec.Containers, *container), true
		case expected != nil && !equality.Semantic.DeepDerivative(container.SecurityContext, containerNamed(&expected.Spec, container.Name).SecurityContext):
			own.SecurityContext, changed = container.SecurityContext, true
		}
	}
	for _, volume := range running.Spec.Volumes {
		if !slices.ContainsFunc(sent.Spec.Volumes, func(own corev1.Volume) bool { return own.Name == volume.Name }) {
			pod.Spec.Volumes, changed = append(slices.Clip(pod.Spec.Volumes), volume), true
		}
	}
	if required := running.Annotations[securityv1.RequiredSCCAnnotation]; expected != nil && required != "" && sent.Annotations[securityv1.RequiredSCCAnnotation] == "" {
		pod.Annotations, changed = running.Annotations, true
	}
	if !changed {
		return nil
	}
	return pod
}

// Secured returns a copy of a pod with the security contexts of another.
func Secured(pod *corev1.Pod, like *corev1.PodSpec) *corev1.Pod {
	pod = Copy(pod)
	pod.Spec.SecurityContext = like.SecurityContext
	for _, container := range containersOf(&pod.Spec) {
		if other := containerNamed(like, container.Name); other != nil {
			container.SecurityContext = other.SecurityContext
		}
	}
	return pod
}
