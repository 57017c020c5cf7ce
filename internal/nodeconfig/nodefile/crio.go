package nodefile

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// CRIO is what one of CRI-O's files says of OCI runtimes and of the pause image.
type CRIO struct {
	DefaultRuntime string `json:"defaultRuntime,omitempty"`
	// Runtimes names those that the file defines.
	Runtimes []string `json:"runtimes,omitempty"`
	// Binaries maps those of them that name their binary to its path.
	Binaries   map[string]string `json:"binaries,omitempty"`
	PauseImage string            `json:"pauseImage,omitempty"`
}

// CRIOConfig has the settings that administrators change. CRI-O stops on a value of the wrong type.
type CRIOConfig struct {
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
			Runtimes       map[string]struct {
				Path string `toml:"runtime_path"`
			}
		}
		Network struct {
			Dir        string   `toml:"network_dir"`
			PluginDir  string   `toml:"plugin_dir"`
			PluginDirs []string `toml:"plugin_dirs"`
			Default    string   `toml:"cni_default_network"`
		}
		Image struct {
			PauseImage   string   `toml:"pause_image"`
			PinnedImages []string `toml:"pinned_images"`
		}
	}
}

var crioLogLevels = []string{"", "panic", "fatal", "error", "warn", "warning", "info", "debug", "trace"}

func inspectCRIO(content []byte) Facts {
	var config CRIOConfig
	if problems := decodeTOML(RuntimeRefuses, content, &config); problems != nil {
		return Facts{Problems: problems}
	}
	runtime := config.Crio.Runtime
	facts := Facts{CRIO: &CRIO{DefaultRuntime: runtime.DefaultRuntime, Runtimes: slices.Sorted(maps.Keys(runtime.Runtimes)), Binaries: map[string]string{}}}
	for name, handler := range runtime.Runtimes {
		if path.IsAbs(handler.Path) {
			facts.CRIO.Binaries[name] = handler.Path
		}
	}
	facts.CRIO.PauseImage = wholeImageName.FindString(config.Crio.Image.PauseImage)
	if !slices.Contains(crioLogLevels, strings.ToLower(runtime.LogLevel)) {
		facts.Problems = append(facts.Problems, Problem{Kind: RuntimeRefuses, Key: "crio.runtime.log_level", Message: "has a log_level that does not exist"})
	}
	if !slices.Contains([]string{"", "systemd", "cgroupfs"}, runtime.CgroupManager) {
		facts.Problems = append(facts.Problems, Problem{Kind: RuntimeRefuses, Key: "crio.runtime.cgroup_manager", Message: "has a cgroup_manager that does not exist"})
	}
	return facts
}

// Storage is what a ContainerRuntimeConfig can set in storage.conf.
type Storage struct {
	// Size limits each container's writable layer.
	Size string `json:"size,omitempty"`
	// Stores lists the additional stores of images and layers.
	Stores []string `json:"stores,omitempty"`
}

func inspectStorage(content []byte) Facts {
	var config struct {
		Storage struct {
			Driver, RunRoot, GraphRoot string
			Options                    struct {
				AdditionalImageStores, AdditionalLayerStores []string
				Size                                         string
				Overlay                                      struct{ Size string }
			}
		}
	}
	if problems := decodeTOML(RuntimeRefuses, content, &config); problems != nil {
		return Facts{Problems: problems}
	}
	options := config.Storage.Options
	return Facts{Storage: &Storage{Size: cmp.Or(options.Size, options.Overlay.Size), Stores: slices.Concat(options.AdditionalImageStores, options.AdditionalLayerStores)}}
}
