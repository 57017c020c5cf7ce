package model

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
)

// Edit makes a fix in a copy of the snapshot.
type Edit func(*cluster.Builder)

// Changing edits a copy of an object. It does nothing for nil.
func Changing[T any, P interface {
	*T
	cluster.Object
	DeepCopy() P
}](kind cluster.Of[T], object P, change func(P)) Edit {
	return func(fork *cluster.Builder) {
		if object != nil {
			copied := object.DeepCopy()
			change(copied)
			fork.Add(kind, copied)
		}
	}
}

// Scaling sets the replicas of a pod's workload. It returns nil when that was not collected, or is of a kind with no replicas.
func Scaling(s *cluster.Snapshot, pod *corev1.Pod, replicas int) Edit {
	workload, count := s.Workload(pod), new(int32(replicas))
	if workload.Kind == "DeploymentConfig" {
		// A DeploymentConfig passes its replicas on to its ReplicationController, and the rehearsal reads only that.
		workload.Kind, workload.Name = "ReplicationController", metav1.GetControllerOfNoCopy(pod).Name
	}
	switch object := s.Lookup(workload).(type) {
	case *appsv1.Deployment:
		return Changing(cluster.Deployments, object, func(o *appsv1.Deployment) { o.Spec.Replicas = count })
	case *appsv1.ReplicaSet:
		return Changing(cluster.ReplicaSets, object, func(o *appsv1.ReplicaSet) { o.Spec.Replicas = count })
	case *appsv1.StatefulSet:
		return Changing(cluster.StatefulSets, object, func(o *appsv1.StatefulSet) { o.Spec.Replicas = count })
	case *corev1.ReplicationController:
		return Changing(cluster.ReplicationControllers, object, func(o *corev1.ReplicationController) { o.Spec.Replicas = count })
	}
	return nil
}

// EditPodSpecs changes the spec of an owner's pods, and of those that it has yet to make.
func (m *Model) EditPodSpecs(o *Owner, change func(*corev1.PodSpec)) Edit {
	return o.untried(func(fork *cluster.Builder) {
		for _, info := range o.Pods {
			if info.Health != Missing {
				Changing(cluster.Pods, info.Pod, func(pod *corev1.Pod) { change(&pod.Spec) })(fork)
			}
		}
		switch object := m.Snapshot.Lookup(o.Ref).(type) {
		case *appsv1.ReplicaSet:
			Changing(cluster.ReplicaSets, object, func(o *appsv1.ReplicaSet) { change(&o.Spec.Template.Spec) })(fork)
		case *appsv1.StatefulSet:
			Changing(cluster.StatefulSets, object, func(o *appsv1.StatefulSet) { change(&o.Spec.Template.Spec) })(fork)
		case *corev1.ReplicationController:
			Changing(cluster.ReplicationControllers, object, func(o *corev1.ReplicationController) { change(&o.Spec.Template.Spec) })(fork)
		}
	})
}
