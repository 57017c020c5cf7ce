package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

var pools = []string{"master", "worker"}

var clusterOperators = []string{
	"authentication", "baremetal", "cloud-controller-manager", "cloud-credential", "cluster-autoscaler", "config-operator", "console",
	"control-plane-machine-set", "csi-snapshot-controller", "dns", "etcd", "image-registry", "ingress", "insights", "kube-apiserver",
	"kube-controller-manager", "kube-scheduler", "kube-storage-version-migrator", "machine-api", "machine-approver", "machine-config",
	"marketplace", "monitoring", "network", "node-tuning", "openshift-apiserver", "openshift-controller-manager", "openshift-samples",
	"operator-lifecycle-manager", "service-ca", "storage",
}

// object is what a template is filled with. Each kind uses some of the fields.
type object struct {
	// Owner is a controller, the subject of an Event, or the claim of a volume.
	Self, Owner name
	*workload
	Node              *node
	IP, Token, Volume string
	Config            config
	Event             event
}

type event struct{ Source, Reason, Message string }

// objects returns the whole cluster, kind by kind as `oc get` prints it.
func (c *cluster) objects() []object {
	all := c.platform()
	for _, n := range c.nodes {
		all = append(all, n.object())
	}
	namespaces := map[string]bool{}
	for _, w := range c.workloads {
		if !namespaces[w.Namespace] {
			namespaces[w.Namespace] = true
			all = append(all, object{Self: name{"Namespace", "", w.Namespace}}, object{Self: name{"ServiceAccount", w.Namespace, "default"}})
		}
		all = append(all, w.objects()...)
	}
	if c.withAccess {
		all = append(all, c.access(slices.Sorted(maps.Keys(namespaces)))...)
	}
	if c.workloadsOnly {
		all = slices.DeleteFunc(all, func(o object) bool {
			return o.Self.Kind == "Service" || o.Self.Kind == "EndpointSlice" || o.Self.Kind == "ReplicaSet" && o.Replicas == 0
		})
	}
	slices.SortStableFunc(all, func(a, b object) int { return cmp.Compare(a.Self.Kind, b.Self.Kind) })
	return all
}

func (c *cluster) platform() []object {
	all := []object{
		{Self: name{"ClusterVersion", "", "version"}}, {Self: name{"Infrastructure", "", "cluster"}},
		{Self: name{"StorageClass", "", "block"}}, {Self: name{"Namespace", "", "flightgate"}},
	}
	for _, operator := range clusterOperators {
		all = append(all, object{Self: name{"ClusterOperator", "", operator}})
	}
	for i, pool := range pools {
		machines := &workload{Replicas: []int{masters, len(c.workers())}[i]}
		all = append(all, object{Self: name{"MachineConfigPool", "", pool}, workload: machines, Config: c.rendered(pool, 0)})
		all = append(all, config{Pool: pool, Files: c.configFiles}.object())
		for age := range 1 + c.oldConfigs {
			all = append(all, c.rendered(pool, -age).object())
		}
	}
	return all
}

func (n *node) object() object { return object{Self: name{"Node", "", n.Name}, Node: n} }

func (c config) object() object { return object{Self: name{"MachineConfig", "", c.Name()}, Config: c} }

// part returns an object that is named like the workload.
func (w *workload) part(kind string) object {
	return object{Self: name{kind, w.Namespace, w.Name}, workload: w}
}

func (w *workload) objects() []object {
	all := append(w.followers(), w.Pods()...)
	if w.Is("Deployment") {
		previous := *w
		previous.Revision, previous.Replicas = w.Revision-1, 0
		all = append(all, previous.owner())
	}
	if w.serves() {
		service := w.part("Service")
		service.IP = address(198, w.firstPod)
		all = append(all, service)
	}
	if w.webhook != "" {
		all = append(all, object{Self: name{w.webhook, "", w.Name}, workload: w}, w.part("ClusterServiceVersion"))
	}
	for _, pod := range w.Pods() {
		switch w.Kind {
		case "StatefulSet":
			all = append(all, storageOf(pod)...)
		case "Job":
			all = append(all, startEvents(pod)...)
			all = append(all, eventOn(pod.Owner, pod, event{"job-controller", "Completed", "Job completed"}))
		}
	}
	return all
}

func (w *workload) serves() bool { return w.Is("Deployment") || w.Is("StatefulSet") }

// followers are the objects that change whenever a pod of the workload comes or goes.
func (w *workload) followers() []object {
	all := []object{w.part(w.Kind)}
	if w.Is("Deployment") {
		all = append(all, w.owner())
	}
	if w.MinAvailable > 0 {
		all = append(all, w.part("PodDisruptionBudget"))
	}
	if w.serves() {
		all = append(all, w.part("EndpointSlice"))
	}
	return all
}

// owner is the controller of the workload's pods.
func (w *workload) owner() object {
	if !w.Is("Deployment") {
		return w.part(w.Kind)
	}
	set := fmt.Sprintf("%s-%.10s", w.Name, digest(fmt.Sprint(w.Name, w.Revision)))
	return object{Self: name{"ReplicaSet", w.Namespace, set}, Owner: w.part(w.Kind).Self, workload: w}
}

// Pods returns the replicas.
func (w *workload) Pods() []object {
	pods := make([]object, len(w.hosts))
	for i := range pods {
		pods[i] = w.pod(i)
	}
	return pods
}

func (w *workload) pod(replica int) object {
	owner, host := w.owner().Self, w.hosts[replica]
	random := digest(fmt.Sprint(w.firstPod+replica, host.Name))
	suffix := random[:8]
	if w.Is("StatefulSet") {
		suffix = fmt.Sprint(replica)
	}
	return object{
		Self: name{"Pod", w.Namespace, owner.Name + "-" + suffix}, Owner: owner, workload: w,
		Node: host, IP: address(172, w.firstPod+replica), Token: "kube-api-access-" + random[8:13],
	}
}

func storageOf(pod object) (all []object) {
	claim := name{"PersistentVolumeClaim", pod.Namespace, "data-" + pod.Self.Name}
	volume := "pvc-" + uid(claim.Namespace, claim.Name)
	for _, self := range []name{claim, {"PersistentVolume", "", volume}, {"VolumeAttachment", "", "csi-" + digest(volume)}} {
		all = append(all, object{Self: self, Owner: claim, workload: pod.workload, Node: pod.Node, Volume: volume})
	}
	return all
}

// startEvents are those that the start of a pod leaves.
func startEvents(pod object) []object {
	all := []object{eventOn(pod.Owner, pod, event{"controller-manager", "SuccessfulCreate", "Created pod: " + pod.Self.Name})}
	for _, e := range []event{
		{"default-scheduler", "Scheduled", fmt.Sprintf("Successfully assigned %s/%s to %s", pod.Namespace, pod.Self.Name, pod.Node.Name)},
		{"multus", "AddedInterface", fmt.Sprintf("Add eth0 [%s/23] from ovn-kubernetes", pod.IP)},
		{"kubelet", "Pulled", fmt.Sprintf(`Container image "registry.example.com/%s/%s:1.4.2" already present on machine`, pod.Namespace, pod.Name)},
		{"kubelet", "Created", "Created container: " + pod.Name},
		{"kubelet", "Started", "Started container " + pod.Name},
	} {
		all = append(all, eventOn(pod.Self, pod, e))
	}
	return all
}

func eventOn(subject name, pod object, e event) object {
	self := name{"Event", subject.Namespace, fmt.Sprintf("%s.%.16s", subject.Name, digest(pod.Token+e.Reason))}
	return object{Self: self, Owner: subject, Node: pod.Node, Event: e}
}
