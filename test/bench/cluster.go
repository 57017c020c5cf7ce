package main

import (
	"fmt"
	"iter"
)

// shape is the state that a generated cluster is in.
type shape string

const (
	// roomy nodes have about half of their CPU requested.
	roomy shape = "roomy"
	// full nodes have 97% of it requested, so that most evicted pods fit nowhere.
	full shape = "full"
	// blocked has one budget that allows no eviction for every five nodes.
	blocked shape = "blocked"
)

const (
	masters                 = 3
	podsPerNode             = 30
	replicas                = 5
	deploymentsPerNamespace = 10
)

type name struct{ Kind, Namespace, Name string }

type node struct {
	Name, Pool, Zone, IP string
	MilliCPU             int
}

type workload struct {
	Namespace, Name                       string
	Replicas, MinAvailable, MilliCPU, MiB int
	Daemon, AntiAffinity, Spread          bool
	// hosts holds the node of each replica.
	hosts []*node
}

// Allowed is how many pods the workload's budget lets go.
func (w *workload) Allowed() int { return w.Replicas - w.MinAvailable }

// object is what a template of objects.yaml is filled with.
type object struct {
	Self, Owner name
	*workload
	// Node is set for a node and for a pod. IP and Token are a pod's.
	Node      *node
	IP, Token string
}

// cluster has, for every 500 nodes, 15,000 pods, 2,700 Deployments and 1,350 budgets.
type cluster struct {
	nodes     []*node
	workloads []*workload
}

func newCluster(size int, state shape) *cluster {
	c := &cluster{}
	for i := range size {
		pool := "worker"
		if i < masters {
			pool = "master"
		}
		c.nodes = append(c.nodes, &node{Name: fmt.Sprintf("%s-%d", pool, i), Pool: pool, Zone: fmt.Sprintf("zone-%d", i%3), IP: address(10, i)})
	}
	for _, daemon := range []name{
		{Namespace: "openshift-machine-config-operator", Name: "machine-config-daemon"},
		{Namespace: "openshift-multus", Name: "multus"},
		{Namespace: "openshift-ovn-kubernetes", Name: "ovnkube-node"},
	} {
		c.workloads = append(c.workloads, &workload{Namespace: daemon.Namespace, Name: daemon.Name, Replicas: size, MilliCPU: 10, MiB: 64, Daemon: true, hosts: c.nodes})
	}
	c.addDeployments(size*(podsPerNode-len(c.workloads))/replicas, state)
	for _, w := range c.workloads {
		for _, host := range w.hosts {
			host.MilliCPU += w.MilliCPU
		}
	}
	for _, n := range c.nodes {
		if n.MilliCPU = n.MilliCPU * 100 / 97; state != full || n.Pool == "master" {
			n.MilliCPU = 15500
		}
	}
	return c
}

func (c *cluster) addDeployments(count int, state shape) {
	workers := c.nodes[masters:]
	blockEvery := count / max(1, len(c.nodes)/5)
	for i := range count {
		w := &workload{
			Namespace: fmt.Sprintf("team-%d", i/deploymentsPerNamespace), Name: fmt.Sprintf("service-%d", i),
			Replicas: replicas, MilliCPU: 100 + 50*(i%7), MiB: 128 * (1 + i%5), AntiAffinity: i%3 == 1, Spread: i%3 == 2,
		}
		if state == blocked && i%blockEvery == 0 {
			w.MinAvailable = replicas
		} else if i%2 == 0 {
			w.MinAvailable = replicas - 1
		}
		for replica := range replicas {
			w.hosts = append(w.hosts, workers[(i*replicas+replica)%len(workers)])
		}
		c.workloads = append(c.workloads, w)
	}
}

func address(network, i int) string {
	return fmt.Sprintf("%d.%d.%d.%d", network, 16+i>>16, i>>8&255, i&255)
}

// objects yields the whole cluster.
func (c *cluster) objects() iter.Seq[object] {
	return func(yield func(object) bool) {
		more := true
		add := func(o object) { more = more && yield(o) }
		c.addPlatform(add)
		pods := 0
		for i, w := range c.workloads {
			if i == 0 || w.Namespace != c.workloads[i-1].Namespace {
				add(object{Self: name{"Namespace", "", w.Namespace}})
				add(object{Self: name{"ServiceAccount", w.Namespace, "default"}})
			}
			owner := addControllers(w, add)
			for _, host := range w.hosts {
				pods++
				suffix := digest(fmt.Sprint(pods))[:8]
				add(object{
					Self: name{"Pod", w.Namespace, owner.Name + "-" + suffix}, Owner: owner, workload: w,
					Node: host, IP: address(172, pods), Token: "kube-api-access-" + suffix[:5],
				})
			}
		}
	}
}

func (c *cluster) addPlatform(add func(object)) {
	add(object{Self: name{"ClusterVersion", "", "version"}})
	for _, operator := range []string{"etcd", "kube-apiserver", "machine-config", "network"} {
		add(object{Self: name{"ClusterOperator", "", operator}})
	}
	for i, pool := range []string{"master", "worker"} {
		add(object{Self: name{"MachineConfigPool", "", pool}, workload: &workload{Replicas: []int{masters, len(c.nodes) - masters}[i]}})
		add(object{Self: name{"MachineConfig", "", "rendered-" + pool + "-1"}})
	}
	for _, n := range c.nodes {
		add(object{Self: name{"Node", "", n.Name}, Node: n})
	}
}

// addControllers returns the owner of the workload's pods.
func addControllers(w *workload, add func(object)) name {
	if w.Daemon {
		set := name{"DaemonSet", w.Namespace, w.Name}
		add(object{Self: set, workload: w})
		return set
	}
	deployment, set := name{"Deployment", w.Namespace, w.Name}, name{"ReplicaSet", w.Namespace, w.Name + "-7b558f58f9"}
	add(object{Self: deployment, workload: w})
	add(object{Self: set, Owner: deployment, workload: w})
	if w.MinAvailable > 0 {
		add(object{Self: name{"PodDisruptionBudget", w.Namespace, w.Name}, workload: w})
	}
	return set
}
