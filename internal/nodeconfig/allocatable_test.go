package nodeconfig_test

import (
	"testing"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

type nodeSettings struct{ kubelet, sizing, arguments string }

func (s nodeSettings) resources() nodeconfig.Resources {
	content := &nodeconfig.Config{}
	kubelet := "{kind: KubeletConfiguration, apiVersion: kubelet.config.k8s.io/v1beta1, " + s.kubelet + "}"
	if s.kubelet != "" {
		content.Files = append(content.Files, nodeconfig.NewFile(nodefile.KubeletConf, []byte(kubelet)))
	}
	if s.sizing != "" {
		content.Files = append(content.Files, nodeconfig.NewFile(nodefile.NodeSizing, []byte(s.sizing)))
	}
	return nodeconfig.ResourcesOf(&mcfgv1.MachineConfig{Spec: mcfgv1.MachineConfigSpec{Config: nodeconfig.Sealed(content), KernelArguments: []string{s.arguments}}})
}

func TestANodeComesBackWithWhatItsSettingsLeave(t *testing.T) {
	const auto = "NODE_SIZING_ENABLED=true"
	for name, test := range map[string]struct {
		from, to nodeSettings
		label    string
		want     map[corev1.ResourceName]string
	}{
		"nothing":                  {to: nodeSettings{kubelet: "maxPods: 250", arguments: "quiet"}},
		"maxPods":                  {to: nodeSettings{kubelet: "maxPods: 50"}, want: map[corev1.ResourceName]string{"pods": "50"}},
		"podsPerCore":              {to: nodeSettings{kubelet: "maxPods: 250, podsPerCore: 10"}, want: map[corev1.ResourceName]string{"pods": "80"}},
		"kubeReserved":             {to: nodeSettings{kubelet: "maxPods: 250, kubeReserved: {cpu: 1500m}"}, want: map[corev1.ResourceName]string{"cpu": "6"}},
		"reserved CPUs replace it": {to: nodeSettings{kubelet: "maxPods: 250, reservedSystemCPUs: 0-1"}, want: map[corev1.ResourceName]string{"cpu": "6"}},
		"a relative threshold":     {to: nodeSettings{kubelet: "maxPods: 250, evictionHard: {memory.available: 25%}"}, want: map[corev1.ResourceName]string{"memory": "23Gi"}},
		"automatic sizing":         {to: nodeSettings{sizing: auto}, want: map[corev1.ResourceName]string{"memory": "30620Mi"}},
		"the end of automatic sizing": {
			from: nodeSettings{sizing: auto}, to: nodeSettings{sizing: "SYSTEM_RESERVED_MEMORY=12Gi"}, want: map[corev1.ResourceName]string{"memory": "20380Mi"},
		},
		"huge pages of two sizes": {
			to:   nodeSettings{arguments: "default_hugepagesz=1G hugepages=4 hugepagesz=2M hugepages=0:256,1:256"},
			want: map[corev1.ResourceName]string{"memory": "26524Mi", "hugepages-1Gi": "4Gi", "hugepages-2Mi": "1Gi"},
		},
		"nosmt":                  {to: nodeSettings{arguments: "nosmt"}, want: map[corev1.ResourceName]string{"cpu": "3500m"}},
		"nosmt with no threads":  {to: nodeSettings{arguments: "nosmt"}, label: "false"},
		"nosmt that was there":   {from: nodeSettings{arguments: "nosmt"}, to: nodeSettings{arguments: "nosmt quiet"}},
		"more than the node has": {to: nodeSettings{sizing: "SYSTEM_RESERVED_CPU=64"}, want: map[corev1.ResourceName]string{"cpu": "0"}},
	} {
		t.Run(name, func(t *testing.T) {
			node := &corev1.Node{}
			node.Status.Capacity = corev1.ResourceList{"cpu": resource.MustParse("8"), "memory": resource.MustParse("32Gi"), "pods": resource.MustParse("250")}
			node.Status.Allocatable = corev1.ResourceList{"cpu": resource.MustParse("7500m"), "memory": resource.MustParse("31644Mi"), "pods": resource.MustParse("250")}
			if test.label != "" {
				node.Labels = map[string]string{"feature.node.kubernetes.io/cpu-hardware_multithreading": test.label}
			}
			var got map[corev1.ResourceName]string
			if resized := nodeconfig.Resize(node, test.from.resources(), test.to.resources()); resized != nil {
				got = map[corev1.ResourceName]string{}
				for name := range resized.Settings {
					got[name] = new(resized.Allocatable[name]).String()
				}
			}
			assert.Equal(t, test.want, got)
		})
	}
}
