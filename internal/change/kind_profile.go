package change

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	kubeletv1beta1 "k8s.io/kubelet/config/v1beta1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// The Node Tuning Operator makes a MachineConfig, a KubeletConfig and a Tuned of each PerformanceProfile.
var (
	performanceProfiles = cluster.Typed[performanceProfile](cluster.KindInfo{
		ID: "performanceprofiles", Group: "performance.openshift.io", Version: "v2", Kind: "PerformanceProfile", Resource: "performanceprofiles",
	}).Reading("spec", "metadata.annotations."+kubeletAnnotation)

	profileKind = judgedAs(performanceProfiles, tuningController, Kind{
		Effect: "reboot a pool with other kernel arguments, reserved CPUs and huge pages", Gate: howToGate + laterArguments,
		Ambiguous: true, partial: true, versions: []string{"v1"}, reads: []cluster.Kind{tuneds, cluster.KubeletConfigs},
	})
)

// kubeletAnnotation holds more settings of the kubelet's, as JSON.
const kubeletAnnotation = "kubeletconfig.experimental"

// performanceProfile has the fields that reach a node's config.
type performanceProfile struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		CPU struct {
			Reserved        string `json:"reserved,omitempty"`
			Isolated        string `json:"isolated,omitempty"`
			Offlined        string `json:"offlined,omitempty"`
			Shared          string `json:"shared,omitempty"`
			BalanceIsolated *bool  `json:"balanceIsolated,omitempty"`
		} `json:"cpu"`
		HugePages struct {
			DefaultSize string      `json:"defaultHugepagesSize,omitempty"`
			Pages       []hugePages `json:"pages,omitempty"`
		} `json:"hugepages"`
		MachineConfigLabel        map[string]string `json:"machineConfigLabel,omitempty"`
		MachineConfigPoolSelector map[string]string `json:"machineConfigPoolSelector,omitempty"`
		NodeSelector              map[string]string `json:"nodeSelector,omitempty"`
		RealTimeKernel            struct {
			Enabled bool `json:"enabled,omitempty"`
		} `json:"realTimeKernel"`
		KernelPageSize       string   `json:"kernelPageSize,omitempty"`
		AdditionalKernelArgs []string `json:"additionalKernelArgs,omitempty"`
		NUMA                 struct {
			TopologyPolicy string `json:"topologyPolicy,omitempty"`
		} `json:"numa"`
		HardwareTuning map[string]int64 `json:"hardwareTuning,omitempty"`
		WorkloadHints  struct {
			RealTime              *bool `json:"realTime,omitempty"`
			HighPowerConsumption  bool  `json:"highPowerConsumption,omitempty"`
			PerPodPowerManagement bool  `json:"perPodPowerManagement,omitempty"`
			MixedCPUs             bool  `json:"mixedCpus,omitempty"`
		} `json:"workloadHints"`
	} `json:"spec"`
}

type hugePages struct {
	Size  string `json:"size"`
	Count int32  `json:"count"`
	// Node is a NUMA node, or nil for pages that the kernel spreads over all.
	Node *int32 `json:"node,omitempty"`
}

// configLabels are those of its MachineConfigs. The role is by default that of its node selector.
func (f *performanceProfile) configLabels() map[string]string {
	if f.Spec.MachineConfigLabel != nil {
		return f.Spec.MachineConfigLabel
	}
	for _, key := range slices.Sorted(maps.Keys(f.Spec.NodeSelector)) {
		if _, role, found := strings.Cut(key, "/"); found {
			return map[string]string{mcfgv1.MachineConfigRoleLabelKey: role}
		}
	}
	return nil
}

// poolsOf lists the pools whose nodeSelector the profile's matches. There must be one.
func (p *predictor) poolsOf(profile *performanceProfile) []*mcfgv1.MachineConfigPool {
	return without(p.pools, func(pool *mcfgv1.MachineConfigPool) bool {
		if p.alone {
			return pool.Name != profile.configLabels()[mcfgv1.MachineConfigRoleLabelKey]
		}
		return !mco.Selects(pool.Spec.NodeSelector, profile.Spec.NodeSelector)
	})
}

