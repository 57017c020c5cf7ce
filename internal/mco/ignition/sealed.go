package ignition

import (
	"encoding/json"
	"sync"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// sealed holds a MachineConfig's Ignition in memory. It is parsed when first asked for, and marshals as its outline,
// so that no snapshot, report or plug-in gets content that can hold credentials.
type sealed struct {
	raw    []byte
	once   sync.Once
	config *Config
}

// Seal hides a MachineConfig's Ignition from whatever marshals the object. Sealing twice changes nothing more.
func Seal(config *mcfgv1.MachineConfig) {
	if raw := config.Spec.Config.Raw; len(raw) > 0 {
		config.Spec.Config = runtime.RawExtension{Object: &sealed{raw: raw}}
	}
}

// Sealed is the spec.config of a MachineConfig that flightgate has rendered itself.
func Sealed(config *Config) runtime.RawExtension {
	return runtime.RawExtension{Object: &sealed{config: config}}
}

// Of returns a MachineConfig's Ignition, which is empty if it has none.
func Of(config *mcfgv1.MachineConfig) *Config {
	if held, ok := config.Spec.Config.Object.(*sealed); ok {
		return held.open()
	}
	if len(config.Spec.Config.Raw) == 0 {
		return &Config{}
	}
	return parse(config.Spec.Config.Raw)
}

func (s *sealed) open() *Config {
	s.once.Do(func() {
		if s.config == nil {
			s.config = parse(s.raw)
		}
	})
	return s.config
}

func (s *sealed) MarshalJSON() ([]byte, error) {
	config := s.open()
	if config.Form != Full && s.raw != nil {
		return s.raw, nil
	}
	return json.Marshal(map[string]any{"flightgateOutline": outlineOf(config)})
}

// String keeps the content out of logs and test failures.
func (s *sealed) String() string { return "sealed Ignition" }

func (s *sealed) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }

// DeepCopyObject shares the content, which never changes.
func (s *sealed) DeepCopyObject() runtime.Object { return s }
