package nodefile

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/docker/go-units"
)

// Storage is what a ContainerRuntimeConfig can set in storage.conf.
type Storage struct {
	// Size limits each container's writable layer.
	Size string `json:"size,omitempty"`
	// Stores lists the additional stores of images and layers.
	Stores []string `json:"stores,omitempty"`
}

var storageTables = map[string]tomlKeys{
	"storage": {tomlText: "driver runroot graphroot imagestore rootless_storage_path", tomlFlag: "transient_store", tomlList: "driver_priority"},
	"storage.options": {
		tomlText: "size ignore_chown_errors skip_mount_home mount_program mountopt root-auto-userns-user", tomlFlag: "disable-volatile",
		tomlNumber: "force_mask auto-userns-min-size auto-userns-max-size", tomlList: "additionalimagestores additionallayerstores", tomlTable: "pull_options",
	},
	"storage.options.overlay":      {tomlText: "size inodes ignore_chown_errors skip_mount_home mount_program mountopt force_mask use_composefs@18"},
	"storage.options.pull_options": {tomlText: "enable_partial_images use_hard_links ostree_repos convert_images"},
}

// overlayOptions says what the overlay driver takes for each of its options.
var overlayOptions = map[string]struct {
	must  string
	valid func(string) bool
}{
	"size":                  {"be a size such as 10G or 10GiB, and not Kubernetes' 10Gi", isSize},
	"inodes":                {"be a whole number", isCount},
	"skip_mount_home":       {`be "true" or "false"`, isGoBool},
	"ignore_chown_errors":   {`be "true" or "false"`, isGoBool},
	"use_composefs":         {`be "true" or "false"`, isGoBool},
	"force_mask":            {"be shared, private or an octal mode", isMask},
	"imagestore":            {"be an absolute path", isImageStore},
	"additionalimagestore":  {"be an absolute path", isImageStore},
	"additionallayerstore":  {"be an absolute path, with no option but :ref", isLayerStore},
	"mountopt":              {},
	"mount_program":         {},
	"override_kernel_check": {},
}

func overlayRules(options ...string) (rules []tomlRule) {
	for _, name := range options {
		option := overlayOptions[name]
		rules = append(rules, textRule(name, option.must, func(value string) bool { return value == "" || option.valid(strings.TrimSpace(value)) }))
	}
	return rules
}

var storageRules = map[string][]tomlRule{
	"storage": {
		textRule("driver", "be a driver that exists, such as overlay", isStorageDriver),
		tomlRule{key: "imagestore", must: "differ from graphroot", broken: func(t table) bool {
			return t.text("imagestore") == cmp.Or(t.text("graphroot"), "/var/lib/containers/storage")
		}}.from(16),
	},
	"storage.options": append(overlayRules("size", "skip_mount_home", "ignore_chown_errors"),
		eachRule("additionalimagestores", overlayOptions["imagestore"].must, isImageStore),
		eachRule("additionallayerstores", overlayOptions["additionallayerstore"].must, isLayerStore),
	),
	"storage.options.overlay": overlayRules("size", "inodes", "skip_mount_home", "ignore_chown_errors", "use_composefs", "force_mask"),
}

func inspectStorage(content []byte) Facts {
	var config struct {
		Storage struct {
			Driver  string
			Options struct {
				AdditionalImageStores, AdditionalLayerStores []string
				Size                                         string
				Overlay                                      struct{ Size string }
			}
		}
	}
	if problems := decodeTOML(RuntimeRefuses, content, &config); problems != nil {
		return Facts{Problems: problems}
	}
	options, file := config.Storage.Options, tableOf(content)
	facts := Facts{Storage: &Storage{Size: cmp.Or(options.Size, options.Overlay.Size), Stores: slices.Concat(options.AdditionalImageStores, options.AdditionalLayerStores)}}
	for _, name := range []string{"storage", "storage.options", "storage.options.overlay", "storage.options.pull_options"} {
		keys, values := storageTables[name], file.at(name)
		facts.Problems = append(facts.Problems, keys.mistyped(name, values)...)
		if name != "storage.options.overlay" || strings.HasPrefix(config.Storage.Driver, "overlay") {
			facts.Problems = append(facts.Problems, keys.broken(name, values, storageRules[name])...)
		}
	}
	return facts
}

func isStorageDriver(name string) bool {
	return slices.Contains([]string{"", "overlay", "overlay2", "vfs", "btrfs", "zfs", "aufs", "devicemapper"}, name)
}

// isStorageOption passes the options of other drivers than overlay.
func isStorageOption(entry string) bool {
	key, value, assigns := strings.Cut(entry, "=")
	driver, name, dotted := strings.Cut(strings.ToLower(strings.TrimSpace(key)), ".")
	if !dotted {
		driver, name = "", driver
	}
	option, known := overlayOptions[name]
	if driver != "" && !strings.HasPrefix(driver, "overlay") {
		return assigns
	}
	return assigns && known && (option.valid == nil || option.valid(strings.TrimSpace(value)))
}

func isSize(value string) bool {
	_, err := units.RAMInBytes(value)
	return err == nil
}

func isCount(value string) bool {
	_, err := strconv.ParseUint(value, 10, 64)
	return err == nil
}

func isMask(value string) bool {
	_, err := strconv.ParseInt(value, 8, 32)
	return err == nil || value == "shared" || value == "private"
}

func isImageStore(value string) bool {
	return value == "" || !slices.ContainsFunc(strings.Split(value, ","), func(store string) bool { return !path.IsAbs(store) })
}

func isLayerStore(value string) bool {
	return value == "" || !slices.ContainsFunc(strings.Split(value, ","), func(store string) bool {
		return !path.IsAbs(store) || strings.Contains(strings.TrimSuffix(store, ":ref"), ":")
	})
}
