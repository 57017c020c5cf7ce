package nodefile

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// assertProblems matches a pattern against a line of "kind:line:key problem" for each problem. No pattern means no problem.
func assertProblems(t *testing.T, pattern string, problems []Problem, input any) {
	t.Helper()
	var lines []string
	for _, problem := range problems {
		lines = append(lines, fmt.Sprintf("%s:%d:%s %s", problem.Kind, problem.Line, problem.Key, problem.Message))
	}
	if pattern == "" {
		assert.Empty(t, lines, "%q", input)
		return
	}
	assert.Regexp(t, "^"+pattern+".*$", strings.Join(lines, "\n"), "%q", input)
}

func TestReaders(t *testing.T) {
	const (
		registry = "[[registry]]\nlocation = 'a.example'\n"
		mirror   = "[[registry.mirror]]\nlocation = 'b.example'\n"
		accept   = `[{"type": "insecureAcceptAnything"}]`
	)
	for name, cases := range map[string][][2]string{
		CRIODropIns + "50-site": {
			{"", ""},
			{"[crio.runtime]\nlog_level = 'DEBUG'\npids_limit = -1\nnew_key = 1\n[crio.runtime.runtimes.kata]\nruntime_type = 'vm'\nruntime_path = '/usr/bin/containerd-shim-kata-v2'", ""},
			{"[crio.runtime]\nlog_level = debug", "runtime:2: is not valid TOML"},
			{"[crio.runtime]\n[crio.runtime]", "runtime:2: is not valid TOML"},
			{"[crio.runtime]\npids_limit = '1'", "runtime:2:crio.runtime.pids_limit .*wrong type"},
			{"[crio.runtime]\nlog_level = 'verbose'", "runtime:0:crio.runtime.log_level"},
			{"[crio.runtime]\ncgroup_manager = 'v2'", "runtime:0:crio.runtime.cgroup_manager"},
			{"[crio.runtime]\ndefault_ulimits = ['nofile=1024:2048', 'memlock=-1:-1']\ndefault_sysctls = ['', 'a.b=0 1']\ndefault_capabilities = ['net_raw']\nlog_size_max = 8192", ""},
			{"[crio.runtime]\nadditional_devices = ['/dev/fuse', '/dev/a:rw', '/dev/a:/dev/b', '/dev/a:/dev/b:rwm']\nconmon_cgroup = 'pod'\ntimezone = 'Etc/GMT+1'", ""},
			{"[crio.runtime]\ndefault_ulimits = ['nofile=2:1']", "runtime:0:crio.runtime.default_ulimits"},
			{"[crio.runtime]\ndefault_ulimits = ['files=1']", "runtime:0:crio.runtime.default_ulimits"},
			{"[crio.runtime]\ndefault_sysctls = ['a.b = 1']", "runtime:0:crio.runtime.default_sysctls"},
			{"[crio.runtime]\ndefault_capabilities = ['CAP_KILL']", "runtime:0:crio.runtime.default_capabilities"},
			{"[crio.runtime]\nLog_Size_Max = 0", "runtime:0:crio.runtime.log_size_max"},
			{"[crio.runtime]\ninfra_ctr_cpuset = '0..3'", "runtime:0:crio.runtime.infra_ctr_cpuset"},
			{"[crio.runtime]\nadditional_devices = ['/dev/a:/mnt/a']", "runtime:0:crio.runtime.additional_devices"},
			{"[crio.runtime]\nconmon_cgroup = 'system'", "runtime:0:crio.runtime.conmon_cgroup"},
			{"[crio.runtime]\nlog_filter = '('", "runtime:0:crio.runtime.log_filter"},
			{"[crio.runtime]\nread_only = 'true'", "runtime:0:crio.runtime.read_only .*wrong type"},
			{"[crio]\npids_limit = 1", "ignored:0:pids_limit .*outside .crio.runtime."},
			{"[crio]\nlog_dir = 'logs'", "runtime:0:crio.log_dir"},
			{"[crio]\nstorage_option = ['overlay.size=1G', 'overlay.quota=1']", "runtime:0:crio.storage_option"},
			{"[crio.api]\nstream_port = 10010", "runtime:0:crio.api.stream_port .*wrong type"},
			{"[crio.api]\nstream_idle_timeout = '1d'", "runtime:0:crio.api.stream_idle_timeout"},
			{"[crio.image]\nimage_volumes = 'copy'", "runtime:0:crio.image.image_volumes"},
			{"[crio.image]\npull_progress_timeout = '10'", "runtime:0:crio.image.pull_progress_timeout .*wrong type"},
			{"[crio.stats]\nincluded_pod_metrics = ['all', 'cpu']", "runtime:0:crio.stats.included_pod_metrics"},
			{"[crio.runtime.runtimes.a]\nruntime_config_path = '/a'", "runtime:0:crio.runtime.runtimes.a.runtime_config_path"},
			{"[crio.runtime.runtimes.a]\nallowed_annotations = ['run.oci.', 'a']", "runtime.*entry 2 of"},
			{"[crio.runtime.workloads.a]\nactivation_annotation = 'a'\nresources = {cpushares = 0, cpuset = '0-1'}", ""},
			{"[crio.runtime.workloads.a]\nactivation_annotation = 'a'\nresources = {cpuperiod = 10}", "runtime.*cpuperiod"},
			{"[crio.runtime.workloads.a.resources]", "runtime.*no activation_annotation"},
		},
		"/etc/modules-load.d/a.conf": {{"# a b\nvfio-pci\n", ""}, {"\nkvm nested=1", "ignored:2: .*more than"}},
		StorageConf: {
			{"[storage]\ndriver = 'overlayfs'", "runtime:0:storage.driver"},
			{"[storage]\nimagestore = '/var/lib/containers/storage'", "runtime:0:storage.imagestore"},
			{"[storage.options]\nsize = '8GiB'\nadditionallayerstores = ['/a:ref']", ""},
			{"[storage.options]\nsize = '8Gi'", "runtime:0:storage.options.size"},
			{"[storage.options]\nadditionalimagestores = ['images']", "runtime:0:storage.options.additionalimagestores"},
			{"[storage.options]\nadditionallayerstores = ['/a:ro']", "runtime:0:storage.options.additionallayerstores"},
			{"[storage.options.overlay]\nskip_mount_home = true", "runtime:0:storage.options.overlay.skip_mount_home .*wrong type"},
			{"[storage]\ndriver = 'overlay'\n[storage.options.overlay]\ninodes = '1k'", "runtime:0:storage.options.overlay.inodes"},
			{"[storage.options.pull_options]\nenable_partial_images = true", "runtime.*wrong type"},
			{"[storage]\ndriver = 'overlay'\n[storage.options]\nsize = ''\n[storage.options.overlay]\nsize = '8G'", ""},
			{"[storage.options]\nadditionalimagestores = '/a'", "runtime:2:.*wrong type"},
		},
		RegistriesConf: {
			{"unqualified-search-registries = ['a.example:5000/']\nshort-name-mode = ''\n" + registry + mirror + "pull-from-mirror = 'all'", ""},
			{"[[registry]]\nprefix = '*.example'\nblocked = true", ""},
			{"[registries.search]\nregistries = ['a.example']", ""},
			{"[registries]\nunknown = 1", ""},
			{registry + registry, ""},
			{registry + registry + "insecure = true", "runtime.*differ in insecure"},
			{"[registries.block]\nregistries = ['a.example']\n" + registry, "runtime.*mixes"},
			{"[registry]\nlocation = 'a.example'", "runtime.*wrong type"},
			{"short-name-mode = 'strict'", "runtime.*short-name-mode"},
			{"unqualified-search-registries = ['a.example/b']", "runtime.*search registry"},
			{"[[registry]]\nprefix = 'a.example'", "runtime.*neither a location"},
			{"[[registry]]\nprefix = '*.example/a'", "runtime.*wildcard prefix that"},
			{"[[registry]]\nlocation = 'https://a.example'", "runtime.*registry with http"},
			{registry + "[[registry.mirror]]", "runtime.*no location"},
			{registry + "mirror-by-digest-only = true\n" + mirror + "pull-from-mirror = 'tag-only'", "runtime.*sets both"},
			{registry + mirror + "pull-from-mirror = 'digest'", "runtime.*does not exist"},
		},
		RegistriesConf + ".d/notes.txt": {{"[", ""}},
		PolicyJSON: {
			{`{"default": ` + accept + `}`, ""},
			{`{"default": [{"type": "reject"}], "transports": {"docker": {"a.example": ` + accept + `}}}`, ""},
			{"{\n\"default\": [],}", "runtime:2: is not valid JSON"},
			{`{}`, "runtime.*no default"},
			{`{"default": ` + accept + `, "Transports": {}}`, "runtime.*unknown key Transports"},
			{`{"default": [{"type": "accept"}]}`, "runtime.*unknown type"},
			{`{"default": ` + accept + `, "transports": {"docker": {"a.example": []}}}`, "runtime.*empty"},
			{`{"default": [{"type": "reject"}]}`, "runtime.*rejects every image"},
		},
		"/etc/containers/registries.d/a.yaml": {{"# nothing", ""}, {"docker: {a.example: {}}", ""}, {"docker: [", "runtime.*YAML"}},
		PullSecret:                            {{`{"auths": {"a.example": {"auth": "YTpi"}}}`, ""}, {`{}`, "runtime.*no credentials"}, {`{"auths": {"a.example": 1}}`, "runtime:1: "}},
		"/etc/cni/net.d/a.conf":               {{`{"name": "a", "type": "bridge"}`, ""}, {`{"name": "a"}`, "cni.*no plugin type"}, {`{`, "cni.*not valid JSON"}},
		"/etc/cni/net.d/a.conflist": {
			{`{"cniVersion": "0.4.0", "name": "a", "plugins": [{"type": "bridge"}]}`, ""},
			{`{"name": "a", "plugins": [{}]}`, "cni.*not a list"},
		},
		"/etc/cni/net.d/a.kubeconfig": {{"kind: Config", ""}},
		NodeSizing: {
			{"SYSTEM_RESERVED_MEMORY=\"2Gi\"\nSYSTEM_RESERVED_CPU=", ""},
			{"\nSYSTEM_RESERVED_MEMORY=2GB", "kubelet:2:systemReserved.memory"},
			{"SYSTEM_RESERVED_MEMORY=auto\nNODE_SIZING_ENABLED=true", ""},
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, c := range cases {
				facts := Inspect(name, []byte(c[0]))
				if facts.CRIO != nil {
					facts.Problems = append(facts.Problems, slices.Concat(slices.Collect(maps.Values(facts.CRIO.Settings))...)...)
				}
				assertProblems(t, c[1], facts.Problems, c[0])
			}
		})
	}
}

