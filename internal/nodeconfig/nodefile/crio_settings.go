package nodefile

import (
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/docker/go-units"
)

// What CRI-O 1.27 to 1.36 checks before it starts. Whatever depends on the machine has no rule.

const (
	crioRuntimes  = "crio.runtime.runtimes"
	crioWorkloads = "crio.runtime.workloads"
)

// crioTables gives the keys of each table. A key's @N is the first OpenShift 4.N that has it.
var crioTables = map[string]tomlKeys{
	"crio": {
		tomlText: "root runroot imagestore@16 storage_driver log_dir version_file version_file_persist clean_shutdown_file",
		tomlFlag: "internal_wipe internal_repair@15",
		tomlList: "storage_option",
	},
	"crio.api": {
		tomlText:   "listen stream_address stream_port stream_tls_cert stream_tls_key stream_tls_ca stream_idle_timeout tls_min_version@22",
		tomlFlag:   "stream_enable_tls",
		tomlNumber: "grpc_max_send_msg_size grpc_max_recv_msg_size",
		tomlList:   "tls_cipher_suites@22",
	},
	"crio.runtime": {
		tomlText: `default_runtime decryption_keys_path conmon conmon_cgroup seccomp_profile privileged_seccomp_profile@20 apparmor_profile
			blockio_config_file irqbalance_config_file irqbalance_config_restore_file rdt_config_file cgroup_manager default_mounts_file
			container_exits_dir container_attach_socket_dir bind_mount_prefix uid_mappings gid_mappings log_level log_filter namespaces_dir
			pinns_path separate_pull_cgroup infra_ctr_cpuset shared_cpuset@15 timezone@17`,
		tomlFlag: `no_pivot selinux log_to_journald drop_infra_ctr read_only add_inheritable_capabilities device_ownership_from_security_context
			blockio_reload@16 enable_criu_support enable_pod_events hostnetwork_disable_selinux disable_hostport_mapping@15`,
		tomlNumber: "pids_limit log_size_max ctr_stop_timeout minimum_mappable_uid minimum_mappable_gid min_injected_gomaxprocs@18",
		tomlList: `conmon_env hooks_dir default_capabilities default_env default_sysctls default_ulimits allowed_devices additional_devices
			cdi_spec_dirs absent_mount_sources_to_reject additional_artifact_stores@22`,
		tomlTable: "runtimes workloads",
	},
	"crio.image": {
		tomlText: `default_transport global_auth_file namespaced_auth_dir@21 pause_image pause_image_auth_file pause_command signature_policy
			signature_policy_dir image_volumes big_files_temporary_dir short_name_mode@21`,
		tomlFlag:     "auto_reload_registries@17 oci_artifact_mount_support@20",
		tomlDuration: "pull_progress_timeout@16",
		tomlList:     "pinned_images@15 insecure_registries",
	},
	"crio.network": {tomlText: "cni_default_network network_dir plugin_dir", tomlList: "plugin_dirs", tomlDuration: "cni_status_grace_period@23"},
	"crio.metrics": {
		tomlText: "metrics_host@15 metrics_socket metrics_cert metrics_key", tomlFlag: "enable_metrics", tomlNumber: "metrics_port", tomlList: "metrics_collectors",
	},
	"crio.tracing": {tomlText: "tracing_endpoint", tomlFlag: "enable_tracing", tomlNumber: "tracing_sampling_rate_per_million"},
	"crio.stats":   {tomlNumber: "stats_collection_period collection_period@17", tomlList: "included_pod_metrics@17"},
	"crio.nri": {
		tomlText: "nri_listen nri_plugin_dir nri_plugin_config_dir", tomlFlag: "enable_nri nri_disable_connections",
		tomlDuration: "nri_plugin_registration_timeout nri_plugin_request_timeout",
	},
}

var (
	handlerKeys = tomlKeys{
		tomlText: `runtime_config_path runtime_path runtime_type runtime_root monitor_path monitor_cgroup monitor_exec_cgroup container_min_memory@16
			exec_cpu_affinity@21 seccomp_profile@21`,
		tomlFlag:   "privileged_without_host_devices runtime_pull_image@15 no_sync_log@18 inherit_default_runtime@18 stream_websockets@21",
		tomlNumber: "container_create_timeout@22",
		tomlList:   "allowed_annotations monitor_env",
		tomlTable:  "platform_runtime_paths default_annotations@18",
	}
	workloadKeys = tomlKeys{tomlText: "activation_annotation annotation_prefix", tomlList: "allowed_annotations", tomlTable: "resources"}
	resourceKeys = tomlKeys{tomlText: "cpuset", tomlNumber: "cpushares cpuquota@16 cpuperiod@16 cpulimit@16"}
)

