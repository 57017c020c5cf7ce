package policy

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/mco/hostrule"
)

func (r *reader) host(written host, settings *checks.Settings) {
	settings.EtcdBackups = written.EtcdBackups
	r.duration("host.etcdBackupAge", written.EtcdBackupAge, &settings.EtcdBackupAge)
	for i, rule := range written.Rules {
		place := fmt.Sprintf("host.rules[%d]", i)
		if slices.ContainsFunc(settings.HostRules, func(other checks.HostRule) bool { return other.ID == rule.ID }) {
			r.failf(place+".id", "there is already a rule %q", rule.ID)
		}
		if _, err := hostrule.CompileReleases(rule.Releases); err != nil {
			r.failf(place+".releases", "%v", err)
		}
		read, compile := checks.HostRule{
			ID: rule.ID, Releases: rule.Releases, When: rule.When, Paths: rule.Paths,
			Severity: cmp.Or(rule.Severity, string(checks.Warn)), Message: rule.Message, Fix: rule.Fix, Source: rule.Source,
		}, hostrule.CompileWhen
		if rule.For != (input{}) {
			if rule.For.Proposed || len(rule.Paths) > 0 {
				r.failf(place+".for", "a rule about the cluster's objects takes neither proposed nor paths")
			}
			objects := r.input(rule.For, place+".for")
			read.For, read.Namespace, read.Name, compile = objects.Kind, objects.Namespace, objects.Name, hostrule.CompileWhenObject
		}
		if _, err := compile(rule.When); err != nil {
			r.failf(place+".when", "%v", err)
		}
		settings.HostRules = append(settings.HostRules, read)
	}
}
