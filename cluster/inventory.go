package cluster

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	openshiftappsv1 "github.com/openshift/api/apps/v1"
	configv1 "github.com/openshift/api/config/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

const (
	inventoryFormat   = 1
	machineAnnotation = "machine.openshift.io/machine"
)

// Inventory is the compact record of a cluster that a post-flight is compared with.
type Inventory struct {
	// Format is the version of this layout.
	Format int `json:"format"`
	// Coverage says, by kind ID, how much of each recorded kind was collected.
	Coverage map[string]Coverage `json:"coverage"`
	// Nodes and Operators are by name.
	Nodes     map[string]NodeRecord     `json:"nodes,omitempty"`
	Operators map[string]OperatorRecord `json:"operators,omitempty"`
	// Workloads is by kind ID and then "namespace/name". It leaves out those with no ready replica, which cannot get worse.
	Workloads map[string]map[string]Replicas `json:"workloads,omitempty"`
}

// NodeRecord is one node in an inventory.
type NodeRecord struct {
	Ready bool   `json:"ready"`
	Pool  string `json:"pool,omitempty"`
	// Machine is "namespace/name".
	Machine string            `json:"machine,omitempty"`
	Labels  map[string]string `json:"labels,omitempty"`
	// Taints are "key:effect".
	Taints      []string            `json:"taints,omitempty"`
	Allocatable corev1.ResourceList `json:"allocatable,omitempty"`
	// Facts is set when the node answered a probe.
	Facts *FactsRecord `json:"facts,omitempty"`
}

// FactsRecord is what worked on a node when it was probed.
type FactsRecord struct {
	// CNI holds the winning file of each directory, by the directory's path.
	CNI map[string]CNIFile `json:"cni,omitempty"`
	// NFS says of each mounted "server:export" whether it answered.
	NFS map[string]NFSState `json:"nfs,omitempty"`
	// Host is nil if the facts had none.
	Host *HostRecord `json:"host,omitempty"`
	// Pulled lists each ImagePull.Origin from which the node got an image.
	Pulled []string `json:"pulled,omitempty"`
}

// OperatorRecord is one ClusterOperator in an inventory.
type OperatorRecord struct {
	Available bool `json:"available"`
	Degraded  bool `json:"degraded,omitempty"`
}

// Replicas counts a workload's pods.
type Replicas struct {
	Ready  int32 `json:"ready"`
	Wanted int32 `json:"wanted"`
}

// UnmarshalJSON refuses a newer format, whose meaning may differ.
func (i *Inventory) UnmarshalJSON(text []byte) error {
	var head struct {
		Format int `json:"format"`
	}
	if err := json.Unmarshal(text, &head); err != nil {
		return err
	}
	if head.Format > inventoryFormat {
		return fmt.Errorf("its inventory has format %d, and this flightgate reads up to %d: use a newer flightgate", head.Format, inventoryFormat)
	}
	type plain Inventory
	return json.Unmarshal(text, (*plain)(i))
}

// WorkloadKinds lists the kinds whose replicas an inventory counts.
func WorkloadKinds() []Kind {
	return []Kind{Deployments, StatefulSets, DaemonSets, DeploymentConfigs, ReplicaSets, ReplicationControllers}
}

// Inventory records the cluster as it is.
func (s *Snapshot) Inventory() *Inventory {
	inventory := &Inventory{
		Format: inventoryFormat, Coverage: map[string]Coverage{}, Nodes: map[string]NodeRecord{},
		Operators: map[string]OperatorRecord{}, Workloads: map[string]map[string]Replicas{},
	}
	for _, kind := range append(WorkloadKinds(), Nodes, ClusterOperators) {
		coverage := s.Coverage(kind)
		inventory.Coverage[kind.Info().ID] = Coverage{State: coverage.State, CompleteIn: coverage.CompleteIn}
	}
	for _, node := range Nodes.All(s) {
		inventory.Nodes[node.Name] = s.recordNode(node)
	}
	for _, operator := range ClusterOperators.All(s) {
		inventory.Operators[operator.Name] = OperatorRecord{
			Available: OperatorCondition(operator.Status.Conditions, configv1.OperatorAvailable).Status == configv1.ConditionTrue,
			Degraded:  OperatorCondition(operator.Status.Conditions, configv1.OperatorDegraded).Status == configv1.ConditionTrue,
		}
	}
	for _, kind := range WorkloadKinds() {
		counts := map[string]Replicas{}
		for ref, replicas := range s.Replicas(kind) {
			if replicas.Ready > 0 {
				counts[ref.Path()] = replicas
			}
		}
		if len(counts) > 0 {
			inventory.Workloads[kind.Info().ID] = counts
		}
	}
	return inventory
}

