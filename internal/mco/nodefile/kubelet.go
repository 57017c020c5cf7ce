package nodefile

import (
	kubeletv1beta1 "k8s.io/kubelet/config/v1beta1"
	"sigs.k8s.io/yaml"
)

// KubeletLimits holds the kubelet's settings that decide how much a node can hold.
type KubeletLimits struct {
	MaxPods      int32             `json:"maxPods,omitempty"`
	PodsPerCore  int32             `json:"podsPerCore,omitempty"`
	KubeReserved map[string]string `json:"kubeReserved,omitempty"`
	EvictionHard map[string]string `json:"evictionHard,omitempty"`
	ReservedCPUs string            `json:"reservedSystemCPUs,omitempty"`
}

func inspectKubelet(content []byte) Facts {
	var config kubeletv1beta1.KubeletConfiguration
	if yaml.Unmarshal(content, &config) != nil {
		return flawed(KubeletRefuses, 0, "is not a KubeletConfiguration")
	}
	return Facts{Kubelet: &KubeletLimits{
		MaxPods: config.MaxPods, PodsPerCore: config.PodsPerCore, KubeReserved: config.KubeReserved,
		EvictionHard: config.EvictionHard, ReservedCPUs: config.ReservedSystemCPUs,
	}}
}
