package cluster

import (
	apiserverv1 "github.com/openshift/api/apiserver/v1"
	openshiftappsv1 "github.com/openshift/api/apps/v1"
	configv1 "github.com/openshift/api/config/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	operatorv1 "github.com/openshift/api/operator/v1"
	operatorv1alpha1 "github.com/openshift/api/operator/v1alpha1"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	policyv1 "k8s.io/api/policy/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
)

// The Kubernetes kinds.
var (
	Nodes                  = clusterWide[corev1.Node]("", "v1", "Node", "nodes")
	Namespaces             = clusterWide[corev1.Namespace]("", "v1", "Namespace", "namespaces")
	Pods                   = namespaced[corev1.Pod]("", "v1", "Pod", "pods")
	Events                 = namespaced[corev1.Event]("", "v1", "Event", "events")
	Services               = namespaced[corev1.Service]("", "v1", "Service", "services")
	ResourceQuotas         = namespaced[corev1.ResourceQuota]("", "v1", "ResourceQuota", "resourcequotas")
	LimitRanges            = namespaced[corev1.LimitRange]("", "v1", "LimitRange", "limitranges")
	ServiceAccounts        = namespaced[corev1.ServiceAccount]("", "v1", "ServiceAccount", "serviceaccounts")
	ReplicationControllers = namespaced[corev1.ReplicationController]("", "v1", "ReplicationController", "replicationcontrollers")
	PersistentVolumes      = clusterWide[corev1.PersistentVolume]("", "v1", "PersistentVolume", "persistentvolumes")
	PersistentVolumeClaims = namespaced[corev1.PersistentVolumeClaim]("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims")
	Deployments            = namespaced[appsv1.Deployment]("apps", "v1", "Deployment", "deployments")
	ReplicaSets            = namespaced[appsv1.ReplicaSet]("apps", "v1", "ReplicaSet", "replicasets")
	StatefulSets           = namespaced[appsv1.StatefulSet]("apps", "v1", "StatefulSet", "statefulsets")
	DaemonSets             = namespaced[appsv1.DaemonSet]("apps", "v1", "DaemonSet", "daemonsets")
	Jobs                   = namespaced[batchv1.Job]("batch", "v1", "Job", "jobs")
	Budgets                = namespaced[policyv1.PodDisruptionBudget]("policy", "v1", "PodDisruptionBudget", "poddisruptionbudgets")
	EndpointSlices         = namespaced[discoveryv1.EndpointSlice]("discovery.k8s.io", "v1", "EndpointSlice", "endpointslices")
	PriorityClasses        = clusterWide[schedulingv1.PriorityClass]("scheduling.k8s.io", "v1", "PriorityClass", "priorityclasses")
	StorageClasses         = clusterWide[storagev1.StorageClass]("storage.k8s.io", "v1", "StorageClass", "storageclasses")
	VolumeAttachments      = clusterWide[storagev1.VolumeAttachment]("storage.k8s.io", "v1", "VolumeAttachment", "volumeattachments")
	CSINodes               = clusterWide[storagev1.CSINode]("storage.k8s.io", "v1", "CSINode", "csinodes")
	CSRs                   = clusterWide[certificatesv1.CertificateSigningRequest]("certificates.k8s.io", "v1", "CertificateSigningRequest", "certificatesigningrequests")
	ValidatingWebhooks     = clusterWide[admissionv1.ValidatingWebhookConfiguration]("admissionregistration.k8s.io", "v1", "ValidatingWebhookConfiguration", "validatingwebhookconfigurations")
	MutatingWebhooks       = clusterWide[admissionv1.MutatingWebhookConfiguration]("admissionregistration.k8s.io", "v1", "MutatingWebhookConfiguration", "mutatingwebhookconfigurations")
)

