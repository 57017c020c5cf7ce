package pods

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// mostListed bounds a finding, since a controller that fights a kubelet leaves thousands of pods.
const mostListed = 100

// rejections are the reasons of the kubelet's admission, beside those that start with "OutOf".
var rejections = []string{
	"NodeAffinity", "MatchNodeSelector", "NodeName", "NodePorts", "TaintToleration", "UnexpectedAdmissionError", "InvalidNodeInfo",
	"TopologyAffinityError", "SMTAlignmentError", "SysctlForbidden", "AppArmor", "NodeShutdown", "VolumeAttachmentLimitExceeded",
	"PodOSNotSupported", "PodOSSelectorNodeLabelDoesNotMatch",
}

func rejected(pod *corev1.Pod) bool {
	status := &pod.Status
	// A graceful shutdown leaves every pod Failed, which matters only for one that nothing replaces.
	shutDown := (status.Reason == "Terminated" || status.Reason == "Shutdown") && metav1.GetControllerOfNoCopy(pod) == nil && !cluster.PlatformNamespace(pod.Namespace)
	return status.Phase == corev1.PodFailed && pod.DeletionTimestamp == nil && !cluster.MirrorPod(pod) &&
		(shutDown || slices.Contains(rejections, status.Reason) || strings.HasPrefix(status.Reason, "OutOf") || strings.HasPrefix(status.Message, "Pod was rejected"))
}

func checkRejections(pass *checks.Pass) {
	known := rejectedBefore(pass.Baseline)
	for _, group := range groupPods(pass.Snapshot, rejected) {
		if pod := group.pods[0]; metav1.GetControllerOfNoCopy(pod) == nil {
			reportBare(pass, pod, known[cluster.Pods.Ref(pod)] && !pod.CreationTimestamp.After(pass.Baseline.CapturedAt))
		} else {
			reportReplaced(pass, group)
		}
	}
}

// rejectedBefore is needed because the finding only warns in a pre-flight, and the runner counts a more severe one as new.
func rejectedBefore(baseline *checks.Report) map[cluster.Ref]bool {
	known := map[cluster.Ref]bool{}
	if baseline != nil {
		for _, finding := range baseline.Findings() {
			if finding.Reason == barePodRejected.Name {
				known[finding.Object] = true
			}
		}
	}
	return known
}

func reportBare(pass *checks.Pass, pod *corev1.Pod, known bool) {
	ref := cluster.Pods.Ref(pod)
	finding := checks.Finding{
		Node: pod.Spec.NodeName, Object: ref, Severity: checks.Warn,
		Message: nodestate.Join(fmt.Sprintf("the kubelet on %s rejected %s, and no controller will replace it", pod.Spec.NodeName, ref.Path()), pod.Status.Reason, pod.Status.Message),
		Fix: checks.Advise("This deletes the pod and creates it again from its own spec.",
			checks.CommandOn("get", ref, "-o", "json")+" | "+checks.Command("oc", "replace", "--force", "-f", "-")),
		Remedies: []checks.Remedy{{Action: checks.RecreateBarePod, Object: ref}},
	}
	switch {
	case cluster.PlatformNamespace(pod.Namespace):
		// Installer, pruner and guard pods are bare, and their operators make them again.
		finding.Fix, finding.Remedies = checks.Advise("Its operator makes another if one is needed.", checks.CommandOn("delete", ref)), nil
	case !known && (pass.Scope.Phase == checks.Post || pass.Baseline != nil):
		finding.Severity = pass.Touched(pod.Spec.NodeName, checks.Block)
	}
	pass.Report(barePodRejected, finding)
}

func reportReplaced(pass *checks.Pass, group *group) {
	finding := checks.Finding{Node: group.node, Object: group.workload}
	var names []string
	for _, pod := range group.pods[:min(len(group.pods), mostListed)] {
		names = append(names, pod.Name)
		finding.Related = append(finding.Related, cluster.Pods.Ref(pod))
		finding.Remedies = append(finding.Remedies, checks.Remedy{Action: checks.DeleteRejectedPod, Object: cluster.Pods.Ref(pod)})
	}
	first := group.pods[0]
	finding.Message = nodestate.Join(fmt.Sprintf("the kubelet on %s rejected %s of %s (%s)", group.node, checks.Count(len(group.pods), "pod"), group.workload, checks.List(names)),
		first.Status.Reason, first.Status.Message)
	finding.Fix = checks.Command(slices.Concat([]string{"oc", "delete", "pod", "-n", first.Namespace, "--"}, names)...)
	pass.Report(podRejected, finding)
}
