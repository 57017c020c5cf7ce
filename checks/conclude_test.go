package checks

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/internal/redact"
)

func TestWhatIsAddedToAReportShowsInItsConclusion(t *testing.T) {
	failure := errors.New("it broke")
	block := func(r *Report) {
		r.Checks[0].Findings = append(r.Checks[0].Findings, Finding{Severity: Info}, Finding{Severity: Block})
		r.Conclude()
	}
	for name, test := range map[string]struct {
		edit    func(*Report)
		outcome string
		status  Status
	}{
		"nothing":                       {func(*Report) {}, "go, disks not checked", StatusPass},
		"a failure":                     {func(r *Report) { r.Fail(failure) }, "incomplete, disks not checked", StatusPass},
		"a refusal":                     {func(r *Report) { r.FailAs(NoGo, failure) }, "no-go", StatusPass},
		"a blocker":                     {block, "no-go", StatusBlock},
		"a blocker, and then a failure": {func(r *Report) { block(r); r.Fail(failure) }, "no-go", StatusBlock},
		"a blocker, and then the command's failure": {
			func(r *Report) { block(r); r.FailAs(Incomplete, failure) }, "incomplete, disks not checked", StatusBlock,
		},
		"a failure that claims a go":  {func(r *Report) { r.FailAs(Go, failure) }, "incomplete, disks not checked", StatusPass},
		"a caveat":                    {func(r *Report) { r.AddCaveat("nodes are updating") }, "go, nodes are updating, disks not checked", StatusPass},
		"a blocker that is taken out": {func(r *Report) { block(r); r.Checks[0].Findings = nil; r.Conclude() }, "no-go", StatusPass},
	} {
		t.Run(name, func(t *testing.T) {
			report := &Report{Notes: []string{"https://me:hunter2@proxy"}, Checks: []Result{{Caveats: []Caveat{{Subject: "disks"}}}}}
			report.Conclude()
			test.edit(report)
			require.Equal(t, test.outcome, report.Outcome())
			require.Equal(t, test.status, report.Checks[0].Status)

			copied := redact.Value(report)
			copied.Conclude()
			require.Equal(t, test.outcome, copied.Outcome(), "a redacted copy, concluded again")
		})
	}
}
