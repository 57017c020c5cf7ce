package model

import (
	"fmt"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// ReplacePolicy says when an owner makes a new pod for one that is removed.
type ReplacePolicy int

const (
	ReplaceNever ReplacePolicy = iota
	ReplaceAtOnce
	// ReplaceWhenGone: the new pod takes the old one's name.
	ReplaceWhenGone
	// ReplaceWithNode: the pod belongs to its node, and is made again when that is back.
	ReplaceWithNode
)

// Owner is a pod's controller. A bare pod gets an Owner of its own.
type Owner struct {
	Ref      cluster.Ref
	Workload *Workload
	// kinds lists the evidence that describes it.
	kinds    []cluster.Kind
	Replaces ReplacePolicy
	// WhyNot explains an owner that never replaces.
	WhyNot     string
	skipsDrain bool
	// FailsOnEviction is set on a Job that fails with its next eviction, and then deletes its other pods.
	FailsOnEviction bool
	// Scale is nil for a bare pod.
	Scale *Scale
	// Template is nil when it is not known. hashed is set when a new template makes a new owner, so that its pods always match it.
	Template    *corev1.PodTemplateSpec
	hashed      bool
	Wanted      int
	StatefulSet *appsv1.StatefulSet
	// refusal is set when the owner is failing to create pods today.
	refusal *Obstacle
	// unmountable is set when the kubelet says that the source of one of its pods' volumes is gone.
	unmountable *Obstacle
	Pods        []*PodInfo
	// InOrder is set for a StatefulSet that creates its pods one by one. It has those that have not finished, by ordinal.
	InOrder []*PodInfo
	classes []*EquivalenceClass
}

// Workload is what a user would call the owner: a Deployment, and not each of its ReplicaSets.
type Workload struct {
	Index int
	Ref   cluster.Ref
	// Deploying is set while it is being rolled out and still making progress.
	Deploying bool
}

// Scale is the number of pods that a budget expects of a controller.
type Scale struct {
	Ref      cluster.Ref
	Replicas int
	// Absent is set when the controller has no scale subresource, and guessed when its scale cannot be read.
	Absent, guessed bool
}

func ownerRef(pod *corev1.Pod) cluster.Ref {
	if controller := metav1.GetControllerOfNoCopy(pod); controller != nil && !cluster.MirrorPod(pod) {
		return cluster.Ref{Kind: controller.Kind, Namespace: pod.Namespace, Name: controller.Name}
	}
	return cluster.Pods.Ref(pod)
}

func (m *Model) ownerOf(pod *corev1.Pod) *Owner {
	controller, ref := metav1.GetControllerOfNoCopy(pod), ownerRef(pod)
	known := m.owners[ref]
	if known != nil && (controller == nil || controller.Kind != "Pod") {
		return known
	}
	o := m.addOwner(ref, m.Snapshot.Workload(pod))
	if controller == nil || cluster.MirrorPod(pod) {
		o.describeBare(pod)
	} else {
		m.describe(o, controller.APIVersion)
	}
	return o
}

func (m *Model) addOwner(ref, workloadRef cluster.Ref) *Owner {
	if m.Workloads[workloadRef] == nil {
		m.Workloads[workloadRef] = &Workload{Index: len(m.Workloads), Ref: workloadRef}
	}
	o := &Owner{Ref: ref, Workload: m.Workloads[workloadRef]}
	// A bare pod can itself own pods. The two owners have one reference, so neither is indexed.
	if ref.Kind != "Pod" {
		m.owners[ref] = o
	}
	m.ownerOrder = append(m.ownerOrder, o)
	return o
}

func (o *Owner) describeBare(pod *corev1.Pod) {
	o.WhyNot = "it has no controller"
	if guardPod(pod) {
		o.Replaces = ReplaceWithNode
	}
	for _, reference := range pod.OwnerReferences {
		// OLM owns a catalogue's pod without calling itself its controller.
		if reference.Kind == "CatalogSource" {
			o.Replaces = ReplaceWhenGone
		}
	}
}

// guardPod recognises the bare pods through which OpenShift's static-pod operators put a budget on the masters.
func guardPod(pod *corev1.Pod) bool {
	return pod.Labels["app"] == "guard" && strings.HasPrefix(pod.Namespace, "openshift-")
}

func (m *Model) describe(o *Owner, apiVersion string) {
	// An unknown owner is assumed to act like an operator, which makes the same pod again once it is gone.
	o.Replaces, o.Scale = ReplaceWhenGone, &Scale{Ref: o.Ref, guessed: true}
	group, _, _ := strings.Cut(apiVersion, "/")
	if group == "apps" || group == "batch" || group == "v1" || group == "extensions" {
		group = ""
	}
	switch o.Ref.Kind + "." + group {
	case "ReplicaSet.":
		if set := find(m, o, cluster.ReplicaSets); set != nil {
			m.describeReplicaSet(o, set)
		}
	case "ReplicationController.":
		if controller := find(m, o, cluster.ReplicationControllers); controller != nil {
			o.describeReplicationController(controller)
		}
	case "StatefulSet.":
		if set := find(m, o, cluster.StatefulSets); set != nil {
			o.StatefulSet = set
			o.keepReplicas(set.Spec.Replicas, &set.Spec.Template)
		}
	case "DaemonSet.":
		o.skipsDrain = find(m, o, cluster.DaemonSets) != nil || !m.covered(cluster.DaemonSets, o.Ref.Namespace)
		o.Replaces, o.Scale = ReplaceNever, &Scale{Ref: o.Ref, Absent: true}
	case "Job.":
		if job := find(m, o, cluster.Jobs); job != nil {
			o.describeJob(job)
		}
		o.Scale = &Scale{Ref: o.Ref, Absent: true}
	case "Build.build.openshift.io", "TaskRun.tekton.dev", "Workflow.argoproj.io":
		o.Replaces, o.WhyNot = ReplaceNever, fmt.Sprintf("%s runs its pod once", o.Ref)
	}
}

// find returns an owner's object. An owner that is known to be gone, or going, replaces nothing.
func find[T any](m *Model, o *Owner, kind cluster.Of[T]) *T {
	o.kinds = append(o.kinds, kind)
	object := kind.Get(m.Snapshot, o.Ref.Namespace, o.Ref.Name)
	if object != nil && any(object).(cluster.Object).GetDeletionTimestamp() == nil {
		return object
	}
	if object != nil || m.covered(kind, o.Ref.Namespace) {
		o.Replaces, o.WhyNot = ReplaceNever, fmt.Sprintf("its owner, %s, is gone", o.Ref)
		o.Scale.Absent, o.Scale.guessed = object == nil, object != nil
	}
	return nil
}

func (o *Owner) keepReplicas(replicas *int32, template *corev1.PodTemplateSpec) {
	o.Wanted, o.Template = int(ptr.Deref(replicas, 1)), template
	o.Scale = &Scale{Ref: o.Ref, Replicas: o.Wanted}
}

func (m *Model) describeReplicaSet(o *Owner, set *appsv1.ReplicaSet) {
	o.Replaces = ReplaceAtOnce
	o.keepReplicas(set.Spec.Replicas, &set.Spec.Template)
	for _, condition := range set.Status.Conditions {
		if condition.Type == appsv1.ReplicaSetReplicaFailure && condition.Status == corev1.ConditionTrue {
			o.refuse(condition.Reason, condition.Message)
		}
	}
	parent := metav1.GetControllerOfNoCopy(set)
	o.hashed = parent != nil
	if parent == nil || parent.Kind != "Deployment" {
		return
	}
	o.kinds = append(o.kinds, cluster.Deployments)
	if m.scales[o.Workload.Ref] == nil {
		shared := &Scale{Ref: o.Workload.Ref, guessed: true}
		deployment := cluster.Deployments.Get(m.Snapshot, set.Namespace, parent.Name)
		if deployment != nil {
			shared.Replicas, shared.guessed = int(ptr.Deref(deployment.Spec.Replicas, 1)), false
			o.Workload.Deploying = m.deploying(deployment)
		}
		m.scales[o.Workload.Ref] = shared
	}
	o.Scale = m.scales[o.Workload.Ref]
}

func (m *Model) deploying(deployment *appsv1.Deployment) bool {
	deadline := time.Duration(min(ptr.Deref(deployment.Spec.ProgressDeadlineSeconds, 600), 1800)) * time.Second
	for _, condition := range deployment.Status.Conditions {
		if condition.Type == appsv1.DeploymentProgressing && condition.Status == corev1.ConditionTrue && condition.Reason != "NewReplicaSetAvailable" {
			return m.Snapshot.Age(condition.LastUpdateTime.Time) <= deadline
		}
	}
	return false
}

// describeReplicationController covers a DeploymentConfig too: a budget takes the scale of each of its controllers.
func (o *Owner) describeReplicationController(controller *corev1.ReplicationController) {
	o.Replaces, o.hashed = ReplaceAtOnce, metav1.GetControllerOfNoCopy(controller) != nil
	o.keepReplicas(controller.Spec.Replicas, controller.Spec.Template)
	for _, condition := range controller.Status.Conditions {
		if condition.Type == corev1.ReplicationControllerReplicaFailure && condition.Status == corev1.ConditionTrue {
			o.refuse(condition.Reason, condition.Message)
		}
	}
}

// refuse records that an owner cannot create pods today. A quota error is ignored, since an eviction frees quota.
func (o *Owner) refuse(reason, message string) {
	if reason == "FailedCreate" && !strings.Contains(message, "exceeded quota") {
		o.refusal = &Obstacle{
			Cause: ReplacementRefused, Object: o.Ref, Why: fmt.Sprintf("%s already fails to create pods: %s", o.Ref, message),
			Advice: "Fix what refuses its pods", Command: checks.CommandOn("describe", o.Ref),
		}
	}
}

func (o *Owner) describeJob(job *batchv1.Job) {
	o.Replaces, o.Template, o.hashed = ReplaceAtOnce, &job.Spec.Template, true
	forgiven := false
	if policy := job.Spec.PodFailurePolicy; policy != nil {
		for _, rule := range policy.Rules {
			for _, pattern := range rule.OnPodConditions {
				forgiven = forgiven || pattern.Type == corev1.DisruptionTarget && rule.Action == batchv1.PodFailurePolicyActionIgnore
			}
		}
	}
	limit := ptr.Deref(job.Spec.BackoffLimit, 6)
	if !forgiven && job.Status.Failed >= limit {
		o.Replaces, o.FailsOnEviction = ReplaceNever, true
		o.WhyNot = fmt.Sprintf("the eviction takes %s past its backoffLimit of %d, so it fails", o.Ref, limit)
	}
}
