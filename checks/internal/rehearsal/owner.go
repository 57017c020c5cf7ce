package rehearsal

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

// replacing says when an owner makes a new pod for one that is removed.
type replacing int

const (
	never replacing = iota
	atOnce
	// whenGone: the new pod takes the old one's name.
	whenGone
	// withNode: the pod belongs to its node, and is made again when that is back.
	withNode
)

// owner is what stands behind a pod. A bare pod has one of its own.
type owner struct {
	ref      cluster.Ref
	workload *workload
	// kinds are read to know it.
	kinds    []cluster.Kind
	replaces replacing
	// whyNot explains an owner that never replaces.
	whyNot   string
	staysPut bool
	// collapses is set on a Job that fails with its next eviction, and then deletes its other pods.
	collapses bool
	// scale is nil for a bare pod.
	scale *scale
	// template is nil when it is not known. hashed is set when changing it makes a new owner, so that it is its pods' own.
	template *corev1.PodTemplateSpec
	hashed   bool
	wanted   int
	set      *appsv1.StatefulSet
	// refusal is set when the owner is failing to create pods today.
	refusal   *Obstacle
	residents []*resident
	shapes    []*shape
}

// workload is what a user would call the owner: a Deployment, and not each of its ReplicaSets.
type workload struct {
	index int
	ref   cluster.Ref
	// deploying is set while it is being rolled out and still making progress.
	deploying bool
}

// scale is the number of pods that a budget expects of a controller.
type scale struct {
	ref      cluster.Ref
	replicas int
	// absent is set on a controller that has no scale, and guessed on one whose scale cannot be read.
	absent, guessed bool
}

func (m *model) ownerOf(pod *corev1.Pod) *owner {
	controller := metav1.GetControllerOfNoCopy(pod)
	ref := cluster.Pods.Ref(pod)
	if controller != nil && !cluster.MirrorPod(pod) {
		ref = cluster.Ref{Kind: controller.Kind, Namespace: pod.Namespace, Name: controller.Name}
	}
	if known := m.owners[ref]; known != nil && (controller == nil || controller.Kind != "Pod") {
		return known
	}
	o := m.addOwner(ref, m.snapshot.Workload(pod))
	if controller == nil || cluster.MirrorPod(pod) {
		o.describeBare(pod)
	} else {
		m.describe(o, controller.APIVersion)
	}
	return o
}

func (m *model) addOwner(ref, workloadRef cluster.Ref) *owner {
	if m.workloads[workloadRef] == nil {
		m.workloads[workloadRef] = &workload{index: len(m.workloads), ref: workloadRef}
	}
	o := &owner{ref: ref, workload: m.workloads[workloadRef]}
	// A pod that owns pods is not the same owner as itself.
	if ref.Kind != "Pod" {
		m.owners[ref] = o
	}
	m.ownerOrder = append(m.ownerOrder, o)
	return o
}

func (o *owner) describeBare(pod *corev1.Pod) {
	o.whyNot = "it has no controller"
	if guardPod(pod) {
		o.replaces = withNode
	}
	for _, reference := range pod.OwnerReferences {
		// OLM owns a catalogue's pod without calling itself its controller.
		if reference.Kind == "CatalogSource" {
			o.replaces = whenGone
		}
	}
}

// guardPod recognises the bare pods through which OpenShift's static-pod operators put a budget on the masters.
func guardPod(pod *corev1.Pod) bool {
	return pod.Labels["app"] == "guard" && strings.HasPrefix(pod.Namespace, "openshift-")
}

func (m *model) describe(o *owner, apiVersion string) {
	// What is not known of an owner is taken to be an operator's way: it makes the same pod again.
	o.replaces, o.scale = whenGone, &scale{ref: o.ref, guessed: true}
	group, _, _ := strings.Cut(apiVersion, "/")
	if group == "apps" || group == "batch" || group == "v1" || group == "extensions" {
		group = ""
	}
	switch o.ref.Kind + "." + group {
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
			o.set = set
			o.keepReplicas(set.Spec.Replicas, &set.Spec.Template)
		}
	case "DaemonSet.":
		o.staysPut = find(m, o, cluster.DaemonSets) != nil || !m.covered(cluster.DaemonSets, o.ref.Namespace)
		o.replaces, o.scale = never, &scale{ref: o.ref, absent: true}
	case "Job.":
		if job := find(m, o, cluster.Jobs); job != nil {
			o.describeJob(job)
		}
		o.scale = &scale{ref: o.ref, absent: true}
	case "Build.build.openshift.io", "TaskRun.tekton.dev", "Workflow.argoproj.io":
		o.replaces, o.whyNot = never, fmt.Sprintf("%s runs its pod once", o.ref)
	}
}

