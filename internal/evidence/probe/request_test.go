package probe

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/probeplan"
)

func TestAPodCarriesItsRequestAndACapabilityOnlyIfItMust(t *testing.T) {
	host := probeplan.HostRequest{Paths: []string{"/etc/$(HOME)"}, OnlyPaths: true}
	container := Pods{}.pod("worker-0", probeplan.Request{Host: host}).Spec.Containers[0]
	request, err := DecodeRequest(container.Env[0].Value)
	require.NoError(t, err)
	assert.Equal(t, host, request.Host)
	assert.Empty(t, container.SecurityContext.Capabilities.Add)

	container = Pods{}.pod("master-0", probeplan.Request{Host: probeplan.HostRequest{OthersFiles: true}}).Spec.Containers[0]
	assert.Equal(t, []corev1.Capability{"DAC_READ_SEARCH"}, container.SecurityContext.Capabilities.Add)

	_, err = DecodeRequest("{}")
	assert.ErrorContains(t, err, "not a request")
}

func TestAClockIsOffOnlyByWhatLiesOutsideTheProbe(t *testing.T) {
	created := time.Date(2026, 10, 1, 12, 0, 0, 0, time.UTC)
	for probed, want := range map[time.Duration]int64{-time.Hour: -3600, 0: 0, 80 * time.Second: 0, 100 * time.Second: 10} {
		facts := &cluster.Facts{ProbedAt: metav1.NewTime(created.Add(probed)), Host: &cluster.HostFacts{}}
		noteClock(facts, created, created.Add(90*time.Second))
		assert.Equal(t, want, facts.Host.ClockAheadSeconds, probed)
	}
}
