package cluster

import (
	"encoding/binary"
	"hash/maphash"
	"reflect"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// sharer makes equal parts of different objects one in memory: a workload's template and all its replicas end up
// with the same containers, volumes and affinity. Its zero value is ready, and it is not safe for concurrent use.
type sharer struct {
	parts   map[fingerprint]any
	words   map[string]string
	scratch []byte
}

// fingerprint stands for a part's content, with 128 bits that nobody outside this process can predict.
type fingerprint struct {
	of   reflect.Type
	hash [2]uint64
}

var fingerprintSeeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// message is a pointer to an API type, whose protobuf form is the cheapest way to its whole content.
type message[T any] interface {
	*T
	Size() int
	MarshalToSizedBuffer([]byte) (int, error)
}

func (s *sharer) share(object Object) {
	if s.parts == nil {
		s.parts, s.words = map[fingerprint]any{}, map[string]string{}
	}
	if template := templateOf(object); template != nil {
		s.shareMeta(&template.ObjectMeta)
		s.shareSpec(&template.Spec)
		if workload, ok := object.(metav1.ObjectMetaAccessor); ok {
			s.shareMeta(workload.GetObjectMeta().(*metav1.ObjectMeta))
		}
	}
	switch object := object.(type) {
	case *corev1.Pod:
		s.shareMeta(&object.ObjectMeta)
		shareList(s, &object.OwnerReferences)
		s.shareSpec(&object.Spec)
		s.shareStatus(&object.Status)
	case *appsv1.Deployment:
		sharePointer(s, &object.Spec.Selector)
	case *appsv1.ReplicaSet:
		sharePointer(s, &object.Spec.Selector)
	case *policyv1.PodDisruptionBudget:
		sharePointer(s, &object.Spec.Selector)
	case *corev1.Event:
		shareWords(s, &object.Namespace, &object.Reason, &object.Type, &object.Source.Component, &object.Source.Host,
			&object.ReportingController, &object.ReportingInstance, &object.InvolvedObject.Kind, &object.InvolvedObject.Namespace)
	}
}

func (s *sharer) shareMeta(meta *metav1.ObjectMeta) {
	shareWords(s, &meta.Namespace, &meta.GenerateName)
	shareMap(s, &meta.Labels)
	shareMap(s, &meta.Annotations)
}

func (s *sharer) shareSpec(spec *corev1.PodSpec) {
	s.shareContainers(&spec.InitContainers)
	s.shareContainers(&spec.Containers)
	shareList(s, &spec.Volumes)
	shareList(s, &spec.Tolerations)
	shareList(s, &spec.TopologySpreadConstraints)
	shareList(s, &spec.ImagePullSecrets)
	sharePointer(s, &spec.Affinity)
	sharePointer(s, &spec.SecurityContext)
	shareMap(s, &spec.NodeSelector)
	shareWords(s, &spec.NodeName, &spec.SchedulerName, &spec.ServiceAccountName, &spec.DeprecatedServiceAccount, &spec.PriorityClassName)
	shareWords(s, &spec.RestartPolicy)
	shareWords(s, &spec.DNSPolicy)
	shareValue(s, &spec.TerminationGracePeriodSeconds)
	shareValue(s, &spec.EnableServiceLinks)
	shareValue(s, &spec.Priority)
	shareValue(s, &spec.PreemptionPolicy)
}

// shareContainers also shares the parts of a new list, since different workloads often request the same resources.
func (s *sharer) shareContainers(list *[]corev1.Container) {
	known := len(s.parts)
	if shareList(s, list); len(s.parts) == known {
		return
	}
	for i := range *list {
		container := &(*list)[i]
		s.shareResources(&container.Resources.Limits)
		s.shareResources(&container.Resources.Requests)
		sharePointer(s, &container.SecurityContext)
		sharePointer(s, &container.LivenessProbe)
		sharePointer(s, &container.ReadinessProbe)
	}
}

func (s *sharer) shareResources(list *corev1.ResourceList) {
	if len(*list) > 0 {
		holder := &corev1.ResourceRequirements{Requests: *list}
		sharePointer(s, &holder)
		*list = holder.Requests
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
		}
	}
}

// snug gives back the room that a decoder left for more elements.
func snug[T any](list []T) []T {
	if cap(list) == len(list) {
		return list
	}
	return slices.Clip(slices.Clone(list))
}

func shareWords[T ~string](s *sharer, words ...*T) {
	for _, word := range words {
		if *word == "" {
			continue
		}
		if first, seen := s.words[string(*word)]; seen {
			*word = T(first)
		} else {
			s.words[string(*word)] = string(*word)
		}
	}
}

func shareList[T any, P message[T]](s *sharer, list *[]T) {
	if len(*list) == 0 {
		return
	}
	s.scratch = s.scratch[:0]
	for i := range *list {
		if !appendMessage(s, P(&(*list)[i])) {
			return
		}
	}
	// With no spare room, an append by one holder cannot reach another.
	replace(s, list, s.hashScratch(), snug)
}

func sharePointer[T any, P message[T]](s *sharer, pointer *P) {
	if s.scratch = s.scratch[:0]; *pointer != nil && appendMessage(s, *pointer) {
		replace(s, pointer, s.hashScratch(), func(first P) P { return first })
	}
}

func shareValue[T comparable](s *sharer, pointer **T) {
	if *pointer != nil {
		hash := [2]uint64{maphash.Comparable(fingerprintSeeds[0], **pointer), maphash.Comparable(fingerprintSeeds[1], **pointer)}
		replace(s, pointer, hash, func(first *T) *T { return first })
	}
}

func shareMap(s *sharer, entries *map[string]string) {
	if len(*entries) == 0 {
		return
	}
	// A sum does not depend on the order of the entries.
	var hash [2]uint64
	for key, value := range *entries {
		for i, seed := range fingerprintSeeds {
			hash[i] += maphash.Comparable(seed, [2]string{key, value})
		}
	}
	replace(s, entries, hash, func(first map[string]string) map[string]string { return first })
}

func appendMessage[T any, P message[T]](s *sharer, part P) bool {
	size := part.Size()
	s.scratch = binary.AppendUvarint(s.scratch, uint64(size)) //nolint:gosec // A size is not negative.
	start := len(s.scratch)
	s.scratch = slices.Grow(s.scratch, size)[:start+size]
	_, err := part.MarshalToSizedBuffer(s.scratch[start:])
	return err == nil
}

func (s *sharer) hashScratch() (hash [2]uint64) {
	for i, seed := range fingerprintSeeds {
		hash[i] = maphash.Bytes(seed, s.scratch)
	}
	return hash
}

// replace swaps a part for the first one with its hash. The first is readied by keep.
func replace[T any](s *sharer, part *T, hash [2]uint64, keep func(T) T) {
	key := fingerprint{reflect.TypeFor[T](), hash}
	if first, seen := s.parts[key]; seen {
		*part = first.(T)
		return
	}
	*part = keep(*part)
	s.parts[key] = *part
}
