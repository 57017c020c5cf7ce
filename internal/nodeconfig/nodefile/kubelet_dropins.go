package nodefile

import (
	"encoding/json"
	"maps"
	"path"
	"slices"

	"sigs.k8s.io/yaml"
)

// KubeletPatch is a drop-in of the kubelet's that has no fault of its own.
type KubeletPatch struct {
	Settings *kubeletConfig `json:"settings"`
	// Keys lists the settings that it has, since a zero among Settings may be one.
	Keys []string `json:"keys"`
}

// inspectKubeletDropIn judges each value by itself, since another file may hold the setting that goes with it.
func inspectKubeletDropIn(name string, content []byte) Facts {
	if path.Ext(name) != ".conf" {
		return withProblem(Ignored, 0, "does not end in .conf, so the kubelet ignores it")
	}
	config, problems := decodeKubelet(content)
	if config == nil {
		return Facts{Problems: problems}
	}
	facts := Facts{Problems: append(problems, brokenRules(config, kubeletValueRules)...)}
	if keepable(config, facts.Problems) {
		var written map[string]any
		_ = yaml.Unmarshal(content, &written) // It has been decoded.
		keys := slices.DeleteFunc(slices.Sorted(maps.Keys(written)), func(key string) bool { return !slices.Contains(kubeletKeys(), key) })
		facts.KubeletPatch = &KubeletPatch{Settings: config, Keys: keys}
	}
	return facts
}

// MergedKubeletProblems judges the settings against each other, once the drop-ins are merged over kubelet.conf in their order.
func MergedKubeletProblems(conf *kubeletConfig, dropIns []*KubeletPatch) []Problem {
	merged := fieldsOf(conf)
	for _, dropIn := range dropIns {
		fields := fieldsOf(dropIn.Settings)
		for _, key := range dropIn.Keys {
			below, isMap := merged[key].(map[string]any)
			if above, both := fields[key].(map[string]any); isMap && both {
				maps.Copy(below, above)
			} else {
				merged[key] = fields[key]
			}
		}
	}
	config := &kubeletConfig{}
	text, _ := json.Marshal(merged) // Both ways, it is what a kubeletConfig has marshalled to.
	_ = json.Unmarshal(text, config)
	return brokenRules(config, kubeletCombinationRules)
}

func fieldsOf(config *kubeletConfig) map[string]any {
	fields := map[string]any{}
	if text, err := json.Marshal(config); err == nil && config != nil {
		_ = json.Unmarshal(text, &fields)
	}
	return fields
}
