package checks

import (
	"slices"
	"strings"
)

// Caveat is something that a check did not look at, since the user did not ask for it or it is not there to be had.
// It changes no verdict, and stands in the headline: "disks not checked (--probe)".
type Caveat struct {
	// Subject is a word or two, such as "disks".
	Subject string `json:"subject"`
	// Flag is the flag, or the key of the policy, that decides. It may be "".
	Flag string `json:"flag,omitempty"`
}

// Outcome is the verdict with its caveats: "go, 1 blocker waived".
func (r *Report) Outcome() string {
	return strings.Join(append([]string{string(r.Verdict)}, r.Caveats...), ", ")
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
	var switches []string
	ids := map[string][]string{}
	for _, result := range report.Checks {
		if by := result.SwitchedOffBy; by != "" {
			if ids[by] == nil {
				switches = append(switches, by)
			}
			ids[by] = append(ids[by], result.ID)
		}
	}
	for _, by := range switches {
		caveat := Count(len(ids[by]), "check") + " skipped by " + by
		if len(ids[by]) <= mostNamed {
			caveat += " (" + List(ids[by]) + ")"
		}
		caveats = append(caveats, caveat)
	}
	return caveats
}

// notChecked has one phrase for each flag. A no-go has none, since more evidence could not lift it.
func notChecked(report *Report) (phrases []string) {
	if report.Verdict == NoGo {
		return nil
	}
	var flags []string
	subjects := map[string][]string{}
	for _, result := range report.Checks {
		stated := result.Caveats
		if result.Unread && len(stated) == 0 {
			stated = []Caveat{{Subject: result.ID}}
		}
		for _, caveat := range stated {
			if subjects[caveat.Flag] == nil {
				flags = append(flags, caveat.Flag)
			}
			if !slices.Contains(subjects[caveat.Flag], caveat.Subject) {
				subjects[caveat.Flag] = append(subjects[caveat.Flag], caveat.Subject)
			}
		}
	}
	for _, flag := range flags {
		phrase := List(subjects[flag]) + " not checked"
		if flag != "" {
			phrase += " (" + flag + ")"
		}
		phrases = append(phrases, phrase)
	}
	return phrases
}
