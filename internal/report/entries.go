package report

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/flightgate/checks"
)

// entry is findings of one reason, and beneath them what they cause. Every format for people is built from entries.
type entry struct {
	entryKey
	Findings []*checks.Finding
	Effects  []*entry
	// Gravest and Explained cover the whole tree: the worst severity, and the number of findings beneath this entry.
	Gravest   checks.Severity
	Explained int
}

type entryKey struct {
	Check, Reason string
	Severity      checks.Severity
	History       checks.History
	Waived        bool
}

// located is a finding and the ID of its check.
type located struct {
	check string
	*checks.Finding
}

// entriesOf arranges a report's findings under their root causes, the most pressing first.
func entriesOf(report *checks.Report) []*entry {
	known := map[string]bool{}
	for _, finding := range report.Findings() {
		known[finding.ID] = true
	}
	var roots []located
	effects := map[string][]located{}
	for check, finding := range report.Findings() {
		if finding.CausedBy != "" && known[finding.CausedBy] {
			effects[finding.CausedBy] = append(effects[finding.CausedBy], located{check, finding})
		} else {
			roots = append(roots, located{check, finding})
		}
	}
	return arrange(roots, effects)
}

// flatEntries groups the findings of one check, without regard to causes.
func flatEntries(check string, findings []checks.Finding) []*entry {
	all := make([]located, len(findings))
	for i := range findings {
		all[i] = located{check, &findings[i]}
	}
	return arrange(all, nil)
}

func resolvedEntries(report *checks.Report) []*entry {
	var entries []*entry
	for _, result := range report.Checks {
		entries = append(entries, flatEntries(result.ID, result.Resolved)...)
	}
	return entries
}

func arrange(findings []located, effects map[string][]located) []*entry {
	var entries []*entry
	for _, group := range groupBy(findings, keyOf) {
		e := &entry{entryKey: keyOf(group[0]), Gravest: group[0].Severity}
		var caused []located
		for _, finding := range group {
			e.Findings = append(e.Findings, finding.Finding)
			caused = append(caused, effects[finding.ID]...)
		}
		e.Effects = arrange(caused, effects)
		for _, effect := range e.Effects {
			e.Explained += len(effect.Findings) + effect.Explained
			if effect.Gravest.Rank() > e.Gravest.Rank() {
				e.Gravest = effect.Gravest
			}
		}
		entries = append(entries, e)
	}
	slices.SortStableFunc(entries, func(a, b *entry) int {
		return cmp.Or(b.Gravest.Rank()-a.Gravest.Rank(), b.Explained-a.Explained)
	})
	return entries
}

func keyOf(f located) entryKey {
	return entryKey{Check: f.check, Reason: f.Reason, Severity: f.Severity, History: f.Baseline, Waived: f.Waiver != nil}
}

// Title is "drain/BudgetExhausted".
func (e *entry) Title() string { return e.Check + "/" + e.Reason }

// Subject is "Pod shop/web-1", or "300 Pods on 40 nodes".
func (e *entry) Subject() string { return subjectOf(e.Findings) }

// Mark says how the entry stands to the baseline or the policy, if at all.
func (e *entry) Mark() string {
	switch {
	case e.Waived:
		return "waived"
	case e.History == checks.Persisting:
		return "as before"
	}
	return string(e.History)
}

// Marked is the Subject with its Mark.
func (e *entry) Marked() string {
	if mark := e.Mark(); mark != "" {
		return e.Subject() + " (" + mark + ")"
	}
	return e.Subject()
}

// Says is a finding's message, after its object if neither the message nor the entry's Subject names that.
func (e *entry) Says(finding *checks.Finding) string {
	if len(e.Findings) == 1 || strings.Contains(finding.Message, finding.Object.Name) {
		return finding.Message
	}
	return finding.Object.String() + whereOf(finding) + ": " + finding.Message
}

// whereOf is " on worker-1", unless the object or the message already names the node.
func whereOf(finding *checks.Finding) string {
	if finding.Node == "" || finding.Node == finding.Object.Name || slices.Contains(strings.Fields(finding.Message), finding.Node) {
		return ""
	}
	return " on " + finding.Node
}

// instance is the findings that share one fix. The first is shown for all.
type instance []*checks.Finding

// Instances splits the entry by fix, the widest first: 300 pods under two budgets are two instances.
func (e *entry) Instances() []instance {
	var instances []instance
	for _, group := range groupBy(e.Findings, instanceKey) {
		instances = append(instances, group)
	}
	slices.SortStableFunc(instances, func(a, b instance) int { return len(b) - len(a) })
	return instances
}

