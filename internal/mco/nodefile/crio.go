package nodefile

import (
	"maps"
	"slices"
	"strings"
)

// CRIO is what one of CRI-O's files says of OCI runtimes.
type CRIO struct {
	DefaultRuntime string `json:"defaultRuntime,omitempty"`
	// Runtimes names those that the file defines.
	Runtimes []string `json:"runtimes,omitempty"`
}

// crioConfig has the settings that administrators change. CRI-O stops on a value of the wrong type.
type crioConfig struct {
	Crio struct {
		Runtime struct {
			DefaultRuntime string   `toml:"default_runtime"`
			LogLevel       string   `toml:"log_level"`
			CgroupManager  string   `toml:"cgroup_manager"`
			PidsLimit      int64    `toml:"pids_limit"`
			LogSizeMax     int64    `toml:"log_size_max"`
			SELinux        bool     `toml:"selinux"`
			Ulimits        []string `toml:"default_ulimits"`
			Capabilities   []string `toml:"default_capabilities"`
			Sysctls        []string `toml:"default_sysctls"`
			Env            []string `toml:"default_env"`
			Devices        []string `toml:"allowed_devices"`
			HooksDir       []string `toml:"hooks_dir"`
			Runtimes       map[string]struct{}
		}
		Image struct {
			PauseImage   string   `toml:"pause_image"`
			PinnedImages []string `toml:"pinned_images"`
		}
	}
}

var crioLogLevels = []string{"", "panic", "fatal", "error", "warn", "warning", "info", "debug", "trace"}

func inspectCRIO(content []byte) Facts {
	var config crioConfig
	if flaws := decodeTOML(RuntimeRefuses, content, &config); flaws != nil {
		return Facts{Flaws: flaws}
	}
	runtime := config.Crio.Runtime
	facts := Facts{CRIO: &CRIO{DefaultRuntime: runtime.DefaultRuntime, Runtimes: slices.Sorted(maps.Keys(runtime.Runtimes))}}
	if !slices.Contains(crioLogLevels, strings.ToLower(runtime.LogLevel)) {
		facts.Flaws = append(facts.Flaws, Flaw{Kind: RuntimeRefuses, Key: "crio.runtime.log_level", Problem: "has a log_level that does not exist"})
	}
	if !slices.Contains([]string{"", "systemd", "cgroupfs"}, runtime.CgroupManager) {
		facts.Flaws = append(facts.Flaws, Flaw{Kind: RuntimeRefuses, Key: "crio.runtime.cgroup_manager", Problem: "has a cgroup_manager that does not exist"})
	}
	return facts
}

func inspectStorage(content []byte) Facts {
	var config struct {
		Storage struct {
			Driver, RunRoot, GraphRoot string
			Options                    struct {
				AdditionalImageStores []string
				Size                  string
			}
		}
	}
	return Facts{Flaws: decodeTOML(RuntimeRefuses, content, &config)}
}
