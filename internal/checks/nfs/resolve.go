package nfs

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

const (
	nfsPort     = 2049
	mostAliases = 8
)

// server is what an address inside the cluster leads to.
type server struct {
	pods []*corev1.Pod
	// host is set when a node serves by itself.
	host string
	// direct is set when clients mount a pod's own address.
	direct bool
	// missing says why there is no pod.
	missing string
}

// resolver looks addresses up in the snapshot, and never on the network.
type resolver struct {
	pass     *checks.Pass
	services map[netip.Addr]*corev1.Service
	pods     map[netip.Addr]*corev1.Pod
	nodes    map[string]string
	// podNetwork and serviceNetwork are empty where they are not known.
	podNetwork, serviceNetwork []netip.Prefix
}

func newResolver(pass *checks.Pass) *resolver {
	r := &resolver{pass: pass, services: map[netip.Addr]*corev1.Service{}, pods: map[netip.Addr]*corev1.Pod{}, nodes: map[string]string{}}
	for _, service := range cluster.Services.All(pass.Snapshot) {
		addresses := slices.Concat([]string{service.Spec.ClusterIP}, service.Spec.ClusterIPs, service.Spec.ExternalIPs)
		for _, ingress := range service.Status.LoadBalancer.Ingress {
			addresses = append(addresses, ingress.IP)
		}
		for i, address := range addresses {
			// Services can share an outside address, each with its own ports.
			if i <= len(service.Spec.ClusterIPs) || slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool { return port.Port == nfsPort }) {
				index(r.services, address, service)
			}
		}
	}
	for _, pod := range cluster.Pods.All(pass.Snapshot) {
		if !pod.Spec.HostNetwork && !cluster.PodFinished(pod) {
			index(r.pods, pod.Status.PodIP, pod)
			for _, address := range pod.Status.PodIPs {
				index(r.pods, address.IP, pod)
			}
		}
	}
	for _, node := range cluster.Nodes.All(pass.Snapshot) {
		r.podNetwork = append(r.podNetwork, prefixes(node.Spec.PodCIDRs...)...)
		for _, address := range node.Status.Addresses {
			r.nodes[strings.ToLower(address.Address)] = node.Name
		}
	}
	if network := cluster.Networks.Get(pass.Snapshot, "", "cluster"); network != nil {
		for _, entry := range slices.Concat(network.Status.ClusterNetwork, network.Spec.ClusterNetwork) {
			r.podNetwork = append(r.podNetwork, prefixes(entry.CIDR)...)
		}
		r.serviceNetwork = prefixes(slices.Concat(network.Status.ServiceNetwork, network.Spec.ServiceNetwork)...)
	}
	return r
}

func index[T any](byAddress map[netip.Addr]T, address string, object T) {
	if ip, err := netip.ParseAddr(address); err == nil {
		byAddress[ip] = object
	}
}

func prefixes(cidrs ...string) []netip.Prefix {
	var parsed []netip.Prefix
	for _, cidr := range cidrs {
		if prefix, err := netip.ParsePrefix(cidr); err == nil {
			parsed = append(parsed, prefix)
		}
	}
	return parsed
}

// resolve reports false for a server outside the cluster, and for one that missing evidence hides.
func (r *resolver) resolve(address string, s *share) (server, bool) {
	if node := r.nodes[address]; node != "" {
		return r.onNode(node), true
	}
	if ip, err := netip.ParseAddr(address); err == nil {
		return r.resolveIP(ip, s)
	}
	return r.resolveName(address, s, 0)
}

func (r *resolver) resolveIP(ip netip.Addr, s *share) (server, bool) {
	within := func(network []netip.Prefix) bool {
		return slices.ContainsFunc(network, func(prefix netip.Prefix) bool { return prefix.Contains(ip) })
	}
	pod := r.pods[ip]
	switch {
	case r.services[ip] != nil:
		return r.behind(r.services[ip], "")
	case pod != nil && !serves(pod) && len(s.volumes) > 0 && pod.CreationTimestamp.After(s.volumes[0].CreationTimestamp.Time):
		return server{direct: true, missing: fmt.Sprintf("that address has passed to pod %s, which is newer than the volume", cluster.Pods.Ref(pod).Path())}, true
	case pod != nil:
		return server{pods: []*corev1.Pod{pod}, direct: true}, true
	case within(r.podNetwork):
		return server{direct: true, missing: "no pod has that address"}, r.pass.Need(cluster.Pods)
	case within(r.serviceNetwork):
		return server{missing: "no Service has that address"}, r.pass.Need(cluster.Services)
	}
	r.pass.Need(cluster.Services)
	r.pass.Need(cluster.Networks)
	return server{}, false
}

