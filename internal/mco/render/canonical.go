package render

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	kubeletv1beta1 "k8s.io/kubelet/config/v1beta1"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/internal/mco/nodefile"
)

// canonical is the same for two generated files that say the same, however their writers spell it.
func canonical(path string, content []byte) []byte {
	var parsed any
	switch {
	case path == nodefile.KubeletConf:
		var config kubeletv1beta1.KubeletConfiguration
		if yaml.Unmarshal(content, &config) != nil {
			return content
		}
		parsed = config
	case path == nodefile.RegistriesConf:
		var file nodefile.RegistriesFile
		if toml.Unmarshal(content, &file) != nil {
			return content
		}
		// The order of the tables means nothing.
		slices.SortFunc(file.Registry, func(a, b nodefile.Registry) int { return cmp.Compare(a.Scope(), b.Scope()) })
		parsed = file
	case path == nodefile.StorageConf:
		var file struct {
			Storage struct{ Options struct{ Size string } }
		}
		if toml.Unmarshal(content, &file) != nil {
			return content
		}
		parsed = file
	case strings.HasPrefix(path, nodefile.CRIODropIns):
		if toml.Unmarshal(content, &parsed) != nil {
			return content
		}
	default:
		return content
	}
	text, _ := json.Marshal(parsed) // It was decoded from text.
	return text
}