var (
	capabilities = strings.Fields(`CHOWN DAC_OVERRIDE DAC_READ_SEARCH FOWNER FSETID KILL SETGID SETUID SETPCAP LINUX_IMMUTABLE NET_BIND_SERVICE
		NET_BROADCAST NET_ADMIN NET_RAW IPC_LOCK IPC_OWNER SYS_MODULE SYS_RAWIO SYS_CHROOT SYS_PTRACE SYS_PACCT SYS_ADMIN SYS_BOOT SYS_NICE
		SYS_RESOURCE SYS_TIME SYS_TTY_CONFIG MKNOD LEASE AUDIT_WRITE AUDIT_CONTROL SETFCAP MAC_OVERRIDE MAC_ADMIN SYSLOG WAKE_ALARM BLOCK_SUSPEND
		AUDIT_READ PERFMON BPF CHECKPOINT_RESTORE`)
	podMetrics = strings.Fields("cpu disk diskIO hugetlb memory network oom process spec pressure")

	// allowable maps each annotation that a runtime or a workload may allow to the first release that knows it.
	allowable = sinceOf(`io.kubernetes.cri-o.userns-mode io.kubernetes.cri-o.cgroup2-mount-hierarchy-rw io.kubernetes.cri-o.UnifiedCgroup
		io.kubernetes.cri-o.ShmSize io.kubernetes.cri-o.Devices io.kubernetes.cri-o.TrySkipVolumeSELinuxLabel io.kubernetes.cri-o.seccompNotifierAction
		io.kubernetes.cri-o.umask io.kubernetes.cri-o.LinkLogs io.kubernetes.cri.rdt-class io.kubernetes.cri.container-type io.containers.trace-syscall
		cpu-load-balancing.crio.io cpu-quota.crio.io irq-load-balancing.crio.io cpu-c-states.crio.io cpu-freq-governor.crio.io
		bundle org.systemd.property. org.criu.config module.wasm.image/variant run.oci.
		io.kubernetes.cri-o.PodLinuxOverhead@15 io.kubernetes.cri-o.PodLinuxResources@15 cpu-shared.crio.io@15
		seccomp-profile.kubernetes.cri-o.io@17 io.kubernetes.cri-o.DisableFIPS@17
		io.kubernetes.cri-o.Spoofed@22 io.kubernetes.cri-o.PlatformRuntimePath@22 org.opencontainers.image.stopSignal@22
		cgroup2-mount-hierarchy-rw.crio.io@22 devices.crio.io@22 disable-fips.crio.io@22 link-logs.crio.io@22 platform-runtime-path.crio.io@22
		pod-linux-overhead.crio.io@22 pod-linux-resources.crio.io@22 seccomp-notifier-action.crio.io@22 seccomp-profile.crio.io@22 shm-size.crio.io@22
		spoofed.crio.io@22 try-skip-volume-selinux-label.crio.io@22 umask.crio.io@22 unified-cgroup.crio.io@22 userns-mode.crio.io@22`)

	deviceEntry = regexp.MustCompile(`^(/dev/[^:]*(:|:[rwm]{1,3})?|/[^:]*:/dev/[^:]*|(/dev/[^:]*:[rwm]{0,3}|/[^:]*:/dev/[^:]*):[rwm]{1,3})?$`)
	shimBinary  = regexp.MustCompile(`containerd-shim-[a-zA-Z0-9+-]+-v2`)
	zoneName    = regexp.MustCompile(`^[\w+/-]*$`)
)

const aMonitorCgroup = "be pod, or a slice such as system.slice"

