package nodefile

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/test/samples"
)

const kubeletHead = "kind: KubeletConfiguration\napiVersion: kubelet.config.k8s.io/v1beta1\n"

// test/realnode gives these samples to a real kubelet.
func TestSamplesReachEveryKubeletRule(t *testing.T) {
	// This one is no sample, since that kubelet panics on the gate.
	swap, _ := decodeKubelet([]byte(kubeletHead + "memorySwap: {swapBehavior: LimitedSwap}\nfeatureGates: {NodeSwap: false}"))
	configs := []*kubeletConfig{swap}
	for _, sample := range slices.Concat(samples.KubeletSettings()...) {
		if config, _ := decodeKubelet(samples.KubeletConf(sample)); config != nil {
			configs = append(configs, config)
		}
	}
	for _, rule := range slices.Concat(kubeletValueRules, kubeletCombinationRules) {
		assert.True(t, slices.ContainsFunc(configs, func(c *kubeletConfig) bool { return len(rule.broken(c)) > 0 }), "%s must %s", rule.key, rule.must)
	}
}

func TestKubelet(t *testing.T) {
	const dropIn = KubeletDropIns + "50-site.conf"
	for _, c := range []struct{ name, content, want string }{
		{KubeletConf, kubeletHead + "featureGates: {OpenShiftPodSecurityAdmission: true}\ncpuManagerPolicy: static", ""},
		{KubeletConf, "maxPods: 300", "kubelet:0: lacks kind"},
		{KubeletConf, "- a", "kubelet:0: is not a valid YAML mapping"},
		{KubeletConf, kubeletHead + "maxPods: -1", "kubelet:0:maxPods misconfigures maxPods, which must be 0 or more"},
		{KubeletConf, kubeletHead + "syncFrequency: 1d", "kubelet:0:syncFrequency .*wrong type or form"},
		{KubeletConf, kubeletHead + "reservedSystemCPUs: 0-9999999999", "kubelet:0:reservedSystemCPUs"},
		{KubeletConf, kubeletHead + "maxpods: 300", "ignored:0:maxpods .*write maxPods"},
		{KubeletConf, kubeletHead + "logging: {level: 1}", "ignored:0:logging.level"},
		{KubeletConf, kubeletHead + "systemReserved: {storage: 1Gi}", "ignored:0:systemReserved.storage"},
		{KubeletConf, kubeletHead + "evictionSoft: {memory.available: 1Gi}", "kubelet:0:evictionSoft.memory.available .*GracePeriod"},
		{dropIn, kubeletHead + "evictionSoft: {memory.available: 1Gi}", ""},
		{dropIn, kubeletHead + "evictionSoft: {memory.available: 1GB}", "kubelet:0:evictionSoft.memory.available .*quantity"},
		{dropIn, "maxPods: 300", "kubelet:0: lacks kind"},
		{KubeletDropIns + "50-site.yaml", kubeletHead, "ignored.*does not end in .conf"},
	} {
		assertProblems(t, c.want, Inspect(c.name, []byte(c.content)).Problems, c.content)
	}
}

func TestKubeletTakesTheZeroValuesThatMCOWrites(t *testing.T) {
	config, _ := decodeKubelet([]byte(kubeletHead))
	text, err := yaml.Marshal(config)
	require.NoError(t, err)
	require.Contains(t, string(text), "syncFrequency: 0s")
	assert.Empty(t, Inspect(KubeletConf, text).Problems)
}

func TestReservationProblems(t *testing.T) {
	const static = kubeletHead + "memoryManagerPolicy: Static\nreservedMemory: [{numaNode: 0, limits: {memory: 1000Mi}}, {numaNode: 1, limits: {memory: 100Mi}}]\n"
	for _, c := range []struct{ kubelet, sizing, want string }{
		{"kubeReserved: {memory: 500Mi}", "SYSTEM_RESERVED_MEMORY=500Mi", ""},
		{"", "SYSTEM_RESERVED_MEMORY=1Gi", "kubelet:0:reservedMemory .*add up to 1124Mi"},
		{"", "SYSTEM_RESERVED_MEMORY=1Gi\nNODE_SIZING_ENABLED=true", ""},
		{"evictionHard: {memory.available: 1%}", "SYSTEM_RESERVED_MEMORY=1Gi", ""},
	} {
		assertProblems(t, c.want, ReservationProblems(inspectKubelet([]byte(static+c.kubelet)).Kubelet, inspectSizing([]byte(c.sizing)).Sizing), c)
	}
}
