package guard

import (
	"testing"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
)

func TestRefusals(t *testing.T) {
	type site struct {
		pool, release, nodeAnnotation string
		paused                        bool
	}
	for at, want := range map[site]string{
		{pool: "worker", release: "4.13.0"}:                                       "",
		{pool: "worker", release: "5.0.0"}:                                        "",
		{pool: "worker", release: "4.12.60"}:                                      "certificate",
		{pool: "worker"}:                                                          "not known",
		{pool: "master", release: "4.21.5"}:                                       "control plane",
		{pool: "arbiter", release: "4.21.5"}:                                      "control plane",
		{pool: "worker", release: "4.21.5", nodeAnnotation: gate.SRIOVAnnotation}: "SR-IOV",
		{pool: "worker", release: "4.21.5", paused: true}:                         "somebody else",
	} {
		builder, role := cluster.NewBuilder(), map[string]string{"role": at.pool}
		builder.Add(cluster.MachineConfigPools, &mcfgv1.MachineConfigPool{
			ObjectMeta: metav1.ObjectMeta{Name: at.pool},
			Spec:       mcfgv1.MachineConfigPoolSpec{Paused: at.paused, NodeSelector: &metav1.LabelSelector{MatchLabels: role}},
		})
		builder.Add(cluster.Nodes, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "a", Labels: role, Annotations: map[string]string{at.nodeAnnotation: "Idle"}}})
		builder.Add(cluster.ClusterVersions, &configv1.ClusterVersion{
			ObjectMeta: metav1.ObjectMeta{Name: "version"},
			Status: configv1.ClusterVersionStatus{
				Desired: configv1.Release{Version: at.release}, History: []configv1.UpdateHistory{{State: configv1.CompletedUpdate, Version: at.release}},
			},
		})
		snapshot := builder.Build("", time.Now())
		why := refusal(snapshot, snapshot.Pool(at.pool))
		require.Equal(t, want == "", why == "", "%+v: %s", at, why)
		require.Contains(t, why, want)
	}
}

func TestWorkersWaitBetweenTheHopsOfAnEUSUpgrade(t *testing.T) {
	for state, want := range map[[3]string]bool{
		{"eus-4.22", "4.21.9", "v1.33.4"}:    true,
		{"eus-4.22", "4.21.9", "v1.34.1"}:    false,
		{"eus-4.22", "4.22.3", "v1.33.4"}:    false,
		{"eus-4.22", "4.20.5", "v1.33.4"}:    false,
		{"stable-4.22", "4.21.9", "v1.33.4"}: false,
	} {
		version, node := &configv1.ClusterVersion{}, &corev1.Node{}
		version.Spec.Channel, version.Status.Desired.Version, node.Status.NodeInfo.KubeletVersion = state[0], state[1], state[2]
		require.Equal(t, want, betweenEUSHops(version, &cluster.Pool{Nodes: []*corev1.Node{node}}), state)
	}
}
