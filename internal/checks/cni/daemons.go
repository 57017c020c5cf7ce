package cni

import (
	"path"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

const multusNamespace = "openshift-multus"

// role says what a node needs of a DaemonSet.
type role int

const (
	notCNI role = iota
	// network: every node needs one DaemonSet of this role. Variants divide the nodes between them.
	network
	// multus: on OpenShift every node needs this as well.
	multus
	// addOn: it may leave nodes out.
	addOn
	// unnamed: known by its mounts alone. It is the network if nothing else is, and otherwise an add-on.
	unnamed
)

// networkNames and addOnNames match a DaemonSet's whole name, or its start up to a hyphen.
var (
	networkNames = []string{"ovnkube-node", "calico-node", "canal", "kube-flannel", "weave-net", "antrea-agent", "kindnet", "kube-router", "kube-ovn-cni", "rke2-canal"}
	addOnNames   = []string{"multus", "kube-multus", "rke2-multus", "whereabouts", "istio-cni", "linkerd-cni", "kuma-cni", "consul-cni"}
	// exactNetworkNames have siblings, such as cilium-envoy and sdn-controller, that write no configuration.
	exactNetworkNames = []string{"sdn", "cilium", "aws-node", "flannel"}
)

// daemon is a DaemonSet that writes CNI configuration.
type daemon struct {
	*appsv1.DaemonSet
	role role
	// guessed is set when only its mounts say that it is the network.
	guessed  bool
	affinity nodeaffinity.RequiredNodeAffinity
	// pods holds its ready, or else newest, pod on each node. podsKnown says that its pods were all collected.
	pods      map[string]*corev1.Pod
	podsKnown bool
}

func (d *daemon) ref() cluster.Ref { return cluster.DaemonSets.Ref(d.DaemonSet) }

func (d *daemon) selects(node *corev1.Node) bool {
	matches, _ := d.affinity.Match(node)
	return matches
}

// findDaemons returns the CNI DaemonSets, the networks first.
func findDaemons(pass *checks.Pass) []*daemon {
	var daemons []*daemon
	for _, set := range cluster.DaemonSets.All(pass.Snapshot) {
		role := roleOf(set, pass.Settings)
		if role == notCNI {
			continue
		}
		found := &daemon{DaemonSet: set, role: role, affinity: nodeaffinity.GetRequiredNodeAffinity(&corev1.Pod{Spec: set.Spec.Template.Spec})}
		found.pods = nodestate.DaemonPods(pass.Snapshot, set.Namespace, set.Name)
		found.podsKnown = pass.Need(cluster.Pods, set.Namespace)
		// Managed services ship DaemonSets that are switched off by a selector which no node meets.
		if strings.HasPrefix(set.Namespace, "openshift-") || len(found.pods) > 0 || slices.ContainsFunc(cluster.Nodes.All(pass.Snapshot), found.selects) {
			daemons = append(daemons, found)
		}
	}
	named := slices.IndexFunc(daemons, func(d *daemon) bool { return d.role == network })
	if named >= 0 && strings.HasPrefix(daemons[named].Namespace, "openshift-") {
		pass.Need(cluster.DaemonSets, daemons[named].Namespace, multusNamespace)
	} else if pass.Need(cluster.DaemonSets) && len(daemons) == 0 {
		pass.Note("No CNI DaemonSet was recognised, so no CNI pod was judged. The configuration can name one.")
	}
	for _, d := range daemons {
		if d.role == unnamed && named < 0 {
			d.role, d.guessed = network, true
		} else if d.role == unnamed {
			d.role = addOn
		}
	}
	slices.SortStableFunc(daemons, func(a, b *daemon) int { return int(a.role - b.role) })
	return daemons
}

func roleOf(set *appsv1.DaemonSet, settings checks.Settings) role {
	named := func(name string) bool { return set.Name == name || strings.HasPrefix(set.Name, name+"-") }
	spec := &set.Spec.Template.Spec
	writes := writesConfig(spec)
	switch {
	case slices.Contains(settings.CNIDaemonSets, set.Namespace+"/"+set.Name):
		return network
	case set.DeletionTimestamp != nil || !writes && !spec.HostNetwork && !cluster.PlatformNamespace(set.Namespace):
		return notCNI
	case set.Namespace == multusNamespace && set.Name == "multus":
		return multus
	case slices.ContainsFunc(networkNames, named) || slices.Contains(exactNetworkNames, set.Name):
		return network
	case !writes:
		return notCNI
	case slices.ContainsFunc(addOnNames, named):
		return addOn
	}
	return unnamed
}

// writesConfig leaves out agents that only read the directory.
func writesConfig(spec *corev1.PodSpec) bool {
	return slices.ContainsFunc(spec.Volumes, func(volume corev1.Volume) bool {
		if volume.HostPath == nil {
			return false
		}
		dir := path.Clean(volume.HostPath.Path)
		return (strings.HasSuffix(dir, "/cni/net.d") || dir == "/etc/cni" || dir == "/etc/kubernetes/cni") && !readOnly(spec, volume.Name)
	})
}

func readOnly(spec *corev1.PodSpec, volume string) bool {
	mounted := false
	for _, container := range slices.Concat(spec.InitContainers, spec.Containers) {
		for _, mount := range container.VolumeMounts {
			if mount.Name == volume && !mount.ReadOnly {
				return false
			}
			mounted = mounted || mount.Name == volume
		}
	}
	return mounted
}
