package change

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const (
	mcoGroup      = "machineconfiguration.openshift.io"
	configGroup   = "config.openshift.io"
	operatorGroup = "operator.openshift.io"
	sriovGroup    = "sriovnetwork.openshift.io"
	machineGroup  = "machine.openshift.io"
	acmGroup      = "policy.open-cluster-management.io"
	// configNamespace holds the Secret and the ConfigMaps that MCO renders from.
	configNamespace = "openshift-config"
)

// nodeKind is a kind whose objects can touch a node.
type nodeKind struct {
	group, name string
	// version is set for a kind that flightgate judges and applies.
	version string
	// effect says what any other can do, after "it can".
	effect string
	// only narrows the kind to the objects in configNamespace that have one of these names, or a key of that name.
	only []string
}

// nodeKinds is the one table of what can touch a node. Any other kind of MCO's own group counts too.
var nodeKinds = []nodeKind{
	{group: mcoGroup, name: "MachineConfig", version: "v1"},
	{group: mcoGroup, name: "KubeletConfig", version: "v1"},
	{group: mcoGroup, name: "ContainerRuntimeConfig", version: "v1"},
	{group: configGroup, name: "ImageDigestMirrorSet", version: "v1"},
	{group: configGroup, name: "ImageTagMirrorSet", version: "v1"},
	{group: operatorGroup, name: "ImageContentSourcePolicy", version: "v1alpha1"},

	{group: mcoGroup, name: "MachineConfigPool", effect: "change which config nodes take, and how many go down at once"},
	{group: mcoGroup, name: "MachineConfigNode", effect: "change what MCO asks of a node"},
	{group: mcoGroup, name: "MachineOSConfig", effect: "boot a pool into another OS image"},
	{group: mcoGroup, name: "PinnedImageSet", effect: "fill the nodes' disks"},
	{group: operatorGroup, name: "MachineConfiguration", effect: "change which edits drain and reboot a node"},
	{group: operatorGroup, name: "Network", effect: "change every node's network"},
	{group: configGroup, name: "APIServer", effect: "change the kubelet's TLS settings on every node"},
	{group: configGroup, name: "ClusterImagePolicy", effect: "change which images nodes accept"},
	{group: configGroup, name: "ClusterVersion", effect: "start an upgrade"},
	{group: configGroup, name: "CRIOCredentialProviderConfig", effect: "change how nodes log in to registries"},
	{group: configGroup, name: "DNS", effect: "change every node's config"},
	{group: configGroup, name: "FeatureGate", effect: "change the kubelet's config on every node"},
	{group: configGroup, name: "Image", effect: "change which registries nodes may use"},
	{group: configGroup, name: "ImageContentPolicy", effect: "change where nodes pull images from"},
	{group: configGroup, name: "ImagePolicy", effect: "change which images nodes accept"},
	{group: configGroup, name: "Infrastructure", effect: "change every node's config"},
	{group: configGroup, name: "Network", effect: "change every node's network"},
	{group: configGroup, name: "Node", effect: "change the kubelet's config and the kernel's arguments"},
	{group: configGroup, name: "Proxy", effect: "change the environment of the kubelet and CRI-O on every node"},
	{group: configGroup, name: "Scheduler", effect: "taint the masters, or open them to workloads"},

	{name: "Node", effect: "move the node to another pool, or taint it"},
	{name: "Secret", effect: "replace every node's pull secret", only: []string{"pull-secret"}},
	{group: "bitnami.com", name: "SealedSecret", effect: "replace every node's pull secret", only: []string{"pull-secret"}},
	{group: "external-secrets.io", name: "ExternalSecret", effect: "replace every node's pull secret", only: []string{"pull-secret"}},
	{name: "ConfigMap", effect: "change the nodes' trusted authorities or cloud config", only: []string{"user-ca-bundle", "cloud-provider-config", "ca-bundle.crt"}},

	{group: "performance.openshift.io", name: "PerformanceProfile", effect: "reboot a pool with other kernel arguments, reserved CPUs and huge pages"},
	{group: "tuned.openshift.io", name: "Tuned", effect: "retune the kernel, or reboot a pool with other arguments"},
	{group: "nmstate.io", name: "NodeNetworkConfigurationPolicy", effect: "change the nodes' network"},
	{group: sriovGroup, name: "SriovNetworkNodePolicy", effect: "drain and reboot nodes"},
	{group: sriovGroup, name: "SriovNetworkPoolConfig", effect: "drain and reboot nodes"},
	{group: sriovGroup, name: "SriovOperatorConfig", effect: "drain and reboot nodes"},
	{group: "sriovfec.intel.com", name: "SriovFecClusterConfig", effect: "drain nodes"},
	{group: "compliance.openshift.io", name: "ComplianceRemediation", effect: "make a MachineConfig"},
	{group: "kataconfiguration.openshift.io", name: "KataConfig", effect: "make a pool and a MachineConfig"},
	{group: "nodetopology.openshift.io", name: "NUMAResourcesOperator", effect: "make a MachineConfig"},
	{group: "kmm.sigs.x-k8s.io", name: "Module", effect: "load a kernel module"},
	{group: "nvidia.com", name: "ClusterPolicy", effect: "replace the nodes' GPU driver"},
	{group: "ptp.openshift.io", name: "PtpConfig", effect: "set the nodes' clocks"},
	{group: "ingressnodefirewall.openshift.io", name: "IngressNodeFirewall", effect: "block traffic to nodes"},
	{group: "nodemaintenance.medik8s.io", name: "NodeMaintenance", effect: "drain a node"},
	{group: machineGroup, name: "Machine", effect: "relabel or taint a node"},
	{group: machineGroup, name: "MachineSet", effect: "add and remove nodes"},
	{group: machineGroup, name: "ControlPlaneMachineSet", effect: "replace the masters"},
	{group: "metal3.io", name: "BareMetalHost", effect: "power a node off, or install it anew"},
	{group: "hypershift.openshift.io", name: "NodePool", effect: "replace a hosted cluster's nodes"},
	{group: "ran.openshift.io", name: "PolicyGenTemplate", effect: "make policies that configure nodes"},
	{group: acmGroup, name: "PolicyGenerator", effect: "make policies that configure nodes"},
}

