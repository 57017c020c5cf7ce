package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/rolloutplan"
	"example.com/flightgate/internal/teams"
)

// lowestContrast is the least WCAG ratio between any text outside the picture and what lies behind it.
const lowestContrast = `(() => {
	const luminance = colour => colour.match(/[\d.]+/g).slice(0, 3).map(v => v / 255)
		.map(v => v <= .04045 ? v / 12.92 : ((v + .055) / 1.055) ** 2.4).reduce((sum, v, i) => sum + v * [.2126, .7152, .0722][i], .05);
	const behind = e => getComputedStyle(e).backgroundColor === "rgba(0, 0, 0, 0)" ? behind(e.parentElement) : getComputedStyle(e).backgroundColor;
	return Math.min(...[...document.querySelectorAll("body :not(svg, svg *)")].filter(e => e.checkVisibility() && e.textContent).map(e => {
		const ratio = luminance(getComputedStyle(e).color) / luminance(behind(e));
		return Math.max(ratio, 1 / ratio);
	}));
})()`

const scrollsSideways = `document.documentElement.scrollWidth > innerWidth`

func TestCrowdedStallsShareAMark(t *testing.T) {
	plan := planFor(500, 1)
	for i := range plan.Pools[0].Nodes {
		plan.Pools[0].Nodes[i].Stall = rolloutplan.WillStall
	}
	marks := timelineOf(&checks.Report{Plan: plan}).Sections[0].Rows[0].Stalls
	require.Len(t, marks, 2)
	require.Equal(t, "The drain of worker-0, worker-1, worker-2, worker-3, worker-4 and 8 more stalls", marks[0].Title)
}

func TestALaterStallLeadsToTheFindingOfTheFirst(t *testing.T) {
	report := troubled()
	report.Checks[0].Findings = budgeted(1, 1)
	report.Plan.Pools[0].Nodes[1].Finding, report.Plan.Pools[0].Nodes[2].Finding = "drain-0", "drain-0"
	report.Plan.Pools[0].Nodes[1].HeldPod, report.Plan.Pools[0].Nodes[2].HeldPod = "", "shop/web-7"
	require.Equal(t, map[string]stallCause{"worker-1": {"a pod like shop/web-0", "drain-0"}, "worker-2": {"pod shop/web-7", "drain-0"}}, stallCauses(report))
}

// withDiff adds a change whose diff fills many screens.
func withDiff(report *checks.Report) *checks.Report {
	file := change.Entry{Name: "/etc/long.conf", Action: "added", Diff: strings.Repeat("+a line\n", 400)}
	report.Change = &change.Summary{Pools: []change.PoolSummary{{Name: "worker", Nodes: 3, Files: []change.Entry{file}}}}
	return report
}

// partlyCollected is of a dump that lacks many kinds.
func partlyCollected() *checks.Report {
	report := troubled()
	report.Verdict, report.Plan, report.Collect = checks.Incomplete, nil, strings.Repeat("oc get some.kind.of.object -A -o yaml > more/some.yaml\n", 40)
	gaps := &report.Result("csr").Gaps
	for i := range 12 {
		*gaps = append(*gaps, checks.Gap{Kind: fmt.Sprint("kind", i), Cause: "the dump holds none"})
	}
	*gaps = append(*gaps, checks.Gap{Kind: "poddisruptionbudgets.policy", Cause: "the dump holds none"}, checks.Gap{Kind: "pods", Cause: "the dump holds none"})
	return report
}

func TestAnAbridgedListOfMissingKindsNamesPodsAndBudgets(t *testing.T) {
	require.Contains(t, render(t, Markdown, partlyCollected()), "pods, poddisruptionbudgets, kind0, kind1, kind2 and 9 more")
}