var crioRules = map[string][]tomlRule{
	"crio": {
		textRule("log_dir", "be an absolute path", path.IsAbs),
		textRule("storage_driver", "be a driver that exists, such as overlay", isStorageDriver),
		eachRule("storage_option", "be KEY=VALUE, with an option and a value that the driver takes", isStorageOption),
	},
	"crio.api": {
		textRule("stream_idle_timeout", "be a duration, such as 4h", func(value string) bool { return value == "" || isDuration(value) }),
		textRule("stream_port", "be a port", func(value string) bool {
			port, err := strconv.Atoi(value)
			return err != nil || port >= 0 && port <= math.MaxUint16
		}),
		wordRule("tls_min_version", "", "VersionTLS12", "VersionTLS13"),
		{key: "tls_cipher_suites", must: "hold only IANA names that Go knows", broken: func(t table) bool {
			return t.text("tls_min_version") != "VersionTLS13" && slices.ContainsFunc(t.list("tls_cipher_suites"), unknownCipherSuite)
		}},
	},
	"crio.runtime": {
		textRule("log_level", "be one of fatal, panic, error, warn, info, debug, trace", func(value string) bool {
			return slices.Contains([]string{"panic", "fatal", "error", "warn", "warning", "info", "debug", "trace"}, strings.ToLower(value))
		}),
		textRule("log_filter", "be a regular expression", func(value string) bool {
			_, err := regexp.Compile(value)
			return err == nil
		}),
		wordRule("cgroup_manager", "systemd", "cgroupfs"),
		textRule("conmon_cgroup", aMonitorCgroup, isMonitorCgroup),
		textRule("infra_ctr_cpuset", "be a list of CPUs, such as 0-1,4", isCPUList),
		textRule("timezone", "be local, or a name such as Europe/Paris", zoneName.MatchString),
		numberRule("log_size_max", "be negative, or 8192 or more", func(value int64) bool { return value < 0 || value >= 8192 }),
		numberRule("min_injected_gomaxprocs", "be 0 or more", func(value int64) bool { return value >= 0 }),
		eachRule("default_ulimits", "be NAME=SOFT:HARD, such as nofile=1024:2048, with SOFT at most HARD", func(entry string) bool {
			_, err := units.ParseUlimit(entry)
			return err == nil
		}),
		eachRule("default_sysctls", "be KEY=VALUE, with no space around either", func(entry string) bool {
			key, value, assigns := strings.Cut(entry, "=")
			return entry == "" || assigns && key == strings.TrimSpace(key) && value == strings.TrimSpace(value)
		}),
		eachRule("default_capabilities", "be a capability without CAP_, such as NET_RAW", func(entry string) bool {
			return slices.Contains(capabilities, strings.ToUpper(entry))
		}),
		eachRule("additional_devices", "be HOST[:CONTAINER][:rwm], with a path below /dev in the container", deviceEntry.MatchString),
		eachRule("additional_artifact_stores", "be an absolute path", path.IsAbs),
	},
	"crio.image": {
		wordRule("image_volumes", "mkdir", "bind", "ignore"),
		wordRule("short_name_mode", "", "enforcing", "disabled"),
		textRule("signature_policy_dir", "be an absolute path", path.IsAbs),
		textRule("namespaced_auth_dir", "be an absolute path", path.IsAbs),
		textRule("pause_image", "name an image", func(value string) bool { return value != "" && !strings.Contains(value, "://") }).from(16),
	},
	"crio.stats": {
		tomlRule{key: "included_pod_metrics", must: "be all, alone, or have each entry be " + oneOf(podMetrics), broken: func(t table) bool {
			metrics := t.list("included_pod_metrics")
			return !slices.Equal(metrics, []string{"all"}) && slices.ContainsFunc(metrics, func(name string) bool { return !slices.Contains(podMetrics, name) })
		}}.from(22),
	},
}

// handlerRules judge one table of crio.runtime.runtimes. One that inherits takes its type and paths from the default runtime.
var handlerRules = []tomlRule{
	wordRule("runtime_type", "", "oci", "vm", "pod"),
	wordRule("exec_cpu_affinity", "", "first"),
	{key: "runtime_path", must: "end in containerd-shim-NAME-v2 for the runtime_type vm", broken: func(t table) bool {
		return t.text("runtime_type") == "vm" && !t.flag("inherit_default_runtime") && !shimBinary.MatchString(path.Base(t.text("runtime_path")))
	}},
	{key: "runtime_config_path", must: "come with the runtime_type vm", broken: func(t table) bool {
		return t.text("runtime_config_path") != "" && t.text("runtime_type") != "vm" && !t.flag("inherit_default_runtime")
	}},
	{key: "no_sync_log", must: "come with the runtime_type oci", broken: func(t table) bool {
		return t.flag("no_sync_log") && t.text("runtime_type") != "" && t.text("runtime_type") != "oci"
	}},
	{key: "stream_websockets", must: "come with the runtime_type pod", broken: func(t table) bool {
		return t.flag("stream_websockets") && t.text("runtime_type") != "pod"
	}},
}

var resourceRules = []tomlRule{
	textRule("cpuset", "be a list of CPUs, such as 0-1,4", isCPUList),
	numberRule("cpuperiod", "be 0, or 1000 or more", func(value int64) bool { return value == 0 || value >= 1000 }),
	{key: "cpuquota", must: "be 0, or at least cpushares", broken: func(t table) bool {
		return t.number("cpuquota") != 0 && t.number("cpuquota") < t.number("cpushares")
	}},
}

func isMonitorCgroup(value string) bool {
	return value == "" || value == "pod" || strings.HasSuffix(value, ".slice")
}

func isDuration(value string) bool {
	_, err := time.ParseDuration(value)
	return err == nil
}
