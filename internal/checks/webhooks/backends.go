package webhooks

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"example.com/flightgate/cluster"
)

const defaultPort = 443

type serviceRef struct {
	cluster.Ref
	port int32
}

func newServiceRef(namespace, name string, port *int32) serviceRef {
	service := serviceRef{cluster.Ref{Kind: "Service", Namespace: namespace, Name: name}, defaultPort}
	if port != nil {
		service.port = *port
	}
	return service
}

// serviceOf finds the Service that answers a webhook. Some are called through the API server, as an aggregated API.
func (hc hookCheck) serviceOf(hook *webhook) (service serviceRef, judged bool) {
	target := hook.client.Service
	if target == nil {
		return serviceRef{}, false
	}
	if target.Namespace != "default" || target.Name != "kubernetes" {
		return newServiceRef(target.Namespace, target.Name, target.Port), true
	}
	if target.Path == nil {
		return serviceRef{}, false
	}
	group, rest, _ := strings.Cut(strings.TrimPrefix(*target.Path, "/apis/"), "/")
	version, _, _ := strings.Cut(rest, "/")
	api := apiServices.Get(hc.Snapshot, "", version+"."+group)
	if api == nil || api.Spec.Service == nil {
		return serviceRef{}, false
	}
	return newServiceRef(api.Spec.Service.Namespace, api.Spec.Service.Name, api.Spec.Service.Port), true
}

// backends are the pods behind a Service. If none is ready and none is absent, the backends are outside the cluster.
type backends struct {
	service        serviceRef
	selector       map[string]string
	ready, unready []*corev1.Pod
	// absent says why no request can be answered, or is "".
	absent string
}

func (hc hookCheck) backendsOf(ref serviceRef) backends {
	found := backends{service: ref}
	service := cluster.Services.Get(hc.Snapshot, ref.Namespace, ref.Name)
	if service == nil {
		found.absent = fmt.Sprintf("%s does not exist", ref)
		return found
	}
	if service.Spec.Type == corev1.ServiceTypeExternalName {
		return found
	}
	found.selector = service.Spec.Selector
	for _, pod := range hc.Snapshot.PodsLabelled(ref.Namespace, found.selector) {
		switch {
		case cluster.PodFinished(pod):
		case cluster.PodReady(pod):
			found.ready = append(found.ready, pod)
		default:
			found.unready = append(found.unready, pod)
		}
	}
	published, serving := hc.endpointsOf(ref)
	ports := service.Spec.Ports
	switch {
	case len(ports) > 0 && !slices.ContainsFunc(ports, func(port corev1.ServicePort) bool { return port.Port == ref.port }):
		found.absent = fmt.Sprintf("%s has no port %d", ref, ref.port)
	case len(found.ready) == 0 && len(found.unready) > 0 && !service.Spec.PublishNotReadyAddresses:
		found.absent = fmt.Sprintf("no pod behind %s is ready", ref)
	case serving:
	case published || len(found.ready) == 0 && (len(found.selector) > 0 || hc.Snapshot.Coverage(cluster.EndpointSlices).Covers(ref.Namespace)):
		found.absent = fmt.Sprintf("%s has no endpoints", ref)
	}
	return found
}

// endpointsOf reports whether a Service has EndpointSlices, and whether any endpoint in them is ready.
func (hc hookCheck) endpointsOf(service serviceRef) (published, serving bool) {
	ready := func(endpoint discoveryv1.Endpoint) bool {
		return endpoint.Conditions.Ready == nil || *endpoint.Conditions.Ready
	}
	for _, slice := range hc.Snapshot.EndpointSlicesOf(service.Namespace, service.Name) {
		published, serving = true, serving || slices.ContainsFunc(slice.Endpoints, ready)
	}
	return published, serving
}

// returning reports whether a backend is new, or on a node that is rebooting on schedule.
func (hc hookCheck) returning(b backends) bool {
	return slices.ContainsFunc(slices.Concat(b.ready, b.unready), func(pod *corev1.Pod) bool {
		node := cluster.Nodes.Get(hc.Snapshot, "", pod.Spec.NodeName)
		if node != nil && staysOnNode(pod) {
			back := cluster.NodeCondition(node, corev1.NodeReady).LastTransitionTime.Time
			if hc.OnSchedule(node) || cluster.NodeReady(node) && hc.Snapshot.Age(back) <= hc.Settings.NotReadyGrace {
				return true
			}
		}
		return pod.DeletionTimestamp == nil && hc.Snapshot.Age(pod.CreationTimestamp.Time) <= hc.Settings.NotReadyGrace
	})
}
