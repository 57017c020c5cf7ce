package change

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/content"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

var runtimeConfigKind = judged(cluster.ContainerRuntimeConfigs, generatingController("containerruntime",
	func(config *mcfgv1.ContainerRuntimeConfig) {
		config.Status = mcfgv1.ContainerRuntimeConfigStatus{Conditions: []mcfgv1.ContainerRuntimeConfigCondition{{Type: "Success", Status: corev1.ConditionTrue}}}
	},
	(*predictor).runtimeFiles, lackingStorageSetting,
))

// runtimeFiles gives each setting of a ContainerRuntimeConfig a drop-in of its own.
func (p *predictor) runtimeFiles(pool *mcfgv1.MachineConfigPool, config *mcfgv1.ContainerRuntimeConfig) (files []nodeconfig.File) {
	settings := config.Spec.ContainerRuntimeConfig
	if settings == nil {
		return nil
	}
	if size := settings.OverlaySize; size != nil && !size.IsZero() {
		files = append(files, nodeconfig.NewFile(nodefile.StorageConf, withOverlaySize(p.stock(pool, nodefile.StorageConf), size.String())))
	}
	dropIn := func(name, setting string) {
		files = append(files, nodeconfig.NewFile(nodefile.CRIODropIns+"01-ctrcfg-"+name, []byte("[crio]\n  [crio.runtime]\n"+setting)))
	}
	if settings.LogLevel != "" {
		dropIn("logLevel", fmt.Sprintf("    log_level = %q\n", settings.LogLevel))
	}
	if limit := settings.PidsLimit; limit != nil {
		dropIn("pidsLimit", fmt.Sprintf("    pids_limit = %d\n", *limit))
	}
	if size := settings.LogSizeMax; size != nil && !size.IsZero() {
		dropIn("logSizeMax", fmt.Sprintf("    log_size_max = %d\n", size.Value()))
	}
	if settings.DefaultRuntime != "" {
		dropIn("defaultRuntime", fmt.Sprintf("    default_runtime = %q\n", settings.DefaultRuntime))
	}
	return files
}

// withOverlaySize keeps the rest of the file, where that is at hand, only for the sake of --diff.
func withOverlaySize(stock *nodeconfig.File, size string) []byte {
	file := map[string]any{}
	if stock != nil {
		text, _ := content.Read(stock.Text.Content())
		_ = toml.Unmarshal(text, &file)
	}
	_ = unstructured.SetNestedField(file, size, "storage", "options", "size") // Where it fails, the file is one that CRI-O refuses.
	text, _ := toml.Marshal(file)
	return text
}

// lackingStorageSetting is needed because MCO reports Success for a setting of storage.conf before it writes the MachineConfig.
func lackingStorageSetting(config *mcfgv1.ContainerRuntimeConfig, carrier *nodeconfig.Config) string {
	settings := cmp.Or(config.Spec.ContainerRuntimeConfig, &mcfgv1.ContainerRuntimeConfiguration{})
	written := cmp.Or(carrier.File(nodefile.StorageConf).Facts().Storage, &nodefile.Storage{})
	if size := settings.OverlaySize; size != nil && !size.IsZero() && written.Size != size.String() {
		return fmt.Sprintf("the size %s in %s", size, nodefile.StorageConf)
	}
	var stores []string
	for _, store := range settings.AdditionalImageStores {
		stores = append(stores, string(store.Path))
	}
	for _, store := range settings.AdditionalLayerStores {
		stores = append(stores, string(store.Path))
	}
	for _, store := range stores {
		// MCO adds an option to the path of a layer store.
		if !slices.ContainsFunc(written.Stores, func(entry string) bool { return entry == store || strings.HasPrefix(entry, store+":") }) {
			return fmt.Sprintf("the store %s in %s", store, nodefile.StorageConf)
		}
	}
	return ""
}
