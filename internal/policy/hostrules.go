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
		if _, err := hostrule.CompileWhen(rule.When); err != nil {
			r.failf(place+".when", "%v", err)
		}
		rule.Severity = cmp.Or(rule.Severity, string(checks.Warn))
		settings.HostRules = append(settings.HostRules, checks.HostRule(rule))
	}
}
