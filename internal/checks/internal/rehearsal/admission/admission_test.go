package admission

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/cluster"
)

const controller = "system:serviceaccount:kube-system:replicaset-controller"

// snapshotOf takes each kind's objects, one a line.
func snapshotOf(t *testing.T, objects map[cluster.Kind]string) *cluster.Snapshot {
	builder := cluster.NewBuilder()
	for _, kind := range SCCKinds {
		builder.Cover(kind, cluster.Coverage{State: cluster.Complete})
	}
	for kind, lines := range objects {
		for line := range strings.Lines(strings.TrimSpace(lines)) {
			object := kind.New()
			require.NoError(t, yaml.UnmarshalStrict([]byte(strings.TrimSpace(line)), object), line)
			builder.Add(kind, object)
		}
	}
	return builder.Build("", time.Time{})
}

func requestFor(t *testing.T, pod string) Request {
	request := Request{Pod: &corev1.Pod{}, Namespace: &corev1.Namespace{}, Creator: controller}
	require.NoError(t, yaml.UnmarshalStrict([]byte(pod), request.Pod), pod)
	request.Pod.Namespace, request.Namespace.Name = "shop", "shop"
	request.Namespace.Annotations = map[string]string{"openshift.io/sa.scc.uid-range": "1000/100", "openshift.io/sa.scc.mcs": "s0:c26,c0"}
	return request
}
