// Package evidencetest holds the tests that the readers of dumps and of live clusters must both pass.
package evidencetest

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
)

// differences are ways in which a pod can differ from its neighbour.
var differences = []func(pod *corev1.Pod, token string){
	func(pod *corev1.Pod, _ string) { pod.Spec.NodeName = "" },
	func(pod *corev1.Pod, _ string) { pod.Spec.Hostname = pod.Name },
	func(pod *corev1.Pod, _ string) { pod.Spec.Containers[0].Image = "other" },
	func(pod *corev1.Pod, _ string) { pod.Spec.Tolerations = []corev1.Toleration{{Key: "infra"}} },
	func(pod *corev1.Pod, _ string) {
		pod.Spec.Affinity = &corev1.Affinity{PodAffinity: &corev1.PodAffinity{}}
	},
	func(pod *corev1.Pod, _ string) { pod.Spec.Volumes[0].Projected = nil },
	func(pod *corev1.Pod, token string) { pod.Spec.Subdomain = token },
	func(pod *corev1.Pod, _ string) { pod.Spec.Containers[0].VolumeMounts[0].Name = "kube-api-access-other" },
}

// RequireSamePods decodes a random series of replicas, and requires that sharing their specs changes none of them.
func RequireSamePods(t *testing.T, format evidence.PodFormat, encode func(*corev1.Pod) ([]byte, error)) {
	t.Helper()
	const count = 500
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // A test needs the same series each time.
	var replicas evidence.Replicas
	var shared, plain []*corev1.Pod
	reused, difference := 0, 0
	for i := range count {
		token := fmt.Sprintf("%s%05d", cluster.TokenVolumePrefix, i)
		pod := replica(i, token)
		if random.IntN(2) == 0 {
			difference = random.IntN(len(differences) + 1)
		}
		if difference < len(differences) {
			differences[difference](pod, token)
		}
		text, err := encode(pod)
		require.NoError(t, err)
		decoded, err := replicas.Decode(format, text)
		require.NoError(t, err)
		if i > 0 && &decoded.Spec.Containers[0] == &shared[i-1].Spec.Containers[0] {
			reused++
		}
		shared, plain = append(shared, decoded), append(plain, &corev1.Pod{})
		require.NoError(t, format.Unmarshal(text, plain[i]))
	}
	for i := range count {
		cluster.Trim(shared[i])
		cluster.Trim(plain[i])
		require.Equal(t, plain[i], shared[i])
	}
	require.Greater(t, reused, count/4, "replicas are decoded one by one")
}

func replica(number int, token string) *corev1.Pod {
	pod := &corev1.Pod{Spec: corev1.PodSpec{
		NodeName: fmt.Sprint("worker-", number),
		Volumes:  []corev1.Volume{{Name: token, VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{}}}, {Name: "data"}},
		Containers: []corev1.Container{{
			Name: "web", Command: []string{"serve"}, VolumeMounts: []corev1.VolumeMount{{Name: token}, {Name: "data"}},
		}},
	}}
	pod.Name, pod.Status.PodIP = fmt.Sprint("web-", number), fmt.Sprint("10.0.0.", number%256)
	return pod
}
