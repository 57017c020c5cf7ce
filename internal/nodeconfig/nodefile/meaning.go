package nodefile

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// Digest stands in for a value that must not be kept. The value must be one that encoding/json can write.
func Digest(value any) string {
	text, _ := json.Marshal(value)
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:12])
}

// meaning is "" for a file that MCO does not generate from an administrator's object, or that cannot be read.
func meaning(name string, content []byte, facts Facts) string {
	var settings any
	switch {
	case facts.KubeletConf != nil:
		return Digest(facts.KubeletConf)
	case facts.Storage != nil:
		return Digest(facts.Storage.Size)
	case name == RegistriesConf && facts.Registries != nil:
		// The order of the tables means nothing.
		file := facts.Registries.Clone()
		slices.SortFunc(file.Registry, func(a, b Registry) int { return cmp.Compare(a.Scope(), b.Scope()) })
		return Digest(file)
	case strings.HasPrefix(name, CRIODropIns+"01-ctrcfg-") && toml.Unmarshal(content, &settings) == nil:
		return Digest(settings)
	case name == NodeSizing, name == KubeletLogLevel:
		return Digest(content)
	}
	return ""
}
