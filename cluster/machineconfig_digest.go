package cluster

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
)

const digestVersion = 1

// ignitionDigest stands in for a MachineConfig's Ignition, whose content can hold credentials.
type ignitionDigest struct {
	Version    int  `json:"version"`
	Unreadable bool `json:"unreadable,omitempty"`
	// Files and Units map paths and names to digests.
	Files map[string]string `json:"files,omitempty"`
	Units map[string]string `json:"units,omitempty"`
	Users string            `json:"users,omitempty"`
	// Fixed holds the sections that cannot change on a running node.
	Fixed      map[string]string `json:"fixed,omitempty"`
	Registries *registriesDigest `json:"registries,omitempty"`
}

// ignition is spec.config: Ignition as the API holds it, or the digest that replaced it.
type ignition struct {
	Digest   *ignitionDigest `json:"flightgateDigest,omitempty"`
	Ignition any             `json:"ignition,omitempty"`
	Storage  struct {
		Files                                        []map[string]any
		Disks, Filesystems, Raid, Directories, Links any
	} `json:"storage,omitzero"`
	Systemd         struct{ Units []map[string]any } `json:"systemd,omitzero"`
	Passwd          struct{ Users, Groups any }      `json:"passwd,omitzero"`
	KernelArguments any                              `json:"kernelArguments,omitempty"`
}

// digestMachineConfig replaces a MachineConfig's Ignition with its digest. Doing so twice changes nothing more.
func digestMachineConfig(config *mcfgv1.MachineConfig) {
	// Strings, booleans and maps of them always marshal.
	config.Spec.Config.Raw, _ = json.Marshal(ignition{Digest: new(digestOf(config))})
	config.Spec.Config.Object = nil
}

func digestOf(config *mcfgv1.MachineConfig) ignitionDigest {
	var parsed ignition
	if raw := config.Spec.Config.Raw; len(raw) > 0 && json.Unmarshal(raw, &parsed) != nil {
		return ignitionDigest{Version: digestVersion, Unreadable: true}
	}
	if parsed.Digest != nil && parsed.Ignition == nil {
		parsed.Digest.Unreadable = parsed.Digest.Unreadable || parsed.Digest.Version != digestVersion
		return *parsed.Digest
	}
	storage := parsed.Storage
	result := ignitionDigest{
		Version: digestVersion, Users: digest(parsed.Passwd.Users),
		Files: digestsBy("path", storage.Files), Units: digestsBy("name", parsed.Systemd.Units),
		Fixed: map[string]string{
			"storage.disks": digest(storage.Disks), "storage.filesystems": digest(storage.Filesystems), "storage.raid": digest(storage.Raid),
			"storage.directories": digest(storage.Directories), "storage.links": digest(storage.Links),
			"passwd.groups": digest(parsed.Passwd.Groups), "kernelArguments": digest(parsed.KernelArguments),
		},
	}
	maps.DeleteFunc(result.Fixed, func(_, sum string) bool { return sum == "" })
	for _, file := range storage.Files {
		if file["path"] == registriesPath {
			result.Registries = digestRegistries(file)
		}
	}
	return result
}

func digestsBy(key string, entries []map[string]any) map[string]string {
	digests := make(map[string]string, len(entries))
	for _, entry := range entries {
		name, _ := entry[key].(string)
		digests[name] = digest(entry)
	}
	return digests
}

// digest is the same for equal JSON values however they were written, and "" for an empty one.
func digest(value any) string {
	if value = withoutEmpty(value); value == nil {
		return ""
	}
	text, _ := json.Marshal(value)
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:12])
}

// withoutEmpty drops nulls, empty lists and empty objects, which Ignition treats as absent.
func withoutEmpty(value any) any {
	switch typed := value.(type) {
	case map[string]any:
		kept := map[string]any{}
		for key, member := range typed {
			if member = withoutEmpty(member); member != nil {
				kept[key] = member
			}
		}
		if len(kept) == 0 {
			return nil
		}
		return kept
	case []any:
		if len(typed) == 0 {
			return nil
		}
		kept := slices.Clone(typed)
		for i := range kept {
			kept[i] = withoutEmpty(kept[i])
		}
		return kept
	}
	return value
}