func (p *predictor) renderProfile(object *Object) {
	held := performanceProfiles.Get(p.snapshot, "", object.GetName())
	kubelet := cluster.Ref{Kind: kubeletConfigKind.Name, Name: "performance-" + object.GetName()}
	name := "50-" + kubelet.Name
	if object.Deleted {
		derived := named(kubeletConfigKind, kubelet)
		p.removeGenerated(derived)
		object.Configs = append(object.Configs, derived.Configs...)
		p.remove(object, name)
		return
	}
	profile := object.Typed.(*performanceProfile)
	pools := p.poolsOf(profile)
	if !p.checkProfile(object, profile, pools) || len(pools) == 0 {
		return
	}
	object.enters = append(object.enters, pools[0].Name)
	if held == nil || !reflect.DeepEqual(held.hostSettings(), profile.hostSettings()) {
		p.put(object, profile.machineConfig(name, p.before[name], held))
	}
	settings, _ := profile.kubeletSettings() // checkProfile has seen them.
	selector := profile.Spec.MachineConfigPoolSelector
	if held != nil {
		if old, _ := held.kubeletSettings(); bytes.Equal(old, settings) && maps.Equal(held.Spec.MachineConfigPoolSelector, selector) && maps.Equal(held.Spec.NodeSelector, profile.Spec.NodeSelector) {
			return
		}
	}
	if selector == nil || p.alone {
		selector = pools[0].Labels
	}
	config := &mcfgv1.KubeletConfig{ObjectMeta: metav1.ObjectMeta{Name: kubelet.Name}}
	config.Spec.MachineConfigPoolSelector, config.Spec.KubeletConfig = &metav1.LabelSelector{MatchLabels: selector}, &runtime.RawExtension{Raw: settings}
	if !mco.Selects(config.Spec.MachineConfigPoolSelector, pools[0].Labels) {
		object.remark(Refused, "spec.machineConfigPoolSelector", "Give pool "+pools[0].Name+" a label of its own, and select that.",
			"the KubeletConfig that is made of it would not select pool %s, which its nodes are in", pools[0].Name)
		return
	}
	for _, other := range p.sources(pools[0], p.after) {
		owners := other.OwnerReferences
		if held == nil && len(owners) > 0 && owners[0].Kind == kubelet.Kind && owners[0].Name != kubelet.Name && other.Labels[mcfgv1.MachineConfigRoleLabelKey] == pools[0].Name {
			object.remark(SideEffect, "spec", "Put that object's settings in the profile's annotation "+kubeletAnnotation+".",
				"its own KubeletConfig replaces KubeletConfig %s on pool %s, since MCO merges no two", owners[0].Name, pools[0].Name)
		}
	}
	p.derive(object, kubeletConfigKind, config)
}

func (f *performanceProfile) kernelType() string {
	switch {
	case f.Spec.RealTimeKernel.Enabled:
		return "realtime"
	case f.Spec.KernelPageSize == "64k":
		return "64k-pages"
	}
	return "default"
}

// cpuSettings is what the operator's scripts and CRI-O's drop-in are made of.
func (f *performanceProfile) cpuSettings() []any {
	return []any{f.Spec.CPU.Reserved, f.Spec.CPU.Offlined, f.Spec.CPU.Shared, f.Spec.WorkloadHints.MixedCPUs}
}

// hostSettings is all that its MachineConfig is made of.
func (f *performanceProfile) hostSettings() []any {
	pinned := without(f.Spec.HugePages.Pages, func(pages hugePages) bool { return pages.Node == nil })
	return append(f.cpuSettings(), f.kernelType(), f.configLabels(), append([]hugePages{}, pinned...))
}

// machineConfig keeps what it does not know of the one that the operator has made, which may be nil, as may the earlier profile.
func (f *performanceProfile) machineConfig(name string, made *mcfgv1.MachineConfig, earlier *performanceProfile) *mcfgv1.MachineConfig {
	const runtimes = nodefile.CRIODropIns + "99-runtimes.conf"
	config := cmp.Or(made.DeepCopy(), &mcfgv1.MachineConfig{ObjectMeta: metav1.ObjectMeta{Name: name}})
	if earlier == nil || !slices.Equal(earlier.cpuSettings(), f.cpuSettings()) {
		config = withFile(config, nodeconfig.Altered(runtimes, nodeconfig.Of(config).File(runtimes), f.cpuSettings()))
	}
	content := *nodeconfig.Of(config)
	content.Units = without(content.Units, func(unit nodeconfig.Unit) bool { return nodefile.HugePageSizeOf(unit.Name) > 0 })
	for _, pages := range f.Spec.HugePages.Pages {
		if pages.Node == nil {
			continue
		}
		unit := nodefile.HugePagesUnit(nodeconfig.PageSize(pages.Size), *pages.Node)
		if kept := nodeconfig.Of(config).Unit(unit); kept != nil && kept.Text.Facts().HugePages == int64(pages.Count) {
			content.Units = append(content.Units, *kept)
			continue
		}
		// Only the count is the operator's own text.
		text := fmt.Sprintf("[Service]\nEnvironment=HUGEPAGES_COUNT=%d\nType=oneshot\nExecStart=/usr/bin/true\n\n[Install]\nWantedBy=multi-user.target\n", pages.Count)
		content.Units = append(content.Units, nodeconfig.Unit{Name: unit, Enabled: new(true), Text: nodeconfig.UnitText(unit, &text).WithoutContent()})
	}
	config.Labels, config.Spec.KernelType, config.Spec.Config = f.configLabels(), f.kernelType(), nodeconfig.Sealed(&content)
	return config
}

