package pull

import (
	"slices"

	configv1 "github.com/openshift/api/config/v1"
)

// Selector is what decides which of a release's manifests the CVO applies to a cluster. The zero value is a default installation.
type Selector struct {
	Hosted     bool   `json:"hosted,omitempty"`
	FeatureSet string `json:"featureSet,omitempty"`
	// Gates holds the feature gates that the cluster sets by hand.
	Gates map[string]bool `json:"gates,omitempty"`
	// Disabled lists the capabilities that the cluster knows and has left out.
	Disabled  []string                     `json:"disabled,omitempty"`
	Unmanaged []configv1.ComponentOverride `json:"unmanaged,omitempty"`
}

// SelectorOf takes nil for an object that was not read.
func SelectorOf(version *configv1.ClusterVersion, gate *configv1.FeatureGate, hosted bool) Selector {
	selector := Selector{Hosted: hosted}
	if gate != nil {
		selector.FeatureSet = string(gate.Spec.FeatureSet)
		if custom := gate.Spec.CustomNoUpgrade; custom != nil {
			selector.Gates = map[string]bool{}
			for _, name := range slices.Concat(custom.Enabled, custom.Disabled) {
				selector.Gates[string(name)] = slices.Contains(custom.Enabled, name)
			}
		}
	}
	if version == nil {
		return selector
	}
	for _, known := range version.Status.Capabilities.KnownCapabilities {
		if !slices.Contains(version.Status.Capabilities.EnabledCapabilities, known) {
			selector.Disabled = append(selector.Disabled, string(known))
		}
	}
	for _, override := range version.Spec.Overrides {
		if override.Unmanaged {
			selector.Unmanaged = append(selector.Unmanaged, override)
		}
	}
	return selector
}
