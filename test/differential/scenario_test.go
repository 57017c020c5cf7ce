package differential

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// scenario is one small cluster: a pool of nodes and a namespace. Many share a control plane, so every pod selects its
// scenario's nodes, and names and topology keys carry the scenario's id.
type scenario struct {
	*rand.Rand
	id        string
	nodes     []*node
	workloads []*workload
	// maxUnavailable is as in the pool, and width is what it comes to.
	maxUnavailable string
	width          int
	// steered puts MCO's UpdateInProgress taint on the nodes that wait.
	steered bool
	// before is applied ahead of the workloads. Once they run, after is applied and doomed is deleted.
	before, after, doomed []string
	traits                []string
	// aged is set once doomed has been deleted, from when a new pod may never start.
	aged bool
	// jitter is the longest that an eviction is put off, and lengthens reboots, to change who wins a race.
	jitter time.Duration
	// rebooting counts the nodes that have drained and are not yet back.
	rebooting atomic.Int32
}

type node struct {
	name, zone string
	labels     map[string]string
	// cpu and free are in millicores.
	cpu, free  int
	pods, gpus int
	// outside is in another pool, and updated already has the new configuration.
	outside, updated, cordoned bool
}

type workload struct {
	name, kind  string
	replicas    int
	cpu         int
	spec        corev1.PodSpec
	annotations map[string]string
	// settings is more of the owner's spec, and budgets holds the spec of each budget.
	settings map[string]any
	budgets  []string
	// home limits where it first runs. Apart puts one pod on each of those nodes in turn, and together all on one.
	home            []*node
	apart, together bool
	// placed holds the node of each replica.
	placed []*node
	// firstPod is applied to its first pod once that runs, which is then deleted if deleteFirst is set.
	firstPod    string
	deleteFirst bool
	// policed is set when an admission policy may deny its pods.
	policed bool
}

func generate(seed, take int) *scenario {
	s := &scenario{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), id: fmt.Sprintf("s%d-%d", seed, take)}
	s.addNodes()
	// Seeds go through the traits in turn, so that a few hundred cover each several times.
	s.addWorkload(traits[seed%len(traits)])
	if s.oneIn(4) {
		s.addWorkload(pick(s, traits...))
	}
	for range s.IntN(3) {
		s.addWorkload(trait{"bystander", bystander})
	}
	if take > 0 {
		s.sway(rand.New(rand.NewPCG(uint64(seed), uint64(take+1))))
	}
	return s
}

func pick[T any](s *scenario, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s *scenario) oneIn(n int) bool { return s.IntN(n) == 0 }

func (s *scenario) key(name string) string { return "lab.flightgate/" + name + "-" + s.id }

func (s *scenario) addNodes() {
	zones := 1 + s.IntN(3)
	for i := range 3 + s.IntN(3) {
		n := &node{name: fmt.Sprintf("%s-n%d", s.id, i), zone: string(rune('a' + s.IntN(zones))), cpu: pick(s, 4000, 4000, 6000), pods: 50}
		n.free, n.labels = n.cpu, map[string]string{"scenario": s.id, s.key("host"): n.name, s.key("zone"): n.zone, corev1.LabelTopologyZone: n.zone}
		s.nodes = append(s.nodes, n)
	}
	s.maxUnavailable, s.width, s.steered = "1", 1, s.oneIn(2)
	switch last := s.nodes[len(s.nodes)-1]; s.IntN(12) {
	case 0, 1, 2:
		s.maxUnavailable, s.width = "2", 2
		s.note("two at a time")
	case 3:
		s.maxUnavailable, s.width = `"50%"`, len(s.nodes)/2
		s.note("percent width")
	case 4:
		s.maxUnavailable, last.cordoned = "2", true
		s.note("already cordoned")
	case 5:
		last.outside = true
		s.note("other pool")
	case 6:
		s.nodes[0].updated = true
		s.note("already updated")
	}
}

