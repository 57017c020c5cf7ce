package machineconfig

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
)

var overridden = checks.Reason{
	Name: "Overridden", Severity: checks.Warn,
	Doc: "A MachineConfig that merges later has the same file, unit or drop-in, so this one has no effect. Where that is so in only some pools, as when a custom pool has its own kubelet configuration, it is information.",
	Fix: "Rename the MachineConfig so that it sorts later, or edit the one that wins.",
}

func checkOverrides(o *object) {
	for _, name := range o.Configs {
		config := o.Prediction.Configs[name]
		own := partsOf(config)
		for _, part := range slices.Sorted(maps.Keys(own)) {
			o.checkOverride(config, part, own[part])
		}
	}
}

func (o *object) checkOverride(config *mcfgv1.MachineConfig, name string, own part) {
	var pools []string
	var winner *mcfgv1.MachineConfig
	reached := 0
	for _, pool := range o.Prediction.Pools {
		i := slices.Index(pool.Sources, config)
		if i < 0 {
			continue
		}
		reached++
		for _, later := range slices.Backward(pool.Sources[i+1:]) {
			if sum := own.sumIn(nodeconfig.Of(later)); sum != "" {
				if sum != own.sumIn(nodeconfig.Of(config)) {
					pools, winner = append(pools, pool.Name), later
				}
				break
			}
		}
	}
	if winner == nil {
		return
	}
	f := problem{reason: overridden, about: name, message: fmt.Sprintf("%s has no effect, since %s merges later and has it too", name, authorOf(winner))}
	path := own.path
	if o.machineConfig() == nil {
		path, f.advice = []string{"spec"}, fmt.Sprintf("Make the change in %s, or take %s out of that.", authorOf(winner), name)
	}
	if mco.GeneratedByMCO(winner) && o.machineConfig() != nil {
		f.advice = "MCO manages this one. Use a KubeletConfig, a ContainerRuntimeConfig, a mirror set, or a drop-in under a name of your own."
	}
	if len(pools) < reached {
		f.severity = checks.Info
		f.message = fmt.Sprintf("%s does not reach pool %s, where %s merges later and has it too", name, checks.List(pools), authorOf(winner))
		f.advice = "If that pool is to have it too, give it an object of its own."
	}
	o.reportAt(path, f)
}

// part is a file, a unit's text or a drop-in.
type part struct {
	path []string
	// sumIn returns the digest of the same part in a config, or "".
	sumIn func(*nodeconfig.Config) string
}

func partsOf(config *mcfgv1.MachineConfig) map[string]part {
	parts, content := map[string]part{}, nodeconfig.Of(config)
	for i, file := range content.Files {
		parts[file.Path] = part{inConfig("storage", "files", strconv.Itoa(i)), func(other *nodeconfig.Config) string {
			if same := other.File(file.Path); same != nil {
				return same.Text.Sum()
			}
			return ""
		}}
	}
	for i, unit := range content.Units {
		at := inConfig("systemd", "units", strconv.Itoa(i))
		for name, text := range unit.Texts() {
			if text == nil {
				continue
			}
			parts[strings.TrimSuffix(unit.Name+".d/"+name, ".d/")] = part{at, func(other *nodeconfig.Config) string {
				return other.Unit(unit.Name).Texts()[name].Sum()
			}}
		}
	}
	return parts
}
