package report

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/flightgate/checks"
)

func TestTextAt80Columns(t *testing.T) {
	for name, report := range map[string]*checks.Report{"pre.txt": troubled(), "post.txt": afterwards(), "large.txt": large()} {
		text := render(t, textIn(Style{Width: 80}), report)
		requireGolden(t, name, text)
		for line := range strings.Lines(text) {
			require.LessOrEqual(t, columns(strings.TrimSuffix(line, "\n")), 80, line)
		}
	}
}

func TestWideTextShowsEveryFinding(t *testing.T) {
	require.Equal(t, 3000, strings.Count(render(t, textIn(Style{Wide: true}), large()), "allows no disruption"))
}

func TestColourChangesNoWord(t *testing.T) {
	coloured := render(t, textIn(Style{Width: 80, Colour: true}), troubled())
	require.True(t, strings.HasPrefix(coloured, "\x1b[1;31mNO-GO"), coloured)
	require.Equal(t, render(t, textIn(Style{Width: 80}), troubled()), csi.ReplaceAllString(coloured, ""))
}

func TestOneCauseOfManyUnknownsIsSaidOnce(t *testing.T) {
	report := &checks.Report{Verdict: checks.Incomplete}
	for _, id := range []string{"cni", "csr", "drain"} {
		report.Checks = append(report.Checks, checks.Result{ID: id, Status: checks.StatusUnknown, Gaps: []checks.Gap{{Kind: id, Cause: "connection refused"}}})
	}
	text := render(t, textIn(Style{}), report)
	require.Contains(t, text, "UNKNOWN  cni, csr, drain\n")
	require.Equal(t, 1, strings.Count(text, "connection refused"))
}

func TestManyGapsAreCounted(t *testing.T) {
	report := troubled()
	for _, kind := range []string{"pods", "events", "leases", "jobs", "services"} {
		report.Checks[0].Gaps = append(report.Checks[0].Gaps, checks.Gap{Kind: kind, Cause: kind + " is forbidden"})
	}
	text := render(t, textIn(Style{}), report)
	require.Contains(t, text, "2 checks could not tell")
	require.Contains(t, text, "UNKNOWN  drain\n         pods is forbidden\n")
	require.Contains(t, text, "UNKNOWN  drain, csr\n         jobs, services and certificatesigningrequests: 3 more gaps in the evidence\n")
	require.Contains(t, render(t, textIn(Style{Wide: true}), report), "services is forbidden")
}

func TestANodeIsNamedOnce(t *testing.T) {
	report := troubled()
	report.Checks[0].Findings[1].Message = "worker-1 will stall"
	report.Checks[0].Findings[2].Message = "worker-20 is full"
	text := render(t, textIn(Style{}), report)
	require.Contains(t, text, "- Pod shop/web-1: worker-1 will stall")
	require.Contains(t, text, "- Pod shop/web-2 on worker-2: worker-20 is full")
}

func TestOneFixDoesNotHideAnotherMessage(t *testing.T) {
	report := troubled()
	report.Checks[0].Findings[2].Message = "two budgets select it"
	require.Contains(t, render(t, textIn(Style{}), report), "two budgets select it")
}

func TestAConsequenceDoesNotRepeatTheFix(t *testing.T) {
	report := troubled()
	report.Result("cni").Findings[0].Fix = checks.Advise("Other words.", commandsOf(report.Result("taints").Findings[0].Fix))
	require.Contains(t, render(t, textIn(Style{}), report), "/etc/kubernetes/cni/net.d/\n         The fix is as above.\n")
}

func TestAWarningThatCausesABlockerComesFirst(t *testing.T) {
	report := troubled()
	report.Result("taints").Findings[0].Severity = checks.Warn
	require.Contains(t, render(t, textIn(Style{}), report), "First: fix Node worker-1 (Impaired)")
}

func shell(t require.TestingT, script string) string {
	out, err := exec.Command("sh", "-c", script).CombinedOutput()
	require.NoError(t, err, "%s\n%s", script, out)
	return string(out)
}

func TestAWrappedFixMeansTheSameToAShell(t *testing.T) {
	word := rapid.StringOfN(rapid.RuneFrom([]rune("ab-  '\"\\$#`<(){};&*界")), 0, 30, -1)
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(word, 1, 12).Draw(t, "words")
		fix := checks.Advise(strings.Join(words, " "), checks.Command(append([]string{"printf", "[%s]"}, words...)...))
		wrapped := strings.Join(layOutShell(fix, "    ", rapid.IntRange(1, 80).Draw(t, "width")), "\n")
		require.Equal(t, "["+strings.Join(words, "][")+"]", shell(t, wrapped))
	})
}

func TestHandWrittenShellSurvivesWrapping(t *testing.T) {
	for _, fix := range []string{
		"cat <<END\n# not a comment\n  kept   as it is, however long the line may be\nEND",
		"echo 'a quotation that runs over\n# two lines'",
		`echo "one $(echo "two three four five six seven") eight" | tr a-z A-Z`,
		"echo one two three four five six seven # and a comment that is too long for the line",
		"echo one two three four five six \\\nseven",
	} {
		require.Equal(t, shell(t, fix), shell(t, strings.Join(layOutShell(fix, "    ", 24), "\n")))
	}
}

func TestProgressShowsOnlyInLongWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out bytes.Buffer
		work := func(log *Log, length time.Duration) string {
			out.Reset()
			done := log.Progress("reading")
			time.Sleep(length)
			log.Printf("news")
			done()
			return out.String()
		}
		require.Equal(t, "flightgate: news\n", work(NewLog(&out), 14*time.Second))
		require.Equal(t, "flightgate: reading (15s)\nflightgate: news\n", work(NewLog(&out), 20*time.Second))
		require.Equal(t, "flightgate: reading (1s)\r\x1b[Kflightgate: reading (2s)\r\x1b[Kflightgate: news\n", work(&Log{out: &out, width: 80}, 2500*time.Millisecond))
	})
}