func (s *scenario) note(trait string) { s.traits = append(s.traits, trait) }

// some returns n nodes at random.
func (s *scenario) some(n int) []*node {
	nodes := slices.Clone(s.nodes)
	s.Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
	return nodes[:min(n, len(nodes))]
}

func (s *scenario) newWorkload() *workload {
	w := &workload{
		name: fmt.Sprint("w", len(s.workloads)), replicas: 2 + s.IntN(3), cpu: 100, home: s.some(len(s.nodes)), apart: s.oneIn(2),
		kind:        pick(s, "Deployment", "Deployment", "Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"),
		annotations: map[string]string{}, settings: map[string]any{},
		spec: corev1.PodSpec{
			NodeSelector: map[string]string{"scenario": s.id}, TerminationGracePeriodSeconds: new(int64(1)), Affinity: &corev1.Affinity{},
			Containers: []corev1.Container{{Name: "app", Image: "registry.example.com/app:1"}},
		},
	}
	s.workloads = append(s.workloads, w)
	return w
}

func (s *scenario) addWorkload(t trait) {
	w := s.newWorkload()
	s.note(t.name)
	t.apply(s, w)
	if w.budgets == nil {
		// It allows one pod down, so that whether the drain stalls is up to the trait.
		w.budgets = []string{pick(s, "maxUnavailable: 1", "maxUnavailable: 1", `maxUnavailable: "10%"`, fmt.Sprint("minAvailable: ", max(0, w.replicas-1)))}
	}
	s.place(w)
}

// place chooses where each replica first runs, and leaves out those that there is no room for.
func (s *scenario) place(w *workload) {
	if w.placed != nil {
		return
	}
	if w.cpu > 0 && w.spec.Containers[0].Resources.Requests == nil {
		w.spec.Containers[0].Resources.Requests = cpu(w.cpu)
	}
	w.placed = []*node{}
	for i := range w.replicas {
		n := pick(s, w.home...)
		if w.apart {
			n = w.home[i%len(w.home)]
		} else if w.together {
			n = w.home[0]
		}
		if n.free >= w.cpu {
			n.free -= w.cpu
			w.placed = append(w.placed, n)
		}
	}
	w.replicas = len(w.placed)
}

func cpu(millicores int) corev1.ResourceList {
	return corev1.ResourceList{corev1.ResourceCPU: *resource.NewMilliQuantity(int64(millicores), resource.DecimalSI)}
}

// sway gives the same cluster a scheduler that prefers other nodes, and other timing. It changes no filter.
func (s *scenario) sway(dice *rand.Rand) {
	s.steered, s.jitter = dice.IntN(2) == 0, 1500*time.Millisecond
	for _, w := range s.workloads {
		affinity := cmp.Or(w.spec.Affinity.NodeAffinity, &corev1.NodeAffinity{})
		for _, n := range s.nodes {
			affinity.PreferredDuringSchedulingIgnoredDuringExecution = append(affinity.PreferredDuringSchedulingIgnoredDuringExecution,
				corev1.PreferredSchedulingTerm{Weight: []int32{1, 1, 100}[dice.IntN(3)], Preference: among(s.key("host"), n.name)})
		}
		w.spec.Affinity.NodeAffinity = affinity
	}
	s.Rand = dice
}

func among(key string, values ...string) corev1.NodeSelectorTerm {
	return corev1.NodeSelectorTerm{MatchExpressions: []corev1.NodeSelectorRequirement{{Key: key, Operator: corev1.NodeSelectorOpIn, Values: values}}}
}

func (s *scenario) zones() [][]*node {
	byZone := map[string][]*node{}
	for _, n := range s.nodes {
		byZone[n.zone] = append(byZone[n.zone], n)
	}
	var zones [][]*node
	for _, zone := range slices.Sorted(maps.Keys(byZone)) {
		zones = append(zones, byZone[zone])
	}
	return zones
}
