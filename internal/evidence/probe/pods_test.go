package probe

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/fake"

	"example.com/flightgate/internal/probeplan"
)

func TestOnlyAbandonedProbePodsAreSwept(t *testing.T) {
	p := Pods{Namespace: "probes", Timeout: time.Minute, Logf: t.Errorf}
	aged := func(age time.Duration) *corev1.Pod {
		pod := p.pod("worker-0", probeplan.Request{})
		pod.CreationTimestamp = metav1.NewTime(time.Now().Add(-age))
		return pod
	}
	abandoned, anotherRuns, foreign := aged(time.Hour), aged(time.Minute), aged(time.Hour)
	foreign.Labels = nil
	p.Client = fake.NewClientset(abandoned, anotherRuns, foreign)

	require.NoError(t, p.prepare(t.Context()))
	left, err := p.Client.CoreV1().Pods("probes").List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	require.Len(t, left.Items, 2)
	assert.NotContains(t, []string{left.Items[0].Name, left.Items[1].Name}, abandoned.Name)
}

func TestAPodThatCannotAnswerIsNotWaitedFor(t *testing.T) {
	in := func(state corev1.ContainerState) corev1.PodStatus {
		return corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{{Name: "probe", State: state}}}
	}
	for want, status := range map[string]corev1.PodStatus{
		"cannot pull image:1: denied": in(corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "ImagePullBackOff", Message: "denied"}}),
		"code 2: unknown command":     in(corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 2, Message: "unknown command\n"}}),
		"failed: DiskPressure":        {Phase: corev1.PodFailed, Reason: "Evicted", Message: "DiskPressure"},
	} {
		_, err := Pods{Image: "image:1"}.finished(&corev1.Pod{Status: status})
		assert.ErrorContains(t, err, want)
	}
}