func TestFactsQuoteNoContent(t *testing.T) {
	for _, c := range [][2]string{
		{KubeletConf, kubeletHead + "hairpinMode: s3cret\nsyncFrequency: s3cret"},
		{KubeletConf, kubeletHead + "hairpinMode: s3cret\nreservedSystemCPUs: s3cret\nevictionSoft: {memory.available: s3cret}"},
		{SystemdUnits + "a.service", "s3cret\n[Service]\ns3cret==\nType=s3cret\nBusName=s3cret\nExecStart=/bin/sh -c '/bin/a s3cret' s3cret\n[s3cret"},
		{SystemdUnits + "a.mount", "[Mount]\nWhat=//s3cret/a\nOptions=password=s3cret\nWhere=s3cret"},
		{PullSecret, `{"auths": {"s3cret": 1}}`},
		{CRIODropIns + "a", "a = s3cret"},
		{CRIODropIns + "a", "[crio.runtime]\nread_only = 's3cret'\ndefault_sysctls = ['s3cret']\nruntimes.a.allowed_annotations = ['s3cret']"},
		{KubeletDropIns + "a.conf", kubeletHead + "s3: s3cret\nstaticPodURLHeader: {a: [s3cret]}"},
	} {
		facts := Inspect(c[0], []byte(c[1]))
		saved, err := json.Marshal(facts)
		require.NoError(t, err)
		assert.NotEmpty(t, facts.Problems, c[1])
		assert.NotContains(t, string(saved), "s3cret")
	}
}