// wrappers are the usual kinds that carry other objects. These may hold them as text too.
var wrappers = []string{"ConfigMap", "ConfigurationPolicy", "ManifestWork", "Policy", "SelectorSyncSet", "SyncSet", "Template"}

func (k nodeKind) judged() bool { return k.version != "" }

// apiVersions maps the kinds that are judged to their apiVersion.
var apiVersions = func() map[string]string {
	versions := map[string]string{}
	for _, kind := range nodeKinds {
		if kind.judged() {
			versions[kind.name] = kind.group + "/" + kind.version
		}
	}
	return versions
}()

// UnjudgedKinds lists the kinds that a policy may leave to somebody else.
func UnjudgedKinds() []string {
	names := slices.Clone(wrappers)
	for _, kind := range nodeKinds {
		if !kind.judged() {
			names = append(names, kind.name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// isNodeConfig reports whether every object of a kind, known by its name alone, can touch a node.
func isNodeConfig(name string) bool {
	return slices.ContainsFunc(nodeKinds, func(kind nodeKind) bool { return kind.name == name && kind.only == nil })
}

func groupOf(apiVersion string) string {
	if group, _, found := strings.Cut(apiVersion, "/"); found {
		return group
	}
	return ""
}

// nodeKindOf finds an object in the table. The namespace is the one that it would be applied in, or "" if that is not known.
func nodeKindOf(object *unstructured.Unstructured, namespace string) (nodeKind, bool) {
	name, group := object.GetKind(), groupOf(object.GetAPIVersion())
	for _, kind := range nodeKinds {
		if kind.name == name && (kind.group == group || object.GetAPIVersion() == "") && kind.admits(object, namespace) {
			return kind, true
		}
	}
	return nodeKind{group: group, name: name, effect: "change what MCO does to nodes"}, group == mcoGroup && name != ""
}

func (k nodeKind) admits(object *unstructured.Unstructured, namespace string) bool {
	data, _ := object.Object["data"].(map[string]any)
	return k.only == nil || slices.ContainsFunc(k.only, func(name string) bool {
		named := object.GetName() == name
		return named && namespace == "" || namespace == configNamespace && (named || data[name] != nil)
	})
}

var (
	kindField       = regexp.MustCompile(`kind["']?[ \t]*:[ \t]*["']?(\w+)`)
	apiVersionField = regexp.MustCompile(`apiVersion["']?[ \t]*:[ \t]*["']?([\w./-]+)`)
	butaneVariant   = regexp.MustCompile(`variant["']?[ \t]*:[ \t]*["']?openshift\b`)
)

// declaredIn lists the node kinds of a text that is not parsed, such as a template. One that it only mentions does not count.
func declaredIn(text []byte) (declared []nodeKind) {
	groups, names := map[string]bool{}, map[string]bool{}
	for _, match := range apiVersionField.FindAllSubmatch(text, -1) {
		groups[groupOf(string(match[1]))] = true
	}
	if len(groups) > 0 {
		for _, match := range kindField.FindAllSubmatch(text, -1) {
			names[string(match[1])] = true
		}
	}
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	for _, kind := range nodeKinds {
		if groups[kind.group] && names[kind.name] && (kind.only == nil || has(configNamespace) && slices.ContainsFunc(kind.only, has)) {
			declared = append(declared, kind)
		}
	}
	// The kind may be a variable.
	unnamed := groups[mcoGroup] && !slices.ContainsFunc(declared, func(kind nodeKind) bool { return kind.group == mcoGroup })
	if (unnamed || butaneVariant.Match(text)) && !slices.ContainsFunc(declared, nodeKind.judged) {
		declared = append(declared, nodeKinds[0])
	}
	return declared
}
