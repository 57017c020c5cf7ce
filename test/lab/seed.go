package lab

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"text/template"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Cluster is the shape of a seeded OpenShift. Nodes are named master-0, worker-0 and so on.
type Cluster struct {
	// Masters and Workers default to 3.
	Masters, Workers int
	// Version defaults to 4.21.5. The next patch release and the next minor are offered as updates.
	Version string
}

const usualVersion = "4.21.5"

//go:embed seed.yaml
var seedTemplate string

// Seed fills an empty lab with a small healthy OpenShift, starts the stand-in MCO and CVO, and waits until it has settled.
func (l *Lab) Seed(t testing.TB, cluster Cluster) {
	t.Helper()
	t.Cleanup(func() { require.NoError(t, l.stopOperators(), "the stand-in MCO") })
	require.NoError(t, l.SeedContext(t.Context(), cluster))
}

// SeedContext is Seed outside a test.
func (l *Lab) SeedContext(ctx context.Context, cluster Cluster) error {
	version := cmp.Or(cluster.Version, usualVersion)
	seed, err := template.New("seed").Funcs(template.FuncMap{"image": ReleaseImage, "release": seedRelease, "json": toJSON}).Parse(seedTemplate)
	if err != nil {
		return err
	}
	var manifests strings.Builder
	if err := seed.Execute(&manifests, map[string]any{
		"Pools":     map[string]int{"master": cmp.Or(cluster.Masters, 3), "worker": cmp.Or(cluster.Workers, 3)},
		"Version":   version,
		"Updates":   updatesOf(version),
		"Kubelet":   kubeletOf(version),
		"Operators": []string{"etcd", "kube-apiserver", "machine-config", "network"},
		"Then":      time.Now().Add(-30 * 24 * time.Hour).UTC().Format(time.RFC3339),
		"Now":       time.Now().UTC().Format(time.RFC3339),
		"Daemons": []struct{ Namespace, Name, HostPath string }{
			{"openshift-machine-config-operator", "machine-config-daemon", "/"},
			{"openshift-multus", "multus", "/etc/kubernetes/cni/net.d"},
			{"openshift-ovn-kubernetes", "ovnkube-node", "/run/multus/cni/net.d"},
		},
	}); err != nil {
		return err
	}
	if err := l.ApplyContext(ctx, manifests.String()); err != nil || l.options.APIOnly {
		return err
	}
	if !l.options.NoMCO {
		l.startOperators()
	}
	return until(ctx, func() error { return l.settled(ctx) })
}

// ReleaseImage is the pull spec, by digest, under which the stand-in CVO knows a release.
func ReleaseImage(version string) string {
	return fmt.Sprintf("registry.example.com/release@sha256:%064x", version)
}

func updatesOf(version string) []string {
	var major, minor, patch int
	_, _ = fmt.Sscanf(version, "%d.%d.%d", &major, &minor, &patch)
	return []string{fmt.Sprintf("%d.%d.%d", major, minor, patch+1), fmt.Sprintf("%d.%d.0", major, minor+1)}
}

// kubeletOf gives the kubelet of a release: OpenShift 4.21 carries Kubernetes 1.34.
func kubeletOf(version string) string {
	var minor int
	_, _ = fmt.Sscanf(version, "4.%d", &minor)
	return fmt.Sprintf("v1.%d.3", minor+13)
}

// poolRelease is what a release gives a built-in pool: its MachineConfigs, the rendered one last.
type poolRelease struct {
	Configs       []mcfgv1.MachineConfig
	Configuration mcfgv1.MachineConfigPoolStatusConfiguration
}

func seedRelease(pool, version string) (*poolRelease, error) {
	sources := releaseConfigs(pool)
	rendered, err := mergeConfigs(pool, version, sources)
	if err != nil {
		return nil, err
	}
	return &poolRelease{Configuration: configurationOf(rendered, sources), Configs: append(sources, *rendered)}, nil
}

func toJSON(value any) (string, error) {
	text, err := json.Marshal(value)
	return string(text), err
}

// Settle waits until every Deployment, StatefulSet and DaemonSet has its pods ready, and every budget has counted them.
func (l *Lab) Settle(t testing.TB) {
	t.Helper()
	Eventually(t, func() error { return l.settled(t.Context()) })
}

