package nodefile

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// CRIO is what one of CRI-O's files says of OCI runtimes and the pause image, and what it sets that CRI-O validates.
type CRIO struct {
	DefaultRuntime string `json:"defaultRuntime,omitempty"`
	// Runtimes names those that the file defines.
	Runtimes []string `json:"runtimes,omitempty"`
	// Binaries maps those of them that name their binary to its path.
	Binaries   map[string]string `json:"binaries,omitempty"`
	PauseImage string            `json:"pauseImage,omitempty"`
	// Settings maps each such key, and each table of a runtime or a workload, to what is wrong with it. A later file replaces one whole.
	Settings map[string][]Problem `json:"settings,omitempty"`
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

func inspectCRIO(content []byte) Facts {
	var config CRIOConfig
	if problems := decodeTOML(RuntimeRefuses, content, &config); problems != nil {
		return Facts{Problems: problems}
	}
	runtime := config.Crio.Runtime
	crio := &CRIO{DefaultRuntime: runtime.DefaultRuntime, Runtimes: slices.Sorted(maps.Keys(runtime.Runtimes)), Binaries: map[string]string{}}
	for name, handler := range runtime.Runtimes {
		if path.IsAbs(handler.Path) {
			crio.Binaries[name] = handler.Path
		}
	}
	crio.PauseImage = wholeImageName.FindString(config.Crio.Image.PauseImage)

	facts, file := Facts{CRIO: crio}, tableOf(content)
	for _, name := range slices.Sorted(maps.Keys(crioTables)) {
		keys, values := crioTables[name], file.at(name)
		facts.Problems = slices.Concat(facts.Problems, keys.mistyped(name, values), strayKeys(name, values))
		for _, rule := range crioRules[name] {
			if values.get(rule.key) != nil {
				crio.set(name+"."+rule.key, keys.broken(name, values, []tomlRule{rule}))
			}
		}
	}
	facts.Problems = append(facts.Problems, strayKeys("", file)...)
	for _, list := range []struct {
		name  string
		judge func(string, table) (mistyped, broken []Problem)
	}{{crioRuntimes, judgeHandler}, {crioWorkloads, judgeWorkload}} {
		entries := file.at(list.name)
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			mistyped, broken := list.judge(list.name+"."+name, asTable(entries[name]))
			facts.Problems = append(facts.Problems, mistyped...)
			crio.set(list.name+"."+name, broken)
		}
	}
	return facts
}

func (c *CRIO) set(key string, problems []Problem) {
	// CRI-O adds the storage options of each file to those before it.
	if key == "crio.storage_option" && problems == nil {
		return
	}
	if c.Settings == nil {
		c.Settings = map[string][]Problem{}
	}
	c.Settings[key] = problems
}

// HandlerOf names the runtime whose table a key of CRIO.Settings is, or returns "".
func HandlerOf(setting string) string {
	if name, found := strings.CutPrefix(setting, crioRuntimes+"."); found {
		return name
	}
	return ""
}

// strayKeys finds the keys of another table. A key of no table may be that of another release, as some in MCO's own file are.
func strayKeys(name string, values table) (problems []Problem) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if kind, _ := crioTables[name].find(key); kind != "" || asTable(values[key]) != nil {
			continue
		}
		for home, keys := range crioTables {
			if kind, _ := keys.find(key); kind != "" {
				problems = append(problems, Problem{Kind: Ignored, Key: key, Message: "has " + key + " outside [" + home + "], where CRI-O ignores it"})
			}
		}
	}
	return problems
}

func judgeHandler(name string, handler table) (mistyped, broken []Problem) {
	return handlerKeys.mistyped(name, handler), append(handlerKeys.broken(name, handler, handlerRules), unknownAnnotations(name, handler)...)
}

func judgeWorkload(name string, workload table) (mistyped, broken []Problem) {
	resources := workload.at("resources")
	broken = append(unknownAnnotations(name, workload), resourceKeys.broken(name+".resources", resources, resourceRules)...)
	if workload.text("activation_annotation") == "" {
		broken = append(broken, Problem{Kind: RuntimeRefuses, Key: name, Message: "gives " + name + " no activation_annotation, which it takes from no other file"})
	}
	return append(workloadKeys.mistyped(name, workload), resourceKeys.mistyped(name+".resources", resources)...), broken
}

func unknownAnnotations(name string, values table) (problems []Problem) {
	key := name + ".allowed_annotations"
	for i, annotation := range values.list("allowed_annotations") {
		problem := Problem{Kind: RuntimeRefuses, Key: key}
		switch since, known := allowable[annotation]; {
		case !known:
			problem.Message = fmt.Sprintf("has an annotation that CRI-O does not know as entry %d of %s", i+1, key)
		case since > 0:
			problem.Until, problem.Message = since, fmt.Sprintf("has %s in %s, which CRI-O knows only from 4.%d", annotation, key, since)
		default:
			continue
		}
		problems = append(problems, problem)
	}
	return problems
}
