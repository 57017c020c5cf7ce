package status

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
)

// Phase is where a node is in its update.
type Phase string

// The phases, in order, and then those of a node that is not on its way.
const (
	// Preparing: MCO has chosen the node, and asked for no drain so far.
	Preparing Phase = "preparing"
	Draining  Phase = "draining"
	// Updating: the node is empty, and takes the new config.
	Updating  Phase = "updating"
	Rebooting Phase = "rebooting"
	// Finishing: the node is Ready again, and still cordoned.
	Finishing Phase = "finishing"
	Failed    Phase = "failed"
	// Unavailable: the node is not updating, and counts against maxUnavailable.
	Unavailable Phase = "unavailable"
)

// Node is one node's update.
type Node struct {
	Name  string `json:"name"`
	Phase Phase  `json:"phase"`
	// Since is when the phase began, if the node's record shows that.
	Since      time.Time `json:"since,omitzero"`
	CordonedAt time.Time `json:"cordonedAt,omitzero"`
	Stalled    bool      `json:"stalled"`
	Message    string    `json:"message,omitempty"`
	// Pods have yet to leave. The most firmly held come first.
	Pods []Pod `json:"pods,omitempty"`

	// targeted says that it has been given its pool's config.
	targeted bool
}

func (n Node) moving() bool { return n.Phase != Unavailable }

func nodeOf(snapshot *cluster.Snapshot, node *corev1.Node, settings checks.Settings) Node {
	config, ready := cluster.ConfigOf(node), cluster.NodeCondition(node, corev1.NodeReady)
	n := Node{Name: node.Name, CordonedAt: mco.CordonedAt(node)}
	lasted := func(grace time.Duration) bool { return !n.Since.IsZero() && snapshot.Age(n.Since) > grace }
	asked := strings.HasPrefix(config.DesiredDrain, "drain-")
	draining := config.Draining()
	if draining {
		n.Pods = podsToLeave(snapshot, node, settings)
	}
	switch {
	case config.Failing():
		n.Phase, n.Stalled, n.Message = Failed, true, strings.TrimSuffix(config.State+": "+config.Reason, ": ")
	case !config.Updating() && !cluster.NodeReady(node):
		n.Phase, n.Since, n.Message = Unavailable, ready.LastTransitionTime.Time, strings.TrimSuffix("it is not Ready: "+ready.Message, ": ")
		n.Stalled = n.Since.IsZero() || lasted(settings.NotReadyGrace)
	case !config.Updating():
		n.Phase, n.Since, n.Stalled, n.Message = Unavailable, n.CordonedAt, true, "it "+cluster.Unready(node)
	case draining:
		n.Phase, n.Since = Draining, n.CordonedAt
		n.Stalled = lasted(settings.NotReadyGrace) && slices.ContainsFunc(n.Pods, Pod.held)
	case !cluster.NodeReady(node):
		n.Phase, n.Since = Rebooting, ready.LastTransitionTime.Time
		n.Stalled = lasted(settings.RebootGrace)
		// False, unlike Unknown, is the kubelet's own word.
		if ready.Status == corev1.ConditionFalse {
			n.Message = ready.Message
		}
	case !n.CordonedAt.IsZero() && ready.LastTransitionTime.After(n.CordonedAt):
		n.Phase, n.Since = Finishing, ready.LastTransitionTime.Time
		n.Stalled = lasted(settings.RebootGrace)
	case asked:
		n.Phase = Updating
	case config.DesiredDrain == "uncordon-"+config.Desired && config.Current != config.Desired:
		n.Phase = Finishing
	default:
		n.Phase = Preparing
	}
	return n
}
