package update

import (
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco/hostrule"
)

// Rules returns the built-in rules for single releases and the policy's, of which one with the same ID replaces a built-in one.
func Rules(settings checks.Settings) (rules []checks.HostRule) {
	for _, written := range hostrule.BuiltIn() {
		if slices.ContainsFunc(settings.HostRules, func(own checks.HostRule) bool { return own.ID == written.ID }) {
			continue
		}
		rule := checks.HostRule{
			ID: written.ID, Releases: written.Releases, When: written.When, Paths: written.Paths,
			Severity: written.Severity, Message: written.Message, Fix: written.Fix, Source: written.Source,
		}
		for _, kind := range cluster.BuiltIn() {
			if kind.Info().Kind == written.For {
				rule.For = kind
			}
		}
		rules = append(rules, rule)
	}
	return append(rules, settings.HostRules...)
}
