// Package admission imitates what the API server does to a new pod: the project's node selector, SCCs, and validating
// admission policies. It also tells which webhooks would be called, whose answers only a trial can know.
package admission

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Request is the creation of a pod.
type Request struct {
	// Pod is the pod as far as admission has got with it.
	Pod       *corev1.Pod
	Namespace *corev1.Namespace
	// Creator is the user that sends it, or "" if that is not known.
	Creator string
}

// bootstrapNamespaces come before OpenShift's own API, whatever their labels say.
var bootstrapNamespaces = []string{"default", "kube-system", "kube-public", "openshift", "openshift-infra", "openshift-node"}

// Exempt reports whether a namespace's pods are spared SCCs and ClusterResourceQuotas.
func Exempt(namespace *corev1.Namespace) bool {
	level := namespace.Labels["openshift.io/run-level"]
	return level == "0" || level == "1" || slices.Contains(bootstrapNamespaces, namespace.Name)
}

const accountPrefix = "system:serviceaccount:"

// groupsOf lists the groups of a service account's user.
func groupsOf(user string) []string {
	namespace, _, _ := strings.Cut(strings.TrimPrefix(user, accountPrefix), ":")
	return []string{"system:serviceaccounts", "system:serviceaccounts:" + namespace, "system:authenticated"}
}

func lists[T ~string](values []T, value T) bool {
	return slices.Contains(values, value) || slices.Contains(values, "*")
}

// containersOf points at a pod's init containers and then its others.
func containersOf(spec *corev1.PodSpec) (all []*corev1.Container) {
	for _, list := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range list {
			all = append(all, &list[i])
		}
	}
	return all
}

func containerNamed(spec *corev1.PodSpec, name string) *corev1.Container {
	all := containersOf(spec)
	if i := slices.IndexFunc(all, func(c *corev1.Container) bool { return c.Name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

// Copy returns a pod whose own fields and whose containers' can be set. What they point at is still shared.
func Copy(pod *corev1.Pod) *corev1.Pod {
	copied := *pod
	copied.Spec.InitContainers, copied.Spec.Containers = slices.Clone(pod.Spec.InitContainers), slices.Clone(pod.Spec.Containers)
	return &copied
}