// The OpenShift kinds.
var (
	ClusterVersions       = clusterWide[configv1.ClusterVersion]("config.openshift.io", "v1", "ClusterVersion", "clusterversions")
	ClusterOperators      = clusterWide[configv1.ClusterOperator]("config.openshift.io", "v1", "ClusterOperator", "clusteroperators")
	Infrastructures       = clusterWide[configv1.Infrastructure]("config.openshift.io", "v1", "Infrastructure", "infrastructures")
	Networks              = clusterWide[configv1.Network]("config.openshift.io", "v1", "Network", "networks")
	MachineConfigPools    = clusterWide[mcfgv1.MachineConfigPool]("machineconfiguration.openshift.io", "v1", "MachineConfigPool", "machineconfigpools")
	MachineConfigs        = clusterWide[mcfgv1.MachineConfig]("machineconfiguration.openshift.io", "v1", "MachineConfig", "machineconfigs")
	MachineConfigurations = clusterWide[operatorv1.MachineConfiguration]("operator.openshift.io", "v1", "MachineConfiguration", "machineconfigurations")
	Machines              = namespaced[machinev1beta1.Machine]("machine.openshift.io", "v1beta1", "Machine", "machines")
	MachineHealthChecks   = namespaced[machinev1beta1.MachineHealthCheck]("machine.openshift.io", "v1beta1", "MachineHealthCheck", "machinehealthchecks")
	DeploymentConfigs     = namespaced[openshiftappsv1.DeploymentConfig]("apps.openshift.io", "v1", "DeploymentConfig", "deploymentconfigs")
	APIRequestCounts      = clusterWide[apiserverv1.APIRequestCount]("apiserver.openshift.io", "v1", "APIRequestCount", "apirequestcounts")
)

// The kinds from which MCO generates MachineConfigs.
var (
	KubeletConfigs             = byResource[mcfgv1.KubeletConfig](mcfgv1.GroupName, "v1", "KubeletConfig", "kubeletconfigs")
	ContainerRuntimeConfigs    = byResource[mcfgv1.ContainerRuntimeConfig](mcfgv1.GroupName, "v1", "ContainerRuntimeConfig", "containerruntimeconfigs")
	ImageDigestMirrorSets      = byResource[configv1.ImageDigestMirrorSet](configv1.GroupName, "v1", "ImageDigestMirrorSet", "imagedigestmirrorsets")
	ImageTagMirrorSets         = byResource[configv1.ImageTagMirrorSet](configv1.GroupName, "v1", "ImageTagMirrorSet", "imagetagmirrorsets")
	ImageContentSourcePolicies = byResource[operatorv1alpha1.ImageContentSourcePolicy]("operator.openshift.io", "v1alpha1", "ImageContentSourcePolicy", "imagecontentsourcepolicies")
)

// byResource takes the resource alone for the ID, which leaves the usual ID to a plug-in's Custom kind.
func byResource[T any](group, version, kind, resource string) Of[T] {
	return Typed[T](KindInfo{ID: resource, Group: group, Version: version, Kind: kind, Resource: resource})
}

// BuiltIn lists the API kinds that this package has types for.
func BuiltIn() []Kind {
	return []Kind{
		Nodes, Namespaces, Pods, Events, Services, ResourceQuotas, LimitRanges, ServiceAccounts, ReplicationControllers,
		PersistentVolumes, PersistentVolumeClaims, Deployments, ReplicaSets, StatefulSets, DaemonSets, Jobs, Budgets, EndpointSlices,
		PriorityClasses, StorageClasses, VolumeAttachments, CSINodes, CSRs, ValidatingWebhooks, MutatingWebhooks,
		ClusterVersions, ClusterOperators, Infrastructures, Networks, MachineConfigPools, MachineConfigs,
		MachineConfigurations, Machines, MachineHealthChecks, DeploymentConfigs, APIRequestCounts,
	}
}

// Essentials lists the kinds that every snapshot holds, because they say which cluster it is and which nodes roll.
func Essentials() []Kind {
	return []Kind{Nodes, MachineConfigPools, ClusterVersions, Infrastructures, Namespaces, MachineOSConfigs}
}
