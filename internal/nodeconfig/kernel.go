package nodeconfig

import (
	"cmp"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"example.com/flightgate/internal/nodeconfig/nodefile"
)

func disablesSMT(argument string) bool { return argument == "nosmt" || argument == "nosmt=force" }

// hasSMT assumes two threads a core, as servers and cloud instances have, unless the node shows otherwise.
func hasSMT(node *corev1.Node) bool {
	if threads, labelled := node.Labels["feature.node.kubernetes.io/cpu-hardware_multithreading"]; labelled {
		return threads == "true"
	}
	return node.Labels[corev1.LabelArchStable] != "arm64" && node.Status.Capacity.Cpu().Value()%2 == 0
}

// hugePagesOf returns the bytes that kernel arguments set aside. A count belongs to the size before it, or else to the default size.
func hugePagesOf(arguments []string) map[corev1.ResourceName]int64 {
	counts := map[int64]int64{}
	var size, defaultSize int64
	for _, argument := range arguments {
		switch key, value, _ := strings.Cut(argument, "="); key {
		case "default_hugepagesz":
			defaultSize = PageSize(value)
		case "hugepagesz":
			size = PageSize(value)
		case "hugepages":
			counts[size] = pageCount(value)
		}
	}
	bytes := map[corev1.ResourceName]int64{}
	for size, count := range counts {
		size = cmp.Or(size, defaultSize, 2<<20)
		bytes[hugePagesResource(size)] += size * count
	}
	return bytes
}

// PageSize reads the kernel's notation, such as 2M, 1G or 2048kB.
func PageSize(text string) int64 {
	text = strings.TrimSuffix(strings.ToUpper(text), "B")
	if strings.TrimRight(text, "KMG") != text {
		text += "i"
	}
	size, _ := resource.ParseQuantity(text)
	return size.Value()
}

// pageCount reads a number, or one for each NUMA node, as in 0:4,1:4.
func pageCount(text string) (total int64) {
	for part := range strings.SplitSeq(text, ",") {
		count, _ := strconv.ParseInt(part[strings.Index(part, ":")+1:], 10, 32)
		total += count
	}
	return total
}

// withNUMAPages adds the pages that a PerformanceProfile sets aside on single NUMA nodes, which units do after the boot.
func withNUMAPages(bytes map[corev1.ResourceName]int64, config *Config) map[corev1.ResourceName]int64 {
	for _, unit := range config.Units {
		if size := nodefile.HugePageSizeOf(unit.Name); size > 0 {
			bytes[hugePagesResource(size)] += size * unit.Text.Facts().HugePages
		}
	}
	return bytes
}

func hugePagesResource(size int64) corev1.ResourceName {
	return corev1.ResourceName(corev1.ResourceHugePagesPrefix + resource.NewQuantity(size, resource.BinarySI).String())
}
