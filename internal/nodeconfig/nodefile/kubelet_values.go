package nodefile

import (
	"crypto/tls"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/cpuset"
	"k8s.io/utils/ptr"
)

var (
	reservable   = []string{"cpu", "memory", "ephemeral-storage", "pid"}
	enforcements = []string{"pods", "system-reserved", "system-reserved-compressible", "kube-reserved", "kube-reserved-compressible", "none"}
)

// kubeletValueRules each judge one setting. Zero passes wherever the kubelet takes it for the default: MCO writes zero durations.
var kubeletValueRules = slices.Concat(evictionRules, []kubeletRule{
	atLeast("maxPods", 0, func(c *kubeletConfig) *int32 { return &c.MaxPods }),
	atLeast("podsPerCore", 0, func(c *kubeletConfig) *int32 { return &c.PodsPerCore }),
	atLeast("eventBurst", 0, func(c *kubeletConfig) *int32 { return &c.EventBurst }),
	atLeast("eventRecordQPS", 0, func(c *kubeletConfig) *int32 { return c.EventRecordQPS }),
	atLeast("kubeAPIBurst", 0, func(c *kubeletConfig) *int32 { return &c.KubeAPIBurst }),
	atLeast("kubeAPIQPS", 0, func(c *kubeletConfig) *int32 { return c.KubeAPIQPS }),
	atLeast("registryBurst", 0, func(c *kubeletConfig) *int32 { return &c.RegistryBurst }),
	atLeast("registryPullQPS", 0, func(c *kubeletConfig) *int32 { return c.RegistryPullQPS }),
	atLeast("nodeLeaseDurationSeconds", 0, func(c *kubeletConfig) *int32 { return &c.NodeLeaseDurationSeconds }),
	atLeast("nodeStatusMaxImages", -1, func(c *kubeletConfig) *int32 { return c.NodeStatusMaxImages }),
	atLeast("maxParallelImagePulls", 1, func(c *kubeletConfig) *int32 { return c.MaxParallelImagePulls }),
	atLeast("containerLogMaxFiles", 2, func(c *kubeletConfig) *int32 { return c.ContainerLogMaxFiles }),
	atLeast("containerLogMaxWorkers", 1, func(c *kubeletConfig) *int32 { return c.ContainerLogMaxWorkers }),
	between("port", 0, 65535, func(c *kubeletConfig) *int32 { return &c.Port }),
	between("readOnlyPort", 0, 65535, func(c *kubeletConfig) *int32 { return &c.ReadOnlyPort }),
	between("healthzPort", 0, 65535, func(c *kubeletConfig) *int32 { return c.HealthzPort }),
	between("oomScoreAdj", -1000, 1000, func(c *kubeletConfig) *int32 { return c.OOMScoreAdj }),
	between("iptablesDropBit", 0, 31, func(c *kubeletConfig) *int32 { return c.IPTablesDropBit }),
	between("iptablesMasqueradeBit", 0, 31, func(c *kubeletConfig) *int32 { return c.IPTablesMasqueradeBit }),
	between("imageGCHighThresholdPercent", 0, 100, func(c *kubeletConfig) *int32 { return c.ImageGCHighThresholdPercent }),
	between("imageGCLowThresholdPercent", 0, 100, func(c *kubeletConfig) *int32 { return c.ImageGCLowThresholdPercent }),

	keyword("topologyManagerPolicy", func(c *kubeletConfig) string { return c.TopologyManagerPolicy }, "none", "best-effort", "restricted", "single-numa-node"),
	keyword("topologyManagerScope", func(c *kubeletConfig) string { return c.TopologyManagerScope }, "container", "pod"),
	keyword("cpuManagerPolicy", func(c *kubeletConfig) string { return c.CPUManagerPolicy }, "none", "static"),
	keyword("memoryManagerPolicy", func(c *kubeletConfig) string { return c.MemoryManagerPolicy }, "None", "Static"),
	keyword("hairpinMode", func(c *kubeletConfig) string { return c.HairpinMode }, "promiscuous-bridge", "hairpin-veth", "none"),
	keyword("memorySwap.swapBehavior", func(c *kubeletConfig) string { return c.MemorySwap.SwapBehavior }, "NoSwap", "LimitedSwap", "UnlimitedSwap"),
	keyword("tlsMinVersion", func(c *kubeletConfig) string { return c.TLSMinVersion }, "VersionTLS10", "VersionTLS11", "VersionTLS12", "VersionTLS13"),
	keyword("authorization.mode", func(c *kubeletConfig) string { return string(c.Authorization.Mode) }, "Webhook", "AlwaysAllow"),
	keyword("logging.format", func(c *kubeletConfig) string { return c.Logging.Format }, "text", "json"),
	keyword("configMapAndSecretChangeDetectionStrategy", func(c *kubeletConfig) string {
		return string(c.ConfigMapAndSecretChangeDetectionStrategy)
	}, "Get", "Cache", "Watch"),
	keyword("imagePullCredentialsVerificationPolicy", func(c *kubeletConfig) string {
		return string(c.ImagePullCredentialsVerificationPolicy)
	}, "NeverVerify", "NeverVerifyPreloadedImages", "NeverVerifyAllowlistedImages", "AlwaysVerify"),

	refuse("syncFrequency", "be positive", func(c *kubeletConfig) bool { return c.SyncFrequency.Duration < 0 }),
	refuse("imageMaximumGCAge", "not be negative", func(c *kubeletConfig) bool { return c.ImageMaximumGCAge.Duration < 0 }),
	refuse("shutdownGracePeriod", "be 0, or 1s or more", func(c *kubeletConfig) bool { return underASecond(c.ShutdownGracePeriod.Duration) }),
	refuse("shutdownGracePeriodCriticalPods", "be 0, or 1s or more", func(c *kubeletConfig) bool {
		return underASecond(c.ShutdownGracePeriodCriticalPods.Duration)
	}),
	refuse("cpuCFSQuotaPeriod", "be from 1ms to 1s", func(c *kubeletConfig) bool {
		period := c.CPUCFSQuotaPeriod
		return period != nil && (period.Duration < time.Millisecond || period.Duration > time.Second)
	}),
	refuse("containerLogMonitorInterval", "be 3s or more", func(c *kubeletConfig) bool {
		return c.ContainerLogMonitorInterval != nil && c.ContainerLogMonitorInterval.Duration < 3*time.Second
	}),
	refuse("crashLoopBackOff.maxContainerRestartPeriod", "be from 1s to 5m", func(c *kubeletConfig) bool {
		period := c.CrashLoopBackOff.MaxContainerRestartPeriod
		return period != nil && (period.Milliseconds() < 1000 || period.Milliseconds() > 300_000)
	}),

	refuse("maxOpenFiles", "be 0 or more", func(c *kubeletConfig) bool { return c.MaxOpenFiles < 0 }),
	refuse("memoryThrottlingFactor", "be above 0 and at most 1", func(c *kubeletConfig) bool {
		factor := ptr.Deref(c.MemoryThrottlingFactor, 1)
		return factor <= 0 || factor > 1
	}),
	refuse("tracing.samplingRatePerMillion", "be from 0 to 1000000", func(c *kubeletConfig) bool {
		if c.Tracing == nil {
			return false
		}
		rate := ptr.Deref(c.Tracing.SamplingRatePerMillion, 0)
		return rate < 0 || rate > 1_000_000
	}),
	refuse("containerLogMaxSize", "be a whole quantity, such as 50Mi", func(c *kubeletConfig) bool {
		size, err := resource.ParseQuantity(c.ContainerLogMaxSize)
		_, whole := size.AsInt64()
		return c.ContainerLogMaxSize != "" && (err != nil || !whole)
	}),
	refuse("podLogsDir", "be a clean, absolute path in ASCII", func(c *kubeletConfig) bool {
		dir := c.PodLogsDir
		return dir != "" && (!path.IsAbs(dir) || path.Clean(dir) != dir || strings.ContainsFunc(dir, func(r rune) bool { return r > unicode.MaxASCII }))
	}),
	refuse("reservedSystemCPUs", "be a list of CPUs, such as 0-1,4", func(c *kubeletConfig) bool { return !isCPUList(c.ReservedSystemCPUs) }),
	refuse("tlsCipherSuites", "hold only IANA names that Go knows, such as TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256", func(c *kubeletConfig) bool {
		return slices.ContainsFunc(c.TLSCipherSuites, unknownCipherSuite)
	}),
	refuse("allowedUnsafeSysctls", "hold only namespaced sysctls: kernel.shm*, kernel.msg*, kernel.sem, fs.mqueue.* or net.*", func(c *kubeletConfig) bool {
		return slices.ContainsFunc(c.AllowedUnsafeSysctls, func(name string) bool { return !sysctlPattern.MatchString(name) || !namespaced.MatchString(name) })
	}),
	refuse("registerWithTaints", "hold only taints with a valid key, value and effect, and no timeAdded", func(c *kubeletConfig) bool {
		return slices.ContainsFunc(c.RegisterWithTaints, invalidTaint)
	}),
	refuse("enforceNodeAllocatable", "have each entry be "+oneOf(enforcements), func(c *kubeletConfig) bool {
		return slices.ContainsFunc(c.EnforceNodeAllocatable, func(entry string) bool { return !slices.Contains(enforcements, entry) })
	}),
	refuse("enforceNodeAllocatable", "hold nothing beside none", func(c *kubeletConfig) bool {
		return len(c.EnforceNodeAllocatable) > 1 && slices.Contains(c.EnforceNodeAllocatable, "none")
	}),
	refuse("enforceNodeAllocatable", "not hold both a reservation and its compressible form", func(c *kubeletConfig) bool {
		return slices.ContainsFunc(c.EnforceNodeAllocatable, func(entry string) bool { return slices.Contains(c.EnforceNodeAllocatable, entry+"-compressible") })
	}),
	refuse("enforceNodeAllocatable", "hold no entry twice", func(c *kubeletConfig) bool {
		return len(slices.Compact(slices.Sorted(slices.Values(c.EnforceNodeAllocatable)))) < len(c.EnforceNodeAllocatable)
	}).during(18, 0),
	refuse("enforceNodeAllocatable", "hold no compressible form before 4.19", func(c *kubeletConfig) bool {
		return slices.ContainsFunc(c.EnforceNodeAllocatable, func(entry string) bool { return strings.HasSuffix(entry, "-compressible") })
	}).during(0, 19),
	refuse("runOnce", "not be set", func(c *kubeletConfig) bool { return c.RunOnce }).during(19, 0),
	refuse("memorySwap.swapBehavior", "be NoSwap or LimitedSwap", func(c *kubeletConfig) bool { return c.MemorySwap.SwapBehavior == "UnlimitedSwap" }).during(17, 0),
	refuse("userNamespaces.idsPerPod", "be a multiple of 65536, below 2^32", func(c *kubeletConfig) bool {
		if c.UserNamespaces == nil {
			return false
		}
		ids := ptr.Deref(c.UserNamespaces.IDsPerPod, 1<<16)
		return ids <= 0 || ids%(1<<16) != 0 || ids >= 1<<32
	}),
	refuse("preloadedImagesVerificationAllowlist", "hold only images with their registry and no tag, or prefixes that end in /*", func(c *kubeletConfig) bool {
		return slices.ContainsFunc(c.PreloadedImagesVerificationAllowlist, func(pattern string) bool { return !allowlistEntry.MatchString(pattern) })
	}),
	refuse("tracing.endpoint", "be HOST:PORT, or have the scheme dns, unix or unix-abstract", func(c *kubeletConfig) bool {
		if c.Tracing == nil {
			return false
		}
		scheme, _, found := strings.Cut(ptr.Deref(c.Tracing.Endpoint, ""), "://")
		return found && !slices.Contains([]string{"dns", "unix", "unix-abstract"}, strings.ToLower(scheme))
	}),
	refuse("showHiddenMetricsForVersion", "be the minor version before the kubelet's, such as 1.33", func(c *kubeletConfig) bool {
		return c.ShowHiddenMetricsForVersion != "" && !minorVersion.MatchString(c.ShowHiddenMetricsForVersion)
	}),
	refuse("logging.vmodule", "hold only patterns with no = or comma, and come with the format text", func(c *kubeletConfig) bool {
		for _, item := range c.Logging.VModule {
			if c.Logging.Format == "json" || item.FilePattern == "" || strings.ContainsAny(item.FilePattern, "=,") {
				return true
			}
		}
		return false
	}),
	refuse("reservedMemory", "name only memory and huge pages, each once for a NUMA node, and none as zero", invalidReservedMemory),
	refuseEntries("kubeReserved", "be "+oneOf(reservable), kubeReserved, func(_ *kubeletConfig, name, _ string) bool {
		return !slices.Contains(reservable, name)
	}),
	refuseEntries("kubeReserved", "be a quantity, such as 500m or 2Gi", kubeReserved, func(c *kubeletConfig, name, value string) bool {
		replaced := name == "cpu" && c.ReservedSystemCPUs != ""
		return !isAmount(value) && !replaced
	}),
	refuseEntries("qosReserved", "be memory, from 0% to 100%", func(c *kubeletConfig) map[string]string { return c.QOSReserved },
		func(_ *kubeletConfig, name, value string) bool {
			percent, err := strconv.Atoi(strings.TrimRight(value, "%"))
			return name != "memory" || !strings.HasSuffix(value, "%") || err != nil || percent < 0 || percent > 100
		}),
})

