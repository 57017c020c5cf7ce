package main

import "fmt"

const (
	masters      = 3
	podsPerNode  = 30
	replicas     = 5
	zones        = 3
	roomyNodeCPU = 15500
	// A file of a MachineConfig has 4 KB.
	usualConfigFiles, largeConfigFiles = 60, 245
)

type name struct{ Kind, Namespace, Name string }

type node struct {
	Name, Pool, Zone, IP, Taint string
	// Current and Desired name rendered configs.
	Current, Desired string
	MilliCPU         int
}

// config is a pool's one source MachineConfig, or a config that was rendered for it.
type config struct {
	Pool            string
	Rendered        bool
	Revision, Files int
}

// Name is that of the MachineConfig.
func (c config) Name() string {
	if !c.Rendered {
		return "00-" + c.Pool
	}
	return fmt.Sprintf("rendered-%s-%.32s", c.Pool, digest(fmt.Sprint(c.Pool, c.Revision)))
}

type workload struct {
	Kind, Namespace, Name                           string
	Replicas, MinAvailable, MilliCPU, MiB, Revision int
	AntiAffinity                                    bool
	// SpreadBy is the topology key of a hard spread, or "".
	SpreadBy string
	// webhook is the kind of the webhook configuration that the workload serves, or "".
	webhook string
	// hosts holds the node of each replica, and firstPod is the first one's number in the cluster.
	hosts    []*node
	firstPod int
}

// Is reports whether the workload is of a kind.
func (w *workload) Is(kind string) bool { return w.Kind == kind }

// Allowed is how many pods the workload's budget lets go.
func (w *workload) Allowed() int { return w.Replicas - w.MinAvailable }

// cluster is the plan of a generated cluster. objects.go turns it into objects.
type cluster struct {
	nodes     []*node
	workloads []*workload
	// Each pool has oldConfigs rendered configs that nothing names. Every config has configFiles files.
	oldConfigs, configFiles int
	// workloadsOnly leaves out Services, EndpointSlices and old ReplicaSets.
	workloadsOnly bool
	// withAccess adds SCCs, RBAC, ConfigMaps and CSINodes.
	withAccess bool
	// exitCodes are those that a pre-flight may have.
	exitCodes []int
	// pods counts all, and placed those that were dealt out to the workers in turn.
	pods, placed int
}

// newCluster has nodes and the platform's DaemonSets.
func newCluster(size int) *cluster {
	c := &cluster{configFiles: usualConfigFiles, exitCodes: []int{0}}
	for i := range size {
		n := &node{Pool: "worker", Zone: fmt.Sprintf("zone-%d", i%zones), IP: address(10, i), MilliCPU: roomyNodeCPU}
		if i < masters {
			n.Pool, n.Taint = "master", "node-role.kubernetes.io/master"
		}
		n.Name, n.Current = fmt.Sprintf("%s-%d", n.Pool, i), c.rendered(n.Pool, 0).Name()
		n.Desired = n.Current
		c.nodes = append(c.nodes, n)
	}
	for _, daemon := range []name{
		{Namespace: "openshift-machine-config-operator", Name: "machine-config-daemon"},
		{Namespace: "openshift-multus", Name: "multus"},
		{Namespace: "openshift-ovn-kubernetes", Name: "ovnkube-node"},
	} {
		c.add(&workload{Kind: "DaemonSet", Namespace: daemon.Namespace, Name: daemon.Name, Replicas: size, MilliCPU: 10, MiB: 64, hosts: c.nodes})
	}
	return c
}

// rendered returns a pool's config. The nodes run revision 0, and older ones are negative.
func (c *cluster) rendered(pool string, revision int) config {
	return config{Pool: pool, Rendered: true, Revision: revision, Files: c.configFiles}
}

func (c *cluster) workers() []*node { return c.nodes[masters:] }

// add deals the replicas out to the workers, unless they have hosts.
func (c *cluster) add(w *workload) {
	for len(w.hosts) < w.Replicas {
		w.hosts = append(w.hosts, c.workers()[c.placed%len(c.workers())])
		c.placed++
	}
	w.firstPod, w.Revision = c.pods, 2
	c.pods += w.Replicas
	c.workloads = append(c.workloads, w)
}

func address(network, i int) string {
	return fmt.Sprintf("%d.%d.%d.%d", network, 16+i>>16, i>>8&255, i&255)
}
