package admission

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// trait is something that an SCC sets and that a program can depend on.
type trait struct {
	name string
	of   func(*corev1.PodSpec, *corev1.SecurityContext) string
}

var runtimeTraits = []trait{
	{"user", func(_ *corev1.PodSpec, c *corev1.SecurityContext) string { return valueOr(c.RunAsUser, "the image's") }},
	{"fsGroup", func(spec *corev1.PodSpec, _ *corev1.SecurityContext) string {
		return valueOr(ptr.Deref(spec.SecurityContext, corev1.PodSecurityContext{}).FSGroup, "none")
	}},
	{"SELinux label", func(_ *corev1.PodSpec, c *corev1.SecurityContext) string { return labelName(c.SELinuxOptions) }},
	{"readOnlyRootFilesystem", func(_ *corev1.PodSpec, c *corev1.SecurityContext) string {
		return valueOr(c.ReadOnlyRootFilesystem, "false")
	}},
	{"added capabilities", func(_ *corev1.PodSpec, c *corev1.SecurityContext) string {
		return fmt.Sprint(union(ptr.Deref(c.Capabilities, corev1.Capabilities{}).Add, nil))
	}},
	{"dropped capabilities", func(_ *corev1.PodSpec, c *corev1.SecurityContext) string {
		return fmt.Sprint(union(ptr.Deref(c.Capabilities, corev1.Capabilities{}).Drop, nil))
	}},
	{"allowPrivilegeEscalation", func(_ *corev1.PodSpec, c *corev1.SecurityContext) string {
		return valueOr(c.AllowPrivilegeEscalation, "true")
	}},
	{"seccomp profile", func(_ *corev1.PodSpec, c *corev1.SecurityContext) string { return profileName(c.SeccompProfile) }},
}

func valueOr[T any](value *T, unset string) string {
	if value == nil {
		return unset
	}
	return fmt.Sprint(*value)
}

// Differences lists how two pods run differently, as in "user from 1000650000 to the image's". needsUser is set if a
// container is left with runAsNonRoot and no user: the kubelet then starts it only if its image has a numeric user other than 0.
func Differences(before, after *corev1.PodSpec) (found []string, needsUser bool) {
	for _, trait := range runtimeTraits {
		for _, container := range containersOf(after) {
			old := containerNamed(before, container.Name)
			if old == nil {
				continue
			}
			was, is := effective(before, old), effective(after, container)
			needsUser = needsUser || was.RunAsUser != nil && is.RunAsUser == nil && ptr.Deref(is.RunAsNonRoot, false)
			from, to := trait.of(before, &was), trait.of(after, &is)
			if text := fmt.Sprintf("%s from %s to %s", trait.name, from, to); from != to && !slices.Contains(found, text) {
				found = append(found, text)
			}
		}
	}
	return found, needsUser
}
