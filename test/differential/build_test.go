package differential

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/test/lab"
)

// build makes the scenario's cluster. The test binds the first pods itself, while no node has the label that they
// select, so that a seed always gives the same cluster.
func (s *scenario) build(t *testing.T, l *lab.Lab) {
	apply := func(manifests ...string) { l.Apply(t, "---\n"+strings.Join(manifests, "\n---\n")) }
	apply(fmt.Sprintf("{apiVersion: v1, kind: Namespace, metadata: {name: %s}}", s.id), fmt.Sprintf(`
{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, metadata: {name: %s},
  spec: {maxUnavailable: %s, nodeSelector: {matchLabels: {pool: %[1]s}}, configuration: {name: new}}}`, s.id, s.maxUnavailable))
	for _, n := range s.nodes {
		apply(s.nodeManifest(n))
	}
	apply(s.before...)
	for _, w := range s.workloads {
		apply(s.manifests(w)...)
	}
	for _, w := range s.workloads {
		s.bind(t, l, w)
	}
	for _, n := range s.nodes {
		apply(fmt.Sprintf("{apiVersion: v1, kind: Node, metadata: {name: %s, labels: {scenario: %s}}}", n.name, s.id))
	}
	s.awaitQuiet(t, l)
	for _, w := range s.workloads {
		if pods := s.podsOf(t, l, w); w.firstPod != "" && len(pods) > 0 {
			first := slices.MinFunc(pods, func(a, b corev1.Pod) int { return strings.Compare(sortKey(w, a), sortKey(w, b)) })
			manifest := fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {namespace: %s, name: %s, %s}}", s.id, first.Name, w.firstPod)
			if apply(manifest); w.deleteFirst {
				s.awaitQuiet(t, l)
				l.Delete(t, manifest)
			}
		}
	}
	apply(s.after...)
	l.Delete(t, "---\n"+strings.Join(s.doomed, "\n---\n"))
	s.aged = true
	for _, w := range s.workloads {
		if w.policed {
			s.awaitPolicy(t, l, w)
		}
	}
	for _, n := range s.nodes {
		if n.cordoned {
			apply(fmt.Sprintf("{apiVersion: v1, kind: Node, metadata: {name: %s}, spec: {unschedulable: true}}", n.name))
		}
	}
	s.awaitQuiet(t, l)
}

// awaitPolicy waits until the API server has loaded a workload's admission policy.
func (s *scenario) awaitPolicy(t *testing.T, l *lab.Lab, w *workload) {
	// It meets any level of Pod Security, which is asked first.
	canary := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "canary", Labels: map[string]string{"app": w.name, "canary": ""}}, Spec: corev1.PodSpec{
		SecurityContext: &corev1.PodSecurityContext{RunAsNonRoot: new(true), SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}},
		Containers: []corev1.Container{{Name: "app", Image: "registry.example.com/app:1", SecurityContext: &corev1.SecurityContext{
			AllowPrivilegeEscalation: new(false), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		}}},
	}}
	lab.Eventually(t, func() error {
		_, err := l.Kube.CoreV1().Pods(s.id).Create(t.Context(), canary, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		if !strings.Contains(fmt.Sprint(err), "ValidatingAdmissionPolicy") {
			return fmt.Errorf("the policy on %s is not in force: %v", w.name, err)
		}
		return nil
	})
}

func sortKey(w *workload, pod corev1.Pod) string {
	if w.kind == "StatefulSet" {
		return pod.Name
	}
	return pod.Spec.NodeName
}

func (s *scenario) nodeManifest(n *node) string {
	labels, config := maps.Clone(n.labels), "old"
	delete(labels, "scenario")
	if !n.outside {
		labels["pool"] = s.id
	}
	if n.updated {
		config = "new"
	}
	// A node holds at least the pods that it starts with.
	for _, w := range s.workloads {
		for _, host := range w.placed {
			if host == n && n.pods < 50 && w.replicas > 1 {
				n.pods++
			}
		}
	}
	const mco = "machineconfiguration.openshift.io/"
	return marshal(map[string]any{
		"apiVersion": "v1", "kind": "Node",
		"metadata": map[string]any{"name": n.name, "labels": labels, "annotations": map[string]string{mco + "currentConfig": config, mco + "desiredConfig": config, mco + "state": "Done"}},
		"status": map[string]any{"allocatable": map[string]string{
			"cpu": fmt.Sprint(n.cpu, "m"), "memory": "32Gi", "pods": fmt.Sprint(n.pods), "example.com/gpu": fmt.Sprint(n.gpus),
		}},
	})
}

