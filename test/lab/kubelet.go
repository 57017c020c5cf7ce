package lab

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

// Annotations that tell the stand-in kubelet how to treat a pod. Any value switches them on.
const (
	// NeverReady keeps a pod Running but not Ready, in a crash loop.
	NeverReady = "lab.flightgate/never-ready"
	// StuckTerminating keeps a deleted pod from going.
	StuckTerminating = "lab.flightgate/stuck-terminating"
	// SlowToStop makes a deleted pod use its whole grace period.
	SlowToStop = "lab.flightgate/slow-to-stop"
	// NeedsConfigMap keeps a new pod Pending while the ConfigMap that its value names does not exist.
	NeedsConfigMap = "lab.flightgate/needs-configmap"
	// Unmanaged leaves a pod's status to the test.
	Unmanaged = "lab.flightgate/unmanaged"
)

const kubeletVersion = "v1.34.3"

// kubelets stands in for the kubelet of every node. A node's Ready condition, once set, is the test's or MCO's to change.
type kubelets struct {
	client      kubernetes.Interface
	real        []string
	nodes, pods cache.SharedIndexInformer
	queue       workqueue.TypedRateLimitingInterface[string]
	addresses   atomic.Uint32
}

func startKubelets(client kubernetes.Interface, realNodes []string) (stop func()) {
	byNode := cache.Indexers{"node": func(pod any) ([]string, error) { return []string{pod.(*corev1.Pod).Spec.NodeName}, nil }}
	k := &kubelets{
		client: client, real: realNodes,
		nodes: coreinformers.NewNodeInformer(client, 0, nil),
		pods:  coreinformers.NewPodInformer(client, metav1.NamespaceAll, 0, byNode),
		queue: workqueue.NewTypedRateLimitingQueue(workqueue.NewTypedItemExponentialFailureRateLimiter[string](10*time.Millisecond, time.Second)),
	}
	enqueue := func(object any) {
		key, _ := cache.MetaNamespaceKeyFunc(object)
		k.queue.Add(key)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	for _, informer := range []cache.SharedIndexInformer{k.nodes, k.pods} {
		// Both fail only on an informer that has already run.
		_ = informer.SetWatchErrorHandler(func(*cache.Reflector, error) {})
		_, _ = informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: enqueue, UpdateFunc: func(_, object any) { enqueue(object) }})
		go informer.RunWithContext(ctx)
	}
	for range 8 {
		running.Go(func() { k.work(ctx) })
	}
	return func() {
		cancel()
		k.queue.ShutDown()
		running.Wait()
	}
}

func (k *kubelets) work(ctx context.Context) {
	for {
		key, stopped := k.queue.Get()
		if stopped {
			return
		}
		var err error
		if node := k.node(key); node != nil {
			err = k.syncNode(ctx, node.DeepCopy())
		} else if pod, ok, _ := k.pods.GetStore().GetByKey(key); ok {
			err = k.syncPod(ctx, pod.(*corev1.Pod).DeepCopy())
		}
		if ignoreNotFound(err) != nil {
			k.queue.AddRateLimited(key)
		} else {
			k.queue.Forget(key)
		}
		k.queue.Done(key)
	}
}

// node returns nil for a node that is absent or has a real kubelet.
func (k *kubelets) node(name string) *corev1.Node {
	node, ok, _ := k.nodes.GetStore().GetByKey(name)
	if !ok || slices.Contains(k.real, name) {
		return nil
	}
	return node.(*corev1.Node)
}

func (k *kubelets) syncNode(ctx context.Context, node *corev1.Node) (err error) {
	pods, _ := k.pods.GetIndexer().IndexKeys("node", node.Name)
	for _, pod := range pods {
		k.queue.Add(pod)
	}
	cordon := corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule, TimeAdded: new(metav1.Now())}
	switch {
	case readyCondition(node) == nil:
		register(node)
		_, err = k.client.CoreV1().Nodes().UpdateStatus(ctx, node, metav1.UpdateOptions{})
	case setTaint(node, cordon, node.Spec.Unschedulable):
		_, err = k.client.CoreV1().Nodes().Update(ctx, node, metav1.UpdateOptions{})
	}
	return err
}

// register fills in what a kubelet reports when it joins, where the test has not.
func register(node *corev1.Node) {
	status := &node.Status
	if len(status.Capacity) == 0 {
		status.Capacity = status.Allocatable
	}
	if len(status.Capacity) == 0 {
		status.Capacity = corev1.ResourceList{"cpu": resource.MustParse("8"), "memory": resource.MustParse("32Gi"), "pods": resource.MustParse("250")}
	}
	if len(status.Allocatable) == 0 {
		status.Allocatable = status.Capacity
	}
	if status.NodeInfo.KubeletVersion == "" {
		status.NodeInfo.KubeletVersion = kubeletVersion
	}
	setReady(node, corev1.ConditionTrue, "KubeletReady", "kubelet is posting ready status")
}

