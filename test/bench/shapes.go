package main

import "fmt"

// shapes makes each kind of cluster at a size, which counts what the function's parameter says.
var shapes = map[string]func(size int) *cluster{
	"production": production, "plain": plain, "full": full, "spread": spread, "webhooks": manyWebhooks, "configs": manyConfigs,
}

const workloadsPerNamespace = 10

// plain is a healthy cluster of Deployments and DaemonSets, whose nodes have about half of their CPU requested.
func plain(nodes int) *cluster {
	c := newCluster(nodes)
	c.workloadsOnly = true
	for i := range (nodes*podsPerNode - c.pods) / replicas {
		w := &workload{
			Kind: "Deployment", Namespace: fmt.Sprintf("team-%d", i/workloadsPerNamespace), Name: fmt.Sprintf("service-%d", i),
			Replicas: replicas, MilliCPU: 100 + 50*(i%7), MiB: 128 * (1 + i%5), AntiAffinity: i%3 == 1,
		}
		if i%3 == 2 {
			w.SpreadBy = "topology.kubernetes.io/zone"
		}
		if i%2 == 0 {
			w.MinAvailable = replicas - 1
		}
		c.add(w)
	}
	return c
}

// production is plain with all else that a cluster in use has. docs/dev/performance.md counts its objects.
func production(nodes int) *cluster {
	const statefulEvery, finishedPerNamespace, operators = 20, 6, 20
	c := plain(nodes)
	c.workloadsOnly, c.withAccess, c.oldConfigs = false, true, 20
	count := 0
	for _, w := range c.workloads {
		if !w.Is("Deployment") {
			continue
		}
		if count%statefulEvery == 0 {
			w.Kind = "StatefulSet"
		}
		count++
	}
	for i := range count / workloadsPerNamespace * finishedPerNamespace {
		namespace := fmt.Sprintf("team-%d", i/finishedPerNamespace)
		c.add(&workload{Kind: "Job", Namespace: namespace, Name: fmt.Sprintf("report-%d", i), Replicas: 1, MilliCPU: 100, MiB: 256})
	}
	c.addOperators(operators, 2)
	return c
}

// addOperators adds operators that OLM has installed, each with a webhook on the pods of every other namespace.
func (c *cluster) addOperators(count, replicas int) {
	for i := range count {
		operator := fmt.Sprintf("operator-%d", i)
		c.add(&workload{
			Kind: "Deployment", Namespace: operator, Name: operator, Replicas: replicas, MinAvailable: replicas - 1, MilliCPU: 10, MiB: 128,
			webhook: []string{"ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"}[i%2],
		})
	}
}

// full is production with 97% of the workers' CPU requested, so that most evicted pods fit nowhere.
func full(nodes int) *cluster {
	c := production(nodes)
	requested := map[*node]int{}
	for _, w := range c.workloads {
		for _, host := range w.hosts {
			if !w.Is("Job") {
				requested[host] += w.MilliCPU
			}
		}
	}
	for _, n := range c.workers() {
		n.MilliCPU = requested[n] * 100 / 97
	}
	// Whether it is sure to stall depends on its size.
	c.exitCodes = []int{0, 1}
	return c
}

// spread has one Deployment with a hard spread by host, and an empty tainted node. That node keeps the smallest count
// at 0, so an evicted replica fits nowhere and the budget stalls the drain.
func spread(replicas int) *cluster {
	const perHost = 10
	c := newCluster(masters + max(replicas/perHost, 1) + 1)
	hosts := c.workers()[:len(c.workers())-1]
	c.workers()[len(hosts)].Taint = "infra"
	w := &workload{
		Kind: "Deployment", Namespace: "shop", Name: "web", Replicas: replicas, MinAvailable: replicas - 1, MilliCPU: 100, MiB: 128,
		SpreadBy: "kubernetes.io/hostname",
	}
	for i := range replicas {
		w.hosts = append(w.hosts, hosts[i%len(hosts)])
	}
	c.add(w)
	c.exitCodes = []int{1}
	return c
}

// manyWebhooks has ten namespaces and one worker for each webhook. A namespace has a Deployment of two replicas.
// Each webhook has one replica, so the check must work out whom it refuses while that is drained.
func manyWebhooks(webhooks int) *cluster {
	c := newCluster(masters + webhooks)
	for i := range 9 * webhooks {
		c.add(&workload{Kind: "Deployment", Namespace: fmt.Sprintf("team-%d", i), Name: "web", Replicas: 2, MilliCPU: 100, MiB: 128})
	}
	c.addOperators(webhooks, 1)
	return c
}

// manyConfigs has seven nodes, and old rendered configs of 1 MB.
func manyConfigs(old int) *cluster {
	c := newCluster(7)
	c.oldConfigs, c.configFiles = old/len(pools), largeConfigFiles
	return c
}
