package lab

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"slices"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kubectl/pkg/drain"
)

const noCNIMessage = "container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady " +
	"message:Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?"

// runDaemons starts an update on every node that has been targeted. Like MCO's daemon, it takes no notice of a pause.
func (o *operators) runDaemons(ctx context.Context) error {
	// The API server's cache is as new as the event that woke this, and each daemon reads its node afresh.
	nodes, err := o.Kube.CoreV1().Nodes().List(ctx, metav1.ListOptions{ResourceVersion: "0"})
	if err != nil {
		return err
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, node := range nodes.Items {
		ready := readyCondition(&node)
		unreachable := ready == nil || ready.Status == corev1.ConditionUnknown || slices.Contains(o.options.RealNodes, node.Name)
		if node.Annotations[desiredConfig] == "" || done(&node) || unreachable || o.updating[node.Name] {
			continue
		}
		o.updating[node.Name] = true
		o.running.Go(func() { o.daemon(ctx, node.Name) })
	}
	return nil
}

// daemon follows a node's desired configuration until it is reached or the node is lost.
func (o *operators) daemon(ctx context.Context, name string) {
	defer func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		delete(o.updating, name)
	}()
	for ok := true; ok; ok = sleep(ctx, o.delay/2) {
		node, err := o.Kube.CoreV1().Nodes().Get(ctx, name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			return
		} else if err != nil {
			continue
		}
		if done(node) || readyCondition(node).Status == corev1.ConditionUnknown {
			return
		}
		config, err := o.MachineConfig.MachineconfigurationV1().MachineConfigs().Get(ctx, node.Annotations[desiredConfig], metav1.GetOptions{})
		switch {
		case err != nil:
		case applied(node):
			o.annotate(ctx, name, map[string]string{daemonState: "Done", mco + "reason": ""})
		case slices.Contains(config.Spec.KernelArguments, FaultDegraded):
			o.annotate(ctx, name, map[string]string{daemonState: "Degraded", mco + "reason": "error applying " + config.Name})
			sleep(ctx, 5*o.delay)
		default:
			o.update(ctx, node, config)
		}
	}
}

func (o *operators) update(ctx context.Context, node *corev1.Node, config *mcfgv1.MachineConfig) {
	name, request := node.Name, "drain-"+config.Name
	o.annotate(ctx, name, map[string]string{daemonState: "Working", mco + "reason": "", mco + "desiredDrain": request})
	o.drain(ctx, node)
	// Times in the API are whole seconds. A node that came back within the second of its creation would read as one
	// that is still joining, and no real node is that quick.
	sleep(ctx, time.Until(node.CreationTimestamp.Add(time.Second)))
	o.annotate(ctx, name, map[string]string{mco + "lastAppliedDrain": request, mco + "post-config-action": "Rebooting"})
	if !o.rebootNode(ctx, name, config) {
		return
	}
	request = "uncordon-" + config.Name
	image := node.Annotations[desiredImage]
	o.editNode(ctx, name, "", func(node *corev1.Node) {
		node.Spec.Unschedulable = false
		setOrDelete(node.Annotations, currentImage, image)
	})
	o.annotate(ctx, name, map[string]string{
		currentConfig: config.Name, daemonState: "Done", mco + "post-config-action": "", mco + "desiredDrain": request, mco + "lastAppliedDrain": request,
	})
}

// drain uses MCO's flags, and like MCO never gives up.
func (o *operators) drain(ctx context.Context, node *corev1.Node) {
	o.editNode(ctx, node.Name, "", func(node *corev1.Node) { node.Spec.Unschedulable = true })
	helper := &drain.Helper{
		Ctx: ctx, Client: o.Kube, Out: io.Discard, ErrOut: io.Discard, EvictErrorRetryDelay: 2 * o.delay,
		Force: true, IgnoreAllDaemonSets: true, DeleteEmptyDirData: true, GracePeriodSeconds: -1, Timeout: 90 * time.Second,
	}
	for drain.RunNodeDrain(helper, node.Name) != nil && sleep(ctx, o.delay) {
		continue
	}
}

// rebootNode reports whether the node came back.
func (o *operators) rebootNode(ctx context.Context, name string, config *mcfgv1.MachineConfig) bool {
	o.editNode(ctx, name, "status", func(node *corev1.Node) {
		setReady(node, corev1.ConditionUnknown, "NodeStatusUnknown", "Kubelet stopped posting node status.")
	})
	o.taintByReadiness(ctx, name)
	o.awaitPodsDown(ctx, name)
	o.mu.Lock()
	o.reboots[name]++
	hook := o.onReboot
	o.mu.Unlock()
	if hook != nil {
		hook(name)
	}
	if !sleep(ctx, o.reboot) || slices.Contains(config.Spec.KernelArguments, FaultNeverReturns) {
		return false
	}
	o.editNode(ctx, name, "status", func(node *corev1.Node) {
		node.Status.NodeInfo.BootID, node.Status.NodeInfo.KubeletVersion = rand.Text(), kubeletOf(config.Annotations[releaseAnnotation])
		if slices.Contains(config.Spec.KernelArguments, FaultNoCNI) {
			setReady(node, corev1.ConditionFalse, "KubeletNotReady", noCNIMessage)
		} else {
			setReady(node, corev1.ConditionTrue, "KubeletReady", "kubelet is posting ready status")
		}
	})
	o.taintByReadiness(ctx, name)
	return true
}

// awaitPodsDown keeps a reboot from being over before the node's pods show it, which on a real node it never is.
func (o *operators) awaitPodsDown(ctx context.Context, name string) {
	o.await(ctx, func() error {
		pods, err := o.Kube.CoreV1().Pods("").List(ctx, metav1.ListOptions{FieldSelector: "spec.nodeName=" + name})
		if err != nil {
			return err
		}
		for _, pod := range pods.Items {
			if podReady(&pod) && pod.DeletionTimestamp == nil && !metav1.HasAnnotation(pod.ObjectMeta, Unmanaged) {
				return fmt.Errorf("pod %s is ready although %s is down", pod.Name, name)
			}
		}
		return nil
	})
}

// taintByReadiness does the node lifecycle controller's part.
func (o *operators) taintByReadiness(ctx context.Context, name string) {
	o.editNode(ctx, name, "", func(node *corev1.Node) {
		for key, status := range map[string]corev1.ConditionStatus{corev1.TaintNodeNotReady: corev1.ConditionFalse, corev1.TaintNodeUnreachable: corev1.ConditionUnknown} {
			setTaint(node, corev1.Taint{Key: key, Effect: corev1.TaintEffectNoSchedule, TimeAdded: new(metav1.Now())}, readyCondition(node).Status == status)
		}
	})
}

func (o *operators) annotate(ctx context.Context, name string, annotations map[string]string) {
	o.editNode(ctx, name, "", func(node *corev1.Node) {
		for key, value := range annotations {
			metav1.SetMetaDataAnnotation(&node.ObjectMeta, key, value)
		}
	})
}

// editNode retries through conflicts and outages.
func (o *operators) editNode(ctx context.Context, name, subresource string, edit func(*corev1.Node)) {
	nodes := o.Kube.CoreV1().Nodes()
	write := nodes.Update
	if subresource == "status" {
		write = nodes.UpdateStatus
	}
	o.await(ctx, func() error {
		node, err := nodes.Get(ctx, name, metav1.GetOptions{})
		if err == nil {
			edit(node)
			_, err = write(ctx, node, metav1.UpdateOptions{})
		}
		return ignoreNotFound(err)
	})
}
