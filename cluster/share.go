package cluster

import (
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// sharer makes equal parts of different objects one in memory: a workload's template and all its replicas end up
// with the same containers, volumes and affinity. Its zero value is ready, and it is not safe for concurrent use.
type sharer struct {
	// parts holds a map[fingerprint]T for each type T.
	parts   map[reflect.Type]any
	words   map[string]string
	scratch []byte
}

func (s *sharer) share(object Object) {
	if s.parts == nil {
		s.parts, s.words = map[reflect.Type]any{}, map[string]string{}
	}
	if typed, ok := object.(metav1.ObjectMetaAccessor); ok {
		if meta, ok := typed.GetObjectMeta().(*metav1.ObjectMeta); ok {
			s.shareMeta(meta)
		}
	}
	if template := templateOf(object); template != nil {
		s.shareMeta(&template.ObjectMeta)
		s.shareSpec(&template.Spec)
	}
	s.shareByKind(object)
}

func (s *sharer) shareByKind(object Object) {
	switch object := object.(type) {
	case *corev1.Pod:
		s.shareSpec(&object.Spec)
		s.shareStatus(&object.Status)
	case *appsv1.Deployment:
		s.shareSelector(&object.Spec.Selector)
		sharePointer(s, &object.Spec.Strategy.RollingUpdate)
		for i := range object.Status.Conditions {
			condition := &object.Status.Conditions[i]
			shareWords(s, &condition.Reason, &condition.Message)
		}
	case *appsv1.ReplicaSet:
		s.shareSelector(&object.Spec.Selector)
	case *appsv1.StatefulSet:
		s.shareSelector(&object.Spec.Selector)
	case *batchv1.Job:
		s.shareSelector(&object.Spec.Selector)
		for i := range object.Status.Conditions {
			condition := &object.Status.Conditions[i]
			shareWords(s, &condition.Reason, &condition.Message)
		}
	case *policyv1.PodDisruptionBudget:
		s.shareSelector(&object.Spec.Selector)
	case *corev1.Event:
		about := &object.InvolvedObject
		shareWords(s, &object.Reason, &object.Type, &object.Action, &object.Source.Component, &object.Source.Host, &object.ReportingController,
			&object.ReportingInstance, &about.APIVersion, &about.Kind, &about.Namespace, &about.Name, &about.FieldPath)
		shareWords(s, &about.UID)
	case *corev1.Service:
		shareMap(s, &object.Spec.Selector)
		shareList(s, &object.Spec.Ports)
	case *discoveryv1.EndpointSlice:
		shareList(s, &object.Ports)
		s.shareEndpoints(&object.Endpoints)
	case *rbacv1.RoleBinding:
		s.shareBinding(object)
	case *Trial:
		if object.Spec != nil {
			s.shareSpec(object.Spec)
		}
	case *corev1.Node:
		s.shareResources(&object.Status.Capacity, &object.Status.Allocatable)
		for _, image := range object.Status.Images {
			for i := range image.Names {
				shareWords(s, &image.Names[i])
			}
		}
	case *corev1.PersistentVolume:
		s.shareResources(&object.Spec.Capacity)
		sharePointer(s, &object.Spec.NodeAffinity)
	case *corev1.PersistentVolumeClaim:
		s.shareResources(&object.Spec.Resources.Requests, &object.Status.Capacity)
	}
}

func (s *sharer) shareMeta(meta *metav1.ObjectMeta) {
	shareWords(s, &meta.Namespace, &meta.GenerateName)
	shareMap(s, &meta.Labels)
	shareMap(s, &meta.Annotations)
	shareList(s, &meta.OwnerReferences)
}

func (s *sharer) shareSelector(selector **metav1.LabelSelector) {
	if sharePointer(s, selector) {
		shareMap(s, &(*selector).MatchLabels)
	}
}

func (s *sharer) shareEndpoints(endpoints *[]discoveryv1.Endpoint) {
	*endpoints = snug(*endpoints)
	for i := range *endpoints {
		endpoint := &(*endpoints)[i]
		shareValues(s, &endpoint.NodeName, &endpoint.Zone)
		shareValues(s, &endpoint.Conditions.Ready, &endpoint.Conditions.Serving, &endpoint.Conditions.Terminating)
		if target := endpoint.TargetRef; target != nil {
			shareWords(s, &target.Kind, &target.Namespace)
		}
	}
}

func (s *sharer) shareSpec(spec *corev1.PodSpec) {
	s.shareContainers(&spec.InitContainers)
	s.shareContainers(&spec.Containers)
	shareList(s, &spec.Volumes)
	shareList(s, &spec.Tolerations)
	if shareList(s, &spec.TopologySpreadConstraints) {
		for i := range spec.TopologySpreadConstraints {
			s.shareSelector(&spec.TopologySpreadConstraints[i].LabelSelector)
		}
	}
	shareList(s, &spec.ImagePullSecrets)
	sharePointer(s, &spec.Affinity)
	sharePointer(s, &spec.SecurityContext)
	shareMap(s, &spec.NodeSelector)
	shareWords(s, &spec.NodeName, &spec.SchedulerName, &spec.ServiceAccountName, &spec.DeprecatedServiceAccount, &spec.PriorityClassName)
	shareWords(s, &spec.RestartPolicy)
	shareWords(s, &spec.DNSPolicy)
	shareValues(s, &spec.TerminationGracePeriodSeconds)
	shareValues(s, &spec.EnableServiceLinks)
	shareValues(s, &spec.Priority)
	shareValues(s, &spec.PreemptionPolicy)
}

// shareContainers also shares the parts of a new list, since different workloads often request the same resources.
func (s *sharer) shareContainers(list *[]corev1.Container) {
	if !shareList(s, list) {
		return
	}
	for i := range *list {
		container := &(*list)[i]
		s.shareResources(&container.Resources.Limits, &container.Resources.Requests)
		shareList(s, &container.Ports)
		shareList(s, &container.VolumeMounts)
		shareWords(s, &container.Name, &container.Image, &container.TerminationMessagePath)
		sharePointer(s, &container.SecurityContext)
		sharePointer(s, &container.LivenessProbe)
		sharePointer(s, &container.ReadinessProbe)
	}
}

func (s *sharer) shareResources(lists ...*corev1.ResourceList) {
	for _, list := range lists {
		if len(*list) > 0 {
			holder := &corev1.ResourceRequirements{Requests: *list}
			sharePointer(s, &holder)
			*list = holder.Requests
		}
	}
}

func (s *sharer) shareStatus(status *corev1.PodStatus) {
	shareWords(s, &status.Phase)
	shareWords(s, &status.QOSClass)
	shareWords(s, &status.HostIP)
	shareList(s, &status.HostIPs)
	if len(status.PodIPs) > 0 && status.PodIPs[0].IP == status.PodIP {
		status.PodIP = status.PodIPs[0].IP
	}
	status.Conditions = snug(status.Conditions)
	for i := range status.Conditions {
		shareWords(s, &status.Conditions[i].Type)
		shareWords(s, &status.Conditions[i].Status)
	}
	status.InitContainerStatuses, status.ContainerStatuses = snug(status.InitContainerStatuses), snug(status.ContainerStatuses)
	for _, containers := range [][]corev1.ContainerStatus{status.InitContainerStatuses, status.ContainerStatuses} {
		for i := range containers {
			container := &containers[i]
			shareWords(s, &container.Name, &container.Image)
			sharePointer(s, &container.Resources)
			s.shareResources(&container.AllocatedResources)
			shareValues(s, &container.Started)
		}
	}
}