func (k *kubelets) syncPod(ctx context.Context, pod *corev1.Pod) error {
	node, pods := k.node(pod.Spec.NodeName), k.client.CoreV1().Pods(pod.Namespace)
	if node == nil || readyCondition(node) == nil {
		return nil
	}
	ready := readyCondition(node)
	down, noNetwork := ready.Status == corev1.ConditionUnknown, strings.Contains(ready.Message, "NetworkPluginNotReady")
	if pod.DeletionTimestamp != nil {
		if down || metav1.HasAnnotation(pod.ObjectMeta, StuckTerminating) {
			return nil
		}
		if left := time.Until(pod.DeletionTimestamp.Time); left > 0 && metav1.HasAnnotation(pod.ObjectMeta, SlowToStop) {
			k.queue.AddAfter(pod.Namespace+"/"+pod.Name, left)
			return nil
		}
		return pods.Delete(ctx, pod.Name, metav1.DeleteOptions{GracePeriodSeconds: new(int64(0)), Preconditions: metav1.NewUIDPreconditions(string(pod.UID))})
	}
	finished := pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
	cannotStart := pod.Status.Phase == corev1.PodPending && (down || noNetwork && !pod.Spec.HostNetwork)
	if finished || cannotStart || metav1.HasAnnotation(pod.ObjectMeta, Unmanaged) {
		return nil
	}
	if name := pod.Annotations[NeedsConfigMap]; name != "" && pod.Status.Phase == corev1.PodPending {
		if _, err := k.client.CoreV1().ConfigMaps(pod.Namespace).Get(ctx, name, metav1.GetOptions{}); err != nil {
			k.queue.AddAfter(pod.Namespace+"/"+pod.Name, time.Second)
			return err
		}
	}
	// OVN's readiness probe tests for its configuration file.
	crashing := metav1.HasAnnotation(pod.ObjectMeta, NeverReady) || noNetwork && pod.Labels["app"] == "ovnkube-node"
	healthy := !crashing && !down && (!noNetwork || pod.Spec.HostNetwork)
	wasCrashing := slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool { return c.State.Waiting != nil })
	if pod.Status.Phase == corev1.PodRunning && podReady(pod) == healthy && wasCrashing == crashing {
		return nil
	}
	k.run(pod, healthy, crashing)
	_, err := pods.UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	return err
}

// run writes the status of a started pod. Its address is never dialled.
func (k *kubelets) run(pod *corev1.Pod, ready, crashing bool) {
	now, status := metav1.Now(), &pod.Status
	status.Phase = corev1.PodRunning
	if status.PodIP == "" {
		n := k.addresses.Add(1)
		status.PodIP, status.StartTime = fmt.Sprintf("10.%d.%d.%d", 128+n>>16, n>>8&255, n&255), &now
	}
	readiness := corev1.ConditionFalse
	if ready {
		readiness = corev1.ConditionTrue
	}
	status.Conditions = []corev1.PodCondition{
		{Type: corev1.PodScheduled, Status: corev1.ConditionTrue, LastTransitionTime: pod.CreationTimestamp},
		{Type: corev1.PodInitialized, Status: corev1.ConditionTrue, LastTransitionTime: pod.CreationTimestamp},
		{Type: corev1.ContainersReady, Status: readiness, LastTransitionTime: now},
		{Type: corev1.PodReady, Status: readiness, LastTransitionTime: now},
	}
	status.ContainerStatuses = nil
	for _, container := range pod.Spec.Containers {
		state := corev1.ContainerStatus{Name: container.Name, Image: container.Image, Ready: ready, Started: new(!crashing)}
		if crashing {
			state.RestartCount, state.State.Waiting = 5, &corev1.ContainerStateWaiting{Reason: "CrashLoopBackOff"}
		} else {
			state.State.Running = &corev1.ContainerStateRunning{StartedAt: now}
		}
		status.ContainerStatuses = append(status.ContainerStatuses, state)
	}
}

func podReady(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

func readyCondition(node *corev1.Node) *corev1.NodeCondition {
	for i := range node.Status.Conditions {
		if node.Status.Conditions[i].Type == corev1.NodeReady {
			return &node.Status.Conditions[i]
		}
	}
	return nil
}

func setReady(node *corev1.Node, status corev1.ConditionStatus, reason, message string) {
	if readyCondition(node) == nil {
		node.Status.Conditions = append(node.Status.Conditions, corev1.NodeCondition{Type: corev1.NodeReady})
	}
	now := metav1.Now()
	*readyCondition(node) = corev1.NodeCondition{
		Type: corev1.NodeReady, Status: status, Reason: reason, Message: message, LastHeartbeatTime: now, LastTransitionTime: now,
	}
}

// setTaint adds or removes a taint, and reports whether that changed the node.
func setTaint(node *corev1.Node, taint corev1.Taint, present bool) bool {
	matches := func(other corev1.Taint) bool { return other.MatchTaint(&taint) }
	if slices.ContainsFunc(node.Spec.Taints, matches) == present {
		return false
	}
	if node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, matches); present {
		node.Spec.Taints = append(node.Spec.Taints, taint)
	}
	return true
}