// Replicas yields the workloads of one of the WorkloadKinds. It leaves out the ReplicaSets and
// ReplicationControllers that another object controls, since those are replaced at every deployment.
func (s *Snapshot) Replicas(kind Kind) iter.Seq2[Ref, Replicas] {
	return func(yield func(Ref, Replicas) bool) {
		for _, object := range s.Objects(kind) {
			replicas, counts := replicasOf(object)
			if counts && !yield(Ref{Kind: kind.Info().Kind, Namespace: object.GetNamespace(), Name: object.GetName()}, replicas) {
				return
			}
		}
	}
}

func replicasOf(object Object) (replicas Replicas, counts bool) {
	switch w := object.(type) {
	case *appsv1.Deployment:
		return Replicas{w.Status.ReadyReplicas, ptr.Deref(w.Spec.Replicas, 1)}, true
	case *appsv1.StatefulSet:
		return Replicas{w.Status.ReadyReplicas, ptr.Deref(w.Spec.Replicas, 1)}, true
	case *appsv1.DaemonSet:
		return Replicas{w.Status.NumberReady, w.Status.DesiredNumberScheduled}, true
	case *openshiftappsv1.DeploymentConfig:
		return Replicas{w.Status.ReadyReplicas, w.Spec.Replicas}, true
	case *appsv1.ReplicaSet:
		return Replicas{w.Status.ReadyReplicas, ptr.Deref(w.Spec.Replicas, 1)}, metav1.GetControllerOfNoCopy(w) == nil
	case *corev1.ReplicationController:
		return Replicas{w.Status.ReadyReplicas, ptr.Deref(w.Spec.Replicas, 1)}, metav1.GetControllerOfNoCopy(w) == nil
	}
	return Replicas{}, false
}

func (s *Snapshot) recordNode(node *corev1.Node) NodeRecord {
	record := NodeRecord{Ready: NodeReady(node), Machine: node.Annotations[machineAnnotation], Labels: node.Labels, Allocatable: corev1.ResourceList{}}
	if pool := s.PoolOf(node.Name); pool != nil {
		record.Pool = pool.Name
	}
	for _, taint := range node.Spec.Taints {
		record.Taints = append(record.Taints, taint.Key+":"+string(taint.Effect))
	}
	for name, amount := range node.Status.Allocatable {
		if !amount.IsZero() {
			record.Allocatable[name] = amount
		}
	}
	if facts := NodeFacts.Get(s, "", node.Name); facts != nil && facts.Unanswered == "" {
		record.Facts = recordFacts(facts)
	}
	return record
}

func recordFacts(facts *Facts) *FactsRecord {
	record := &FactsRecord{CNI: map[string]CNIFile{}, NFS: map[string]NFSState{}, Host: facts.Host.Record()}
	record.Pulled = facts.Images.Pulled()
	for _, dir := range facts.CNI {
		i := slices.IndexFunc(dir.Files, func(file CNIFile) bool { return file.Name == dir.Winner })
		if i >= 0 {
			// The checksum is left out: every upgrade changes it, and it does not compress.
			record.CNI[dir.Path] = CNIFile{Name: dir.Winner, Network: dir.Files[i].Network, Plugins: dir.Files[i].Plugins}
		}
	}
	for _, mount := range facts.NFS {
		record.NFS[mount.Server+":"+mount.Export] = mount.State
	}
	return record
}