func (s *scenario) manifests(w *workload) []string {
	labels := map[string]string{"app": w.name}
	object := func(apiVersion, name string, spec any) string {
		return marshal(map[string]any{"apiVersion": apiVersion, "kind": w.kind, "spec": spec, "metadata": map[string]any{"namespace": s.id, "name": name, "labels": labels}})
	}
	var manifests []string
	spec := maps.Clone(w.settings)
	spec["template"] = corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels, Annotations: w.annotations}, Spec: w.spec}
	switch w.kind {
	case "Pod":
		for i := range w.replicas {
			manifests = append(manifests, object("v1", fmt.Sprint(w.name, "-", i), w.spec))
		}
	case "Job":
		spec["parallelism"] = w.replicas
		manifests = append(manifests, object("batch/v1", w.name, spec))
	case "ReplicationController":
		spec["replicas"] = w.replicas
		manifests = append(manifests, object("v1", w.name, spec))
	default:
		if spec["selector"] = (metav1.LabelSelector{MatchLabels: labels}); w.kind != "DaemonSet" {
			spec["replicas"] = w.replicas
		}
		manifests = append(manifests, object("apps/v1", w.name, spec))
	}
	for i, budget := range w.budgets {
		manifests = append(manifests, fmt.Sprintf("{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {namespace: %s, name: %s-%d}, spec: {%s, selector: {matchLabels: {app: %[2]s}}}}",
			s.id, w.name, i, budget))
	}
	return manifests
}

func marshal(object any) string {
	text, err := json.Marshal(object)
	if err != nil {
		panic(err)
	}
	return string(text)
}

func (s *scenario) podsOf(t *testing.T, l *lab.Lab, w *workload) []corev1.Pod {
	pods, err := l.Kube.CoreV1().Pods(s.id).List(t.Context(), metav1.ListOptions{LabelSelector: "app=" + w.name})
	require.NoError(t, err)
	return pods.Items
}

func (s *scenario) bind(t *testing.T, l *lab.Lab, w *workload) {
	if w.kind == "DaemonSet" || w.spec.NodeName != "" {
		return
	}
	for _, n := range w.placed {
		lab.Eventually(t, func() error {
			for _, pod := range s.podsOf(t, l, w) {
				if pod.Spec.NodeName == "" {
					binding := &corev1.Binding{ObjectMeta: metav1.ObjectMeta{Name: pod.Name}, Target: corev1.ObjectReference{Kind: "Node", Name: n.name}}
					return l.Kube.CoreV1().Pods(s.id).Bind(t.Context(), binding, metav1.CreateOptions{})
				}
			}
			return fmt.Errorf("%s has no pod to bind", w.name)
		})
	}
}

// awaitQuiet waits until the pods have stopped changing and the kubelets, budgets and quotas have caught up with them.
func (s *scenario) awaitQuiet(t *testing.T, l *lab.Lab) {
	watch := s.watch(l)
	lab.Eventually(t, func() error {
		if watch.stillFor(t.Context()) < settlingTime {
			return fmt.Errorf("the pods of %s are still changing", s.id)
		}
		for _, pod := range watch.pods {
			_, crashes := pod.Annotations[lab.NeverReady]
			stuck := s.aged && pod.Annotations[lab.NeedsConfigMap] != ""
			if pod.Spec.NodeName != "" && !stuck && pod.DeletionTimestamp == nil && (pod.Status.Phase != corev1.PodRunning || cluster.PodReady(&pod) == crashes) {
				return fmt.Errorf("pod %s has not started", pod.Name)
			}
		}
		quotas, err := l.Kube.CoreV1().ResourceQuotas(s.id).List(t.Context(), metav1.ListOptions{})
		if err == nil && slices.ContainsFunc(quotas.Items, func(quota corev1.ResourceQuota) bool { return quota.Status.Used == nil }) {
			return fmt.Errorf("a quota of %s has not been counted", s.id)
		}
		return err
	})
}

// clear keeps later snapshots small. It leaves the empty namespace, whose deletion is slow.
func (s *scenario) clear(t *testing.T, l *lab.Lab) {
	for _, w := range s.workloads {
		for _, pod := range s.podsOf(t, l, w) {
			if slices.Contains(pod.Finalizers, heldBy) {
				l.Apply(t, fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {namespace: %s, name: %s, finalizers: null}}", s.id, pod.Name))
			}
		}
	}
	l.OC(t, "delete", "-n", s.id, "deploy,rs,sts,ds,rc,jobs,pdb,quota,pods", "--all", "--force", "--grace-period=0", "--wait=false", "--ignore-not-found")
	own, admission := metav1.ListOptions{LabelSelector: "scenario=" + s.id}, l.Kube.AdmissionregistrationV1()
	require.NoError(t, admission.ValidatingAdmissionPolicyBindings().DeleteCollection(t.Context(), metav1.DeleteOptions{}, own))
	require.NoError(t, admission.ValidatingAdmissionPolicies().DeleteCollection(t.Context(), metav1.DeleteOptions{}, own))
	require.NoError(t, l.Kube.CoreV1().Nodes().DeleteCollection(t.Context(), metav1.DeleteOptions{}, own))
}
