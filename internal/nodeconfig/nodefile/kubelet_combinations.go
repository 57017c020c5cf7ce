package nodefile

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"k8s.io/utils/ptr"
)

var (
	cpuAlphaOptions = []string{"align-by-socket", "distribute-cpus-across-cores"}
	cpuOptions      = append([]string{"full-pcpus-only", "distribute-cpus-across-numa", "strict-cpu-reservation", "prefer-align-cpus-by-uncorecache"}, cpuAlphaOptions...)
)

// kubeletCombinationRules judge settings against each other, and so need the whole configuration.
// The static CPU policy needs no rule for its reservation, since a node always has systemReserved.
var kubeletCombinationRules = []kubeletRule{
	refuse("imageGCLowThresholdPercent", "be below imageGCHighThresholdPercent (85 by default)", func(c *kubeletConfig) bool {
		return c.ImageGCLowThresholdPercent != nil && *c.ImageGCLowThresholdPercent >= ptr.Deref(c.ImageGCHighThresholdPercent, 85)
	}),
	refuse("imageGCHighThresholdPercent", "be above imageGCLowThresholdPercent (80 by default)", func(c *kubeletConfig) bool {
		return c.ImageGCLowThresholdPercent == nil && ptr.Deref(c.ImageGCHighThresholdPercent, 85) <= 80
	}),
	refuse("imageMaximumGCAge", "be above imageMinimumGCAge (2m by default)", func(c *kubeletConfig) bool {
		return c.ImageMaximumGCAge.Duration > 0 && c.ImageMaximumGCAge.Duration <= cmp.Or(c.ImageMinimumGCAge.Duration, 2*time.Minute)
	}),
	refuse("maxParallelImagePulls", "be 1 while serializeImagePulls is true", func(c *kubeletConfig) bool {
		return ptr.Deref(c.SerializeImagePulls, false) && ptr.Deref(c.MaxParallelImagePulls, 1) > 1
	}),
	refuse("shutdownGracePeriodCriticalPods", "be at most shutdownGracePeriod", func(c *kubeletConfig) bool {
		return c.ShutdownGracePeriodCriticalPods.Duration > max(0, c.ShutdownGracePeriod.Duration)
	}),
	refuse("shutdownGracePeriodByPodPriority", "not be set together with shutdownGracePeriod", func(c *kubeletConfig) bool {
		return len(c.ShutdownGracePeriodByPodPriority) > 0 && c.ShutdownGracePeriod.Duration > 0
	}),
	refuse("cpuCFSQuotaPeriod", "be 100ms without the feature gate CustomCPUCFSQuotaPeriod", func(c *kubeletConfig) bool {
		return c.CPUCFSQuotaPeriod != nil && c.CPUCFSQuotaPeriod.Duration != 100*time.Millisecond && !alphaGate(c, "CustomCPUCFSQuotaPeriod")
	}),
	refuse("systemCgroups", "come with cgroupRoot", func(c *kubeletConfig) bool { return c.SystemCgroups != "" && c.CgroupRoot == "" }),
	refuse("enableSystemLogHandler", "be true while enableSystemLogQuery is", func(c *kubeletConfig) bool {
		return ptr.Deref(c.EnableSystemLogQuery, false) && !ptr.Deref(c.EnableSystemLogHandler, true)
	}),
	refuse("cgroupsPerQOS", "be true while enforceNodeAllocatable enforces anything, as it does by default", func(c *kubeletConfig) bool {
		enforced := c.EnforceNodeAllocatable
		return !ptr.Deref(c.CgroupsPerQOS, true) && (enforced == nil || len(enforced) > 0 && enforced[0] != "none")
	}),
	refuse("enforceNodeAllocatable", "come with systemReservedCgroup to enforce system-reserved", func(c *kubeletConfig) bool {
		return enforces(c, "system-reserved") && c.SystemReservedCgroup == ""
	}),
	refuse("enforceNodeAllocatable", "come with kubeReservedCgroup to enforce kube-reserved", func(c *kubeletConfig) bool {
		return enforces(c, "kube-reserved") && c.KubeReservedCgroup == ""
	}),
	refuse("reservedSystemCPUs", "not be set together with systemReservedCgroup or kubeReservedCgroup", func(c *kubeletConfig) bool {
		return c.ReservedSystemCPUs != "" && c.SystemReservedCgroup+c.KubeReservedCgroup != ""
	}),
	refuse("memoryManagerPolicy", "come with memory in reservedMemory to be Static", func(c *kubeletConfig) bool {
		return c.MemoryManagerPolicy == "Static" && staticMemory(c) == 0
	}),
	refuse("preloadedImagesVerificationAllowlist", "come with imagePullCredentialsVerificationPolicy: NeverVerifyAllowlistedImages", func(c *kubeletConfig) bool {
		return len(c.PreloadedImagesVerificationAllowlist) > 0 && c.ImagePullCredentialsVerificationPolicy != "NeverVerifyAllowlistedImages"
	}),
	gated("imageMaximumGCAge", "ImageMaximumGCAge", 17, func(c *kubeletConfig) bool { return c.ImageMaximumGCAge.Duration != 0 }),
	gated("memorySwap.swapBehavior", "NodeSwap", 17, func(c *kubeletConfig) bool { return c.MemorySwap.SwapBehavior != "" }),
	gated("crashLoopBackOff.maxContainerRestartPeriod", "KubeletCrashLoopBackOffMax", 22, func(c *kubeletConfig) bool {
		return c.CrashLoopBackOff.MaxContainerRestartPeriod != nil
	}),
	gated("imagePullCredentialsVerificationPolicy", "KubeletEnsureSecretPulledImages", 22, func(c *kubeletConfig) bool {
		return c.ImagePullCredentialsVerificationPolicy != ""
	}),
	refuse("memorySwap.swapBehavior", "not be set while the feature gate NodeSwap is false", func(c *kubeletConfig) bool {
		on, named := c.FeatureGates["NodeSwap"]
		return c.MemorySwap.SwapBehavior != "" && named && !on
	}).during(17, 21),
	refuseEntries("evictionSoft", "have its entry in evictionSoftGracePeriod", evictionSoft, lacksGracePeriod),

	refuse("cpuManagerPolicyOptions", "come with cpuManagerPolicy: static", func(c *kubeletConfig) bool {
		return len(c.CPUManagerPolicyOptions) > 0 && cmp.Or(c.CPUManagerPolicy, "none") == "none"
	}),
	refuseEntries("cpuManagerPolicyOptions", "be "+oneOf(cpuOptions)+`, set to "true" or "false"`, cpuManagerOptions, func(_ *kubeletConfig, name, value string) bool {
		return !slices.Contains(cpuOptions, name) || !isGoBool(value)
	}),
	refuseEntries("cpuManagerPolicyOptions", "come with the feature gate CPUManagerPolicyAlphaOptions", cpuManagerOptions, func(c *kubeletConfig, name, _ string) bool {
		return slices.Contains(cpuAlphaOptions, name) && !alphaGate(c, "CPUManagerPolicyAlphaOptions")
	}),
	refuse("cpuManagerPolicyOptions", "not have both prefer-align-cpus-by-uncorecache and distribute-cpus-across-numa", func(c *kubeletConfig) bool {
		uncore, _ := strconv.ParseBool(c.CPUManagerPolicyOptions["prefer-align-cpus-by-uncorecache"])
		spread, _ := strconv.ParseBool(c.CPUManagerPolicyOptions["distribute-cpus-across-numa"])
		return uncore && spread
	}),
	refuseEntries("topologyManagerPolicyOptions", `be prefer-closest-numa-nodes, set to "true" or "false", or max-allowable-numa-nodes, set to 8 or more`,
		func(c *kubeletConfig) map[string]string { return c.TopologyManagerPolicyOptions }, invalidTopologyOption),
}

