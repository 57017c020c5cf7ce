package checks

import (
	"slices"
	"strings"
)

// switchedOff starts the reason of a check that a flag or the policy has switched off.
const switchedOff = "switched off "

// Outcome is the verdict with its caveats: "go, 1 blocker waived".
func (r *Report) Outcome() string {
	return strings.Join(append([]string{string(r.Verdict)}, CaveatsOf(r)...), ", ")
}

// CaveatsOf lists what the verdict leaves out: findings that the policy waived or lowered, and checks that were
// switched off or could not read their evidence. It also works on a stored report that has no Caveats.
func CaveatsOf(report *Report) []string {
	return slices.Concat(excusedFindings(report), checksLeftOut(report))
}

func excusedFindings(report *Report) (caveats []string) {
	waived, lowered := map[Severity]int{}, map[Severity]int{}
	for _, finding := range report.Findings() {
		switch {
		case finding.Waiver == nil:
			lowered[finding.LoweredFrom]++
		case finding.LoweredFrom != "":
			waived[finding.LoweredFrom]++
		default:
			waived[finding.Waiver.Severity]++
		}
	}
	add := func(n int, noun, how string) {
		if n > 0 {
			caveats = append(caveats, Count(n, noun)+" "+how)
		}
	}
	add(waived[Block], "blocker", "waived")
	add(lowered[Block], "blocker", "lowered by the policy")
	add(waived[Warn], "warning", "waived")
	add(lowered[Warn], "warning", "lowered by the policy")
	return caveats
}

func checksLeftOut(report *Report) (caveats []string) {
	const mostNamed = 3
	var switches, unread []string
	ids := map[string][]string{}
	for _, result := range report.Checks {
		if by, off := strings.CutPrefix(result.Skipped, switchedOff); off {
			if ids[by] == nil {
				switches = append(switches, by)
			}
			ids[by] = append(ids[by], result.ID)
		} else if result.Unread {
			unread = append(unread, result.ID)
		}
	}
	for _, by := range switches {
		caveat := Count(len(ids[by]), "check") + " skipped " + by
		if len(ids[by]) <= mostNamed {
			caveat += " (" + List(ids[by]) + ")"
		}
		caveats = append(caveats, caveat)
	}
	if len(unread) > 0 {
		caveats = append(caveats, List(unread)+" not checked")
	}
	return caveats
}
