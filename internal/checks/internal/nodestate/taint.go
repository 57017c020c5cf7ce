package nodestate

import (
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
)

// TaintClass says what sort of impairment a taint marks. It is also the name of the reason that reports it.
type TaintClass string

// The classes. An ordinary taint has none.
const (
	ImpairedVolumes TaintClass = "ImpairedVolumes"
	OutOfService    TaintClass = "OutOfService"
	Lifecycle       TaintClass = "LifecycleTaint"
	Cloud           TaintClass = "CloudTaint"
	Remediation     TaintClass = "RemediationTaint"
	Configured      TaintClass = "ConfiguredTaint"
)

// Keys of taints that need a rule of their own.
const (
	AutoscalerTaint = "ToBeDeletedByClusterAutoscaler"
	// agentNotReady ends the key of a taint that Cilium's or a CSI driver's pod takes off once it runs.
	agentNotReady = "/agent-not-ready"
)

// mirrored maps each taint of the node lifecycle controller to the condition that it follows.
var mirrored = map[string]corev1.NodeConditionType{
	corev1.TaintNodeNotReady:           corev1.NodeReady,
	corev1.TaintNodeUnreachable:        corev1.NodeReady,
	corev1.TaintNodeDiskPressure:       corev1.NodeDiskPressure,
	corev1.TaintNodeMemoryPressure:     corev1.NodeMemoryPressure,
	corev1.TaintNodePIDPressure:        corev1.NodePIDPressure,
	corev1.TaintNodeNetworkUnavailable: corev1.NodeNetworkUnavailable,
}

// Impairment is a taint that marks a node as faulty.
type Impairment struct {
	Taint corev1.Taint
	Class TaintClass
	// Age is set when Dated is.
	Age   time.Duration
	Dated bool
	// Condition is the one that a Lifecycle taint follows, and Stale says that it has cleared.
	Condition corev1.NodeConditionType
	Stale     bool
	// Expected: the node is rebooting on schedule, is joining, or has just recovered.
	Expected bool
	// Persistent: it is not expected, and is undated or past its grace.
	Persistent bool
}

// Cause describes the finding about this taint.
func (i Impairment) Cause(node string) checks.Cause {
	return checks.Cause{Check: "taints", Reason: string(i.Class), Node: node}
}

// Assess says whether a node's taint is an impairment, and if so how it stands.
func Assess(pass *checks.Pass, node *corev1.Node, taint corev1.Taint) (Impairment, bool) {
	found := Impairment{Taint: taint, Class: classify(taint.Key, pass.Settings), Condition: mirrored[taint.Key]}
	if found.Class == "" {
		return found, false
	}
	if found.Condition != "" {
		found.Stale = !mco.ConditionRaised(node, found.Condition)
		if found.Condition == corev1.NodeReady {
			found.Stale = cluster.NodeReady(node)
		}
		justCleared := found.Stale && Since(pass.Snapshot, node, found.Condition) <= pass.Settings.TaintGrace
		found.Expected = justCleared || pass.OnSchedule(node) || Joining(pass, node)
	} else if found.Class == Cloud && (strings.HasSuffix(taint.Key, "/shutdown") || strings.HasSuffix(taint.Key, agentNotReady)) {
		found.Expected = pass.OnSchedule(node)
	}
	if added := found.addedAt(node); !added.IsZero() {
		found.Age, found.Dated = pass.Snapshot.Age(added), true
	}
	found.Persistent = !found.Expected && (!found.Dated || found.Age > pass.Settings.TaintGrace)
	return found, true
}

// Leaving reports whether the autoscaler has just begun to remove a node, which it also cordons.
func Leaving(pass *checks.Pass, node *corev1.Node) bool {
	return slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool {
		impairment, _ := Assess(pass, node, taint)
		return taint.Key == AutoscalerTaint && !impairment.Persistent
	})
}

// CordonedFor is the age of a node's cordon, or 0 when it has none or nothing dates it.
func CordonedFor(s *cluster.Snapshot, node *corev1.Node) time.Duration {
	for _, taint := range node.Spec.Taints {
		if taint.Key == corev1.TaintNodeUnschedulable && !taint.TimeAdded.IsZero() {
			return s.Age(taint.TimeAdded.Time)
		}
	}
	return 0
}

func classify(key string, settings checks.Settings) TaintClass {
	domain, _, _ := strings.Cut(key, "/")
	switch {
	case key == "NodeWithImpairedVolumes":
		return ImpairedVolumes
	case key == corev1.TaintNodeOutOfService:
		return OutOfService
	case mirrored[key] != "":
		return Lifecycle
	case key == AutoscalerTaint || startUp(key) || domain == "node.cloudprovider.kubernetes.io":
		return Cloud
	case domain == "medik8s.io" || strings.HasSuffix(domain, ".medik8s.io"):
		return Remediation
	case slices.Contains(settings.ImpairmentTaints, key):
		return Configured
	}
	return ""
}

// startUp reports whether a taint is one that a node registers with, and that a controller soon removes.
func startUp(key string) bool {
	return key == "node.cloudprovider.kubernetes.io/uninitialized" || key == "node.cluster.x-k8s.io/uninitialized" || strings.HasSuffix(key, agentNotReady)
}

// addedAt is the zero time when nothing dates the taint.
func (i Impairment) addedAt(node *corev1.Node) time.Time {
	switch {
	case !i.Taint.TimeAdded.IsZero():
		return i.Taint.TimeAdded.Time
	case i.Condition != "" && !i.Stale:
		return cluster.NodeCondition(node, i.Condition).LastTransitionTime.Time
	case startUp(i.Taint.Key):
		return node.CreationTimestamp.Time
	case i.Taint.Key == AutoscalerTaint:
		if seconds, err := strconv.ParseInt(i.Taint.Value, 10, 64); err == nil {
			return time.Unix(seconds, 0)
		}
	}
	return time.Time{}
}