func (l *Lab) settled(ctx context.Context) error {
	apps, all := l.Kube.AppsV1(), metav1.ListOptions{}
	daemonSets, err := apps.DaemonSets("").List(ctx, all)
	if err != nil {
		return err
	}
	for _, d := range daemonSets.Items {
		if d.Status.ObservedGeneration != d.Generation || d.Status.NumberAvailable != d.Status.DesiredNumberScheduled {
			return fmt.Errorf("DaemonSet %s/%s is not ready: %+v", d.Namespace, d.Name, d.Status)
		}
	}
	deployments, err := apps.Deployments("").List(ctx, all)
	if err != nil {
		return err
	}
	for _, d := range deployments.Items {
		if s, want := d.Status, *d.Spec.Replicas; s.ObservedGeneration != d.Generation || s.AvailableReplicas != want || s.UpdatedReplicas != want || s.Replicas != want {
			return fmt.Errorf("deployment %s/%s is not ready: %+v", d.Namespace, d.Name, s)
		}
	}
	statefulSets, err := apps.StatefulSets("").List(ctx, all)
	if err != nil {
		return err
	}
	for _, s := range statefulSets.Items {
		if s.Status.ObservedGeneration != s.Generation || s.Status.ReadyReplicas != *s.Spec.Replicas {
			return fmt.Errorf("StatefulSet %s/%s is not ready: %+v", s.Namespace, s.Name, s.Status)
		}
	}
	return l.budgetsSettled(ctx)
}

func (l *Lab) budgetsSettled(ctx context.Context) error {
	budgets, err := l.Kube.PolicyV1().PodDisruptionBudgets("").List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, budget := range budgets.Items {
		var pods []corev1.Pod
		if selector, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector); err == nil && budget.Spec.Selector != nil {
			list, err := l.Kube.CoreV1().Pods(budget.Namespace).List(ctx, metav1.ListOptions{LabelSelector: selector.String()})
			if err != nil {
				return err
			}
			pods = list.Items
		}
		var healthy int32
		for _, pod := range pods {
			if podReady(&pod) && pod.DeletionTimestamp == nil {
				healthy++
			}
		}
		failed := len(budget.Status.Conditions) > 0 && budget.Status.Conditions[0].Reason == "SyncFailed"
		if !failed && (budget.Status.ObservedGeneration != budget.Generation || budget.Status.CurrentHealthy != healthy) {
			return fmt.Errorf("budget %s/%s has not counted its %d healthy pods: %+v", budget.Namespace, budget.Name, healthy, budget.Status)
		}
	}
	return nil
}

// Worker is the YAML of a Ready node that has just joined, on a rendered config.
func Worker(name, rendered string) string {
	return fmt.Sprintf(`apiVersion: v1
kind: Node
metadata:
  name: %[1]s
  labels: {kubernetes.io/arch: amd64, kubernetes.io/os: linux, kubernetes.io/hostname: %[1]s, node-role.kubernetes.io/worker: "", topology.kubernetes.io/zone: a}
  annotations: {%[3]q: %[2]s, %[4]q: %[2]s, %[5]q: Done}
status:
  capacity: {cpu: "8", memory: 32Gi, pods: "250"}
  allocatable: {cpu: "8", memory: 32Gi, pods: "250"}
  nodeInfo: {kubeletVersion: %[6]s, bootID: boot-0, operatingSystem: linux, architecture: amd64}
  conditions: [{type: Ready, status: "True", reason: KubeletReady, lastHeartbeatTime: %[7]q, lastTransitionTime: %[7]q}]
`, name, rendered, currentConfig, desiredConfig, daemonState, kubeletOf(usualVersion), time.Now().UTC().Format(time.RFC3339))
}

// Workload is the YAML of a namespace and a Deployment in it, labelled app=NAME, with a budget if minAvailable is not 0.
// With minAvailable equal to replicas it blocks a drain.
func Workload(namespace, name string, replicas, minAvailable int) string {
	manifests := fmt.Sprintf(`
{apiVersion: v1, kind: Namespace, metadata: {name: %[1]s}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: %[1]s, name: %[2]s}
spec:
  replicas: %[3]d
  selector: {matchLabels: {app: %[2]s}}
  template:
    metadata: {labels: {app: %[2]s}}
    spec:
      containers:
      - {name: app, image: registry.example.com/app:1, resources: {requests: {cpu: 100m, memory: 128Mi}}}
`, namespace, name, replicas)
	if minAvailable == 0 {
		return manifests
	}
	return manifests + fmt.Sprintf(`---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {namespace: %[1]s, name: %[2]s}
spec: {minAvailable: %[3]d, selector: {matchLabels: {app: %[2]s}}}
`, namespace, name, minAvailable)
}