// kubeletSettings is the kubeletConfig of its KubeletConfig.
func (f *performanceProfile) kubeletSettings() ([]byte, error) {
	settings := &kubeletv1beta1.KubeletConfiguration{}
	if text, annotated := f.Annotations[kubeletAnnotation]; annotated {
		if err := json.Unmarshal([]byte(text), settings); err != nil {
			return nil, err
		}
	}
	under := func(own *map[string]string, defaults map[string]string) {
		maps.Copy(defaults, *own)
		*own = defaults
	}
	under(&settings.EvictionHard, map[string]string{"memory.available": "100Mi", "nodefs.available": "10%", "imagefs.available": "15%", "nodefs.inodesFree": "5%"})
	under(&settings.KubeReserved, map[string]string{"memory": "500Mi"})
	under(&settings.SystemReserved, map[string]string{"memory": "500Mi"})
	reserved := cpusOf(f.Spec.CPU.Reserved)
	if f.Spec.WorkloadHints.MixedCPUs {
		reserved = reserved.Union(cpusOf(f.Spec.CPU.Shared))
	}
	topology := cmp.Or(f.Spec.NUMA.TopologyPolicy, "best-effort")
	settings.CPUManagerPolicy, settings.ReservedSystemCPUs, settings.TopologyManagerPolicy = "static", reserved.String(), topology
	if topology == "single-numa-node" {
		under(&settings.CPUManagerPolicyOptions, map[string]string{"full-pcpus-only": "true"})
	}
	if topology != "single-numa-node" && topology != "restricted" {
		return json.Marshal(settings)
	}
	if settings.MemoryManagerPolicy = "Static"; settings.ReservedMemory == nil {
		var total resource.Quantity
		for _, text := range []string{settings.KubeReserved["memory"], settings.SystemReserved["memory"], settings.EvictionHard["memory.available"]} {
			amount, err := resource.ParseQuantity(text)
			if err != nil {
				return nil, err
			}
			total.Add(amount)
		}
		settings.ReservedMemory = []kubeletv1beta1.MemoryReservation{{Limits: corev1.ResourceList{corev1.ResourceMemory: total}}}
	}
	return json.Marshal(settings)
}

// arguments lists the kernel's that follow from the spec alone. TuneD adds some by the node's processor.
func (f *performanceProfile) arguments() []string {
	hints, isolated := f.Spec.WorkloadHints, cpusOf(f.Spec.CPU.Isolated).String()
	isolation := "managed_irq,"
	if !ptr.Deref(f.Spec.CPU.BalanceIsolated, true) {
		isolation = "domain," + isolation
	}
	arguments := []string{"nohz=on", "rcu_nocbs=" + isolated, "nohz_full=" + isolated, "isolcpus=" + isolation + isolated}
	if ptr.Deref(hints.RealTime, true) {
		arguments = append(arguments, "nosoftlockup", "rcutree.kthread_prio=11")
	}
	if hints.HighPowerConsumption {
		arguments = append(arguments, "processor.max_cstate=1")
	}
	if hints.PerPodPowerManagement {
		arguments = append(arguments, "intel_pstate=passive")
	} else if f.Spec.HardwareTuning != nil {
		arguments = append(arguments, "intel_pstate=active")
	}
	if size := f.Spec.HugePages.DefaultSize; size != "" {
		arguments = append(arguments, "default_hugepagesz="+size)
	}
	for _, pages := range f.Spec.HugePages.Pages {
		if pages.Node == nil {
			arguments = append(arguments, "hugepagesz="+pages.Size, fmt.Sprint("hugepages=", pages.Count))
		}
	}
	return append(arguments, strings.Fields(strings.Join(f.Spec.AdditionalKernelArgs, " "))...)
}
