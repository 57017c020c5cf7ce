package checks

import "slices"

// Conclude works out each check's status, the verdict and the caveats from the rest of the report. Nothing else sets them:
// whoever adds a finding, a gap or a check's caveat to a finished report calls it again. It never makes a verdict better.
func (r *Report) Conclude() {
	for i := range r.Checks {
		result := &r.Checks[i]
		slices.SortStableFunc(result.Findings, func(a, b Finding) int { return b.Severity.Rank() - a.Severity.Rank() })
		result.Status = result.status()
		if result.Status != StatusSkip {
			result.Skipped, result.Unread = "", false
		}
	}
	r.Verdict = r.verdict()
	r.Caveats = slices.Concat(r.runCaveats, excusedFindings(r), checksLeftOut(r), notChecked(r))
	if r.Verdict != Incomplete {
		r.Summary = ""
	}
}

// Fail records a failure outside the checks. A go becomes incomplete.
func (r *Report) Fail(err error) {
	r.Errors = append(r.Errors, err.Error())
	r.Conclude()
}

// FailAs records the failure that ended a command, whose verdict then stands whatever the checks found.
func (r *Report) FailAs(verdict Verdict, err error) {
	r.imposed = verdict
	r.Fail(err)
}

// AddCaveat puts a phrase about the whole run at the start of the caveats.
func (r *Report) AddCaveat(phrase string) {
	r.runCaveats = append(slices.Clip(r.runCaveats), phrase)
	r.Conclude()
}

func (r *Result) status() Status {
	worst := Info
	if len(r.Findings) > 0 {
		worst = r.Findings[0].Severity
	}
	switch {
	case worst == Block:
		return StatusBlock
	case len(r.Gaps) > 0:
		return StatusUnknown
	case worst == Warn:
		return StatusWarn
	case r.Skipped != "" && len(r.Findings) == 0:
		return StatusSkip
	}
	return StatusPass
}

func (r *Report) verdict() Verdict {
	if r.imposed == NoGo || r.imposed == Incomplete {
		return r.imposed
	}
	for _, finding := range r.Findings() {
		if finding.Severity == Block || r.Strict && finding.Severity == Warn {
			return NoGo
		}
	}
	switch {
	case r.Verdict == NoGo || r.Verdict == Incomplete:
		return r.Verdict
	case len(r.Errors) > 0 || slices.ContainsFunc(r.Checks, func(result Result) bool { return result.Status == StatusUnknown }):
		return Incomplete
	}
	return Go
}
