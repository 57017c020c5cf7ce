package status

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/findings"
)

// Cause is a root cause of a stall.
type Cause struct {
	// Check and Reason are those of the finding, where a check explains the stall.
	Check   string      `json:"check,omitempty"`
	Reason  string      `json:"reason,omitempty"`
	Object  cluster.Ref `json:"object"`
	Message string      `json:"message"`
	Fix     string      `json:"fix,omitempty" redact:"shell"`
}

const mcoNamespace = "openshift-machine-config-operator"

// Explain names the causes of each stall. The report is of the checks of `pre` on the status's own snapshot, with the rollout under way.
func (s *Status) Explain(report *checks.Report, snapshot *cluster.Snapshot) {
	for _, pool := range s.Pools {
		if pool.State != Stalled {
			continue
		}
		for _, node := range pool.Nodes {
			if node.Stalled {
				s.explain(report, node.cause(), func(check string, finding *checks.Finding) bool {
					return finding.Node == node.Name && (slices.Contains(findings.NodeHealth, check) || node.Phase == Draining && (check == findings.Drain || check == findings.NFS))
				})
			}
		}
		if pool.count(func(n Node) bool { return n.Stalled }) == 0 {
			ref := cluster.Ref{Kind: "MachineConfigPool", Name: pool.Name}
			log := checks.Command("oc", "logs", "deployment/machine-config-controller", "-n", mcoNamespace, "-c", "machine-config-controller", "--tail=100")
			fallback := Cause{Object: ref, Message: "pool " + pool.Name + ": " + pool.Message, Fix: checks.Advise("Read the log of MCO's controller:", log)}
			s.explain(report, fallback, func(_ string, finding *checks.Finding) bool {
				return finding.Object == ref || slices.Contains(finding.Related, ref)
			})
		}
	}
	// An upgrade waits for its pools, and then its operators only say so.
	if u := s.Upgrade; u != nil && u.stalled && len(s.Causes) == 0 {
		s.explain(report, u.cause(snapshot), func(_ string, finding *checks.Finding) bool {
			about := finding.Object
			master := about == cluster.Ref{Kind: "MachineConfigPool", Name: "master"}
			return finding.Severity == checks.Block && (about.Kind == "ClusterOperator" || about.Kind == "ClusterVersion" || master)
		})
	}
}

// explain adds the roots of the gravest findings that concern a stall, or the fallback if no check has any.
func (s *Status) explain(report *checks.Report, fallback Cause, concerns func(check string, finding *checks.Finding) bool) {
	type found struct {
		check string
		*checks.Finding
	}
	byID, bySeverity := map[string]found{}, map[checks.Severity][]found{}
	for check, finding := range report.Findings() {
		byID[finding.ID] = found{check, finding}
		// A waiver lets a rollout start, and does not end its stall.
		severity := cmp.Or(finding.LoweredFrom, finding.Severity)
		if finding.Waiver != nil {
			severity = finding.Waiver.Severity
		}
		if concerns(check, finding) {
			bySeverity[severity] = append(bySeverity[severity], byID[finding.ID])
		}
	}
	gravest := bySeverity[checks.Block]
	if len(gravest) == 0 {
		gravest = bySeverity[checks.Warn]
	}
	if len(gravest) == 0 {
		s.Causes = append(s.Causes, fallback)
	}
	for _, root := range gravest {
		for root.CausedBy != "" {
			root = byID[root.CausedBy]
		}
		if cause := (Cause{root.check, root.Reason, root.Object, root.Message, root.Fix}); !slices.Contains(s.Causes, cause) {
			s.Causes = append(s.Causes, cause)
		}
	}
}

func (n Node) cause() Cause {
	if len(n.Pods) > 0 {
		pod := n.Pods[0]
		return Cause{
			Object: pod.Pod, Message: fmt.Sprintf("the drain of %s waits for pod %s: %s", n.Name, pod.Pod.Path(), pod.Message),
			Fix: checks.Advise("See what holds it:", checks.CommandOn("describe", cmp.Or(append(slices.Clone(pod.Budgets), pod.Pod)...))),
		}
	}
	pods := checks.Command("oc", "get", "pods", "-n", mcoNamespace, "-l", "k8s-app=machine-config-daemon", "--field-selector", "spec.nodeName="+n.Name, "-o", "name")
	return Cause{
		Object: cluster.NodeRef(n.Name), Message: fmt.Sprintf("%s is %s: %s", n.Name, n.Phase, cmp.Or(n.Message, "it shows no progress")),
		Fix: checks.Advise("Read the log of its daemon:", pods+" | xargs "+checks.Command("oc", "logs", "-n", mcoNamespace, "-c", "machine-config-daemon", "--tail=50")),
	}
}

func (u *Upgrade) cause(snapshot *cluster.Snapshot) Cause {
	for _, operator := range cluster.ClusterOperators.All(snapshot) {
		if ref := cluster.ClusterOperators.Ref(operator); u.awaits(operator.Name) {
			return Cause{
				Object: ref, Message: "the upgrade waits for operator " + operator.Name + ", which shows no progress",
				Fix: checks.Advise("Read its conditions, and follow its related objects to its pods:", checks.CommandOn("describe", ref)),
			}
		}
	}
	return Cause{
		Object: cluster.Ref{Kind: "ClusterVersion", Name: "version"}, Message: "the upgrade shows no progress, and the CVO names no operator",
		Fix: checks.Advise("Read the CVO's log:", checks.Command("oc", "logs", "deployment/cluster-version-operator", "-n", "openshift-cluster-version", "--tail=100")),
	}
}