// instanceKey is equal for findings with one fix whose messages differ only in their own names and in numbers.
func instanceKey(finding *checks.Finding) string {
	gist := strings.NewReplacer(finding.Object.Name, "", finding.Node, "").Replace(finding.Message)
	return finding.Fix + waiverOf(finding) + figures.ReplaceAllString(gist, "")
}

// figures matches counts and ages, such as "3" and "5m6s".
var figures = regexp.MustCompile(`\d+[smhdy]?`)

// abridged returns the first instances, and the findings of the others. A limit of 0 returns all.
func (e *entry) abridged(limit int) (shown []instance, rest []*checks.Finding) {
	shown = e.Instances()
	if limit == 0 || len(shown) <= limit+1 {
		return shown, nil
	}
	return shown[:limit], slices.Concat(shown[limit:]...)
}

// blindSpot is one cause of missing evidence or time, and the checks that it leaves unknown.
type blindSpot struct {
	Cause                   string
	Checks, Kinds, Remedies []string
}

// Says is "pods and events: the dump holds none".
func (b blindSpot) Says() string { return b.says(checks.List(b.Kinds)) }

// SaysAll leaves out no kind.
func (b blindSpot) SaysAll() string { return b.says(strings.Join(b.Kinds, ", ")) }

func (b blindSpot) says(kinds string) string {
	if len(b.Kinds) == 0 || len(b.Kinds) == 1 && strings.HasPrefix(b.Cause, b.Kinds[0]) {
		return b.Cause
	}
	return kinds + ": " + b.Cause
}

// Remedy is shell text that closes every gap.
func (b blindSpot) Remedy() string { return strings.Join(b.Remedies, "\n") }

// summaryOf stands for spots that are counted and not shown.
func summaryOf(spots []blindSpot) blindSpot {
	var ids, kinds []string
	for _, spot := range spots {
		ids, kinds = append(ids, spot.Checks...), append(kinds, spot.Kinds...)
	}
	itself := func(name string) string { return name }
	return blindSpot{Checks: distinct(ids, itself), Kinds: weightiestFirst(distinct(kinds, itself)), Cause: checks.Count(len(spots), "more gap") + " in the evidence"}
}

// blindSpotsOf joins the gaps of one cause, so that an unreachable cluster is said once.
// They leave out the command that completes a dump, which is shown once.
func blindSpotsOf(collect string, results ...checks.Result) []blindSpot {
	type checkGap struct {
		check string
		checks.Gap
	}
	var gaps []checkGap
	for _, result := range results {
		for _, gap := range result.Gaps {
			if gap.Remedy == collect {
				gap.Remedy = ""
			}
			gaps = append(gaps, checkGap{result.ID, gap})
		}
	}
	// That time ran out comes first, so that it is never among the spots that are only counted.
	unfinished := slices.DeleteFunc(slices.Clone(gaps), func(g checkGap) bool { return !g.Unfinished })
	gaps = append(unfinished, slices.DeleteFunc(gaps, func(g checkGap) bool { return g.Unfinished })...)
	var spots []blindSpot
	for _, group := range groupBy(gaps, func(g checkGap) string { return g.Cause }) {
		spots = append(spots, blindSpot{
			Checks:   distinct(group, func(g checkGap) string { return g.check }),
			Kinds:    weightiestFirst(distinct(group, func(g checkGap) string { return strings.Split(g.Kind, ".")[0] })),
			Remedies: distinct(group, func(g checkGap) string { return g.Remedy }),
			Cause:    group[0].Cause,
		})
	}
	return spots
}

// weightiestFirst keeps the kinds without which no drain is judged out of a list's "and 9 more".
func weightiestFirst(kinds []string) []string {
	if !abridges(kinds) {
		return kinds
	}
	rising := []string{"nodes", "poddisruptionbudgets", "pods"}
	slices.SortStableFunc(kinds, func(a, b string) int { return slices.Index(rising, b) - slices.Index(rising, a) })
	return kinds
}

// abridges reports whether checks.List leaves out some of the names.
func abridges(names []string) bool {
	return len(names) > 0 && !strings.HasSuffix(checks.List(names), names[len(names)-1])
}

// groupBy keeps the order in which keys first appear.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	place := map[K]int{}
	for _, item := range items {
		k := key(item)
		i, seen := place[k]
		if !seen {
			i, place[k] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// distinct lists each name once, and leaves out the empty one.
func distinct[T any](items []T, name func(T) string) []string {
	var names []string
	for _, group := range groupBy(items, name) {
		if n := name(group[0]); n != "" {
			names = append(names, n)
		}
	}
	return names
}
