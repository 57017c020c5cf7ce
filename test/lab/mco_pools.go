package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

const (
	currentConfig = mco + "currentConfig"
	desiredConfig = mco + "desiredConfig"
	currentImage  = mco + "currentImage"
	desiredImage  = mco + "desiredImage"
	daemonState   = mco + "state"
)

var updateInProgress = corev1.Taint{Key: "UpdateInProgress", Effect: corev1.TaintEffectPreferNoSchedule}

// updatePools stands in for the node controller. It shares no code with flightgate, so that it can show flightgate wrong.
func (o *operators) updatePools(ctx context.Context) error {
	nodes, err := o.Kube.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	pools, err := o.MachineConfig.MachineconfigurationV1().MachineConfigPools().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	images, err := o.layeredImages(ctx)
	if err != nil {
		return err
	}
	slices.SortStableFunc(nodes.Items, rolloutOrder)
	for _, pool := range pools.Items {
		var members []*corev1.Node
		for i, node := range nodes.Items {
			if poolOf(&node, pools.Items) == pool.Name && !slices.Contains(o.options.RealNodes, node.Name) {
				members = append(members, &nodes.Items[i])
			}
		}
		if pool.Spec.Configuration.Name == "" {
			continue
		}
		if !pool.Spec.Paused {
			err = errors.Join(err, o.target(ctx, &pool, images[pool.Name], members))
		}
		err = errors.Join(err, o.reportPool(ctx, &pool, images[pool.Name], members))
	}
	return err
}

// layeredImages returns the image that has been built for each pool.
func (o *operators) layeredImages(ctx context.Context) (map[string]string, error) {
	if !o.layered.Load() {
		return nil, nil
	}
	configs, err := o.MachineConfig.MachineconfigurationV1().MachineOSConfigs().List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	images := map[string]string{}
	for _, config := range configs.Items {
		images[config.Spec.MachineConfigPool.Name] = string(config.Status.CurrentImagePullSpec)
	}
	return images, nil
}

func rolloutOrder(a, b corev1.Node) int {
	zone := func(node corev1.Node) string { return cmp.Or(node.Labels[corev1.LabelTopologyZone], "\xff") }
	return cmp.Or(cmp.Compare(zone(a), zone(b)), a.CreationTimestamp.Compare(b.CreationTimestamp.Time))
}

func poolOf(node *corev1.Node, pools []mcfgv1.MachineConfigPool) string {
	var builtIn, custom []string
	for _, pool := range pools {
		switch {
		case !selects(pool.Spec.NodeSelector, node.Labels):
		case pool.Name == "master" || pool.Name == "worker":
			builtIn = append(builtIn, pool.Name)
		default:
			custom = append(custom, pool.Name)
		}
	}
	switch {
	case len(custom) > 1 || len(custom)+len(builtIn) == 0 || node.Labels[corev1.LabelOSStable] == "windows":
		return ""
	case slices.Contains(builtIn, "master"):
		return "master"
	case len(custom) == 1:
		return custom[0]
	}
	return "worker"
}

// target gives the pool's configuration and layered image to as many nodes as may be down, and taints those that wait.
func (o *operators) target(ctx context.Context, pool *mcfgv1.MachineConfigPool, image string, members []*corev1.Node) error {
	config := pool.Spec.Configuration.Name
	width, err := intstr.GetScaledValueFromIntOrPercent(cmp.Or(pool.Spec.MaxUnavailable, new(intstr.FromInt32(1))), len(members), false)
	if err != nil {
		return nil // A malformed width stops the pool.
	}
	capacity := max(width, 1)
	for _, node := range members {
		if unavailable(node) || failing(node) && node.Annotations[desiredConfig] == config {
			capacity--
		}
	}
	for _, node := range members {
		waiting := node.Annotations[desiredConfig] != config || node.Annotations[desiredImage] != image
		targeted := waiting && capacity > 0 && available(node)
		if targeted {
			capacity--
			metav1.SetMetaDataAnnotation(&node.ObjectMeta, desiredConfig, config)
			setOrDelete(node.Annotations, desiredImage, image)
		}
		// A targeted node loses its taint only in the next sync, so a pause can leave it behind.
		if setTaint(node, updateInProgress, waiting) || targeted {
			if _, err := o.Kube.CoreV1().Nodes().Update(ctx, node, metav1.UpdateOptions{}); err != nil {
				return err
			}
		}
	}
	return nil
}