func TestPageInChromium(t *testing.T) {
	b := startBrowser(t)
	requireQuiet := func(t *testing.T) {
		require.Len(t, b.events["Network.requestWillBeSent"], 1, "the page alone is loaded")
		require.Empty(t, b.events["Log.entryAdded"])
		require.Empty(t, b.events["Runtime.exceptionThrown"])
	}

	t.Run("shows the verdict, the rollout and the causes", func(t *testing.T) {
		b.open(t, troubled())
		require.Equal(t, []any{"no-go 6 blockers, 1 check could not tell, 1 warning, 1 blocker waived, 1 check skipped by --skip (alerts)"}, b.visible(t, "h1"))
		require.Equal(t, []any{"The drain of worker-1 (pod shop/web-1) stalls✕", "The drain of worker-2 (pod shop/web-2) may stall?"}, b.visible(t, "a.stall"))
		require.Len(t, b.visible(t, "rect.drain"), 3)
		require.Len(t, b.visible(t, "rect.down"), 1)
		require.Equal(t, []any{"taints/Impaired", "cni/ConfigMissing", "nodes/NotReady"}, b.visible(t, ".chain strong"))
		requireQuiet(t)
	})

	t.Run("reads in light, in dark, on a phone and in print", func(t *testing.T) {
		b.open(t, troubled())
		for _, view := range []struct {
			picture, media, scheme, paper string
			width                         int
		}{
			{"light.png", "screen", "light", "rgb(246, 247, 249)", 1200},
			{"dark.png", "screen", "dark", "rgb(16, 19, 25)", 1200},
			{"phone.png", "screen", "light", "rgb(246, 247, 249)", 390},
			{"print.pdf", "print", "dark", "rgb(255, 255, 255)", 720},
		} {
			b.emulate(t, view.media, view.scheme, view.width)
			b.keep(t, view.picture)
			require.Equal(t, view.paper, b.eval(t, `getComputedStyle(document.body).backgroundColor`), view.picture)
			require.GreaterOrEqual(t, b.eval(t, lowestContrast), 4.5, view.picture)
			require.Equal(t, false, b.eval(t, scrollsSideways), view.picture)
			require.Equal(t, view.media == "print", len(b.visible(t, "button, form, nav")) == 0, view.picture)
		}
	})

	t.Run("filters by keyboard", func(t *testing.T) {
		b.open(t, troubled())
		b.press(t, "/\t\t\t\t ")
		require.Equal(t, []any{"disruption/BarePod", "pods/Rejected"}, b.visible(t, ".title"), "without blockers")
		b.press(t, " /notready")
		require.Equal(t, []any{"Node worker-1: worker-1 has been NotReady for 3h"}, b.visible(t, ".finding"))
		require.Equal(t, []any{"taints/Impaired", "cni/ConfigMissing", "nodes/NotReady"}, b.visible(t, ".title"), "its causes stay")
		require.Equal(t, []any{"1 of 8 shown"}, b.visible(t, "#shown"))
		requireQuiet(t)
	})

	t.Run("compares with the baseline", func(t *testing.T) {
		b.open(t, afterwards())
		b.keep(t, "post.png")
		require.Equal(t, []any{"5 new", "3 as before", "1 resolved"}, b.visible(t, ".tiles li"))
		b.press(t, "/\t\tas")
		require.Equal(t, []any{"drain/BudgetExhausted"}, b.visible(t, ".title"))
	})

	t.Run("stays short at 500 nodes, and finds one pod in 3000", func(t *testing.T) {
		b.open(t, large())
		b.keep(t, "large.png")
		require.Less(t, b.eval(t, `document.documentElement.scrollHeight`), 4000.0)
		require.Len(t, b.visible(t, "a.stall.block"), 3)
		require.Equal(t, []any{"The drain of worker-1 (pod shop/web-1) stalls✕"}, b.visible(t, "a.warn + a.block"), "a doubt does not hide a stall")
		b.press(t, "/2999")
		require.Equal(t, []any{"Pod shop/web-2999 on worker-499: PodDisruptionBudget shop/guard-9 allows no disruption"}, b.visible(t, ".finding"))
	})

	t.Run("leads from a stall's mark to its finding", func(t *testing.T) {
		for id, report := range map[string]*checks.Report{"drain-1": troubled(), "drain-381": large()} {
			b.open(t, report)
			b.press(t, "/nothing")
			b.eval(t, `[...document.querySelectorAll("a.stall.block")].at(-1).focus()`)
			require.Contains(t, b.eval(t, `document.activeElement.ariaLabel`), strings.ReplaceAll("worker-N (pod shop/web-N)", "N", strings.TrimPrefix(id, "drain-")))
			arrived := `document.activeElement.id === "` + id + `" && document.activeElement.checkVisibility()`
			b.press(t, "\n")
			b.await(t, arrived)

			// The address now names the finding already.
			b.press(t, "/zz")
			require.Empty(t, b.visible(t, ".finding"))
			b.eval(t, `[...document.querySelectorAll("a.stall.block")].at(-1).focus()`)
			b.press(t, "\n")
			b.await(t, arrived)
		}
	})

	t.Run("puts the verdict and the findings above a long diff", func(t *testing.T) {
		b.open(t, withDiff(troubled()))
		require.Equal(t, "HEADER", b.eval(t, `document.body.firstElementChild.tagName`))
		require.Contains(t, b.visible(t, "header")[0], "1 to add")
		require.Less(t, b.eval(t, `document.querySelector(".finding").offsetTop`), 1500.0)
		require.Greater(t, len(b.visible(t, "#change pre code")), 399)
	})

	t.Run("finds a node that a message folds away, and names its pod in print", func(t *testing.T) {
		report := troubled()
		report.Plan = planFor(40, 1)
		for i := range report.Plan.Pools[0].Nodes {
			report.Plan.Pools[0].Nodes[i].Stall, report.Plan.Pools[0].Nodes[i].Finding = rolloutplan.WillStall, "drain-0"
		}
		for _, text := range []string{"worker-37", "node/worker-37", "pod/web-0"} {
			b.open(t, report)
			b.press(t, "/"+text)
			require.Equal(t, []any{"Pod shop/web-0"}, b.visible(t, ".finding strong"), text)
			require.Contains(t, b.eval(t, `getComputedStyle(document.getElementById("drain-0"), "::after").content`), text)
		}
		b.emulate(t, "print", "light", 720)
		require.Regexp(t, `(?si)35 more.*stalls on a pod like shop/web-0.*worker-37`, b.eval(t, `document.getElementById("stalls").innerText`))
	})

	t.Run("takes the keyboard to a section, and keeps the filter", func(t *testing.T) {
		b.open(t, troubled())
		b.press(t, "/notready")
		b.eval(t, `document.querySelector("nav [href='#findings']").focus()`)
		b.press(t, "\n\t")
		require.Equal(t, "notready", b.eval(t, `document.activeElement.value`))
	})

	t.Run("names every missing kind, and stays short and whole on a phone", func(t *testing.T) {
		b.open(t, partlyCollected())
		b.emulate(t, "screen", "light", 390)
		b.keep(t, "phone-dump.png")
		require.Regexp(t, `pods, poddisruptionbudgets, .*kind11`, fmt.Sprint(b.visible(t, "#evidence p")))
		require.Less(t, b.eval(t, `document.getElementById("evidence").offsetHeight`), 600.0)
		require.Greater(t, b.eval(t, `document.querySelector(".question").offsetWidth`), 300.0)
	})

	t.Run("reads under Jenkins' content policy", func(t *testing.T) {
		report := withDiff(troubled())
		report.Checks[0].Findings[0].Fix += strings.Repeat(" --more", 60)
		b.openInJenkins(t, report)
		b.keep(t, "jenkins.png")
		require.Equal(t, "rgba(0, 0, 0, 0)", b.eval(t, `getComputedStyle(document.body).backgroundColor`), "the policy is not in force")
		require.Empty(t, b.visible(t, "button, form"))
		require.Equal(t, "Rollout Chains of cause Findings Missing evidence Change Checks", b.eval(t, `document.querySelector("nav").innerText`))
		require.Equal(t, false, b.eval(t, scrollsSideways))
		require.Equal(t, "20", b.eval(t, `[...new Set([...document.querySelectorAll(".lanes svg")].map(e => e.getBoundingClientRect().height))].join()`))
		require.EqualValues(t, 4, b.eval(t, `new Set([...document.querySelectorAll(".lanes :is(rect, circle)")].map(e => getComputedStyle(e).fill)).size`))
	})

	t.Run("prints what is folded", func(t *testing.T) {
		report := troubled()
		report.Checks[0].Findings = budgeted(60, 30)
		b.open(t, report)
		require.Less(t, len(b.visible(t, ".finding")), 30)
		b.emulate(t, "print", "light", 720)
		require.Len(t, b.visible(t, ".finding"), 65)
	})

	t.Run("shows whole names and tables on a phone", func(t *testing.T) {
		report := troubled()
		for i := range report.Plan.Pools[0].Nodes {
			report.Plan.Pools[0].Nodes[i].Name = fmt.Sprintf("prod-eu-central-1-x7k2p-worker-eu-central-1a-%d.compute.internal", i)
		}
		b.open(t, report)
		b.emulate(t, "screen", "light", 390)
		b.eval(t, `document.querySelector("#turns").open = true`)
		b.keep(t, "phone-tables.png")
		require.Empty(t, b.eval(t, `[...document.querySelectorAll(".lanes > span, td")].
			filter(e => e.scrollWidth > e.clientWidth || e.getBoundingClientRect().right > innerWidth).map(e => e.textContent)`))
		require.Equal(t, false, b.eval(t, scrollsSideways))
	})

	t.Run("searches whole node names, commands and resolved findings", func(t *testing.T) {
		report := afterwards()
		report.Checks[0].Findings = budgeted(12, 1)
		search := func(text string) []any {
			b.open(t, report)
			b.press(t, "/"+text)
			return b.visible(t, ".finding strong")
		}
		require.Equal(t, []any{"Pod shop/web-1"}, search("budget worker-1"))
		require.Empty(t, b.visible(t, "#findings summary"), "no Likewise stands under nothing")
		require.Len(t, b.visible(t, "#findings .shell"), 1, "the fix stays")
		require.Equal(t, []any{"Pod shop/web-1"}, search("web-1"))
		require.Equal(t, []any{"Node worker-1"}, search("openshift-multus"))
		require.Equal(t, []any{"Pod shop/nfs"}, search("servergone"))
		requireQuiet(t)
	})

	t.Run("filters by namespace and team", func(t *testing.T) {
		report := troubled()
		report.Result("disruption").Findings[0].Object.Namespace, report.Result("pods").Findings[0].Object.Namespace = "blog", "wiki"
		report.Teams = []teams.Team{{Name: "editors", Namespaces: []string{"blog", "wiki"}}}
		b.open(t, report)
		require.Equal(t, "all,editors,shop", b.eval(t, `[...document.forms.filter.team].map(o => o.text).join()`))
		b.press(t, "/\t\t\te")
		require.Equal(t, []any{"Pod blog/debug", "Pod wiki/batch"}, b.visible(t, ".finding strong"))
		b.press(t, "/\t\tw")
		require.Equal(t, []any{"Pod wiki/batch"}, b.visible(t, ".finding strong"))
	})

	t.Run("keeps the filter and the list together after Back", func(t *testing.T) {
		const state = `document.forms.filter?.text.value + "|" + document.getElementById("shown")?.textContent`
		b.open(t, troubled())
		b.press(t, "/notready")
		b.eval(t, `document.querySelector(".chain a").click()`)
		b.await(t, state+` === "|"`)
		b.eval(t, `history.back()`)
		b.await(t, state+` === "notready|1 of 8 shown"`)

		b.open(t, afterwards())
		b.back(t)
		b.await(t, state+` === "notready|1 of 8 shown"`)
	})

	t.Run("puts blockers above missing evidence, and folds most of that", func(t *testing.T) {
		const order = `[...document.querySelectorAll("#findings, #evidence")].map(e => e.id).join()`
		report := troubled()
		for i := range 12 {
			report.Result("csr").Gaps = append(report.Result("csr").Gaps, checks.Gap{Cause: fmt.Sprint("cause ", i)})
		}
		b.open(t, report)
		require.Equal(t, "findings,evidence", b.eval(t, order))
		require.Len(t, b.visible(t, "#evidence .card"), 3)
		report.Verdict = checks.Incomplete
		b.open(t, report)
		require.Equal(t, "evidence,findings", b.eval(t, order))
	})

	t.Run("keeps cluster text as text", func(t *testing.T) {
		// Each line of advice in a fix is a span, and so their number may differ.
		const structure = `[...document.querySelectorAll(":not(code > span, .shell > button)")].map(e => e.tagName + e.getAttributeNames()).join()`
		b.open(t, everything())
		clean := b.eval(t, structure)
		b.open(t, poisoned(strings.Join(hostile, "")))
		require.Equal(t, clean, b.eval(t, structure))
		require.Nil(t, b.eval(t, `window.injected`))
		require.Contains(t, b.visible(t, ".finding")[0], "<script>window.injected=1</script>")
		requireQuiet(t)
	})
}
