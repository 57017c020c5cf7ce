package remediate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

const (
	volumeTaint = "NodeWithImpairedVolumes"
	// attachTime is as long as a kubelet waits for a volume before it complains.
	attachTime = 2 * time.Minute
)

// taintOwners maps the start of a taint's key to the controller that sets and lifts it.
var taintOwners = []struct{ prefix, owner string }{
	{"node.kubernetes.io/", "the node lifecycle controller"},
	{"node.cloudprovider.kubernetes.io/", "the cloud controller"},
	{"ToBeDeletedByClusterAutoscaler", "the cluster autoscaler"},
	{"DeletionCandidateOfClusterAutoscaler", "the cluster autoscaler"},
	{"karpenter.sh/", "Karpenter"},
	{"aws-node-termination-handler/", "the AWS node termination handler"},
	{"medik8s.io/", "a node remediation or maintenance operator"},
	{"remediation.medik8s.io/", "a node remediation operator"},
	{"node.cilium.io/", "Cilium"},
	{"UpdateInProgress", "MCO"},
}

var removeVolumeTaint = &action{
	name: checks.RemoveVolumeTaint, kinds: []cluster.Kind{cluster.Nodes}, relist: []cluster.Kind{cluster.VolumeAttachments},
	byDefault: true, edit: editTaints,
	propose: func(e evidence, change *Change) error {
		change.Argument = volumeTaint
		if err := describeUntainting(e, change); err != nil {
			return err
		}
		if !cluster.NodeReady(e.node()) {
			return refuse("the node is not Ready")
		}
		return refuseStuckVolumes(e)
	},
}

var removeTaint = &action{
	name: checks.RemoveTaint, kinds: []cluster.Kind{cluster.Nodes}, relist: []cluster.Kind{cluster.VolumeAttachments},
	edit: editTaints,
	propose: func(e evidence, change *Change) error {
		if err := describeUntainting(e, change); err != nil {
			return err
		}
		node := e.node()
		switch change.Argument {
		case corev1.TaintNodeOutOfService:
			change.Reversible = false
			change.Caveat = "Make sure that nobody is fencing the node. Putting the taint back would kill its pods and detach their volumes"
			return refuseFenced(node)
		case volumeTaint:
			// The taint keeps the CNI pod away, so such a node cannot become Ready while it stands.
			if !cluster.NodeReady(node) && !lacksNetwork(node) {
				return refuse("the node is not Ready")
			}
			return refuseStuckVolumes(e)
		}
		if owner := taintOwner(change.Argument); owner != "" {
			return refuse("%s owns this taint and would put it back; fix its cause", owner)
		}
		return nil
	},
}

// editTaints edits the taints with one key, and keeps the others as they are at the time of the write.
var editTaints = &edit{
	read: func(spec Values, key string) Values {
		keyed, _ := splitTaints(spec, key)
		return Values{"taints": keyed}
	},
	write: func(spec Values, key string, wanted Values) Values {
		_, others := splitTaints(spec, key)
		keyed, _ := splitTaints(wanted, key)
		return Values{"taints": append(others, keyed...)}
	},
}

func splitTaints(spec Values, key string) (keyed, others []any) {
	keyed = []any{}
	taints, _ := spec["taints"].([]any)
	for _, taint := range taints {
		if fields, _ := taint.(map[string]any); fields["key"] == key {
			keyed = append(keyed, taint)
		} else {
			others = append(others, taint)
		}
	}
	return keyed, others
}

func describeUntainting(e evidence, change *Change) error {
	change.Summary = fmt.Sprintf("remove the taint %s from %s", change.Argument, change.Object)
	change.Before, change.After = editTaints.read(specOf(e.object), change.Argument), Values{"taints": []any{}}
	if change.Before.equal(change.After) {
		return alreadyDone("the taint is gone")
	}
	return nil
}

func taintOwner(key string) string {
	for _, known := range taintOwners {
		if strings.HasPrefix(key, known.prefix) {
			return known.owner
		}
	}
	if strings.HasSuffix(key, "/agent-not-ready") {
		return "the node's agent for " + strings.TrimSuffix(key, "/agent-not-ready")
	}
	return ""
}

func refuseFenced(node *corev1.Node) error {
	if !cluster.NodeReady(node) {
		return refuse("the node is not Ready, so the taint may be fencing it; remove it only once the node is back")
	}
	for _, taint := range node.Spec.Taints {
		if strings.Contains(taint.Key, "medik8s.io/") {
			return refuse("a remediation operator is fencing the node (taint %s) and lifts the taint when it has finished", taint.Key)
		}
	}
	return nil
}

func refuseStuckVolumes(e evidence) error {
	const question = "whether a volume is stuck attaching"
	if err := cmp.Or(e.need(cluster.VolumeAttachments, question), e.need(cluster.Pods, question)); err != nil {
		return err
	}
	for _, attachment := range cluster.VolumeAttachments.All(e.Snapshot) {
		overdue := attachment.Status.AttachError != nil || e.Age(attachment.CreationTimestamp.Time) > attachTime
		if attachment.Spec.NodeName == e.node().Name && !attachment.Status.Attached && overdue {
			return refuse("%s is stuck attaching; detach the volume or replace the machine first", cluster.VolumeAttachments.Ref(attachment))
		}
	}
	// The in-tree driver, which is the one that sets the taint, makes no VolumeAttachments.
	for _, pod := range e.PodsOn(e.node().Name) {
		if pod.Status.Phase != corev1.PodPending || !mountsStorage(pod) {
			continue
		}
		of := evidence{Snapshot: e.Snapshot, object: pod}
		if err := of.need(cluster.Events, question); err != nil {
			return err
		}
		if slices.ContainsFunc(of.warnings(), func(event *corev1.Event) bool { return event.Reason == "FailedAttachVolume" }) {
			return refuse("a volume of %s is stuck attaching; detach the volume or replace the machine first", cluster.Pods.Ref(pod))
		}
	}
	return nil
}
