package policy

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change/glob"
)

// interpret checks what the shape of a document cannot: its names, dates and expressions.
func (r *reader) interpret(written document, source Source, catalog []checks.Check) *Config {
	config := Default(catalog)
	config.Strict, config.Skip = written.Strict, written.Skip
	r.settings(written, &config.Settings)
	config.Webhook = r.webhook(written.Webhook, source)
	add := func(place string, check checks.Check) {
		if slices.Contains(IDs(config.Checks), check.ID) {
			r.failf(place+".id", "there is already a check %q", check.ID)
		}
		config.Checks = append(config.Checks, check)
	}
	for i, rule := range written.Rules {
		place := fmt.Sprintf("rules[%d]", i)
		check := r.rule(rule, place)
		check.Lints = rule.needsNoCluster()
		add(place, check)
	}
	for i, program := range written.Plugins {
		place := fmt.Sprintf("plugins[%d]", i)
		add(place, r.executable(program, place, source))
	}

	for i, id := range written.Skip {
		r.name(config.Checks, fmt.Sprintf("skip[%d]", i), id, "", "")
	}
	config.Policy.Severities = map[string]checks.Severity{}
	for _, key := range slices.Sorted(maps.Keys(written.Severities)) {
		id, reason, split := strings.Cut(key, "/")
		place := within("severities", key)
		if id == "" || split && reason == "" {
			r.failf(place, "want a check's ID, or check/Reason")
		}
		r.name(config.Checks, place, id, place, reason)
		config.Policy.Severities[key] = checks.Severity(written.Severities[key])
	}
	for i, waiver := range written.Waivers {
		place := fmt.Sprintf("waivers[%d]", i)
		r.name(config.Checks, place+".check", waiver.Check, place+".reason", waiver.Reason)
		config.Policy.Waivers = append(config.Policy.Waivers, r.waiver(waiver, place, source.Name))
	}
	return config
}

func (r *reader) settings(written document, settings *checks.Settings) {
	settings.ImpairmentTaints, settings.CNIDaemonSets, settings.RequireAlerts = written.ImpairmentTaints, written.CNIDaemonSets, written.RequireAlerts
	settings.ManagedElsewhere = written.ManagedElsewhere
	settings.Exclude = written.Exclude
	for i, pattern := range written.Exclude {
		if err := glob.Validate(pattern); err != nil {
			r.failf(fmt.Sprintf("exclude[%d]", i), "%v", err)
		}
	}
	r.host(written.Host, settings)
	settings.TeamLabel, settings.TeamAnnotation = written.TeamLabel, written.TeamAnnotation
	given := written.Thresholds
	r.duration("thresholds.taintGrace", given.TaintGrace, &settings.TaintGrace)
	r.duration("thresholds.csrGrace", given.CSRGrace, &settings.CSRGrace)
	r.duration("thresholds.joinGrace", given.JoinGrace, &settings.JoinGrace)
	r.duration("thresholds.notReadyGrace", given.NotReadyGrace, &settings.NotReadyGrace)
	r.duration("thresholds.terminatingGrace", given.TerminatingGrace, &settings.TerminatingGrace)
	r.duration("thresholds.rebootGrace", given.RebootGrace, &settings.RebootGrace)
	r.duration("thresholds.rebootTime", given.RebootTime, &settings.RebootTime)
	settings.RebootTimeSet = given.RebootTime != ""
}

// duration leaves the default where nothing is written.
func (r *reader) duration(place, text string, target *time.Duration) {
	if text == "" {
		return
	}
	var err error
	if *target, err = time.ParseDuration(text); err != nil {
		r.failf(place, "%q is too long", text)
	}
}

// IDs lists the IDs of checks.
func IDs(list []checks.Check) []string {
	ids := make([]string, len(list))
	for i, check := range list {
		ids[i] = check.ID
	}
	return ids
}

// name fails on a check, or a reason of it, that does not exist. With no check named, any check's reason will do.
func (r *reader) name(known []checks.Check, idPlace, id, reasonPlace, reason string) {
	if ids := IDs(known); id != "" && !slices.Contains(ids, id) {
		r.failf(idPlace, "there is no check %q; %s", id, Suggest(id, ids))
		return
	}
	var reasons []string
	for _, check := range known {
		for _, declared := range check.Reasons {
			if id == "" || id == check.ID {
				reasons = append(reasons, declared.Name)
			}
		}
	}
	if reason != "" && !slices.Contains(reasons, reason) {
		r.failf(reasonPlace, "there is no reason %q; %s", reason, Suggest(reason, reasons))
	}
}

func (r *reader) waiver(written waiver, place, source string) checks.Waiver {
	result := checks.Waiver{
		Check: written.Check, Reason: written.Reason, Kind: written.Kind, Namespace: written.Namespace, Name: written.Name, Node: written.Node,
		Justification: strings.TrimSpace(written.Justification), Origin: fmt.Sprintf("%s:%d", source, r.lineOf(place)),
	}
	if written == (waiver{Justification: written.Justification, Expires: written.Expires}) {
		r.failf(place, "it would waive everything; give a check, reason, kind, namespace, name, node or labels")
	}
	for _, pattern := range [][2]string{{"namespace", written.Namespace}, {"name", written.Name}, {"node", written.Node}} {
		if _, err := path.Match(pattern[1], ""); err != nil {
			r.failf(within(place, pattern[0]), "%q is not a valid shell pattern", pattern[1])
		}
	}
	var err error
	if written.Labels != "" {
		if result.Labels, err = labels.Parse(written.Labels); err != nil {
			r.failf(place+".labels", "%q is not a label selector such as app=web,tier!=db: %s", written.Labels, strings.ReplaceAll(err.Error(), "<nil>: ", ""))
		}
	}
	if result.Expires, err = parseExpiry(written.Expires); err != nil {
		r.failf(place+".expires", "%q is not valid; want %s", written.Expires, formats["date"].want)
	}
	return result
}

// parseExpiry takes a day, which lasts to its end, or a time with its zone: in RFC 3339, or as `date +%FT%T%z` writes it.
func parseExpiry(text string) (time.Time, error) {
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return day.Add(24*time.Hour - time.Second), nil
	}
	text = strings.Replace(text, " ", "T", 1)
	if moment, err := time.Parse("2006-01-02T15:04:05Z0700", text); err == nil {
		return moment, nil
	}
	return time.Parse(time.RFC3339, text)
}
