package nodeconfig

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/cpuset"

	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// Resources holds the settings of a rendered config that decide how much a node can hold.
type Resources struct {
	kubelet *nodefile.KubeletLimits
	sizing  *nodefile.Sizing
	noSMT   bool
	// hugePages maps a resource, such as hugepages-1Gi, to bytes.
	hugePages map[corev1.ResourceName]int64
}

// ResourcesOf reads a rendered config.
func ResourcesOf(config *mcfgv1.MachineConfig) Resources {
	content, arguments := Of(config), KernelArguments(config)
	return Resources{
		kubelet:   content.File(nodefile.KubeletConf).Facts().Kubelet,
		sizing:    content.File(nodefile.NodeSizing).Facts().Sizing,
		noSMT:     slices.ContainsFunc(arguments, disablesSMT),
		hugePages: withNUMAPages(hugePagesOf(arguments), content),
	}
}

// Resized is what a node can hold once it has updated.
type Resized struct {
	Allocatable corev1.ResourceList
	// Settings names, for each resource that changes, the settings that change it, such as "maxPods: 100".
	Settings map[corev1.ResourceName][]string
}

// Resize works out a node's allocatable resources under other settings. It returns nil if none of them changes.
func Resize(node *corev1.Node, from, to Resources) *Resized {
	r := resizing{node: node, Resized: Resized{Allocatable: node.Status.Allocatable.DeepCopy(), Settings: map[corev1.ResourceName][]string{}}}
	if r.Allocatable == nil {
		return nil
	}
	// Settings that are not known are taken to stay as they are.
	stock := &nodefile.KubeletLimits{MaxPods: 250}
	from.kubelet, from.sizing = cmp.Or(from.kubelet, stock), cmp.Or(from.sizing, &nodefile.Sizing{})
	to.kubelet, to.sizing = cmp.Or(to.kubelet, from.kubelet), cmp.Or(to.sizing, from.sizing)

	cores := node.Status.Capacity.Cpu().Value()
	if to.noSMT && !from.noSMT && hasSMT(node) {
		cores /= 2
		r.add(corev1.ResourceCPU, -1000*cores, "nosmt")
	}
	for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceEphemeralStorage} {
		r.reserve(name, from, to)
	}
	for _, name := range slices.Sorted(maps.Keys(union(from.hugePages, to.hugePages))) {
		more := to.hugePages[name] - from.hugePages[name]
		r.add(name, 1000*more, "huge pages")
		r.add(corev1.ResourceMemory, -1000*more, "huge pages")
	}
	r.limitPods(*from.kubelet, *to.kubelet, cores)
	if len(r.Settings) == 0 {
		return nil
	}
	return &r.Resized
}

type resizing struct {
	Resized
	node *corev1.Node
}

// add takes thousandths, so that CPU and bytes share one unit.
func (r *resizing) add(name corev1.ResourceName, milli int64, settings ...string) {
	if milli == 0 {
		return
	}
	amount := r.Allocatable[name]
	total := max(0, amount.MilliValue()+milli)
	r.Allocatable[name] = *resource.NewQuantity(total/1000, resource.BinarySI)
	if name == corev1.ResourceCPU {
		r.Allocatable[name] = *resource.NewMilliQuantity(total, resource.DecimalSI)
	}
	for _, setting := range settings {
		if !slices.Contains(r.Settings[name], setting) {
			r.Settings[name] = append(r.Settings[name], setting)
		}
	}
}

func (r *resizing) reserve(name corev1.ResourceName, from, to Resources) {
	capacity, reported := r.node.Status.Capacity[name]
	if !reported {
		return
	}
	was, is := from.reservations(name, capacity), to.reservations(name, capacity)
	var settings []string
	var before, after int64
	for _, setting := range slices.Sorted(maps.Keys(union(was, is))) {
		before, after = before+was[setting], after+is[setting]
		if was[setting] != is[setting] && (is[setting] > 0 || len(is) > 1) {
			settings = append(settings, setting)
		}
	}
	if len(settings) == 0 {
		return
	}
	if !maps.Equal(was, is) && from.sizing.Auto && !to.sizing.Auto {
		// The formula of automatic sizing differs between releases, and the node says what it came to.
		allocatable := r.node.Status.Allocatable[name]
		before = capacity.MilliValue() - allocatable.MilliValue()
		for resourceName, pages := range r.node.Status.Capacity {
			if name == corev1.ResourceMemory && strings.HasPrefix(string(resourceName), corev1.ResourceHugePagesPrefix) {
				before -= pages.MilliValue()
			}
		}
	}
	r.add(name, before-after, settings...)
}

