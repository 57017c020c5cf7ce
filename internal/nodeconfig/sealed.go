package nodeconfig

import (
	"cmp"
	"encoding/json"
	"slices"
	"sync"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"example.com/flightgate/internal/redact"
)

// outlineVersion is that of a Config as JSON, which is called its outline.
const outlineVersion = 3

// sealed holds a MachineConfig's spec.config in memory. It is read when first asked for, and marshals as its outline,
// so that no snapshot, report or plug-in gets content that can hold credentials.
type sealed struct {
	raw  []byte
	open func() *Config
}

// Seal hides a MachineConfig's Ignition from whatever marshals the object. Sealing twice changes nothing more.
func Seal(config *mcfgv1.MachineConfig) {
	if raw := config.Spec.Config.Raw; len(raw) > 0 {
		config.Spec.Config = runtime.RawExtension{Object: &sealed{raw, sync.OnceValue(func() *Config { return read(raw) })}}
	}
}

// Sealed is the spec.config of a MachineConfig that flightgate has made itself.
func Sealed(config *Config) runtime.RawExtension {
	return runtime.RawExtension{Object: &sealed{open: func() *Config { return config }}}
}

// Of returns a MachineConfig's config, which is empty if it has none.
func Of(config *mcfgv1.MachineConfig) *Config {
	if held, ok := config.Spec.Config.Object.(*sealed); ok {
		return held.open()
	}
	if len(config.Spec.Config.Raw) == 0 {
		return &Config{}
	}
	return read(config.Spec.Config.Raw)
}

// IsOutline reports whether a decoded spec.config is one that a snapshot holds, and no Ignition config.
func IsOutline(config any) bool {
	fields, _ := config.(map[string]any)
	return fields["flightgateOutline"] != nil || fields["flightgateDigest"] != nil
}

type outline struct {
	Version int     `json:"version"`
	Config  *Config `json:"config"`
	// First is what version 1 has in place of Config.
	First *firstOutline `json:"outline,omitempty"`
}

// read takes an Ignition config or an outline.
func read(raw []byte) *Config {
	var saved struct {
		Ignition struct{ Version any }
		Outline  *outline `json:"flightgateOutline"`
		Digests  *digests `json:"flightgateDigest"`
	}
	err := json.Unmarshal(raw, &saved)
	switch {
	case saved.Ignition.Version != nil, saved.Outline == nil && saved.Digests == nil:
		return Parse(raw)
	case err != nil:
	case saved.Digests != nil:
		return saved.Digests.migrate()
	case saved.Outline.Version == 1 && saved.Outline.First != nil:
		return saved.Outline.First.migrate()
	case saved.Outline.Version == 2 && saved.Outline.Config != nil:
		saved.Outline.Config.Lacks = cmp.Or(saved.Outline.Config.Lacks, fewerFacts)
		return saved.Outline.Config
	case saved.Outline.Version == outlineVersion && saved.Outline.Config != nil:
		return saved.Outline.Config
	}
	return &Config{Unreadable: true}
}

func (s *sealed) MarshalJSON() ([]byte, error) {
	config := *s.open()
	config.Problems, config.Users = redact.Value(config.Problems), slices.Clone(config.Users)
	for i := range config.Users {
		config.Users[i].Account = redact.Value(config.Users[i].Account)
	}
	return json.Marshal(map[string]outline{"flightgateOutline": {Version: outlineVersion, Config: &config}})
}

// String keeps the content out of logs and test failures.
func (s *sealed) String() string { return "sealed Ignition" }

func (s *sealed) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }

// DeepCopyObject shares the content, which never changes.
func (s *sealed) DeepCopyObject() runtime.Object { return s }
