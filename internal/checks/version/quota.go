package version

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// quotas judges the release's workloads, whose images every release changes. A quota with scopes is left to --trial.
func (v versionCheck) quotas(release *cluster.Release) {
	for _, workload := range release.Objects {
		namespace := workload.Object.Namespace
		if workload.Pod == nil {
			continue
		}
		v.Need(cluster.ResourceQuotas, namespace)
		for _, quota := range cluster.ResourceQuotas.In(v.Snapshot, namespace) {
			if len(quota.Spec.Scopes) > 0 || quota.Spec.ScopeSelector != nil {
				continue
			}
			if why := v.quotaRefusal(quota, workload.Pod); why != "" {
				ref := cluster.ResourceQuotas.Ref(quota)
				v.Report(quotaInTheWay, checks.Finding{
					Object: ref, Identity: fmt.Sprint(ref, workload.Object), Related: []cluster.Ref{workload.Object},
					Message: fmt.Sprintf("%s cannot roll out %s: %s %s", workload.Object, v.Scope.To, ref, why),
					Fix:     checks.Advise(quotaInTheWay.Fix, checks.CommandOn("edit", ref)),
				})
			}
		}
	}
}

func (v versionCheck) quotaRefusal(quota *corev1.ResourceQuota, pod *cluster.ReleasePod) string {
	for _, key := range slices.Sorted(maps.Keys(quota.Spec.Hard)) {
		name := key
		switch key {
		case corev1.ResourceCPU, corev1.ResourceMemory:
			name = "requests." + key
		case "count/pods":
			name = corev1.ResourcePods
		}
		if slices.Contains(pod.Unset, name) && v.Need(cluster.LimitRanges, quota.Namespace) && !v.defaulted(quota.Namespace, name) {
			return fmt.Sprintf("wants %s of every container, and the release sets none", name)
		}
		hard, used, needed := quota.Spec.Hard[key], quota.Status.Used[key], pod.Surge[name]
		total := used.DeepCopy()
		if total.Add(needed); !needed.IsZero() && total.Cmp(hard) > 0 {
			return fmt.Sprintf("has %s of %s %s in use, and the new pod needs %s before an old one stops", &used, &hard, key, &needed)
		}
	}
	return ""
}

// defaulted reports whether a LimitRange fills in a name such as limits.cpu. A limit stands in for an absent request.
func (v versionCheck) defaulted(namespace string, name corev1.ResourceName) bool {
	part, resource, _ := strings.Cut(string(name), ".")
	for _, limitRange := range cluster.LimitRanges.In(v.Snapshot, namespace) {
		for _, item := range limitRange.Spec.Limits {
			_, limit := item.Default[corev1.ResourceName(resource)]
			_, request := item.DefaultRequest[corev1.ResourceName(resource)]
			if item.Type == corev1.LimitTypeContainer && (limit || request && part == "requests") {
				return true
			}
		}
	}
	return false
}
