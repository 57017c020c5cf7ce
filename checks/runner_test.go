package checks_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

func TestStatusAndVerdictFollowThePrecedence(t *testing.T) {
	steps := map[rune]func(*checks.Pass){
		'b': func(p *checks.Pass) { p.Report(bad, on("a")) },
		'w': func(p *checks.Pass) { p.Report(odd, on("a")) },
		'i': func(p *checks.Pass) { p.Report(note, on("a")) },
		'?': func(p *checks.Pass) { p.Unknown(checks.Gap{Cause: "unseen"}) },
		's': func(p *checks.Pass) { p.Skip("not here") },
	}
	for _, test := range []struct {
		steps           string
		status          checks.Status
		verdict, strict checks.Verdict
	}{
		{"", checks.StatusPass, checks.Go, checks.Go},
		{"s", checks.StatusSkip, checks.Go, checks.Go},
		{"si", checks.StatusPass, checks.Go, checks.Go},
		{"siw", checks.StatusWarn, checks.Go, checks.NoGo},
		{"s?", checks.StatusUnknown, checks.Incomplete, checks.Incomplete},
		{"w?", checks.StatusUnknown, checks.Incomplete, checks.NoGo},
		{"si?wb", checks.StatusBlock, checks.NoGo, checks.NoGo},
	} {
		runner := checks.Runner{Checks: []checks.Check{check("a", func(pass *checks.Pass) {
			for _, step := range test.steps {
				steps[step](pass)
			}
		})}}
		for strict, want := range map[bool]checks.Verdict{false: test.verdict, true: test.strict} {
			runner.Strict = strict
			report, err := runner.Run(t.Context(), snapshot(), pre)
			require.NoError(t, err)
			assert.Equal(t, test.status, report.Checks[0].Status, test.steps)
			assert.Equal(t, test.status == checks.StatusSkip, report.Checks[0].Skipped != "", test.steps)
			assert.Equal(t, want, report.Verdict, "%s, strict %v", test.steps, strict)
		}
	}
}

func TestACheckThatFailsIsUnknownAndTheOthersStillCount(t *testing.T) {
	refused := errors.New("refused")
	runner := checks.Runner{Checks: []checks.Check{
		{ID: "fails", Run: func(*checks.Pass) error { return refused }},
		check("panics", func(pass *checks.Pass) {
			pass.Report(odd, on("a"))
			panic("boom")
		}),
		finds("undeclared", checks.Reason{Name: "Other", Severity: checks.Block}, on("a")),
		finds("severity", bad, checks.Finding{Severity: "fatal"}),
		finds("sound", odd, on("a")),
	}}
	report, err := runner.Run(t.Context(), snapshot(), pre)
	require.ErrorIs(t, err, refused)
	for id, cause := range map[string]string{"fails": "refused", "panics": "panic: boom", "undeclared": `"Other"`, "severity": `"fatal"`} {
		require.ErrorContains(t, err, "check "+id)
		require.Equal(t, checks.StatusUnknown, report.Result(id).Status, id)
		assert.Contains(t, report.Result(id).Gaps[0].Cause, cause)
	}
	assert.Len(t, report.Result("panics").Findings, 1, "what it found before the panic is kept")
	assert.Equal(t, checks.StatusWarn, report.Result("sound").Status)
	assert.Equal(t, checks.Incomplete, report.Verdict)
}

func TestACheckThatIgnoresTheDeadlineIsLeftBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeoutCause(t.Context(), time.Minute, errors.New("time is up"))
		defer cancel()
		release := make(chan struct{})
		runner := checks.Runner{Checks: []checks.Check{
			check("hangs", func(pass *checks.Pass) {
				pass.Report(odd, on("early"))
				<-release
				pass.Report(bad, on("late"))
			}),
			finds("quick", odd, on("a")),
		}}
		report, err := runner.Run(ctx, snapshot(), pre)
		close(release)
		synctest.Wait()

		require.ErrorContains(t, err, "time is up")
		assert.Equal(t, checks.StatusUnknown, report.Result("hangs").Status)
		require.Len(t, report.Result("hangs").Findings, 1)
		assert.Equal(t, "early", report.Result("hangs").Findings[0].Object.Name)
		assert.Equal(t, []checks.Gap{{Cause: "the check did not finish: time is up", Unfinished: true}}, report.Result("hangs").Gaps)
		assert.Equal(t, checks.StatusWarn, report.Result("quick").Status)
	})
}

