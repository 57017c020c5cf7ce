package rollout

import (
	"fmt"
	"math/rand/v2"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
)

// config is a set of MachineConfigs, each in one version. It stands for the cluster's objects, and for a rendered config.
type config uint8

const (
	// The change edits one object from oldEdit to newEdit, and creates added.
	oldEdit config = 1 << iota
	newEdit
	added
	// Other people create these two.
	foreignA
	foreignB
	newRelease

	ours = newEdit | added
)

const oldVersion, newVersion = "4.21.5", "4.21.6"

var (
	objects = map[config]*unstructured.Unstructured{oldEdit: object("50-edit"), newEdit: object("50-edit"), added: object("50-added")}
	// renderedNames holds the name of each config of each pool.
	renderedNames = map[string]*[2 * newRelease]string{"infra": {}, "master": {}, "worker": {}}
	configNamed   = map[string]config{}
	sourcesOf     [2 * newRelease][]string
)

func init() {
	for c := range 2 * newRelease {
		for pool, names := range renderedNames {
			names[c] = fmt.Sprintf("rendered-%s-%02x", pool, uint8(c))
			configNamed[names[c]] = c
		}
		for part, name := range map[config]string{oldEdit | newEdit: "50-edit", added: "50-added", foreignA: "60-a", foreignB: "60-b"} {
			if c&part != 0 {
				sourcesOf[c] = append(sourcesOf[c], name)
			}
		}
	}
}

func object(name string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"kind": "MachineConfig", "metadata": map[string]any{"name": name}}}
}

// with applies one of the objects.
func (c config) with(object *unstructured.Unstructured) config {
	switch object {
	case objects[oldEdit]:
		return c&^newEdit | oldEdit
	case objects[newEdit]:
		return c&^oldEdit | newEdit
	}
	return c | added
}

// world is a cluster with MCO and the CVO. It shares no decision with the machine.
type world struct {
	rand  *rand.Rand
	clock time.Time
	pools []*simPool
	live  config
	// breaks leaves a node not Ready, and MCO silently renders nothing of dropped.
	breaks, dropped config
	// refused is a refused KubeletConfig, blocker something that the checks find, and typo a policy that does not parse.
	refused, blocker, typo bool

	version                   simGate
	current, accepted, wanted string
	refusal                   string

	record machine.Record
	// holder is the run that holds the Lease, if any.
	holder       *simRun
	leaseDeleted bool
}

type simGate struct {
	gate.Gate
	resourceVersion int
}

type simPool struct {
	name string
	gate simGate
	// selects says which objects go into its config.
	selects, target, completed config
	// completedBefore is what the pool had completed when the rollout on record first held it.
	completedBefore config
	width           int
	counted, sriov  bool
	nodes           []simNode
}

type simNode struct {
	name             string
	current, desired config
	// busy counts the steps until its update ends. It drains, and reboots in the last.
	busy int
}

func newWorld(seed uint64) *world {
	w := &world{rand: rand.New(rand.NewPCG(seed, 17)), clock: time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC), live: oldEdit, current: oldVersion, accepted: oldVersion}
	w.version.Gate = gate.Gate{Object: gate.Version, State: gate.Released}
	return w
}

// addPool must be called in the order of the names.
func (w *world) addPool(name string, nodes, width int, selects config) *simPool {
	pool := &simPool{name: name, selects: selects | newRelease, width: width, counted: true}
	pool.gate.Gate = gate.Gate{Object: gate.Pool(name), State: gate.Released}
	pool.target = w.live & pool.selects
	pool.completed = pool.target
	for i := range nodes {
		pool.nodes = append(pool.nodes, simNode{name: name + "-" + string(rune('0'+i)), current: pool.target, desired: pool.target})
	}
	w.pools = append(w.pools, pool)
	return pool
}

func (w *world) pool(name string) *simPool {
	for _, pool := range w.pools {
		if pool.name == name {
			return pool
		}
	}
	return nil
}

func (w *world) chance(percent int) bool { return w.rand.IntN(100) < percent }

func (w *world) broken(node *simNode) bool { return node.busy == 0 && node.current&w.breaks != 0 }

func (p *simPool) pending() (count int) {
	for _, node := range p.nodes {
		if node.current != p.target || node.desired != p.target || node.busy > 0 {
			count++
		}
	}
	return count
}

func (p *simPool) revision() gate.Revision {
	return gate.Revision{Rendered: renderedNames[p.name][p.target]}
}

// having counts the nodes that run any part of a config, or are on their way to it.
func (w *world) having(part config) (count int) {
	for _, pool := range w.pools {
		for _, node := range pool.nodes {
			if (node.current|node.desired)&part != 0 {
				count++
			}
		}
	}
	return count
}

