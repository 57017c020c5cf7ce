package machineconfig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	kubeletv1beta1 "k8s.io/kubelet/config/v1beta1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
)

var (
	kubeletConfigRefused = checks.Reason{
		Name: "KubeletConfigRefused", Severity: checks.Block,
		Doc: "MCO would refuse the KubeletConfig: a field is forbidden or has the wrong type. It would then render nothing more for the pools that this selects.",
		Fix: "Remove or correct the field.",
	}
	settingsDropped = checks.Reason{
		Name: "SettingsDropped", Severity: checks.Warn,
		Doc: "MCO does not merge KubeletConfigs. The newest for a pool replaces the others, whose settings go back to the release's.",
		Fix: "Put all of a pool's settings in one KubeletConfig.",
	}
)

func checkKubeletConfig(o *object) {
	config, ok := o.Typed.(*mcfgv1.KubeletConfig)
	if !ok {
		return
	}
	refuse := func(why string, path ...string) {
		path = append([]string{"spec"}, path...)
		o.reportAt(path, problem{reason: kubeletConfigRefused, message: fmt.Sprintf("MCO would refuse %s: %s", field(path), why)})
	}
	lowest := int32(1)
	if o.release.Since(22) {
		lowest = 0
	}
	if level := config.Spec.LogLevel; level != nil && (*level < lowest || *level > 10) {
		refuse(fmt.Sprintf("it must be from %d to 10", lowest), "logLevel")
	}
	settings, err := change.KubeletSettings(config)
	if err != nil {
		found := change.TypeProblem(err)
		refuse(found.Message, append([]string{"kubeletConfig"}, found.Path...)...)
		return
	}
	for _, forbidden := range []struct {
		path string
		set  bool
	}{
		{"cgroupDriver", settings.CgroupDriver != ""},
		{"clusterDNS", len(settings.ClusterDNS) > 0},
		{"clusterDomain", settings.ClusterDomain != ""},
		{"featureGates", len(settings.FeatureGates) > 0},
		{"staticPodPath", settings.StaticPodPath != "" && !o.release.Since(23)},
		{"failSwapOn", settings.FailSwapOn != nil && o.release.Since(21)},
		{"memorySwap.swapBehavior", settings.MemorySwap.SwapBehavior != "" && o.release.Since(21)},
	} {
		if forbidden.set {
			refuse("a KubeletConfig may not set it", strings.Split("kubeletConfig."+forbidden.path, ".")...)
		}
	}
	if len(settings.SystemReserved) > 0 && ptr.Deref(config.Spec.AutoSizingReserved, false) {
		refuse("it cannot be true together with systemReserved", "autoSizingReserved")
	}
	if key, why := reservedCgroupProblem(settings); key != "" && o.release.Since(22) {
		refuse(why, "kubeletConfig", key)
	}
	o.checkKubeletKeys(config)
	o.checkDisplaced(config)
}

// reservedCgroupProblem compares the two cgroups, which the release sets to the same.
func reservedCgroupProblem(settings *kubeletv1beta1.KubeletConfiguration) (key, why string) {
	const stock = "/system.slice"
	reserved, system, enforced := settings.SystemReservedCgroup, settings.SystemCgroups, settings.EnforceNodeAllocatable
	enforcesSystem := len(enforced) == 0 || slices.ContainsFunc(enforced, func(entry string) bool { return strings.HasPrefix(entry, "system-reserved") })
	switch {
	case cmp.Or(reserved, stock) == cmp.Or(system, stock):
	// MCO drops systemReservedCgroup with reserved CPUs, but only after it has compared what is written.
	case settings.ReservedSystemCPUs != "" && (reserved == "" || system == ""):
	case reserved != "":
		return "systemReservedCgroup", "it must be the same as systemCgroups, which is " + cmp.Or(system, stock)
	case enforcesSystem:
		return "systemCgroups", "it must be the same as systemReservedCgroup, which is " + stock
	}
	return "", ""
}

func (o *object) checkKubeletKeys(config *mcfgv1.KubeletConfig) {
	if config.Spec.KubeletConfig == nil {
		return
	}
	var settings kubeletv1beta1.KubeletConfiguration
	unknown, _ := change.DecodeStrictly(config.Spec.KubeletConfig.Raw, &settings)
	for _, found := range unknown {
		if !knownInAnyCase(settings, found.Path) {
			o.reportUnknownKey(append([]string{"spec", "kubeletConfig"}, found.Path...), settings, found.Path, "MCO")
		}
	}
}

// checkDisplaced looks at the KubeletConfig that wins in each pool today, if this one is new there.
func (o *object) checkDisplaced(config *mcfgv1.KubeletConfig) {
	for _, name := range o.Configs {
		role := o.Prediction.Configs[name].Labels[mcfgv1.MachineConfigRoleLabelKey]
		pool := o.Prediction.Pool(role)
		if pool == nil || slices.Contains(pool.Before, name) {
			continue
		}
		var displaced *mcfgv1.KubeletConfig
		for _, source := range pool.Sources {
			author := authorOf(source)
			if author.Kind == "KubeletConfig" && slices.Contains(pool.Before, source.Name) && source.Labels[mcfgv1.MachineConfigRoleLabelKey] == role {
				displaced = cluster.KubeletConfigs.Get(o.Snapshot, "", author.Name)
			}
		}
		if displaced == nil {
			continue
		}
		kept := settingNames(config)
		lost := slices.DeleteFunc(settingNames(displaced), func(key string) bool { return slices.Contains(kept, key) })
		if len(lost) > 0 {
			o.reportAt([]string{"spec", "kubeletConfig"}, problem{
				reason: settingsDropped, about: displaced.Name, advice: "Add the new settings to KubeletConfig " + displaced.Name + " instead.",
				message: fmt.Sprintf("it replaces KubeletConfig %s on pool %s, which loses %s", displaced.Name, role, checks.List(lost)),
			})
		}
	}
}

// settingNames leaves out systemReserved, which goes to a file of its own and so outlasts a later KubeletConfig.
func settingNames(config *mcfgv1.KubeletConfig) []string {
	var settings map[string]json.RawMessage
	if config.Spec.KubeletConfig != nil {
		_ = json.Unmarshal(config.Spec.KubeletConfig.Raw, &settings) // What is no mapping has no settings.
	}
	for _, key := range []string{"systemReserved", "apiVersion", "kind"} {
		delete(settings, key)
	}
	return slices.Sorted(maps.Keys(settings))
}
