package checks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// changeCheck is the check that answers for the objects of -f.
const changeCheck = "machineconfig"

// Unjudged is a part of a change that can touch a node, and that no check judges.
type Unjudged struct {
	// Name is "PerformanceProfile lowlat" or "the Butane config".
	Name     string   `json:"name"`
	Location Location `json:"location"`
	// Kind is the object's, if it is known, and Wrapper that of an object that carries it.
	Kind    string `json:"kind,omitempty"`
	Wrapper string `json:"wrapper,omitempty"`
	// Unread marks a node's configuration that would have been judged, had it been read.
	Unread bool   `json:"unread,omitempty"`
	Reason string `json:"reason"`
	// Remedy is a sentence, or "" where flightgate has no way to judge it.
	Remedy string `json:"-"`
}

// String is "PerformanceProfile lowlat in site.yaml:1".
func (u Unjudged) String() string { return u.Name + " in " + u.Location.String() }

// ManagedElsewhere reports whether the policy leaves its kind, or that of its wrapper, to somebody else.
func (u Unjudged) ManagedElsewhere(settings Settings) bool {
	return slices.Contains(settings.ManagedElsewhere, u.Kind) || slices.Contains(settings.ManagedElsewhere, u.Wrapper)
}

// PolicyHint says how the policy can leave it to somebody else, or is "".
func (u Unjudged) PolicyHint() string {
	kind := u.Kind
	if u.Unread {
		kind = u.Wrapper
	}
	if kind == "" {
		return ""
	}
	return "If somebody else answers for every " + kind + ", list that kind under managedElsewhere in the policy."
}

// accountFor makes a gap or a caveat of each part. A gap that the check cannot carry, since it does not run, is returned.
func (r *Runner) accountFor(report *Report, parts []Unjudged) error {
	if len(parts) == 0 {
		return nil
	}
	var gaps []Gap
	var caveats []Caveat
	for _, part := range parts {
		subject := cmp.Or(part.Kind, "remote or generated objects")
		if part.Unread && part.Wrapper != "" {
			subject += " inside " + part.Wrapper
		}
		switch {
		case part.ManagedElsewhere(r.Settings):
			caveats = append(caveats, Caveat{Subject: subject, Flag: "managedElsewhere in the policy"})
		case report.Phase == Lint && !part.Unread:
			caveats = append(caveats, Caveat{Subject: subject})
		default:
			remedy := strings.TrimSpace(cmp.Or(part.Remedy, "flightgate has no rules for this kind: review it yourself, and take it out of -f.") + " " + part.PolicyHint())
			gaps = append(gaps, Gap{Cause: fmt.Sprintf("%s was not judged: %s", part, part.Reason), Remedy: Advise(remedy)})
		}
	}
	result := report.Result(changeCheck)
	if result != nil {
		for _, caveat := range caveats {
			if !slices.Contains(result.Caveats, caveat) {
				result.Caveats = append(result.Caveats, caveat)
			}
		}
	}
	if result != nil && r.Off[changeCheck] == "" {
		result.Gaps = append(result.Gaps, gaps...)
		return nil
	}
	var causes []string
	for _, gap := range gaps {
		causes = append(causes, gap.Cause)
	}
	if len(causes) == 0 {
		return nil
	}
	return errors.New(List(causes))
}