func TestMissingEvidenceNeverPasses(t *testing.T) {
	missing := cluster.Coverage{State: cluster.Missing, Cause: "forbidden", Remedy: "grant it"}
	partial := cluster.Coverage{State: cluster.Partial, CompleteIn: []string{"shop"}, Cause: "forbidden", Remedy: "grant it"}
	requires := func(c *checks.Check) { c.Requires = []cluster.Kind{cluster.Pods} }
	subject := func(c *checks.Check) { c.Subject = cluster.Pods }
	needs := func(namespaces ...string) func(*checks.Check) {
		return func(c *checks.Check) {
			c.Run = func(pass *checks.Pass) error {
				pass.Need(cluster.Pods, namespaces...)
				pass.Need(cluster.Pods, namespaces...)
				pass.Report(note, on("ran"))
				return nil
			}
		}
	}
	for name, test := range map[string]struct {
		pods    cluster.Coverage
		declare func(*checks.Check)
		status  checks.Status
		runs    bool
	}{
		"required and missing":    {missing, requires, checks.StatusUnknown, false},
		"required and partial":    {partial, requires, checks.StatusUnknown, true},
		"required and not served": {cluster.Coverage{State: cluster.NotServed}, requires, checks.StatusPass, true},
		"subject missing":         {missing, subject, checks.StatusUnknown, false},
		"subject partial":         {partial, subject, checks.StatusUnknown, true},
		"subject absent":          {cluster.Coverage{State: cluster.Complete}, subject, checks.StatusSkip, false},
		"used and never needed":   {missing, func(c *checks.Check) { c.Uses = []cluster.Kind{cluster.Pods} }, checks.StatusPass, true},
		"needed where whole":      {partial, needs("shop"), checks.StatusPass, true},
		"needed elsewhere too":    {partial, needs("shop", "blog"), checks.StatusUnknown, true},
		"needed everywhere":       {partial, needs(), checks.StatusUnknown, true},
	} {
		t.Run(name, func(t *testing.T) {
			builder, asks := twoPools(), finds("a", note, on("ran"))
			builder.Cover(cluster.Pods, test.pods)
			test.declare(&asks)
			result := runChecks(t, builder.Build("", now), pre, asks).Checks[0]
			assert.Equal(t, test.status, result.Status)
			assert.Equal(t, test.runs, len(result.Findings) > 0)
			if test.status == checks.StatusUnknown {
				assert.Equal(t, []checks.Gap{{Kind: "pods", Cause: "forbidden", Remedy: "grant it"}}, result.Gaps)
			}
		})
	}
}

func TestACheckThatIsOffIsListedAndReadsNothing(t *testing.T) {
	off, kept := finds("off", bad, on("a")), finds("kept", note)
	off.Requires, kept.Uses = []cluster.Kind{cluster.Pods}, []cluster.Kind{cluster.Nodes, cluster.Events, cluster.Events}
	runner := checks.Runner{Checks: []checks.Check{off, kept}, Off: map[string]string{"off": "--skip"}}
	assert.Equal(t, append(cluster.Essentials(), cluster.Events), runner.Kinds())

	report, err := runner.Run(t.Context(), snapshot(), pre)
	require.NoError(t, err)
	assert.Equal(t, checks.Result{ID: "off", Status: checks.StatusSkip, Skipped: "switched off by --skip", SwitchedOffBy: "--skip", Findings: []checks.Finding{}}, report.Checks[0])
	assert.Equal(t, checks.Go, report.Verdict)
}

func TestAFindingKeepsItsID(t *testing.T) {
	id := func(check string, reason checks.Reason, finding checks.Finding) string {
		return runChecks(t, snapshot(), pre, finds(check, reason, finding)).Checks[0].Findings[0].ID
	}
	web := on("web-1")
	// Baselines that are already stored depend on this value.
	const stored = "drain-a48c6402a7fa"
	require.Equal(t, stored, id("drain", bad, web))
	assert.Equal(t, stored, id("drain", bad, checks.Finding{Object: web.Object, Severity: checks.Warn, Message: "for 5m", Fix: "other"}))
	assert.NotContains(t, []string{
		id("nfs", bad, web), id("drain", odd, web), id("drain", bad, on("web-2")), id("drain", bad, checks.Finding{Object: web.Object, Node: "worker-0"}),
	}, stored)

	first, replaced := on("web-1"), on("web-2")
	first.Identity, replaced.Identity = "web", "web"
	assert.Equal(t, id("drain", bad, first), id("drain", bad, replaced))
}

func TestFindingsAreDistinctAndGravestFirst(t *testing.T) {
	milder := on("b")
	milder.Severity = checks.Info
	findings := runChecks(t, snapshot(), pre, check("a", func(pass *checks.Pass) {
		pass.Report(odd, on("a"))
		pass.Report(bad, milder)
		pass.Report(bad, on("b"))
		pass.Report(bad, milder)
	})).Checks[0].Findings
	require.Len(t, findings, 2)
	assert.Equal(t, []any{checks.Block, "# Fix it.", checks.Warn}, []any{findings[0].Severity, findings[0].Fix, findings[1].Severity})
}

func TestAPrerequisiteIsComputedOnceARunAndSharesItsGaps(t *testing.T) {
	var computed atomic.Int32
	shared := &checks.Prerequisite[int32]{Compute: func(pass *checks.Pass) (int32, error) {
		pass.Need(cluster.Pods)
		return computed.Add(1), nil
	}}
	for run := range int32(2) {
		uses := func(pass *checks.Pass) {
			value, err := shared.Get(pass)
			assert.NoError(t, err)
			assert.Equal(t, run+1, value)
		}
		for _, result := range runChecks(t, snapshot(), pre, check("a", uses), check("b", uses)).Checks {
			assert.Equal(t, checks.StatusUnknown, result.Status)
		}
	}
}

func TestAPrerequisiteThatPanicsFailsEachOfItsUsers(t *testing.T) {
	shared := &checks.Prerequisite[int]{Compute: func(*checks.Pass) (int, error) { panic("boom") }}
	uses := func(pass *checks.Pass) { _, _ = shared.Get(pass) }
	runner := checks.Runner{Checks: []checks.Check{check("a", uses), check("b", uses)}}
	_, err := runner.Run(t.Context(), snapshot(), pre)
	require.ErrorContains(t, err, "check a: panic: boom")
	require.ErrorContains(t, err, "check b: panic: boom")
}

func TestAFailureOutsideTheChecksSpoilsOnlyAGo(t *testing.T) {
	for before, after := range map[checks.Verdict]checks.Verdict{checks.Go: checks.Incomplete, checks.NoGo: checks.NoGo} {
		report := checks.Report{Verdict: before}
		report.Fail(errors.New("not written"))
		assert.Equal(t, checks.Report{Verdict: after, Errors: []string{"not written"}}, report)
	}
}