// find returns an owner's object. An owner that is known to be gone, or going, replaces nothing.
func find[T any](m *model, o *owner, kind cluster.Of[T]) *T {
	o.kinds = append(o.kinds, kind)
	object := kind.Get(m.snapshot, o.ref.Namespace, o.ref.Name)
	if object != nil && any(object).(cluster.Object).GetDeletionTimestamp() == nil {
		return object
	}
	if object != nil || m.covered(kind, o.ref.Namespace) {
		o.replaces, o.whyNot = never, fmt.Sprintf("its owner, %s, is gone", o.ref)
		o.scale.absent, o.scale.guessed = object == nil, object != nil
	}
	return nil
}

func (o *owner) keepReplicas(replicas *int32, template *corev1.PodTemplateSpec) {
	o.wanted, o.template = int(ptr.Deref(replicas, 1)), template
	o.scale = &scale{ref: o.ref, replicas: o.wanted}
}

func (m *model) describeReplicaSet(o *owner, set *appsv1.ReplicaSet) {
	o.replaces = atOnce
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
	if m.scales[o.workload.ref] == nil {
		shared := &scale{ref: o.workload.ref, guessed: true}
		if deployment := cluster.Deployments.Get(m.snapshot, set.Namespace, parent.Name); deployment != nil {
			shared.replicas, shared.guessed = int(ptr.Deref(deployment.Spec.Replicas, 1)), false
			o.workload.deploying = m.deploying(deployment)
		}
		m.scales[o.workload.ref] = shared
	}
	o.scale = m.scales[o.workload.ref]
}

func (m *model) deploying(deployment *appsv1.Deployment) bool {
	patience := time.Duration(min(ptr.Deref(deployment.Spec.ProgressDeadlineSeconds, 600), 1800)) * time.Second
	for _, condition := range deployment.Status.Conditions {
		if condition.Type == appsv1.DeploymentProgressing && condition.Status == corev1.ConditionTrue && condition.Reason != "NewReplicaSetAvailable" {
			return m.snapshot.Age(condition.LastUpdateTime.Time) <= patience
		}
	}
	return false
}

// describeReplicationController covers a DeploymentConfig too: a budget takes the scale of each of its controllers.
func (o *owner) describeReplicationController(controller *corev1.ReplicationController) {
	o.replaces, o.hashed = atOnce, metav1.GetControllerOfNoCopy(controller) != nil
	o.keepReplicas(controller.Spec.Replicas, controller.Spec.Template)
	for _, condition := range controller.Status.Conditions {
		if condition.Type == corev1.ReplicationControllerReplicaFailure && condition.Status == corev1.ConditionTrue {
			o.refuse(condition.Reason, condition.Message)
		}
	}
}

// refuse believes an owner that says it cannot create pods, unless for a ResourceQuota, of which an eviction frees some.
func (o *owner) refuse(reason, message string) {
	if reason == "FailedCreate" && !strings.Contains(message, "exceeded quota") {
		o.refusal = &Obstacle{
			Cause: ReplacementRefused, Object: o.ref, Why: fmt.Sprintf("%s already fails to create pods: %s", o.ref, message),
			Advice: "Mend what refuses its pods", Command: checks.CommandOn("describe", o.ref),
		}
	}
}

func (o *owner) describeJob(job *batchv1.Job) {
	o.replaces, o.template, o.hashed = atOnce, &job.Spec.Template, true
	forgiven := false
	if policy := job.Spec.PodFailurePolicy; policy != nil {
		for _, rule := range policy.Rules {
			for _, pattern := range rule.OnPodConditions {
				forgiven = forgiven || pattern.Type == corev1.DisruptionTarget && rule.Action == batchv1.PodFailurePolicyActionIgnore
			}
		}
	}
	if limit := ptr.Deref(job.Spec.BackoffLimit, 6); !forgiven && job.Status.Failed >= limit {
		o.replaces, o.collapses = never, true
		o.whyNot = fmt.Sprintf("the eviction takes %s past its backoffLimit of %d, so it fails", o.ref, limit)
	}
}
