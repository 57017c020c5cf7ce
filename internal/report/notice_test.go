package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/rolloutplan"
	"example.com/flightgate/internal/teams"
)

func TestNoticeTellsATeamItsOwnPart(t *testing.T) {
	report := troubled()
	report.Teams = []teams.Team{{Name: "payments", Namespaces: []string{"shop"}}}
	elsewhere := report.Plan.Outages[0]
	elsewhere.Workload.Namespace, elsewhere.Start, elsewhere.Endless = "blog", 960, true
	report.Plan.Outages = append(report.Plan.Outages, elsewhere)

	notices := Notices(report, time.Date(2026, 6, 6, 23, 50, 0, 0, time.FixedZone("", 2*3600)))
	require.Len(t, notices, 2)
	require.Equal(t, "blog", notices[0].Team)
	require.Contains(t, notices[0].Text, "| Deployment blog/cart-0 | between Sun 7 Jun 00:00 and 00:10 | it does not come back by itself | worker-0 |")
	require.NotContains(t, notices[0].Text, "shop")
	requireGolden(t, "notice.md", notices[1].Text)
	require.Contains(t, Notices(report, time.Time{})[0].Text, "| 10 min to 20 min after the start |")

	report.Cluster.Name, report.Plan.Pools[0].RebootSource = "prod.example.com", rolloutplan.FromDefault
	guessed := Notices(report, time.Time{})[0].Text
	require.Contains(t, guessed, "The nodes of cluster prod.example.com are to be updated")
	require.Contains(t, guessed, "| 5 min to 25 min after the start |")
}

func TestAWaivedLossIsStillAnnounced(t *testing.T) {
	loss := checks.Finding{Reason: "PodLost", Severity: checks.Info, Object: pod("debug"), Message: "it is deleted for good"}
	report := &checks.Report{Plan: &rolloutplan.Plan{NeedsNoDrain: true}, Checks: []checks.Result{
		{ID: "drain"},
		{ID: "disruption", Findings: []checks.Finding{loss}, Gaps: []checks.Gap{{Cause: "forbidden"}}},
	}}
	require.Empty(t, Notices(report, time.Time{}), "with no drain, nothing is lost")
	report.Checks[1].Findings[0].Waiver = &checks.AppliedWaiver{Severity: checks.Warn}
	require.Regexp(t, "(?s)may leave something out.*deleted for good", Notices(report, time.Time{})[0].Text)
}

func TestNoticeKeepsItsStructure(t *testing.T) {
	markup := func(poison string) []string {
		report := troubled()
		report.Teams = []teams.Team{{Name: "a" + poison, Namespaces: []string{"shop"}}}
		report.To, report.Plan.Outages[0].Workload.Name = "a"+poison, "a"+poison
		for _, finding := range report.Findings() {
			finding.Message += poison
		}
		return markupOf(Notices(report, noon)[0].Text)
	}
	for _, poison := range hostile {
		require.Equal(t, markup(""), markup(poison), "%q", poison)
	}
}

func TestEveryTeamGetsASafeFileOfItsOwn(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "notices")
	var notices []Notice
	for _, team := range append([]string{"../up", "/abs", "..", "a/b", "a_b", "Shop", "shop", "-rf", "NUL", "kube:admin", "支付", strings.Repeat("x", 999)}, hostile...) {
		notices = append(notices, Notice{team, "text\n"})
	}
	for range 2 {
		require.NoError(t, WriteNotices(dir, notices, nil, t.Logf))
		entries, err := os.ReadDir(dir)
		require.NoError(t, err)
		require.Len(t, distinct(entries, func(entry os.DirEntry) string { return strings.ToLower(entry.Name()) }), len(notices))
		for _, entry := range entries {
			require.Regexp(t, `^[A-Za-z0-9@][\w@.-]{0,99}\.md$`, entry.Name())
			require.NotEqual(t, "NUL.md", entry.Name())
		}
	}
}

func TestOnlyEarlierNoticesLeaveTheFolder(t *testing.T) {
	dir := t.TempDir()
	read := func(name string) string {
		content, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		return string(content)
	}
	write := func(name, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	require.NoError(t, WriteNotices(dir, []Notice{{"gone", "old\n"}, {"edited", "old\n"}, {"stays", "old\n"}}, nil, t.Logf))
	require.Equal(t, "old\n<!-- flightgate notice v1 gone.md 01d09d19c2139a46 -->\n", read("gone.md"))
	write("sent.md", read("gone.md"))
	write("edited.md", "Dear all,\n"+read("edited.md"))
	write("edited.md.old", "older")
	write("shop.md", "mine")
	require.NoError(t, os.Symlink("shop.md", filepath.Join(dir, "link.md")))

	require.NoError(t, WriteNotices(dir, []Notice{{"stays", "new\n"}, {"shop", "new\n"}, {"link", "new\n"}, {"report", "new\n"}}, []string{"report.md"}, t.Logf))
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Regexp(t, `^edited.md.2.old edited.md.old link-\w{6}.md link.md report-\w{6}.md sent.md shop-\w{6}.md shop.md stays.md$`,
		strings.Join(distinct(entries, os.DirEntry.Name), " "))
	require.Equal(t, "mine", read("shop.md"))
	require.Contains(t, read("edited.md.2.old"), "Dear all")
	require.Contains(t, read("stays.md"), "new")
}
