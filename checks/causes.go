package checks

import (
	"slices"

	"example.com/flightgate/cluster"
)

// linkCauses turns each finding's Causes into CausedBy. It makes no cycle, and an info finding never causes a warning or a blocker.
func linkCauses(report *Report) {
	index := causeIndex{byID: map[string]*Finding{}, byKey: map[Cause][]*Finding{}}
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

// causeIndex files each finding under its node and its objects, with and without its check, so that thousands link quickly.
type causeIndex struct {
	byID  map[string]*Finding
	byKey map[Cause][]*Finding
}

func (x causeIndex) add(check string, finding *Finding) {
	x.byID[finding.ID] = finding
	keys := []Cause{{}, {Node: finding.Node}, {Object: finding.Object}}
	for _, related := range finding.Related {
		keys = append(keys, Cause{Object: related})
	}
	for _, key := range keys {
		x.byKey[key] = append(x.byKey[key], finding)
		key.Check = check
		x.byKey[key] = append(x.byKey[key], finding)
	}
}

func (x causeIndex) find(cause Cause, effect *Finding) *Finding {
	key := Cause{Check: cause.Check}
	if cause.Object != (cluster.Ref{}) {
		key.Object = cause.Object
	} else if cause.Node != "" {
		key.Node = cause.Node
	}
	i := slices.IndexFunc(x.byKey[key], func(candidate *Finding) bool {
		return matches(cause.Reason, candidate.Reason) && matches(cause.Node, candidate.Node) &&
			(candidate.Severity != Info || effect.Severity == Info) && !x.descends(candidate, effect)
	})
	if i < 0 {
		return nil
	}
	return x.byKey[key][i]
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
