package change

const (
	configGroup   = "config.openshift.io"
	operatorGroup = "operator.openshift.io"
	sriovGroup    = "sriovnetwork.openshift.io"
	machineGroup  = "machine.openshift.io"
	acmGroup      = "policy.open-cluster-management.io"
)

// unjudgedKinds can touch a node in a way that flightgate does not predict. So can any other kind of MCO's own group.
var unjudgedKinds = []*Kind{
	{Group: MCOGroup, Name: "MachineConfigNode", Effect: "change what MCO asks of a node"},
	{Group: MCOGroup, Name: "PinnedImageSet", Effect: "fill the nodes' disks"},
	{Group: operatorGroup, Name: "Network", Effect: "change every node's network"},
	{Group: configGroup, Name: "ClusterVersion", Effect: "start an upgrade"},
	{Group: configGroup, Name: "CRIOCredentialProviderConfig", Effect: "change how nodes log in to registries"},
	{Group: configGroup, Name: "DNS", Effect: "change every node's config"},
	{Group: configGroup, Name: "ImageContentPolicy", Effect: "change where nodes pull images from"},
	{Group: configGroup, Name: "ImagePolicy", Effect: "change which images nodes accept"},
	{Group: configGroup, Name: "Infrastructure", Effect: "change every node's config"},
	{Group: configGroup, Name: "Network", Effect: "change every node's network"},
	{Group: configGroup, Name: "Scheduler", Effect: "taint the masters, or open them to workloads"},

	{Group: "bitnami.com", Name: "SealedSecret", Effect: "replace every node's pull secret", Only: []string{"pull-secret"}},
	{Group: "external-secrets.io", Name: "ExternalSecret", Effect: "replace every node's pull secret", Only: []string{"pull-secret"}},
	{Name: "ConfigMap", Effect: "change the nodes' trusted authorities or cloud config", Only: []string{"user-ca-bundle", "cloud-provider-config", "ca-bundle.crt"}},

	{Group: "nmstate.io", Name: "NodeNetworkConfigurationPolicy", Effect: "change the nodes' network"},
	{Group: sriovGroup, Name: "SriovNetworkNodePolicy", Effect: "drain and reboot nodes"},
	{Group: sriovGroup, Name: "SriovNetworkPoolConfig", Effect: "drain and reboot nodes"},
	{Group: sriovGroup, Name: "SriovOperatorConfig", Effect: "drain and reboot nodes"},
	{Group: "sriovfec.intel.com", Name: "SriovFecClusterConfig", Effect: "drain nodes"},
	{Group: "compliance.openshift.io", Name: "ComplianceRemediation", Effect: "make a MachineConfig"},
	{Group: "kataconfiguration.openshift.io", Name: "KataConfig", Effect: "make a pool and a MachineConfig"},
	{Group: "nodetopology.openshift.io", Name: "NUMAResourcesOperator", Effect: "make a MachineConfig"},
	{Group: "kmm.sigs.x-k8s.io", Name: "Module", Effect: "load a kernel module"},
	{Group: "nvidia.com", Name: "ClusterPolicy", Effect: "replace the nodes' GPU driver"},
	{Group: "ptp.openshift.io", Name: "PtpConfig", Effect: "set the nodes' clocks"},
	{Group: "ingressnodefirewall.openshift.io", Name: "IngressNodeFirewall", Effect: "block traffic to nodes"},
	{Group: "nodemaintenance.medik8s.io", Name: "NodeMaintenance", Effect: "drain a node"},
	{Group: machineGroup, Name: "Machine", Effect: "relabel or taint a node"},
	{Group: machineGroup, Name: "MachineSet", Effect: "add and remove nodes"},
	{Group: machineGroup, Name: "ControlPlaneMachineSet", Effect: "replace the masters"},
	{Group: "metal3.io", Name: "BareMetalHost", Effect: "power a node off, or install it anew"},
	{Group: "hypershift.openshift.io", Name: "NodePool", Effect: "replace a hosted cluster's nodes"},
	{Group: "ran.openshift.io", Name: "PolicyGenTemplate", Effect: "make policies that configure nodes"},
	{Group: acmGroup, Name: "PolicyGenerator", Effect: "make policies that configure nodes"},
}

// Wrappers are the usual kinds that carry other objects. These may hold them as text too.
var Wrappers = []string{"ConfigMap", "ConfigurationPolicy", "ManifestWork", "Policy", "SelectorSyncSet", "SyncSet", "Template"}
