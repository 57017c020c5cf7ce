package machineconfig

import (
	"fmt"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
)

var (
	objectRefused = checks.Reason{
		Name: "ObjectRefused", Severity: checks.Block,
		Doc: "The API server or an operator would refuse a pool, one of the cluster's settings or a PerformanceProfile. MCO often says so nowhere.",
		Fix: "Correct the field.",
	}
	breaksNodes = checks.Reason{
		Name: "BreaksNodes", Severity: checks.Block,
		Doc: "The object is taken, and does harm: a pool is deleted under its nodes, a node is in two pools, one generated MachineConfig overwrites another, or a profile does not fit the hardware.",
		Fix: "Correct the object, or make the change in steps.",
	}
	noEffect = checks.Reason{
		Name: "NoEffect", Severity: checks.Warn,
		Doc: "The object, or one of its settings, does not reach the nodes that it is meant for.",
		Fix: "Correct the object.",
	}
	sideEffect = checks.Reason{
		Name: "SideEffect", Severity: checks.Warn,
		Doc: "The object does more than it says: it cannot be taken back, replaces another's settings, or leaves a node in no pool. It is information where a field that the file leaves out is judged as removed.",
		Fix: "Make sure that this is meant.",
	}
)

var remarkReasons = map[change.Sort]checks.Reason{
	change.Refused: objectRefused, change.BreaksNodes: breaksNodes, change.NoEffect: noEffect, change.SideEffect: sideEffect, change.Assumed: sideEffect,
}

// reportRemarks passes on what the prediction has found in rendering the objects.
func (c configCheck) reportRemarks() {
	for _, proposed := range slices.Concat(c.Prediction.Objects, c.Prediction.Deleted) {
		for _, remark := range proposed.Remarks {
			switch {
			case remark.Sort == change.NotChecked:
				c.Caveat(checks.Caveat{Subject: remark.Message})
			case remark.Sort == change.NotJudged && c.offline:
				c.Caveat(checks.Caveat{Subject: proposed.GetKind()})
			case remark.Sort == change.NotJudged:
				c.Unknown(checks.Gap{Cause: fmt.Sprintf("%s was not wholly judged: %s", proposed.Ref(), remark.Message), Remedy: checks.Advise(remark.Advice)})
			default:
				f := problem{reason: remarkReasons[remark.Sort], message: remark.Message, advice: remark.Advice, about: strings.Join(remark.Path, ".") + remark.Message}
				if remark.Sort == change.Assumed {
					f.severity = checks.Info
				}
				c.report(placeIn(proposed, remark.Path...), f)
			}
		}
	}
}
