package cluster_test

import (
	"testing"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
)

func podNamed(namespace, name string) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
}

func podPaths(pods []*corev1.Pod) (paths []string) {
	for _, pod := range pods {
		paths = append(paths, cluster.Pods.Ref(pod).Path())
	}
	return paths
}

func TestAbsenceIsEvidenceOnlyWhereAKindIsWhole(t *testing.T) {
	for state, want := range map[cluster.State][2]bool{
		cluster.Complete: {true, true}, cluster.NotServed: {true, true}, cluster.Partial: {false, true}, cluster.Missing: {false, false},
	} {
		builder := cluster.NewBuilder()
		builder.Cover(cluster.Pods, cluster.Coverage{State: state, CompleteIn: []string{"shop"}})
		snapshot := builder.Build("", time.Time{})
		coverage := snapshot.Coverage(cluster.Pods)
		assert.Equal(t, want, [2]bool{coverage.Covers("blog"), coverage.Covers("shop")}, state)
		assert.Equal(t, want[0], snapshot.Lacks(cluster.Pods), state)
	}
}

func TestWhatNobodyVouchedForIsMissing(t *testing.T) {
	builder := cluster.NewBuilder()
	builder.Add(cluster.Pods, podNamed("shop", "web"))
	builder.Cover(cluster.Nodes, cluster.Coverage{State: cluster.Complete})
	builder.Add(cluster.Services, &corev1.Service{})
	builder.Cover(cluster.Services, cluster.Coverage{State: cluster.Missing})
	snapshot := builder.Build("", time.Time{})
	for _, kind := range []cluster.Kind{cluster.Pods, cluster.Nodes, cluster.Services, cluster.Events} {
		assert.Equal(t, cluster.Missing, snapshot.Coverage(kind).State, kind.Info().ID)
	}
	assert.Empty(t, cluster.Services.All(snapshot))
	assert.Empty(t, cluster.Events.In(snapshot, "shop"))
	assert.Nil(t, cluster.Events.Get(snapshot, "shop", "web"))
}

func TestObjectsAreSortedAndFound(t *testing.T) {
	builder := cluster.NewBuilder()
	for _, path := range [][2]string{{"shop-2", "a"}, {"shop", "b"}, {"blog", "z"}, {"shop", "a"}} {
		pod := podNamed(path[0], path[1])
		pod.Spec.NodeName = "node-" + path[1]
		builder.Add(cluster.Pods, pod)
	}
	snapshot := builder.Build("", time.Time{})
	assert.Equal(t, []string{"blog/z", "shop/a", "shop/b", "shop-2/a"}, podPaths(cluster.Pods.All(snapshot)))
	assert.Equal(t, []string{"shop/a", "shop/b"}, podPaths(cluster.Pods.In(snapshot, "shop")))
	assert.Equal(t, []string{"shop/a", "shop-2/a"}, podPaths(snapshot.PodsOn("node-a")))
	assert.Empty(t, cluster.Pods.In(snapshot, "sh"))
	assert.Nil(t, cluster.Pods.Get(snapshot, "blog", "a"))
	assert.Same(t, cluster.Pods.All(snapshot)[2], snapshot.Lookup(cluster.Ref{Kind: "Pod", Namespace: "shop", Name: "b"}))
	assert.Nil(t, snapshot.Lookup(cluster.Ref{Kind: "Service", Namespace: "shop", Name: "b"}))
}

func TestOfTwoCopiesTheNewerStays(t *testing.T) {
	builder := cluster.NewBuilder()
	for _, revision := range []string{"9", "10", "8"} {
		pod := podNamed("shop", "web")
		pod.ResourceVersion = revision
		builder.Add(cluster.Pods, pod)
	}
	pods := cluster.Pods.All(builder.Build("", time.Time{}))
	require.Len(t, pods, 1)
	assert.Equal(t, "10", pods[0].ResourceVersion)
}

func TestAForkLeavesItsOriginAlone(t *testing.T) {
	builder := cluster.NewBuilder()
	builder.Cover(cluster.Pods, cluster.Coverage{State: cluster.Complete})
	builder.Add(cluster.Pods, podNamed("shop", "old"))
	builder.Add(cluster.Nodes, labelled("a", ""))
	origin := builder.Build("", time.Time{})

	fork := origin.Fork()
	fork.Remove(cluster.Pods, "shop", "old")
	fork.Add(cluster.Pods, podNamed("shop", "new"))
	changed := fork.Build("", time.Time{})
	assert.Equal(t, []string{"shop/old"}, podPaths(cluster.Pods.All(origin)))
	assert.Equal(t, []string{"shop/new"}, podPaths(cluster.Pods.All(changed)))
	assert.True(t, changed.Coverage(cluster.Pods).Whole())
	assert.Len(t, cluster.Nodes.All(changed), 1)
}