// step lets each controller sync once. Unless prompt, they sometimes lag.
func (w *world) step(prompt bool) {
	for _, pool := range w.pools {
		if !w.refused && (prompt || w.chance(70)) {
			pool.target = w.live & pool.selects &^ w.dropped
		}
		w.syncNodes(pool)
		pool.counted = pool.pending() == 0 && (prompt || w.chance(70))
		healthy := pool.counted
		for i := range pool.nodes {
			healthy = healthy && !w.broken(&pool.nodes[i])
		}
		if healthy {
			pool.completed = pool.target
		}
	}
	if w.wanted != "" && w.wanted != w.accepted && w.refusal == "" && (prompt || w.chance(50)) {
		w.accepted, w.live = w.wanted, w.live|newRelease
	}
	if w.pool("master").completed&newRelease != 0 {
		w.current = w.accepted
	}
}

func (w *world) syncNodes(pool *simPool) {
	capacity := pool.width
	for i := range pool.nodes {
		node := &pool.nodes[i]
		switch {
		case node.busy == 1:
			node.current, node.busy = node.desired, 0
		case node.busy > 1:
			node.busy--
		case node.current != node.desired:
			node.busy = 2
		}
		if node.busy > 0 || w.broken(node) {
			capacity--
		}
	}
	for i := range pool.nodes {
		node := &pool.nodes[i]
		if !pool.gate.Paused && capacity > 0 && node.desired != pool.target && node.busy == 0 && !w.broken(node) {
			node.desired, node.busy = pool.target, 2
			capacity--
		}
	}
}

func (w *world) gateOf(ref cluster.Ref) (*simGate, gate.Gate) {
	pool := w.pool(ref.Name)
	switch {
	case ref == gate.Version:
		return &w.version, w.version.At(w.clock, gate.Revision{})
	case pool == nil:
		return nil, gate.Gate{Object: ref, State: gate.Released}
	}
	seen := pool.gate.At(w.clock, pool.revision())
	seen.PendingNodes, seen.PausedByGate = pool.pending(), seen.PausedByGate && seen.Paused
	return &pool.gate, seen
}

// moveByHand is a person's `flightgate gate`.
func (w *world) moveByHand(pool *simPool, move gate.Move) {
	stored, seen := w.gateOf(pool.gate.Object)
	after, _ := move(seen) // A person's moves are never refused.
	stored.Gate = after
	stored.resourceVersion++
}

func (w *world) setPaused(pool *simPool, paused bool) {
	pool.gate.Paused = paused
	pool.gate.resourceVersion++
}

func (w *world) observe(query machine.Query) *machine.Cluster {
	observed := &machine.Cluster{Pools: make([]machine.Pool, len(w.pools)), Compared: len(query.Pools) > 0}
	expected := w.live
	for _, object := range query.Objects {
		expected = expected.with(object)
	}
	for i, pool := range w.pools {
		names, seen := renderedNames[pool.name], &observed.Pools[i]
		*seen = machine.Pool{
			Name: pool.name, ControlPlane: pool.name == "master", Target: pool.revision(), Sources: sourcesOf[pool.target],
			Completed: names[pool.completed], CompletedSources: sourcesOf[pool.completed],
			MaxUnavailable: pool.width, Counted: pool.counted, SRIOV: pool.sriov, Nodes: make([]machine.Node, len(pool.nodes)),
		}
		_, seen.Gate = w.gateOf(pool.gate.Object)
		for j := range pool.nodes {
			seen.Nodes[j] = w.observeNode(pool, &pool.nodes[j], names)
		}
		if observed.Compared && pool.target != expected&pool.selects {
			seen.Render.Missing = "the rendered config differs"
		}
		if observed.Compared && w.refused {
			seen.Render.Failure = "MCO refused KubeletConfig max-pods"
		}
	}
	observed.Version = machine.Version{Current: w.current, Accepted: w.accepted, Requested: w.wanted, Upgrading: w.current != w.accepted, Refusal: w.refusal}
	_, observed.Version.Gate = w.gateOf(gate.Version)
	return observed
}

func (w *world) observeNode(pool *simPool, node *simNode, names *[2 * newRelease]string) machine.Node {
	seen := machine.Node{
		Name: node.name, NodeConfig: cluster.NodeConfig{Current: names[node.current], Desired: names[node.desired], State: "Done"},
		Targeted: node.desired == pool.target, Ready: node.busy != 1 && !w.broken(node), ReadySince: w.clock,
	}
	seen.Pending = !seen.Targeted || node.current != pool.target || node.busy > 0
	if node.busy > 0 {
		seen.State = "Working"
	}
	if !seen.Ready {
		seen.Unready = "is not Ready"
	}
	return seen
}
