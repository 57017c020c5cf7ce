package checks

import (
	"slices"

	"example.com/flightgate/cluster"
)

// linkCauses turns each finding's Causes into CausedBy. It makes no cycle, and an info finding never causes a warning or a blocker.
func linkCauses(report *Report) {
	index := causeIndex{byID: map[string]*Finding{}, byKey: map[Cause][]candidate{}}
	for check, finding := range report.Findings() {
		index.add(check, finding)
	}
	for _, finding := range report.Findings() {
		for _, cause := range finding.Causes {
			if root := index.find(cause, finding); root != nil {
				finding.CausedBy = root.ID
				break
			}
		}
	}
}

type candidate struct {
	check   string
	finding *Finding
}

// causeIndex files each finding under its check, its node and its objects, so that thousands link quickly.
type causeIndex struct {
	byID  map[string]*Finding
	byKey map[Cause][]candidate
}

func (x causeIndex) add(check string, finding *Finding) {
	x.byID[finding.ID] = finding
	keys := []Cause{{Check: check}, {Node: finding.Node}, {Object: finding.Object}}
	for _, related := range finding.Related {
		keys = append(keys, Cause{Object: related})
	}
	for _, key := range keys {
		x.byKey[key] = append(x.byKey[key], candidate{check, finding})
	}
}

func (x causeIndex) find(cause Cause, effect *Finding) *Finding {
	key := Cause{Check: cause.Check}
	if cause.Object != (cluster.Ref{}) {
		key = Cause{Object: cause.Object}
	} else if cause.Node != "" {
		key = Cause{Node: cause.Node}
	}
	i := slices.IndexFunc(x.byKey[key], func(c candidate) bool {
		return matches(cause.Check, c.check) && matches(cause.Reason, c.finding.Reason) && matches(cause.Node, c.finding.Node) &&
			(c.finding.Severity != Info || effect.Severity == Info) && !x.descends(c.finding, effect)
	})
	if i < 0 {
		return nil
	}
	return x.byKey[key][i].finding
}

func (x causeIndex) descends(finding, ancestor *Finding) bool {
	for ; finding != nil; finding = x.byID[finding.CausedBy] {
		if finding == ancestor {
			return true
		}
	}
	return false
}

func matches(wanted, actual string) bool { return wanted == "" || wanted == actual }
