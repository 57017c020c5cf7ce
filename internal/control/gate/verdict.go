package gate

import (
	"errors"
	"slices"

	"example.com/flightgate/checks"
)

// Conclude returns the report by whose verdict a run exits: the last one, or one from skipped if no check ran.
// A failure overrides that verdict: a refusal is a no-go, and any other failure is incomplete.
func (r *Result) Conclude(failure error, skipped func(why string) *checks.Report) *checks.Report {
	r.Annotate()
	if failure != nil {
		r.Message = failure.Error()
	}
	last := r.Report
	if last == nil {
		last = skipped(r.Message)
	}
	last.History = r.History
	if failure == nil {
		return last
	}
	verdict := checks.Incomplete
	if errors.Is(failure, ErrRefused) {
		verdict = checks.NoGo
	}
	last.FailAs(verdict, failure)
	return last
}

// AdoptVerdict copies the verdict of the concluding report, which a failed write may have changed.
// A run that checked nothing and did not fail has no verdict.
func (r *Result) AdoptVerdict(last *checks.Report) {
	if r.Report != nil || last.Verdict != checks.Go {
		r.Verdict = last.Verdict
	}
}

// RequireACheck fails a report in which every check was skipped, as --only can bring about: no gate may move on that.
func RequireACheck(report *checks.Report) {
	if !slices.ContainsFunc(report.Checks, func(result checks.Result) bool { return result.Status != checks.StatusSkip }) {
		report.Fail(errors.New("every check was skipped, so nothing has been checked: name one that applies with --only"))
	}
}
