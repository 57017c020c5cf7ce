package rehearsal

import (
	"cmp"
	"hash/crc32"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// model is the snapshot, compiled once for all plays. No play changes it.
type model struct {
	pass     *checks.Pass
	snapshot *cluster.Snapshot

	nodes               []*node
	nodeNamed           map[string]*node
	lanes               []*lane
	harmless, undrained bool
	// doubt applies to every stall, and placementDoubt to those for want of a place.
	doubt, placementDoubt string

	residents []*resident
	owners    map[cluster.Ref]*owner
	// ownerOrder keeps the model, and so the report, the same in every run.
	ownerOrder []*owner
	workloads  map[cluster.Ref]*workload
	scales     map[cluster.Ref]*scale
	shapes     []*shape
	budgets    []*budget
	ledgers    []*ledger
	// dimensions lists the resources that any pod requests.
	dimensions     []corev1.ResourceName
	capacity       *room
	tallies        int
	lowestPriority int32

	filters *nodeFilters
	memo    operatorMemo
}

type node struct {
	*corev1.Node
	index int
	// lane is nil for a node that does not roll.
	lane  *lane
	place int
	// returning is set on a node that MCO has targeted, whose cordon and outage will end.
	returning bool
}

// resident is a pod of the snapshot, or one that its owner has yet to create. In a play, it and each replacement are a pod.
type resident struct {
	*corev1.Pod
	index int
	// node is nil for a pod that is not bound.
	node   *node
	owner  *owner
	health health
	// shape is how it runs today, and next how its replacement will.
	shape, next *shape
	// stays is set on what a drain leaves alone.
	stays bool
	// relapse says whether its replacement is as broken as it is.
	relapse likelihood
	ordinal int
	// keeper is the operator that decides when it may leave, if there is one.
	keeper keeper
}

func (r *resident) rolls() bool { return r.node != nil && r.node.lane != nil }

func (r *resident) ref() cluster.Ref { return cluster.Pods.Ref(r.Pod) }

func newModel(pass *checks.Pass) *model {
	m := &model{
		pass: pass, snapshot: pass.Snapshot, nodeNamed: map[string]*node{},
		owners: map[cluster.Ref]*owner{}, workloads: map[cluster.Ref]*workload{}, scales: map[cluster.Ref]*scale{},
		dimensions: []corev1.ResourceName{podSlots: corev1.ResourcePods, cpu: corev1.ResourceCPU, memory: corev1.ResourceMemory},
	}
	// Names sort by zone and role. Mixing them lets a search for a place stop early whichever zone it needs.
	mixed := slices.SortedStableFunc(slices.Values(cluster.Nodes.All(m.snapshot)), func(a, b *corev1.Node) int {
		return cmp.Compare(crc32.ChecksumIEEE([]byte(a.Name)), crc32.ChecksumIEEE([]byte(b.Name)))
	})
	for i, object := range mixed {
		n := &node{Node: object, index: i, returning: targeted(object)}
		m.nodes = append(m.nodes, n)
		m.nodeNamed[n.Name] = n
	}
	m.undrained = m.snapshot.SingleNode()
	m.planLanes()
	return m
}

func (m *model) populate() {
	m.filters = newNodeFilters(m.nodes)
	for _, object := range cluster.Pods.All(m.snapshot) {
		// A pod on a node that is gone is about to be collected.
		if bound := m.nodeNamed[object.Spec.NodeName]; bound != nil || object.Spec.NodeName == "" {
			r := m.addResident(object, m.ownerOf(object))
			r.node, r.stays = bound, r.owner.staysPut && !cluster.PodFinished(object) || cluster.MirrorPod(object)
			r.health = m.healthOf(r)
		}
	}
	m.addOwedReplicas()
	for _, o := range m.ownerOrder {
		o.judgeRelapse()
	}
	for _, r := range m.residents {
		r.shape = m.shapeOf(r, r.Pod)
		r.next = r.shape
		if successor := m.successorOf(r); successor != r.Pod {
			r.next = m.shapeOf(r, successor)
		}
	}
	m.capacity = newRoom(m)
	index := newShapeIndex(m.shapes)
	m.linkBudgets(index)
	m.linkNeighbours(index)
	m.linkQuotas()
	for _, r := range m.residents {
		r.keeper = m.keeperOf(r)
	}
	m.needEvidence()
	m.doubtPlacement()
}

func (m *model) addResident(object *corev1.Pod, o *owner) *resident {
	r := &resident{Pod: object, index: len(m.residents), owner: o, ordinal: o.ordinalOf(object.Name)}
	m.residents = append(m.residents, r)
	o.residents = append(o.residents, r)
	return r
}

func (m *model) covered(kind cluster.Kind, namespace string) bool {
	return m.snapshot.Coverage(kind).Covers(namespace)
}