func cpuManagerOptions(c *kubeletConfig) map[string]string { return c.CPUManagerPolicyOptions }

// gated is the rule of a setting whose feature gate is off by default before 4.until.
func gated(key, gate string, until int, set func(*kubeletConfig) bool) kubeletRule {
	must := "come with the feature gate " + gate + " before 4." + strconv.Itoa(until)
	return refuse(key, must, func(c *kubeletConfig) bool { return set(c) && !alphaGate(c, gate) }).during(0, until)
}

func alphaGate(c *kubeletConfig, name string) bool {
	return c.FeatureGates[name] || c.FeatureGates["AllAlpha"]
}

func enforces(c *kubeletConfig, reservation string) bool {
	return slices.Contains(c.EnforceNodeAllocatable, reservation) || slices.Contains(c.EnforceNodeAllocatable, reservation+"-compressible")
}

func isGoBool(text string) bool {
	_, err := strconv.ParseBool(text)
	return err == nil
}

func invalidTopologyOption(c *kubeletConfig, name, value string) bool {
	switch {
	case cmp.Or(c.TopologyManagerPolicy, "none") == "none":
		// The kubelet does not look at them.
		return false
	case name == "max-allowable-numa-nodes":
		nodes, err := strconv.Atoi(value)
		return err != nil || nodes < 8
	}
	return name != "prefer-closest-numa-nodes" || !isGoBool(value)
}
