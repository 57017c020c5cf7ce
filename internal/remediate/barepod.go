package remediate

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/kube"
)

// sandboxAnnotations record the addresses of a pod's sandbox. A network plugin that met them again would reuse them.
var sandboxAnnotations = []string{
	"k8s.ovn.org/pod-networks", "k8s.v1.cni.cncf.io/network-status", "k8s.v1.cni.cncf.io/networks-status",
	"cni.projectcalico.org/containerID", "cni.projectcalico.org/podIP", "cni.projectcalico.org/podIPs",
}

var recreateBarePod = &action{
	name: checks.RecreateBarePod, kinds: []cluster.Kind{cluster.Pods},
	perform: recreate,
	propose: func(e evidence, change *Change) error {
		pod := e.pod()
		change.Summary = "recreate the rejected " + change.Object.String()
		change.Before, change.After = Values{"pod": "Failed: " + pod.Status.Reason}, Values{"pod": "new"}
		change.Caveat = "Its containers run again from the start. Whether a kubelet accepts the new pod cannot be foreseen"
		if err := refuseUnlessRejected(pod); err != nil {
			return err
		}
		switch {
		case len(pod.OwnerReferences) > 0:
			return refuse("it is not bare: it belongs to %s", operatorOf(pod))
		case len(pod.Finalizers) > 0:
			return refuse("the finalizer %s would keep its name taken", checks.List(pod.Finalizers))
		case slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Ephemeral != nil }):
			return refuse("its ephemeral volume would be deleted with it")
		}
		return nil
	},
	simulate: func(e evidence, fork *cluster.Builder) {
		simulatePodGone(e, fork)
		next := podFrom(e.pod().Namespace, e.pod().Name, templateOf(e.pod()))
		next.CreationTimestamp, next.Status.Phase = metav1.NewTime(e.Time), corev1.PodPending
		fork.Add(cluster.Pods, next)
	},
}

// templateOf is a pod as its author wrote it, as far as that can be told.
func templateOf(pod *corev1.Pod) corev1.PodTemplateSpec {
	template := corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: pod.Labels, Annotations: maps.Clone(pod.Annotations)},
		Spec:       *pod.Spec.DeepCopy(),
	}
	for _, key := range sandboxAnnotations {
		delete(template.Annotations, key)
	}
	// Otherwise the new pod could be admitted under the wider rights of whoever runs flightgate.
	if scc := template.Annotations["openshift.io/scc"]; scc != "" {
		template.Annotations["openshift.io/required-scc"] = scc
	}
	template.Spec.EphemeralContainers = nil
	// The scheduler's binding has no field manager, so a managed nodeName is the author's.
	if !slices.ContainsFunc(pod.ManagedFields, func(managed metav1.ManagedFieldsEntry) bool {
		return managed.Subresource == "" && managed.FieldsV1 != nil && bytes.Contains(managed.FieldsV1.GetRawBytes(), []byte(`"f:nodeName"`))
	}) {
		template.Spec.NodeName = ""
	}
	return template
}

func podFrom(namespace, name string, template corev1.PodTemplateSpec) *corev1.Pod {
	template.Namespace, template.Name = namespace, name
	return &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
}

// backupName names the PodTemplate that holds a pod's spec while the pod is absent. It stands in the pod's own
// namespace, because a spec can hold credentials that readers of the journal must not see.
func (e entry) backupName() string { return "flightgate-" + e.ID }

func recreate(ctx context.Context, w *writer, a attempt) error {
	core, template := w.client.Typed.CoreV1(), templateOf(a.object.(*corev1.Pod))
	// Admission runs before the name is found taken.
	_, err := core.Pods(a.Object.Namespace).Create(ctx, podFrom(a.Object.Namespace, a.Object.Name, template), metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
	if err != nil && !apierrors.IsAlreadyExists(err) {
		return fmt.Errorf("the new pod would be refused, so the old one stays: %w", err)
	}
	backup := &corev1.PodTemplate{ObjectMeta: metav1.ObjectMeta{Name: a.backupName(), Labels: kube.Labels()}, Template: template}
	if _, err := core.PodTemplates(a.Object.Namespace).Create(ctx, backup, metav1.CreateOptions{}); err != nil {
		return err
	}
	if err := deletePod(nil)(ctx, w, a); err != nil {
		if kube.IsRejected(err) {
			w.deleteBackup(ctx, a.entry)
		}
		return err
	}
	return w.createFromBackup(ctx, a.entry, template)
}

func (w *writer) createFromBackup(ctx context.Context, made entry, template corev1.PodTemplateSpec) error {
	pods := w.client.Typed.CoreV1().Pods(made.Object.Namespace)
	err := kube.RetryOnConflict(func() error {
		_, err := pods.Create(ctx, podFrom(made.Object.Namespace, made.Object.Name, template), metav1.CreateOptions{})
		if apierrors.IsAlreadyExists(err) {
			holder, getErr := pods.Get(ctx, made.Object.Name, latest)
			if getErr == nil && holder.UID != made.UID {
				return nil
			}
		}
		return err
	})
	if err != nil {
		// Not wrapped: the old pod is gone, so this must not pass for a change that was turned down.
		return fmt.Errorf("the old pod is deleted, and the next --apply tries again from PodTemplate %s/%s: %s", made.Object.Namespace, made.backupName(), err.Error())
	}
	w.deleteBackup(ctx, made)
	return nil
}

func (w *writer) deleteBackup(ctx context.Context, made entry) {
	if err := w.client.Typed.CoreV1().PodTemplates(made.Object.Namespace).Delete(ctx, made.backupName(), metav1.DeleteOptions{}); !apierrors.IsNotFound(err) {
		w.warn(err)
	}
}

// finishRecreations brings back each pod that an interrupted run deleted and did not create again.
func (w *writer) finishRecreations(ctx context.Context, entries []entry, apply bool, result *Result) {
	for _, made := range entries {
		if made.Action != checks.RecreateBarePod || !made.Pending {
			continue
		}
		change := Change{
			Remedy: made.Remedy, Summary: "finish recreating " + made.Object.String(),
			Before: Values{}, After: made.After, MadeAt: made.Time, Status: Planned,
		}
		template, err := w.lostPod(ctx, made, apply)
		switch {
		case err != nil:
			change.end(err)
		case template == nil:
			continue
		case apply:
			change.end(w.createFromBackup(ctx, made, *template))
			if change.Status == Done {
				w.warn(w.confirmEntry(ctx, made.ID))
				w.event(ctx, made, "Remediated", change.Summary)
			}
			w.log(change)
		}
		result.record(change)
	}
}

// lostPod returns the spec of a pod that must be created again, or nil. With tidy, it clears away an attempt that lost nothing.
func (w *writer) lostPod(ctx context.Context, made entry, tidy bool) (*corev1.PodTemplateSpec, error) {
	core := w.client.Typed.CoreV1()
	holder, err := core.Pods(made.Object.Namespace).Get(ctx, made.Object.Name, latest)
	switch {
	case apierrors.IsNotFound(err), err == nil && holder.UID == made.UID && holder.DeletionTimestamp != nil:
		backup, err := core.PodTemplates(made.Object.Namespace).Get(ctx, made.backupName(), latest)
		if err == nil {
			return &backup.Template, nil
		} else if !apierrors.IsNotFound(err) {
			return nil, err
		}
	case err != nil:
		return nil, err
	case holder.UID == made.UID && made.inFlight():
		return nil, nil
	}
	if tidy {
		w.deleteBackup(ctx, made)
		w.warn(w.dropEntry(ctx, made.ID))
	}
	return nil, nil
}
