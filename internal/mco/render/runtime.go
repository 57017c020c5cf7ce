package render

import (
	"fmt"

	"github.com/BurntSushi/toml"
	"github.com/coreos/ignition/v2/config/v3_5/types"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/mco/nodefile"
)

// runtimeFiles gives each setting of a ContainerRuntimeConfig a drop-in of its own.
func (p *predictor) runtimeFiles(pool *mcfgv1.MachineConfigPool, config *mcfgv1.ContainerRuntimeConfig) (files []types.File) {
	settings := config.Spec.ContainerRuntimeConfig
	if settings == nil {
		return nil
	}
	if size := settings.OverlaySize; size != nil && !size.IsZero() {
		files = append(files, ignition.NewFile(nodefile.StorageConf, withOverlaySize(textOf(p.stock(pool, nodefile.StorageConf), ""), size.String())))
	}
	dropIn := func(name, setting string) {
		files = append(files, ignition.NewFile(nodefile.CRIODropIns+"01-ctrcfg-"+name, []byte("[crio]\n  [crio.runtime]\n"+setting)))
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

func withOverlaySize(stock []byte, size string) []byte {
	file := map[string]any{}
	_ = toml.Unmarshal(stock, &file) // What cannot be read is left out.
	table := file
	for _, name := range []string{"storage", "options"} {
		inner, ok := table[name].(map[string]any)
		if !ok {
			inner = map[string]any{}
			table[name] = inner
		}
		table = inner
	}
	table["size"] = size
	text, _ := toml.Marshal(file)
	return text
}
