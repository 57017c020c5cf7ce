package admission

import (
	"cmp"
	"slices"
	"strings"

	securityv1 "github.com/openshift/api/security/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// inOrder sorts SCCs as OpenShift tries them: by priority, then the one that allows least, then by name.
func inOrder(sccs []*securityv1.SecurityContextConstraints) []*securityv1.SecurityContextConstraints {
	return slices.SortedFunc(slices.Values(sccs), func(a, b *securityv1.SecurityContextConstraints) int {
		return cmp.Or(cmp.Compare(ptr.Deref(b.Priority, 0), ptr.Deref(a.Priority, 0)), slices.Compare(laxity(a), laxity(b)), cmp.Compare(a.Name, b.Name))
	})
}

// laxity ranks what an SCC allows, the weightiest first.
func laxity(scc *securityv1.SecurityContextConstraints) []int {
	rank := func(allowed bool) int {
		if allowed {
			return 1
		}
		return 0
	}
	strategy := func(name string) int {
		return 1 + slices.Index([]string{"MustRunAs", "MustRunAsRange", "MustRunAsNonRoot", "RunAsAny"}, name)
	}
	return []int{
		rank(scc.AllowPrivilegedContainer), rank(scc.AllowHostPorts), rank(scc.AllowHostNetwork), volumeLaxity(scc.Volumes),
		strategy(string(scc.SELinuxContext.Type)) + strategy(string(scc.RunAsUser.Type)), capabilityLaxity(scc),
	}
}

func volumeLaxity(types []securityv1.FSType) int {
	plain := []securityv1.FSType{"secret", "configMap", "emptyDir", "downwardAPI", "projected", "none"}
	switch {
	case lists(types, securityv1.FSTypeHostPath):
		return 2
	case slices.ContainsFunc(types, func(name securityv1.FSType) bool { return !slices.Contains(plain, name) }):
		return 1
	}
	return 0
}

// capabilityLaxity has OpenShift's weights.
func capabilityLaxity(scc *securityv1.SecurityContextConstraints) int {
	isAll := func(name corev1.Capability) bool { return strings.EqualFold(string(name), "ALL") }
	allowed, dropped := 10*len(scc.AllowedCapabilities), 50*len(scc.RequiredDropCapabilities)
	if slices.Contains(scc.AllowedCapabilities, securityv1.AllowAllCapabilities) || slices.ContainsFunc(scc.AllowedCapabilities, isAll) {
		allowed = 4000
	}
	if slices.ContainsFunc(scc.RequiredDropCapabilities, isAll) {
		dropped = 3000
	}
	return min(9999, max(0, 5000+300*len(scc.DefaultAddCapabilities)+allowed-dropped))
}
