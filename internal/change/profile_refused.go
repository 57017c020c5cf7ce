package change

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/cpuset"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
)

// hugeNumber finds a CPU that no machine has. A range up to it would take gigabytes to spell out.
var hugeNumber = regexp.MustCompile(`\d{6}`)

func parseCPUs(list string) (cpus cpuset.CPUSet, valid bool) {
	if hugeNumber.MatchString(list) {
		return cpus, false
	}
	cpus, err := cpuset.Parse(list)
	return cpus, err == nil
}

// cpusOf is empty for a list that is not valid.
func cpusOf(list string) cpuset.CPUSet {
	cpus, _ := parseCPUs(list)
	return cpus
}

// checkProfile reports whether the Node Tuning Operator takes a profile.
func (p *predictor) checkProfile(object *Object, profile *performanceProfile, pools []*mcfgv1.MachineConfigPool) (taken bool) {
	spec, taken := profile.Spec, true
	refuse := func(field, advice, format string, args ...any) {
		object.remark(Refused, field, advice, "the Node Tuning Operator would refuse it: "+format, args...)
		taken = false
	}
	var used cpuset.CPUSet
	for _, list := range []struct {
		field, cpus string
		required    bool
	}{{"reserved", spec.CPU.Reserved, true}, {"isolated", spec.CPU.Isolated, true}, {"offlined", spec.CPU.Offlined, false}, {"shared", spec.CPU.Shared, false}} {
		cpus, valid := parseCPUs(list.cpus)
		if !valid || list.required && cpus.IsEmpty() {
			refuse("spec.cpu."+list.field, "Write a list of CPUs, such as 0-1,32-33.", "cpu.%s is empty, or no list of CPUs", list.field)
		} else if both := used.Intersection(cpus); !both.IsEmpty() {
			refuse("spec.cpu."+list.field, "Put each CPU in one list.", "the CPUs %s are in cpu.%s and in another list", both, list.field)
		}
		used = used.Union(cpus)
	}
	if len(spec.NodeSelector) != 1 || len(spec.MachineConfigLabel) > 1 || len(spec.MachineConfigPoolSelector) > 1 {
		refuse("spec.nodeSelector", "Select by one label.", "it needs a nodeSelector, and no selector may have more than one label")
	}
	if spec.WorkloadHints.HighPowerConsumption && spec.WorkloadHints.PerPodPowerManagement {
		refuse("spec.workloadHints", "Keep one of the two.", "highPowerConsumption and perPodPowerManagement exclude each other")
	}
	if _, err := profile.kubeletSettings(); err != nil {
		refuse("metadata.annotations", "Correct the annotation.", "the annotation %s is no valid configuration of the kubelet's, as JSON", kubeletAnnotation)
	}
	for i, pages := range spec.HugePages.Pages {
		if size := nodeconfig.PageSize(pages.Size); size < 64<<10 || size > 16<<30 {
			refuse(fmt.Sprint("spec.hugepages.pages.", i), "Write a size such as 2M or 1G.", "there are no huge pages of the size %q", pages.Size)
		}
	}
	if p.alone || !taken {
		return taken
	}
	for _, other := range objectsAfter(p, performanceProfiles, p.decoded()) {
		if other.Name != profile.Name && maps.Equal(other.Spec.NodeSelector, spec.NodeSelector) {
			refuse("spec.nodeSelector", "Edit that profile instead.", "PerformanceProfile %s has the same nodeSelector", other.Name)
		}
	}
	if len(pools) != 1 {
		refuse("spec.nodeSelector", "Give it the nodeSelector of one pool.", "%d pools have a nodeSelector that matches %s", len(pools), labels.Set(spec.NodeSelector))
	} else if !mco.Selects(pools[0].Spec.MachineConfigSelector, profile.configLabels()) {
		object.remark(NoEffect, "spec.machineConfigLabel", "Give it a machineConfigLabel that the pool selects.", "pool %s does not select MachineConfigs with the label %s", pools[0].Name, labels.Set(profile.configLabels()))
	}
	if taken && !sameSpec(p.snapshot, object) {
		p.checkHardware(object, profile, pools[0])
	}
	return taken
}

// checkHardware holds a profile against the nodes that get it, and remarks on the first that it does not fit.
func (p *predictor) checkHardware(object *Object, profile *performanceProfile, pool *mcfgv1.MachineConfigPool) {
	reserved, offlined := cpusOf(profile.Spec.CPU.Reserved).List(), 0
	if held := performanceProfiles.Get(p.snapshot, "", profile.Name); held != nil {
		offlined = cpusOf(held.Spec.CPU.Offlined).Size()
	}
	var bytes float64
	for _, pages := range profile.Spec.HugePages.Pages {
		bytes += float64(nodeconfig.PageSize(pages.Size)) * float64(pages.Count)
	}
	for _, node := range p.nodesOf(pool) {
		cpus, memory := node.Status.Capacity.Cpu().Value()+int64(offlined), node.Status.Capacity.Memory()
		odd := slices.IndexFunc(profile.Spec.HugePages.Pages, func(pages hugePages) bool { return pages.Size != "2M" && pages.Size != "1G" })
		switch last := reserved[len(reserved)-1]; {
		case cpus > int64(offlined) && int64(last) >= cpus:
			object.remark(BreaksNodes, "spec.cpu.reserved", "Reserve CPUs that the nodes have.", "it reserves CPU %d, and %s has %d CPUs, so its kubelet would not start", last, node.Name, cpus)
		case !memory.IsZero() && bytes >= memory.AsApproximateFloat64():
			object.remark(BreaksNodes, "spec.hugepages.pages", "Ask for fewer pages.", "its huge pages take all of the %s of %s", resource.NewQuantity(memory.Value()>>20<<20, resource.BinarySI), node.Name)
		case odd >= 0 && node.Labels[corev1.LabelArchStable] == "amd64":
			object.remark(Refused, fmt.Sprint("spec.hugepages.pages.", odd), "Write 2M or 1G.", "the Node Tuning Operator would refuse it: %s has no huge pages of that size", node.Name)
		default:
			continue
		}
		return
	}
}

// nodesOf returns the members that a pool would have.
func (p *predictor) nodesOf(pool *mcfgv1.MachineConfigPool) []*corev1.Node {
	if p.members != nil {
		return p.members[pool.Name]
	}
	return without(cluster.Nodes.All(p.snapshot), func(node *corev1.Node) bool { return p.snapshot.PoolOf(node.Name) != p.snapshot.Pool(pool.Name) })
}