func (r *resizing) limitPods(from, to nodefile.KubeletLimits, cores int64) {
	if from.MaxPods == to.MaxPods && from.PodsPerCore == to.PodsPerCore && to.PodsPerCore == 0 {
		return
	}
	// 110 is the kubelet's own default.
	pods := int64(cmp.Or(to.MaxPods, 110))
	setting := fmt.Sprintf("maxPods: %d", pods)
	if byCore := int64(to.PodsPerCore) * cores; byCore > 0 && byCore < pods {
		pods, setting = byCore, fmt.Sprintf("podsPerCore: %d", to.PodsPerCore)
	}
	r.add(corev1.ResourcePods, 1000*(pods-r.Allocatable.Pods().Value()), setting)
}

// reservations maps each setting that takes from a resource to how many thousandths it takes.
func (r Resources) reservations(name corev1.ResourceName, capacity resource.Quantity) map[string]int64 {
	if cpus, err := cpuset.Parse(r.kubelet.ReservedCPUs); name == corev1.ResourceCPU && err == nil && !cpus.IsEmpty() {
		return map[string]int64{"reservedSystemCPUs": 1000 * int64(cpus.Size())}
	}
	stock := map[corev1.ResourceName]string{corev1.ResourceCPU: "500m", corev1.ResourceMemory: "1Gi", corev1.ResourceEphemeralStorage: "1Gi"}
	taken := map[string]int64{
		"systemReserved": amountOf(cmp.Or(r.sizing.Reserved[string(name)], stock[name]), capacity),
		"kubeReserved":   amountOf(r.kubelet.KubeReserved[string(name)], capacity),
	}
	if r.sizing.Auto && name != corev1.ResourceEphemeralStorage {
		taken["systemReserved"] = autoReserved(name, capacity)
	}
	// A single threshold of the administrator's replaces all of the kubelet's defaults.
	thresholds := r.kubelet.EvictionHard
	if thresholds == nil {
		thresholds = map[string]string{"memory.available": "100Mi", "nodefs.available": "10%"}
	}
	signals := map[corev1.ResourceName]string{corev1.ResourceMemory: "memory.available", corev1.ResourceEphemeralStorage: "nodefs.available"}
	taken["evictionHard"] = amountOf(thresholds[signals[name]], capacity)
	return taken
}

// amountOf reads a quantity or a percentage, in thousandths. One that is malformed is the machineconfig check's finding.
func amountOf(text string, capacity resource.Quantity) int64 {
	if number, relative := strings.CutSuffix(text, "%"); relative {
		percent, _ := strconv.ParseFloat(number, 64)
		if percent >= 100 {
			// To the kubelet 100% means no threshold.
			return 0
		}
		return int64(float64(capacity.MilliValue()) * percent / 100)
	}
	amount, _ := resource.ParseQuantity(text)
	if amount.Cmp(capacity) > 0 {
		return capacity.MilliValue()
	}
	return amount.MilliValue()
}

// autoReserved follows the script that sizes a node at boot, as of 4.21.
func autoReserved(name corev1.ResourceName, capacity resource.Quantity) int64 {
	if name == corev1.ResourceCPU {
		return max(500, 60+12*(capacity.Value()-1))
	}
	gibibytes := float64(capacity.Value() >> 30)
	reserved := 1 + 0.06*min(max(0, gibibytes-8), 120) + 0.02*max(0, gibibytes-128)
	return 1000 * (int64(math.Round(reserved)) << 30)
}

func union[K comparable](a, b map[K]int64) map[K]int64 {
	both := map[K]int64{}
	maps.Copy(both, a)
	maps.Copy(both, b)
	return both
}
