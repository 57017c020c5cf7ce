package rollout

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
)

// config is a set of MachineConfigs, each in one version. It stands for the cluster's objects, and for a rendered config.
type config uint16

const (
	// The change edits one object from oldEdit to newEdit, and creates added.
	oldEdit config = 1 << iota
	newEdit
	added
	// Other people create these two.
	foreignA
	foreignB
	// Another change only removes a mirror from a mirror set.
	pruned
	newRelease
	// ofWorkers marks the workers' config on a node that has moved to another pool.
	ofWorkers
	// unrendered is the config of a pool that has just been made.
	unrendered

	ours = newEdit | added
)

const oldVersion, newVersion = "4.21.5", "4.21.6"

var (
	objects = map[config]*unstructured.Unstructured{oldEdit: object("50-edit"), newEdit: object("50-edit"), added: object("50-added"), pruned: object("mirrors")}
	// allMirrors is the mirror set as it was.
	allMirrors = object("mirrors")
	// renderedNames holds the name of each config of each pool.
	renderedNames = map[string]*[2 * newRelease]string{"extra": {}, "infra": {}, "master": {}, "worker": {}}
	configNamed   = map[string]config{}
	sourcesOf     [2 * newRelease][]string
)

func init() {
	for c := range 2 * newRelease {
		for pool, names := range renderedNames {
			names[c] = fmt.Sprintf("rendered-%s-%02x", pool, uint16(c))
			configNamed[names[c]] = c
		}
		for part, name := range map[config]string{oldEdit | newEdit: "50-edit", added: "50-added", foreignA: "60-a", foreignB: "60-b"} {
			if c&part != 0 {
				sourcesOf[c] = append(sourcesOf[c], name)
			}
		}
		slices.Sort(sourcesOf[c])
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
	case objects[pruned]:
		return c | pruned
	case allMirrors:
		return c &^ pruned
	}
	return c | added
}

// world is a cluster with MCO and the CVO. It shares no decision with the machine.
type world struct {
	rand  *rand.Rand
	clock time.Time
	pools []*simPool
	live  config
	// change is what the files of a run hold: ours, or pruned.
	change config
	// generated is what MCO has made of the mirror set, for rendering. While it is away, none of its controllers runs.
	generated config
	away      bool
	// edited says that a colleague has edited an object of the change.
	edited bool
	// healthCheck replaces broken nodes. With neverReturns, a node that the change breaks stays in its reboot.
	healthCheck, neverReturns bool
	nodesMade                 int
	onChoice                  func(*simPool, *simNode, config)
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
	// first is the config that the pool was made with.
	first config
	// inherits names the pool whose role it selects, and seenBy the run that has had the time to see it, if it was made on the way.
	inherits string
	seenBy   *simRun
	// replacing names the deleted nodes whose machines are being made anew.
	replacing []string
}

func (p *simPool) nameOf(c config) string {
	switch {
	case c == unrendered:
		return ""
	case c&ofWorkers != 0:
		return renderedNames["worker"][c&^ofWorkers]
	}
	return renderedNames[p.name][c]
}

func newWorld(seed uint64) *world {
	w := &world{rand: rand.New(rand.NewPCG(seed, 17)), clock: time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC), live: oldEdit, change: ours, current: oldVersion, accepted: oldVersion}
	w.version.Gate = gate.Gate{Object: gate.Version, State: gate.Released}
	return w
}

// addPool must be called in the order of the names.
func (w *world) addPool(name string, nodes, width int, selects config) *simPool {
	pool := &simPool{name: name, selects: selects | newRelease, width: width, counted: true}
	pool.gate.Gate = gate.Gate{Object: gate.Pool(name), State: gate.Released}
	pool.target = w.live & pool.selects
	pool.completed, pool.completedBefore, pool.first = pool.target, pool.target, pool.target
	for i := range nodes {
		w.addNode(pool, name+"-"+string(rune('0'+i)), pool.target)
	}
	w.pools = append(w.pools, pool)
	return pool
}

// makePool makes a pool that inherits the workers' role, and moves their last node to it if that is at rest.
func (w *world) makePool() *simPool {
	workers := w.pool("worker")
	pool := &simPool{name: "extra", selects: workers.selects, width: 1, target: unrendered, completed: unrendered, completedBefore: unrendered, inherits: "worker"}
	pool.gate.Gate, pool.first = gate.Gate{Object: gate.Pool(pool.name), State: gate.Released}, workers.first
	if last := len(workers.nodes) - 1; last > 0 && workers.nodes[last].busy == 0 && workers.nodes[last].current == workers.nodes[last].desired && w.ready(&workers.nodes[last]) {
		moved := workers.nodes[last]
		moved.current, moved.desired = moved.current|ofWorkers, moved.desired|ofWorkers
		pool.nodes, workers.nodes = []simNode{moved}, workers.nodes[:last]
	}
	w.pools = append([]*simPool{pool}, w.pools...)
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

func (p *simPool) pending() (count int) {
	for _, node := range p.nodes {
		if p.target != unrendered && (node.current != p.target || node.desired != p.target || node.busy > 0) {
			count++
		}
	}
	return count
}

func (p *simPool) revision() gate.Revision {
	return gate.Revision{Rendered: p.nameOf(p.target)}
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
	if !w.away && (prompt || w.chance(70)) {
		w.generated = w.live & pruned
	}
	for _, pool := range w.pools {
		// A pool's first render and its first choice of a node are some seconds apart.
		fresh := pool.target == unrendered
		if !w.refused && !w.away && (prompt || w.chance(70)) {
			pool.target = (w.live&^pruned | w.generated) & pool.selects &^ w.dropped
		}
		if fresh {
			continue
		}
		w.syncMachines(pool)
		w.syncNodes(pool)
		if w.away {
			continue
		}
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
	pool.gate.Paused, pool.seenBy = paused, nil
	pool.gate.resourceVersion++
}

func (w *world) observe(query machine.Query) *machine.Cluster {
	observed := &machine.Cluster{Pools: make([]machine.Pool, len(w.pools)), Compared: len(query.Pools) > 0}
	expected := w.live
	for _, object := range query.Objects {
		expected = expected.with(object)
	}
	for i, pool := range w.pools {
		seen := &observed.Pools[i]
		*seen = machine.Pool{
			Name: pool.name, ControlPlane: pool.name == "master", Target: pool.revision(), Sources: sourcesOf[pool.target&^unrendered],
			Completed: pool.nameOf(pool.completed), CompletedSources: sourcesOf[pool.completed&^unrendered],
			MaxUnavailable: pool.width, Counted: pool.counted, SRIOV: pool.sriov, Nodes: make([]machine.Node, len(pool.nodes)),
		}
		if pool.inherits != "" {
			seen.Inherits = []string{pool.inherits}
		}
		_, seen.Gate = w.gateOf(pool.gate.Object)
		for j := range pool.nodes {
			seen.Nodes[j] = w.observeNode(pool, &pool.nodes[j])
		}
		if observed.Compared && pool.selects&pruned != 0 {
			seen.Render.Missing = lackingMirror()[mirrorStages{w.live&pruned != 0, w.generated != 0, pool.target&pruned != 0}]
		}
		if observed.Compared && (pool.target&^pruned != expected&pool.selects&^pruned || expected&pruned != w.live&pruned) {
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