var (
	sysctlPattern  = regexp.MustCompile(`^([a-z0-9]([-_a-z0-9]*[a-z0-9])?[./])*(([a-z0-9][-_a-z0-9]*)?\*|[a-z0-9]([-_a-z0-9]*[a-z0-9])?)$`)
	namespaced     = regexp.MustCompile(`^(net[./]|fs[./]mqueue[./]|kernel[./](shm|msg|sem\*?$))`)
	minorVersion   = regexp.MustCompile(`^1\.\d+$`)
	allowlistEntry = regexp.MustCompile(`^([^\s*]+/\*|[\w.:-]+/[a-z0-9._/-]+)$`)
	// No machine has such a CPU, and a range that reaches it takes gigabytes to parse.
	hugeCPU = regexp.MustCompile(`[1-9]\d{5}`)
)

func kubeReserved(c *kubeletConfig) map[string]string { return c.KubeReserved }

func underASecond(period time.Duration) bool { return period != 0 && period < time.Second }

func isAmount(text string) bool {
	amount, err := resource.ParseQuantity(text)
	return err == nil && amount.Sign() >= 0
}

func isCPUList(text string) bool {
	if hugeCPU.MatchString(text) {
		return false
	}
	_, err := cpuset.Parse(text)
	return err == nil
}

// unknownCipherSuite allows the old names of the ChaCha20 suites, which lack the hash.
func unknownCipherSuite(name string) bool {
	return !slices.ContainsFunc(slices.Concat(tls.CipherSuites(), tls.InsecureCipherSuites()), func(suite *tls.CipherSuite) bool {
		return suite.Name == name || strings.HasSuffix(name, "WITH_CHACHA20_POLY1305") && suite.Name == name+"_SHA256"
	})
}

func invalidTaint(taint corev1.Taint) bool {
	effects := []corev1.TaintEffect{"", corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute}
	return len(validation.IsQualifiedName(taint.Key))+len(validation.IsValidLabelValue(taint.Value)) > 0 ||
		!slices.Contains(effects, taint.Effect) || taint.TimeAdded != nil
}