func TestADeclaredKindHoldsOnlyWhatItMay(t *testing.T) {
	secrets := cluster.Custom(cluster.KindInfo{Version: "v1", Kind: "Secret", Resource: "secrets", Namespaced: true})
	narrowed := cluster.Custom(cluster.KindInfo{Version: "v1", Kind: "Pod", Resource: "pods", Namespaced: true, OnlyNamespace: "shop"})
	builder := cluster.NewBuilder()
	for _, kind := range []cluster.Kind{secrets, narrowed, cluster.Pods} {
		for _, namespace := range []string{"shop", "blog"} {
			object := kind.New()
			object.SetNamespace(namespace)
			object.SetName("a")
			builder.Add(kind, object)
		}
	}
	snapshot := builder.Build("", time.Time{})
	assert.Empty(t, secrets.All(snapshot))
	assert.Len(t, narrowed.All(snapshot), 1)
	assert.Len(t, cluster.Pods.All(snapshot), 2, "an untyped declaration of a built-in kind is a set of its own")
}

func TestNoAgeIsNegative(t *testing.T) {
	captured := time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)
	snapshot := cluster.NewBuilder().Build("", captured)
	assert.Equal(t, time.Hour, snapshot.Age(captured.Add(-time.Hour)))
	assert.Zero(t, snapshot.Age(captured.Add(time.Hour)))
}

func TestAPodsWorkloadIsWhatAUserWouldName(t *testing.T) {
	ownedBy := func(kind, name string) []metav1.OwnerReference {
		return []metav1.OwnerReference{{Kind: kind, Name: name, Controller: new(true)}}
	}
	builder := cluster.NewBuilder()
	builder.Add(cluster.ReplicaSets, &appsv1.ReplicaSet{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web-5f", OwnerReferences: ownedBy("Deployment", "web")}})
	snapshot := builder.Build("", time.Time{})
	for want, owners := range map[string][]metav1.OwnerReference{
		"Pod shop/a": nil, "Deployment shop/web": ownedBy("ReplicaSet", "web-5f"),
		"ReplicaSet shop/uncollected": ownedBy("ReplicaSet", "uncollected"), "StatefulSet shop/db": ownedBy("StatefulSet", "db"),
	} {
		pod := podNamed("shop", "a")
		pod.OwnerReferences = owners
		assert.Equal(t, want, snapshot.Workload(pod).String())
	}
}

func TestTheVersionIsTheLastThatCompleted(t *testing.T) {
	version := &configv1.ClusterVersion{ObjectMeta: metav1.ObjectMeta{Name: "version"}}
	version.Status.Desired.Version = "4.21.6"
	version.Status.History = []configv1.UpdateHistory{
		{Version: "4.21.6", State: configv1.PartialUpdate}, {Version: "4.21.5", State: configv1.CompletedUpdate}, {Version: "4.20.9", State: configv1.CompletedUpdate},
	}
	builder := cluster.NewBuilder()
	assert.Empty(t, builder.Build("", time.Time{}).Version())
	builder.Add(cluster.ClusterVersions, version)
	assert.Equal(t, "4.21.5", builder.Build("", time.Time{}).Version())
}

func TestTopology(t *testing.T) {
	builder := cluster.NewBuilder()
	builder.Cover(cluster.Nodes, cluster.Coverage{State: cluster.Complete})
	master := labelled("a", "node-role.kubernetes.io/master")
	builder.Add(cluster.Nodes, master)
	assert.False(t, builder.Build("", time.Time{}).SingleNode(), "without MCO, nothing says that the drain is skipped")

	master = master.DeepCopy()
	master.Annotations = map[string]string{"machineconfiguration.openshift.io/currentConfig": "rendered"}
	builder.Add(cluster.Nodes, master)
	assert.True(t, builder.Build("", time.Time{}).SingleNode())

	builder.Add(cluster.Infrastructures, &configv1.Infrastructure{
		ObjectMeta: metav1.ObjectMeta{Name: "cluster"}, Status: configv1.InfrastructureStatus{ControlPlaneTopology: configv1.ExternalTopologyMode},
	})
	hosted := builder.Build("", time.Time{})
	assert.True(t, hosted.Hosted())
	assert.False(t, hosted.SingleNode())
}