func TestMisplaced(t *testing.T) {
	for file, instead := range map[string]string{
		"/etc/crio/conf.d/50-a":                       "/etc/crio/crio.conf.d/50-a",
		"/etc/kubernetes/kubelet.conf.d/a.conf":       "/etc/openshift/kubelet.conf.d/a.conf",
		"/etc/networkmanager/conf.d/a.conf":           "/etc/NetworkManager/conf.d/a.conf",
		"/etc/modules_load.d/a":                       "/etc/modules-load.d/a.conf",
		"/etc/udev/rules.d/99-a.conf":                 "/etc/udev/rules.d/99-a.rules",
		"/etc/containers/registries.d/a.conf":         "/etc/containers/registries.conf.d/a.conf",
		"/etc/systemd/system/crio.service.d/override": "/etc/systemd/system/crio.service.d/override.conf",
		"/etc/systemd/a.service":                      "/etc/systemd/system/a.service",
		"/etc/sudoers.d/site.conf":                    "/etc/sudoers.d/site-conf",
		"/etc/chrony/chrony.conf":                     "/etc/chrony.conf",

		"/etc/sysctl.d/a.conf": "", "/etc/sysctl.d/a.conf.disabled": "", "/etc/ssh/ssh_config.d/a.conf": "", "/etc/site/a": "",
		"/etc/agent/rootfs/etc/sysctl.d/a.conf": "", "/etc/systemd/system/crio.service.d/proxy.env": "",
	} {
		assert.Equal(t, instead, Misplaced(file), file)
	}
}
