package regressions

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
)

func TestInventoryOfFormatOneIsReadWhole(t *testing.T) {
	sample, err := os.ReadFile("testdata/inventory-1.json")
	require.NoError(t, err)
	var inventory cluster.Inventory
	require.NoError(t, json.Unmarshal(sample, &inventory))
	written, err := json.Marshal(inventory)
	require.NoError(t, err)
	assert.JSONEq(t, string(sample), string(written))
}

func TestNewerInventoryIsRefused(t *testing.T) {
	err := json.Unmarshal([]byte(`{"format": 2, "nodes": []}`), new(cluster.Inventory))
	assert.ErrorContains(t, err, "use a newer flightgate")
}

func TestInventoryOfALargeClusterLeavesRoomInAConfigMap(t *testing.T) {
	const quarterOfAConfigMap = 256 << 10
	builder := cluster.NewBuilder()
	for range 500 {
		node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: rand.Text(), Annotations: map[string]string{"machine.openshift.io/machine": "api/" + rand.Text()}}}
		node.Labels = map[string]string{corev1.LabelHostname: node.Name, "example.com/serial": rand.Text()}
		for i := range 100 {
			node.Labels[fmt.Sprint("feature.node.kubernetes.io/cpu-cpuid.", i)] = "true"
		}
		node.Status.Allocatable = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("63500m"), corev1.ResourceMemory: resource.MustParse("262780084Ki")}
		builder.Add(cluster.Nodes, node)
	}
	for i := range 2700 {
		builder.Add(cluster.Deployments, &appsv1.Deployment{
			ObjectMeta: metav1.ObjectMeta{Namespace: fmt.Sprint("team-", i/10), Name: rand.Text()},
			Status:     appsv1.DeploymentStatus{ReadyReplicas: 1},
		})
	}
	inventory := builder.Build("generated", checktest.Now).Inventory()
	require.Len(t, inventory.Workloads["deployments.apps"], 2700)

	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	require.NoError(t, json.NewEncoder(packer).Encode(inventory))
	require.NoError(t, packer.Close())
	t.Logf("%d bytes compressed", packed.Len())
	assert.Less(t, packed.Len(), quarterOfAConfigMap)
}