func available(node *corev1.Node) bool {
	ready := readyCondition(node)
	troubled := slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return (c.Type == corev1.NodeDiskPressure || c.Type == corev1.NodeNetworkUnavailable) && c.Status != corev1.ConditionFalse
	})
	return ready != nil && ready.Status == corev1.ConditionTrue && !troubled && !node.Spec.Unschedulable
}

func done(node metav1.Object) bool {
	return applied(node) && node.GetAnnotations()[daemonState] == "Done"
}

func applied(node metav1.Object) bool {
	annotations := node.GetAnnotations()
	return annotations[currentConfig] == annotations[desiredConfig] && annotations[currentImage] == annotations[desiredImage]
}

func setOrDelete(annotations map[string]string, key, value string) {
	if value == "" {
		delete(annotations, key)
	} else {
		annotations[key] = value
	}
}

func failing(node *corev1.Node) bool {
	return node.Annotations[daemonState] == "Degraded" || node.Annotations[daemonState] == "Unreconcilable"
}

func unavailable(node *corev1.Node) bool { return !available(node) || !done(node) && !failing(node) }

func (o *operators) reportPool(ctx context.Context, before *mcfgv1.MachineConfigPool, image string, members []*corev1.Node) error {
	pool, count := before.DeepCopy(), func(is func(*corev1.Node) bool) (n int32) {
		for _, node := range members {
			if is(node) {
				n++
			}
		}
		return n
	}
	updated := func(node *corev1.Node) bool {
		return done(node) && node.Annotations[currentConfig] == pool.Spec.Configuration.Name && node.Annotations[currentImage] == image
	}
	status := &pool.Status
	status.ObservedGeneration, status.MachineCount = pool.Generation, int32(len(members))
	status.UpdatedMachineCount, status.UnavailableMachineCount, status.DegradedMachineCount = count(updated), count(unavailable), count(failing)
	status.ReadyMachineCount = count(func(node *corev1.Node) bool { return updated(node) && available(node) })
	finished := status.ReadyMachineCount == status.MachineCount
	if finished {
		status.Configuration = pool.Spec.Configuration
	}
	var failure string
	if i := slices.IndexFunc(members, failing); i >= 0 {
		failure = fmt.Sprintf("Node %s is reporting: %q", members[i].Name, members[i].Annotations[mco+"reason"])
	}
	setPoolCondition(pool, mcfgv1.MachineConfigPoolUpdated, finished, "")
	setPoolCondition(pool, mcfgv1.MachineConfigPoolUpdating, !finished && !pool.Spec.Paused, "")
	setPoolCondition(pool, mcfgv1.MachineConfigPoolNodeDegraded, failure != "", failure)
	setPoolCondition(pool, mcfgv1.MachineConfigPoolDegraded, failure != "" || poolIs(pool, mcfgv1.MachineConfigPoolRenderDegraded), failure)
	if equality.Semantic.DeepEqual(pool.Status, before.Status) {
		return nil
	}
	_, err := o.MachineConfig.MachineconfigurationV1().MachineConfigPools().UpdateStatus(ctx, pool, metav1.UpdateOptions{})
	return err
}

func poolIs(pool *mcfgv1.MachineConfigPool, kind mcfgv1.MachineConfigPoolConditionType) bool {
	return slices.ContainsFunc(pool.Status.Conditions, func(c mcfgv1.MachineConfigPoolCondition) bool {
		return c.Type == kind && c.Status == corev1.ConditionTrue
	})
}

// setPoolCondition reports whether it changed anything.
func setPoolCondition(pool *mcfgv1.MachineConfigPool, kind mcfgv1.MachineConfigPoolConditionType, value bool, message string) bool {
	want := mcfgv1.MachineConfigPoolCondition{Type: kind, Status: corev1.ConditionFalse, Message: message, LastTransitionTime: metav1.Now()}
	if value {
		want.Status = corev1.ConditionTrue
	}
	for i, have := range pool.Status.Conditions {
		if have.Type == kind {
			if have.Status == want.Status && have.Message == message {
				return false
			}
			pool.Status.Conditions[i] = want
			return true
		}
	}
	pool.Status.Conditions = append(pool.Status.Conditions, want)
	return true
}