// resolveName reads [POD.]SERVICE.NAMESPACE.svc[.DOMAIN], SERVICE.NAMESPACE and A-B-C-D.NAMESPACE.pod[.DOMAIN].
func (r *resolver) resolveName(name string, s *share, aliases int) (server, bool) {
	parts := strings.Split(name, ".")
	if len(parts) >= 3 && parts[2] == "pod" {
		if ip, err := netip.ParseAddr(strings.ReplaceAll(parts[0], "-", ".")); err == nil {
			return r.resolveIP(ip, s)
		}
	}
	end := slices.Index(parts, "svc")
	if len(parts) == 2 {
		end = 2
	}
	if end != 2 && end != 3 {
		return server{}, false
	}
	namespace, member := parts[end-1], strings.Join(parts[:end-2], "")
	if service := cluster.Services.Get(r.pass.Snapshot, namespace, parts[end-2]); service != nil {
		if service.Spec.Type != corev1.ServiceTypeExternalName {
			return r.behind(service, member)
		}
		// Aliases can form a ring.
		if aliases >= mostAliases {
			return server{missing: "its name is an alias that leads nowhere"}, true
		}
		return r.resolveName(normalised(service.Spec.ExternalName), s, aliases+1)
	}
	// A company can have a zone called svc too.
	ours := len(parts) == end+1 || strings.HasSuffix(name, ".svc.cluster.local")
	known := r.pass.Need(cluster.Services, namespace)
	return server{missing: fmt.Sprintf("there is no Service %s/%s", namespace, parts[end-2])}, ours && known
}

func (r *resolver) behind(service *corev1.Service, member string) (server, bool) {
	ref := cluster.Services.Ref(service)
	found := server{direct: service.Spec.ClusterIP == corev1.ClusterIPNone, missing: ref.String() + " has no pod"}
	if !r.pass.Need(cluster.Pods, service.Namespace) {
		return found, false
	}
	if len(service.Spec.Selector) == 0 {
		return r.listedFor(service, found)
	}
	for _, pod := range r.pass.Snapshot.PodsLabelled(service.Namespace, service.Spec.Selector) {
		if !cluster.PodFinished(pod) && (member == "" || member == pod.Name || member == pod.Spec.Hostname) {
			found.pods = append(found.pods, pod)
		}
	}
	return found, true
}

// listedFor follows a Service whose endpoints are written by hand. One that names no pod is outside the cluster.
func (r *resolver) listedFor(service *corev1.Service, found server) (server, bool) {
	if !r.pass.Need(cluster.EndpointSlices, service.Namespace) {
		return found, false
	}
	for _, slice := range r.pass.Snapshot.EndpointSlicesOf(service.Namespace, service.Name) {
		for _, endpoint := range slice.Endpoints {
			ip, _ := netip.ParseAddr(strings.Join(endpoint.Addresses[:min(1, len(endpoint.Addresses))], ""))
			pod, target := r.pods[ip], endpoint.TargetRef
			switch {
			case target == nil && pod == nil:
				return found, false
			// Names and addresses are reused, so only the UID identifies the pod.
			case pod != nil && (target == nil || target.UID == "" || target.UID == pod.UID):
				found.pods, found.direct = append(found.pods, pod), true
			}
		}
	}
	return found, true
}

func (r *resolver) onNode(node string) server {
	for _, pod := range r.pass.Snapshot.PodsOn(node) {
		onHost := pod.Spec.HostNetwork && serves(pod) || hasPort(pod, func(port corev1.ContainerPort) bool { return port.HostPort == nfsPort })
		if onHost && !cluster.PodFinished(pod) {
			return server{pods: []*corev1.Pod{pod}, host: node}
		}
	}
	return server{host: node}
}

func serves(pod *corev1.Pod) bool {
	return hasPort(pod, func(port corev1.ContainerPort) bool { return port.ContainerPort == nfsPort })
}

func hasPort(pod *corev1.Pod, wanted func(corev1.ContainerPort) bool) bool {
	return slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return slices.ContainsFunc(c.Ports, wanted) })
}
