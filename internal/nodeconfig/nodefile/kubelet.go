package nodefile

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	kubeletv1beta1 "k8s.io/kubelet/config/v1beta1"
	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/internal/suggest"
)

// KubeletDropIns holds files that the kubelet merges over kubelet.conf.
const KubeletDropIns = "/etc/openshift/kubelet.conf.d/"

type kubeletConfig = kubeletv1beta1.KubeletConfiguration

// KubeletLimits holds the kubelet's settings that decide how much a node can hold.
type KubeletLimits struct {
	MaxPods      int32             `json:"maxPods,omitempty"`
	PodsPerCore  int32             `json:"podsPerCore,omitempty"`
	KubeReserved map[string]string `json:"kubeReserved,omitempty"`
	EvictionHard map[string]string `json:"evictionHard,omitempty"`
	ReservedCPUs string            `json:"reservedSystemCPUs,omitempty"`
	// StaticMemory is what reservedMemory adds up to under the Static memory manager, in bytes.
	StaticMemory int64 `json:"staticMemory,omitempty"`
}

func inspectKubelet(content []byte) Facts {
	config, problems := decodeKubelet(content)
	if config == nil {
		return Facts{Problems: problems}
	}
	limits := &KubeletLimits{
		MaxPods: config.MaxPods, PodsPerCore: config.PodsPerCore, KubeReserved: config.KubeReserved,
		EvictionHard: config.EvictionHard, StaticMemory: staticMemory(config),
	}
	if isCPUList(config.ReservedSystemCPUs) {
		limits.ReservedCPUs = config.ReservedSystemCPUs
	}
	problems = slices.Concat(problems, brokenRules(config, kubeletValueRules), brokenRules(config, kubeletCombinationRules))
	if !keepable(config, problems) {
		return Facts{Kubelet: limits, Problems: problems}
	}
	return Facts{Kubelet: limits, KubeletConf: config, Problems: problems}
}

// keepable reports whether a configuration may become a fact, and takes out of it the values of headers, which can be credentials.
func keepable(config *kubeletConfig, problems []Problem) bool {
	for header := range config.StaticPodURLHeader {
		config.StaticPodURLHeader[header] = nil
	}
	// A value that the kubelet refuses can be anything.
	return !slices.ContainsFunc(problems, func(problem Problem) bool { return problem.Kind == KubeletRefuses && problem.Since+problem.Until == 0 })
}

// decodeKubelet returns no configuration if the kubelet cannot decode it.
func decodeKubelet(content []byte) (*kubeletConfig, []Problem) {
	var settings map[string]json.RawMessage
	text, err := yaml.YAMLToJSON(content)
	if err != nil || json.Unmarshal(text, &settings) != nil {
		return nil, []Problem{{Kind: KubeletRefuses, Message: "is not a valid YAML mapping"}}
	}
	config := &kubeletConfig{}
	unknown, err := kjson.UnmarshalStrict(text, config, kjson.DisallowUnknownFields)
	if err != nil {
		return nil, []Problem{mistyped(settings)}
	}
	// The kubelet finds these two in any letter case.
	if json.Unmarshal(text, &config.TypeMeta) != nil || config.GroupVersionKind() != kubeletv1beta1.SchemeGroupVersion.WithKind("KubeletConfiguration") {
		return nil, []Problem{{Kind: KubeletRefuses, Message: "lacks kind: KubeletConfiguration or apiVersion: " + kubeletv1beta1.SchemeGroupVersion.String()}}
	}
	var problems []Problem
	for _, err := range unknown {
		if field, ok := errors.AsType[kjson.FieldError](err); ok {
			problems = append(problems, unknownKubeletKey(field.FieldPath()))
		}
	}
	return config, append(problems, doubtfulSystemReserved(config)...)
}

// mistyped decodes one setting at a time, since the error for a duration or a quantity names no key.
func mistyped(settings map[string]json.RawMessage) Problem {
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		alone, _ := json.Marshal(map[string]json.RawMessage{key: settings[key]}) // It was JSON a moment ago.
		if kjson.UnmarshalCaseSensitivePreserveInts(alone, &kubeletConfig{}) != nil {
			return Problem{Kind: KubeletRefuses, Key: key, Message: "gives " + key + " a value of the wrong type or form"}
		}
	}
	return Problem{Kind: KubeletRefuses, Message: "has a value of the wrong type"}
}

var kubeletKeys = sync.OnceValue(func() (known []string) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[kubeletConfig]()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		known = append(known, name)
	}
	return known
})

func unknownKubeletKey(key string) Problem {
	message := "has the unknown key " + key + ", which the kubelet ignores"
	if meant := suggest.Close(key, kubeletKeys()); meant != "" && !strings.Contains(key, ".") {
		message += "; write " + meant
	}
	return Problem{Kind: Ignored, Key: key, Message: message}
}

// doubtfulSystemReserved only warns, since older releases override all of systemReserved with a flag.
func doubtfulSystemReserved(config *kubeletConfig) (problems []Problem) {
	for _, name := range slices.Sorted(maps.Keys(config.SystemReserved)) {
		if !slices.Contains(reservable, name) || !isAmount(config.SystemReserved[name]) {
			problems = append(problems, Problem{
				Kind: Ignored, Key: "systemReserved." + name,
				Message: "sets systemReserved." + name + ", which is not a quantity of " + oneOf(reservable) + "; the kubelet ignores it or, on newer releases, may not start",
			})
		}
	}
	return problems
}
