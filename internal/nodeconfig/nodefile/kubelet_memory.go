package nodefile

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

func invalidReservedMemory(c *kubeletConfig) bool {
	type slot struct {
		node int32
		name corev1.ResourceName
	}
	seen := map[slot]bool{}
	for _, reservation := range c.ReservedMemory {
		for name, amount := range reservation.Limits {
			supported := name == corev1.ResourceMemory || strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
			if !supported || amount.IsZero() || seen[slot{reservation.NumaNode, name}] {
				return true
			}
			seen[slot{reservation.NumaNode, name}] = true
		}
	}
	return false
}

func staticMemory(c *kubeletConfig) (bytes int64) {
	if c.MemoryManagerPolicy != "Static" {
		return 0
	}
	for _, reservation := range c.ReservedMemory {
		bytes += reservation.Limits.Memory().Value()
	}
	return bytes
}

// ReservationProblems compares reservedMemory with what kubelet.conf and the sizing file reserve together, as the Static
// memory manager does. It finds nothing where the sum depends on the machine, or where either file is nil.
func ReservationProblems(kubelet *KubeletLimits, sizing *Sizing) []Problem {
	if kubelet == nil || sizing == nil || kubelet.StaticMemory == 0 || sizing.Auto || sizing.Reserved["memory"] == "" {
		return nil
	}
	eviction, set := kubelet.EvictionHard["memory.available"]
	if kubelet.EvictionHard == nil {
		eviction = "100Mi"
	} else if !set {
		// Whether the default then holds depends on the release and on mergeDefaultEvictionSettings.
		return nil
	}
	var sum resource.Quantity
	for _, text := range []string{sizing.Reserved["memory"], kubelet.KubeReserved["memory"], eviction} {
		amount, err := resource.ParseQuantity(text)
		if err != nil && text != "" {
			return nil
		}
		sum.Add(amount)
	}
	if sum.Value() == kubelet.StaticMemory {
		return nil
	}
	return []Problem{{Kind: KubeletRefuses, Key: "reservedMemory", Message: fmt.Sprintf(
		"misconfigures reservedMemory, which must add up to %s, the memory of systemReserved, kubeReserved and evictionHard together", &sum)}}
}
