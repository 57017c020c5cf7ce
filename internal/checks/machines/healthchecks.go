package machines

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

const (
	pausedAnnotation = "cluster.x-k8s.io/paused"
	// defaultNodeTimeout applies to a NodeHealthCheck that lists no conditions.
	defaultNodeTimeout = 300 * time.Second
)

type nodeHealthCheck struct {
	Spec struct {
		Selector            metav1.LabelSelector `json:"selector"`
		UnhealthyConditions []struct {
			Type     corev1.NodeConditionType `json:"type"`
			Status   corev1.ConditionStatus   `json:"status"`
			Duration metav1.Duration          `json:"duration"`
		} `json:"unhealthyConditions"`
		MinHealthy    *intstr.IntOrString `json:"minHealthy"`
		MaxUnhealthy  *intstr.IntOrString `json:"maxUnhealthy"`
		PauseRequests []string            `json:"pauseRequests"`
	} `json:"spec"`
}

// watcher is a health check of either kind that is free to act.
type watcher struct {
	ref   cluster.Ref
	nodes []string
	// timeouts are those of the conditions that a reboot raises.
	timeouts []time.Duration
	// pause is the command that pauses it, and resume says how to undo that.
	pause, resume string
	// standsDown is set when it does not act for most of this rollout.
	standsDown bool
}

func (w *watcher) watch(kind corev1.NodeConditionType, status corev1.ConditionStatus, timeout time.Duration) {
	if kind == corev1.NodeReady && status != corev1.ConditionTrue {
		w.timeouts = append(w.timeouts, timeout)
	}
}

func checkHealthChecks(pass *checks.Pass) error {
	pass.Need(cluster.MachineHealthChecks, machineNamespace)
	pass.Need(cluster.NodeHealthChecks)
	nodeWatchers, err := findNodeWatchers(pass)
	for _, w := range append(findMachineWatchers(pass.Snapshot), nodeWatchers...) {
		rolling := slices.DeleteFunc(w.nodes, func(node string) bool { return !pass.Rolls(node) })
		if len(rolling) == 0 || len(w.timeouts) == 0 {
			continue
		}
		timeout, reboot := slices.Min(w.timeouts), pass.Settings.RebootTime
		if timeout >= max(2*reboot, pass.Settings.RebootGrace) {
			continue
		}
		finding := checks.Finding{
			Object: w.ref,
			Message: fmt.Sprintf("%s remediates a node that has not been Ready for %s, and a reboot is expected to take %s. It watches %s",
				w.ref, checks.Duration(timeout), checks.Duration(reboot), checks.List(rolling)),
			Fix: checks.Advise("Pause it for the rollout, and afterwards "+w.resume+".", w.pause),
		}
		finding.Remedies = []checks.Remedy{{Action: checks.PauseHealthCheck, Object: w.ref}}
		if timeout >= 2*reboot {
			finding.Message = fmt.Sprintf("%s remediates a node that has not been Ready for %s, and a slow reboot is given up on only after %s. "+
				"A node that is slow, or that the change breaks, would be replaced before anybody has seen why. It watches %s",
				w.ref, checks.Duration(timeout), checks.Duration(pass.Settings.RebootGrace), checks.List(rolling))
		}
		if timeout >= reboot || w.standsDown {
			finding.Severity = checks.Warn
		}
		pass.Report(wouldRemediate, finding)
	}
	return err
}

func findMachineWatchers(s *cluster.Snapshot) []watcher {
	var watchers []watcher
	for _, check := range cluster.MachineHealthChecks.All(s) {
		selector, err := metav1.LabelSelectorAsSelector(&check.Spec.Selector)
		if _, paused := check.Annotations[pausedAnnotation]; paused || err != nil {
			continue
		}
		w := watcher{
			ref:    cluster.MachineHealthChecks.Ref(check),
			pause:  checks.Command("oc", "annotate", "machinehealthchecks.machine.openshift.io", check.Name, "-n", check.Namespace, pausedAnnotation+"="),
			resume: "remove the annotation",
		}
		for _, machine := range cluster.Machines.In(s, check.Namespace) {
			if nodeOf(machine) != "" && selector.Matches(labels.Set(machine.Labels)) {
				w.nodes = append(w.nodes, nodeOf(machine))
			}
		}
		for _, condition := range check.Spec.UnhealthyConditions {
			w.watch(condition.Type, condition.Status, condition.Timeout.Duration)
		}
		if scaled(check.Spec.MaxUnhealthy, len(w.nodes), false, 1) >= 1 {
			watchers = append(watchers, w)
		}
	}
	return watchers
}

func findNodeWatchers(pass *checks.Pass) ([]watcher, error) {
	var watchers []watcher
	for _, object := range cluster.NodeHealthChecks.All(pass.Snapshot) {
		var check nodeHealthCheck
		ref := cluster.NodeHealthChecks.Ref(object)
		unreadable := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &check)
		selector, malformed := metav1.LabelSelectorAsSelector(&check.Spec.Selector)
		if err := cmp.Or(unreadable, malformed); err != nil {
			return watchers, fmt.Errorf("%s: %w", ref, err)
		}
		w := watcher{
			ref: ref, standsDown: pass.Scope.To != "" && !pass.Snapshot.Hosted(),
			pause:  checks.CommandOn("patch", ref, "--type=merge", "-p", `{"spec":{"pauseRequests":["rollout"]}}`),
			resume: "empty its pauseRequests",
		}
		for _, node := range cluster.Nodes.All(pass.Snapshot) {
			if selector.Matches(labels.Set(node.Labels)) {
				w.nodes = append(w.nodes, node.Name)
			}
		}
		for _, condition := range check.Spec.UnhealthyConditions {
			w.watch(condition.Type, condition.Status, condition.Duration.Duration)
		}
		if len(check.Spec.UnhealthyConditions) == 0 {
			w.timeouts = []time.Duration{defaultNodeTimeout}
		}
		total := len(w.nodes)
		if len(check.Spec.PauseRequests) == 0 && scaled(check.Spec.MinHealthy, total, true, 0) < total && scaled(check.Spec.MaxUnhealthy, total, true, 1) >= 1 {
			watchers = append(watchers, w)
		}
	}
	return watchers, nil
}

// scaled resolves a number or a percentage, and gives otherwise for one that is unset or malformed.
func scaled(value *intstr.IntOrString, total int, roundUp bool, otherwise int) int {
	number, err := intstr.GetScaledValueFromIntOrPercent(value, total, roundUp)
	if err != nil {
		return otherwise
	}
	return number
}
