package model

import (
	"cmp"
	"fmt"
	"sync"

	corev1 "k8s.io/api/core/v1"
	psaapi "k8s.io/pod-security-admission/api"
	psapolicy "k8s.io/pod-security-admission/policy"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/update"
)

// oldestPin is the Kubernetes minor version in which Pod Security became stable. No fix goes back further.
const oldestPin = 25

var podSecurity = sync.OnceValue(func() psapolicy.Evaluator {
	// It fails only on a malformed list of checks.
	evaluator, _ := psapolicy.NewEvaluator(psapolicy.DefaultChecks(), nil)
	return evaluator
})

// admittingVersion is that of the API server which will admit the replacements. In an upgrade it is updated before any node.
func (m *Model) admittingVersion() psaapi.Version {
	server := update.Kubernetes(cmp.Or(m.Pass.Scope.To, update.Current(m.Snapshot)))
	if server == nil {
		// No kubelet may be newer than the API server, and those of the control plane are as new.
		for _, n := range m.Nodes {
			kubelet := update.Minor(n.Status.NodeInfo.KubeletVersion)
			if kubelet != nil && (server == nil || server.LessThan(kubelet)) {
				server = kubelet
			}
		}
	}
	if server == nil || server.Major() != 1 {
		return psaapi.LatestVersion()
	}
	return psaapi.MajorMinorVersion(1, int(min(server.Minor(), 1000)))
}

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
	level, version := policy.Enforce.Level, policy.Enforce.Version
	if m.serverVersion.Older(version) {
		version = m.serverVersion
	}
	evaluate := func(version psaapi.Version) psapolicy.AggregateCheckResult {
		return psapolicy.AggregateCheckResults(podSecurity().EvaluatePod(psaapi.LevelVersion{Level: level, Version: version}, &class.ObjectMeta, &class.Spec))
	}
	verdict := evaluate(version)
	if verdict.Allowed {
		return nil
	}
	ref, workload, enforced := cluster.Namespaces.Ref(namespace), class.Owner.Workload.Ref, string(level)
	if !version.Latest() {
		enforced += fmt.Sprintf(" as of Kubernetes 1.%d", version.Minor())
	}
	obstacle := &Obstacle{Object: ref, Why: fmt.Sprintf("%s enforces Pod Security %s, which it breaks (%s)", ref, enforced, verdict.ForbiddenReason())}
	// A lower level would hold for every pod of the namespace, and would stay. So it is never offered.
	fixes := []Fix{{Advice: fmt.Sprintf("Make %s comply: %s", workload, verdict.ForbiddenDetail()), Command: checks.CommandOn("edit", workload)}}
	for minor := version.Minor() - 1; minor >= oldestPin && len(fixes) == 1; minor-- {
		if older := psaapi.MajorMinorVersion(1, minor); evaluate(older).Allowed {
			fixes = []Fix{{
				Advice:  fmt.Sprintf("That rule is new in Kubernetes 1.%d. Until %s complies, keep the namespace at %s as it was before", minor+1, workload, level),
				Command: checks.CommandOn("label", ref, psaapi.EnforceVersionLabel+"="+older.String(), "--overwrite"),
				Edit:    Changing(cluster.Namespaces, namespace, func(n *corev1.Namespace) { n.Labels[psaapi.EnforceVersionLabel] = older.String() }),
			}, fixes[0]}
		}
	}
	obstacle.SetFixes(fixes)
	return obstacle
}

func (m *Model) admittedWithoutSCC(o *Owner) bool {
	sample := o.Pods[0]
	return sample.UID != "" && sample.Annotations["openshift.io/scc"] == ""
}
