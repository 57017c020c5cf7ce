package trial

import (
	"context"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/kubernetes"
	"k8s.io/utils/ptr"
)

// nextPod makes the pod that would replace a sample, or nil. It reads the controller anew, since a snapshot's template
// lacks its environment and commands, which admission may look at.
func nextPod(ctx context.Context, reader kubernetes.Interface, sample *corev1.Pod) (*corev1.Pod, error) {
	controller, namespace, get := *metav1.GetControllerOfNoCopy(sample), sample.Namespace, metav1.GetOptions{}
	from := func(owner metav1.Object, template *corev1.PodTemplateSpec) *corev1.Pod {
		controller.UID = owner.GetUID()
		return &corev1.Pod{Spec: template.Spec, ObjectMeta: metav1.ObjectMeta{
			Namespace: namespace, GenerateName: controller.Name + "-", OwnerReferences: []metav1.OwnerReference{controller},
			Labels: labels.Merge(template.Labels, nil), Annotations: template.Annotations, Finalizers: template.Finalizers,
		}}
	}
	switch controller.Kind {
	case "ReplicaSet":
		set, err := reader.AppsV1().ReplicaSets(namespace).Get(ctx, controller.Name, get)
		if err != nil {
			return nil, err
		}
		return from(set, &set.Spec.Template), nil
	case "StatefulSet":
		set, err := reader.AppsV1().StatefulSets(namespace).Get(ctx, controller.Name, get)
		if err != nil {
			return nil, err
		}
		return asMemberOf(set, from(set, &set.Spec.Template), sample), nil
	case "DaemonSet":
		set, err := reader.AppsV1().DaemonSets(namespace).Get(ctx, controller.Name, get)
		if err != nil {
			return nil, err
		}
		pod := from(set, &set.Spec.Template)
		// The controller ties each pod to its node, and tolerates the node's conditions.
		pod.Spec.Affinity, pod.Spec.Tolerations = sample.Spec.Affinity, sample.Spec.Tolerations
		return pod, nil
	case "Job":
		job, err := reader.BatchV1().Jobs(namespace).Get(ctx, controller.Name, get)
		if err != nil {
			return nil, err
		}
		pod := from(job, &job.Spec.Template)
		pod.Finalizers = append(pod.Finalizers, batchv1.JobTrackingFinalizer)
		if index, indexed := sample.Annotations[batchv1.JobCompletionIndexAnnotation]; indexed {
			pod.Labels[batchv1.JobCompletionIndexAnnotation], pod.Spec.Hostname = index, sample.Spec.Hostname
			metav1.SetMetaDataAnnotation(&pod.ObjectMeta, batchv1.JobCompletionIndexAnnotation, index)
		}
		return pod, nil
	}
	replicas, err := reader.CoreV1().ReplicationControllers(namespace).Get(ctx, controller.Name, get)
	if err != nil || replicas.Spec.Template == nil {
		return nil, err
	}
	return from(replicas, replicas.Spec.Template), nil
}

// asMemberOf gives a pod the sample's identity and claims, but the first name that is free: for one that is taken, the
// API server would not send the pod back.
func asMemberOf(set *appsv1.StatefulSet, pod, sample *corev1.Pod) *corev1.Pod {
	free := ptr.Deref(set.Spec.Ordinals, appsv1.StatefulSetOrdinals{}).Start + max(ptr.Deref(set.Spec.Replicas, 1), set.Status.Replicas)
	pod.Name = set.Name + "-" + strconv.Itoa(int(free))
	pod.Spec.Hostname, pod.Spec.Subdomain = sample.Name, set.Spec.ServiceName
	pod.Labels[appsv1.StatefulSetPodNameLabel], pod.Labels[appsv1.StatefulSetRevisionLabel] = pod.Name, set.Status.UpdateRevision
	if _, indexed := sample.Labels[appsv1.PodIndexLabel]; indexed {
		pod.Labels[appsv1.PodIndexLabel] = strconv.Itoa(int(free))
	}
	for _, claim := range set.Spec.VolumeClaimTemplates {
		source := &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name + "-" + sample.Name}
		pod.Spec.Volumes = slices.DeleteFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Name == claim.Name })
		pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: claim.Name, VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: source}})
	}
	return pod
}
