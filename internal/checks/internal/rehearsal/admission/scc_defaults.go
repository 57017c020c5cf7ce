package admission

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	securityv1 "github.com/openshift/api/security/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// SCCs still read the annotations that came before the field seccompProfile.
const (
	podSeccomp       = "seccomp.security.alpha.kubernetes.io/pod"
	containerSeccomp = "container.seccomp.security.alpha.kubernetes.io/"
)

// constraint is an SCC with the ranges that it takes from a namespace. A range that is empty is not known, or not enforced.
type constraint struct {
	*securityv1.SecurityContextConstraints
	users, fsGroups, groups []securityv1.IDRange
	// seLinux is nil if any label will do.
	seLinux *corev1.SELinuxOptions
}

func constraintIn(namespace *corev1.Namespace, scc *securityv1.SecurityContextConstraints) constraint {
	c, userBlocks := constraint{SecurityContextConstraints: scc}, namespace.Annotations[securityv1.UIDRangeAnnotation]
	switch user := scc.RunAsUser; {
	case user.Type == securityv1.RunAsUserStrategyMustRunAs && user.UID != nil:
		c.users = []securityv1.IDRange{{Min: *user.UID, Max: *user.UID}}
	case user.Type == securityv1.RunAsUserStrategyMustRunAsRange && user.UIDRangeMin != nil && user.UIDRangeMax != nil:
		c.users = []securityv1.IDRange{{Min: *user.UIDRangeMin, Max: *user.UIDRangeMax}}
	case user.Type == securityv1.RunAsUserStrategyMustRunAsRange:
		c.users = parseBlocks(userBlocks)
	}
	groups := parseBlocks(cmp.Or(namespace.Annotations[securityv1.SupplementalGroupsAnnotation], userBlocks))
	if scc.FSGroup.Type == securityv1.FSGroupStrategyMustRunAs {
		// Of the namespace's groups only the very first may own a volume.
		if c.fsGroups = scc.FSGroup.Ranges; len(c.fsGroups) == 0 && len(groups) > 0 {
			c.fsGroups = []securityv1.IDRange{{Min: groups[0].Min, Max: groups[0].Min}}
		}
	}
	if scc.SupplementalGroups.Type == securityv1.SupplementalGroupsStrategyMustRunAs {
		if c.groups = scc.SupplementalGroups.Ranges; len(c.groups) == 0 {
			c.groups = groups
		}
	}
	if scc.SELinuxContext.Type == securityv1.SELinuxStrategyMustRunAs {
		label := ptr.Deref(scc.SELinuxContext.SELinuxOptions, corev1.SELinuxOptions{})
		if label.Level = cmp.Or(label.Level, namespace.Annotations[securityv1.MCSAnnotation]); label.Level != "" {
			c.seLinux = &label
		}
	}
	return c
}

// parseBlocks reads a list of "first/count" and "first-last". It returns nil for anything else.
func parseBlocks(text string) (ranges []securityv1.IDRange) {
	for block := range strings.SplitSeq(text, ",") {
		at := strings.IndexAny(block, "/-")
		if at < 0 {
			return nil
		}
		first, firstErr := strconv.ParseUint(block[:at], 10, 32)
		second, secondErr := strconv.ParseUint(block[at+1:], 10, 32)
		if firstErr != nil || secondErr != nil {
			return nil
		}
		span := securityv1.IDRange{Min: int64(first), Max: int64(second)}
		if block[at] == '/' {
			span.Max += span.Min - 1
		}
		ranges = append(ranges, span)
	}
	return ranges
}

