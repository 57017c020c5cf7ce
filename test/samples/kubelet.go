package samples

import (
	_ "embed"
	"maps"
	"strings"

	"sigs.k8s.io/yaml"
)

//go:embed kubelet.txt
var kubeletLines string

// Settings are top-level settings of a KubeletConfiguration.
type Settings map[string]any

// KubeletSettings returns every sample, in groups that each vary the same few settings.
func KubeletSettings() (groups [][]Settings) {
	for line := range strings.Lines(kubeletLines) {
		if line[0] == '#' || line[0] == '\n' {
			continue
		}
		var group []Settings
		for _, text := range expand(strings.TrimSpace(line)) {
			var settings Settings
			if err := yaml.Unmarshal([]byte("{"+text+"}"), &settings); err != nil {
				panic(text + ": " + err.Error())
			}
			group = append(group, settings)
		}
		groups = append(groups, group)
	}
	return groups
}

// KubeletConf lays settings over a configuration with which a kubelet starts on any Linux machine.
func KubeletConf(all ...Settings) []byte {
	config := Settings{
		"kind": "KubeletConfiguration", "apiVersion": "kubelet.config.k8s.io/v1beta1",
		"failSwapOn": false, "failCgroupV1": false, "serverTLSBootstrap": true, "makeIPTablesUtilChains": false,
	}
	for _, settings := range all {
		maps.Copy(config, settings)
	}
	text, _ := yaml.Marshal(config) // It all came from YAML.
	return text
}
