package cluster

import (
	"maps"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/internal/mco"
)

// AllNodesPool names the one pool of a cluster that has neither MachineConfigPools nor NodePools.
const AllNodesPool = "all"

const nodePoolLabel = "hypershift.openshift.io/nodePool"

// Pool is a group of nodes that roll together.
type Pool struct {
	Name string
	// Config is nil on plain Kubernetes and on a hosted cluster.
	Config *mcfgv1.MachineConfigPool
	// Nodes are the members, by name.
	Nodes []*corev1.Node

	layering layering
}

// Paused reports whether the pool is paused, by anyone.
func (p *Pool) Paused() bool { return p.Config != nil && p.Config.Spec.Paused }

// Target names the rendered config that the pool's nodes are to run, or is "".
func (p *Pool) Target() string {
	if p.Config == nil {
		return ""
	}
	return p.Config.Spec.Configuration.Name
}

// Targeted reports whether MCO has given a member the pool's rendered config and layered image.
func (p *Pool) Targeted(node *corev1.Node) bool {
	config := ConfigOf(node)
	return config.Desired == p.Target() && config.DesiredImage == p.layering.image && !p.layering.outdated
}

// Pending returns the members that have yet to reach Target, or the pool's layered image.
func (p *Pool) Pending() []*corev1.Node {
	if p.Target() == "" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.Nodes), func(node *corev1.Node) bool {
		config := ConfigOf(node)
		return config.Current == "" || config.At(p.Target()) && p.Targeted(node)
	})
}

// MaxUnavailable is how many members may be down at once. MCO updates no node of a pool whose value is malformed.
func (p *Pool) MaxUnavailable() (int, error) {
	if p.Config == nil {
		return 1, nil
	}
	return mco.MaxUnavailable(p.Name, p.Config.Spec.MaxUnavailable, len(p.Nodes))
}

// Condition finds a condition of the pool. An absent one has an empty Status.
func (p *Pool) Condition(kind mcfgv1.MachineConfigPoolConditionType) mcfgv1.MachineConfigPoolCondition {
	if p.Config != nil {
		for _, condition := range p.Config.Status.Conditions {
			if condition.Type == kind {
				return condition
			}
		}
	}
	return mcfgv1.MachineConfigPoolCondition{}
}

// Pools returns the cluster's pools, by name.
func (s *Snapshot) Pools() []*Pool { return s.pools().sorted }

// Pool returns the named pool, or nil.
func (s *Snapshot) Pool(name string) *Pool { return s.pools().byName[name] }

// PoolOf returns a node's pool, or nil when it is in none.
func (s *Snapshot) PoolOf(node string) *Pool { return s.pools().byNode[node] }

// CustomPoolsOf names the custom pools that select a node. With two or more, MCO puts the node in no pool.
func (s *Snapshot) CustomPoolsOf(node string) []string { return s.pools().custom[node] }

type poolIndex struct {
	sorted []*Pool
	byName map[string]*Pool
	byNode map[string]*Pool
	custom map[string][]string
}

func (s *Snapshot) indexPools() poolIndex {
	index := poolIndex{byName: map[string]*Pool{}, byNode: map[string]*Pool{}, custom: map[string][]string{}}
	membership := mco.NewMembership(MachineConfigPools.All(s))
	for _, config := range MachineConfigPools.All(s) {
		index.byName[config.Name] = &Pool{Name: config.Name, Config: config}
	}
	managed := len(index.byName) > 0
	for _, node := range Nodes.All(s) {
		name := unmanagedPoolOf(node)
		if managed {
			name, index.custom[node.Name] = membership.PoolOf(node)
		}
		if name == "" {
			continue
		}
		if index.byName[name] == nil {
			index.byName[name] = &Pool{Name: name}
		}
		pool := index.byName[name]
		pool.Nodes = append(pool.Nodes, node)
		index.byNode[node.Name] = pool
	}
	for _, name := range slices.Sorted(maps.Keys(index.byName)) {
		pool := index.byName[name]
		if pool.Config != nil {
			pool.layering = s.layeringOf(pool)
		}
		index.sorted = append(index.sorted, pool)
	}
	return index
}

// PoolOfRendered reads POOL from the name rendered-POOL-HASH, or returns "".
func PoolOfRendered(config string) string {
	rest, rendered := strings.CutPrefix(config, "rendered-")
	if !rendered {
		return ""
	}
	return rest[:max(0, strings.LastIndexByte(rest, '-'))]
}

func unmanagedPoolOf(node *corev1.Node) string {
	if name := node.Labels[nodePoolLabel]; name != "" {
		return name
	}
	return AllNodesPool
}