// fill returns a copy of a pod with what the SCC sets where the pod is silent.
func (c constraint) fill(sent *corev1.Pod) *corev1.Pod {
	pod, shared := Copy(sent), ptr.Deref(sent.Spec.SecurityContext, corev1.PodSecurityContext{})
	pod.Spec.SecurityContext = &shared
	if shared.FSGroup == nil && len(c.fsGroups) > 0 {
		shared.FSGroup = new(c.fsGroups[0].Min)
	}
	if shared.SupplementalGroups == nil && len(c.groups) > 0 {
		shared.SupplementalGroups = []int64{c.groups[0].Min}
	}
	shared.SELinuxOptions = cmp.Or(shared.SELinuxOptions, c.seLinux)
	shared.SeccompProfile = cmp.Or(shared.SeccompProfile, seccompField(pod.Annotations[podSeccomp]))
	if i := slices.IndexFunc(c.SeccompProfiles, func(name string) bool { return name != "*" }); i >= 0 && shared.SeccompProfile == nil {
		shared.SeccompProfile = seccompField(c.SeccompProfiles[i])
	}
	for _, container := range containersOf(&pod.Spec) {
		own := ptr.Deref(container.SecurityContext, corev1.SecurityContext{})
		own.SeccompProfile = cmp.Or(own.SeccompProfile, seccompField(pod.Annotations[containerSeccomp+container.Name]))
		c.fillContainer(&own, &shared)
		container.SecurityContext = &own
	}
	return pod
}

func (c constraint) fillContainer(own *corev1.SecurityContext, shared *corev1.PodSecurityContext) {
	if cmp.Or(own.RunAsUser, shared.RunAsUser) == nil && len(c.users) > 0 {
		own.RunAsUser = new(c.users[0].Min)
	}
	user := cmp.Or(own.RunAsUser, shared.RunAsUser)
	if cmp.Or(own.RunAsNonRoot, shared.RunAsNonRoot) == nil && (ptr.Deref(user, 0) > 0 || user == nil && c.RunAsUser.Type == securityv1.RunAsUserStrategyMustRunAsNonRoot) {
		own.RunAsNonRoot = new(true)
	}
	if len(c.DefaultAddCapabilities)+len(c.RequiredDropCapabilities) > 0 {
		asked := ptr.Deref(own.Capabilities, corev1.Capabilities{})
		added := slices.DeleteFunc(slices.Clone(c.DefaultAddCapabilities), func(name corev1.Capability) bool { return slices.Contains(asked.Drop, name) })
		own.Capabilities = &corev1.Capabilities{Add: union(asked.Add, added), Drop: union(asked.Drop, c.RequiredDropCapabilities)}
	}
	if own.ReadOnlyRootFilesystem == nil && c.ReadOnlyRootFilesystem {
		own.ReadOnlyRootFilesystem = new(true)
	}
	if !ptr.Deref(own.Privileged, false) {
		own.AllowPrivilegeEscalation = cmp.Or(own.AllowPrivilegeEscalation, c.DefaultAllowPrivilegeEscalation)
	}
	if !ptr.Deref(c.AllowPrivilegeEscalation, true) {
		own.AllowPrivilegeEscalation = cmp.Or(own.AllowPrivilegeEscalation, new(false))
	}
}

func union(a, b []corev1.Capability) []corev1.Capability {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// seccompField reads a profile as an SCC or an annotation names it.
func seccompField(name string) *corev1.SeccompProfile {
	switch path, local := strings.CutPrefix(name, corev1.SeccompLocalhostProfileNamePrefix); {
	case local:
		return &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeLocalhost, LocalhostProfile: &path}
	case name == corev1.SeccompProfileNameUnconfined:
		return &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeUnconfined}
	case name == "runtime/default", name == "docker/default":
		return &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}
	}
	return nil
}

// effective is a container's security context, with the pod's values where it has none.
func effective(spec *corev1.PodSpec, container *corev1.Container) corev1.SecurityContext {
	own, shared := ptr.Deref(container.SecurityContext, corev1.SecurityContext{}), ptr.Deref(spec.SecurityContext, corev1.PodSecurityContext{})
	own.RunAsUser, own.RunAsNonRoot = cmp.Or(own.RunAsUser, shared.RunAsUser), cmp.Or(own.RunAsNonRoot, shared.RunAsNonRoot)
	own.SELinuxOptions, own.SeccompProfile = cmp.Or(own.SELinuxOptions, shared.SELinuxOptions), cmp.Or(own.SeccompProfile, shared.SeccompProfile)
	return own
}
