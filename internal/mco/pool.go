// Package mco holds the rules of the Machine Config Operator and the Cluster Version Operator, as functions of API types.
// It imports nothing of this module, so that the checks and the code that acts on a cluster share one copy of each rule.
package mco

import (
	"fmt"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// The pools that MCO knows by name.
const (
	MasterPool  = "master"
	ArbiterPool = "arbiter"
	WorkerPool  = "worker"
)

const requiredForUpgradeLabel = "operator.machineconfiguration.openshift.io/required-for-upgrade"

// IsControlPlanePool reports whether a cluster upgrade waits for a pool: master, arbiter, or one labelled as required. Nil is not.
func IsControlPlanePool(pool *mcfgv1.MachineConfigPool) bool {
	if pool == nil {
		return false
	}
	return pool.Name == MasterPool || pool.Name == ArbiterPool || metav1.HasLabel(pool.ObjectMeta, requiredForUpgradeLabel)
}

// Selects reports whether a pool's selector matches a set of labels. An absent, empty or malformed selector matches nothing.
func Selects(selector *metav1.LabelSelector, set map[string]string) bool {
	return PoolSelector(selector).Matches(labels.Set(set))
}

// PoolSelector is Selects for many sets of labels.
func PoolSelector(selector *metav1.LabelSelector) labels.Selector {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	if err != nil || parsed.Empty() {
		return labels.Nothing()
	}
	return parsed
}

// Membership assigns nodes to pools. It parses each pool's node selector once.
type Membership struct {
	selectors map[string]labels.Selector
}

// NewMembership takes all the pools of a cluster.
func NewMembership(pools []*mcfgv1.MachineConfigPool) Membership {
	selectors := make(map[string]labels.Selector, len(pools))
	for _, pool := range pools {
		selectors[pool.Name] = PoolSelector(pool.Spec.NodeSelector)
	}
	return Membership{selectors}
}

// PoolOf names a node's pool, or "", and the custom pools that select it. Master wins over a custom pool, which wins over worker.
// A Windows node is in no pool, and neither is one that two custom pools select.
func (m Membership) PoolOf(node *corev1.Node) (pool string, custom []string) {
	if node.Labels[corev1.LabelOSStable] == "windows" {
		return "", nil
	}
	var master, worker bool
	for name, selector := range m.selectors {
		switch {
		case !selector.Matches(labels.Set(node.Labels)):
		case name == MasterPool:
			master = true
		case name == WorkerPool:
			worker = true
		default:
			custom = append(custom, name)
		}
	}
	slices.Sort(custom)
	switch {
	case len(custom) > 1:
		return "", custom
	case master:
		return MasterPool, custom
	case len(custom) == 1:
		return custom[0], custom
	case worker:
		return WorkerPool, nil
	}
	return "", nil
}

// MaxUnavailable is how many of a pool's nodes may be down at once. MCO updates no node of a pool whose value is malformed.
func MaxUnavailable(pool string, value *intstr.IntOrString, nodes int) (int, error) {
	if value == nil || pool == ArbiterPool {
		return 1, nil
	}
	width, err := intstr.GetScaledValueFromIntOrPercent(value, nodes, false)
	if err != nil {
		return 1, fmt.Errorf("maxUnavailable %q is neither a number nor a percentage", value.String())
	}
	return max(1, width), nil
}
