package cmd

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/rolloutplan"
)

// The test reads the findings' words, as a user does, and not the fields from which the plan is marked.
var (
	saysStall = regexp.MustCompile(`(\S+) (?:\(\w+ of \d+\) )?(will stall|may stall|will not drain|may not drain|cannot drain|will wait until the finalizer)`)
	saysLater = regexp.MustCompile(`The same awaits (.*?)(\. |$)`)
	saysLost  = regexp.MustCompile(`stays down|for good: |may not become ready`)
)

func TestThePlansStallsAndLossesAreThoseOfTheFindings(t *testing.T) {
	var stalls, losses int
	eachFixture(t, func(t *testing.T, _ checks.Check, fixture *checktest.Fixture) {
		fixture.Scope.CompareWidths = true
		report := fixture.Judge(t, builtInChecks()...)
		if report.Plan == nil {
			return
		}
		stalls += requireSameStalls(t, report)
		losses += requireSameLosses(t, report)
		for _, pool := range report.Plan.Pools {
			requireWidthsAgree(t, report, pool)
		}
	})
	assert.Positive(t, stalls)
	assert.Positive(t, losses)
}

func requireSameStalls(t *testing.T, report *checks.Report) (count int) {
	said, byID := map[string]checks.Severity{}, map[string]*checks.Finding{}
	for _, finding := range report.Findings() {
		byID[finding.ID] = finding
		stall := saysStall.FindStringSubmatch(finding.Message)
		if stall == nil || finding.Severity == checks.Info {
			continue
		}
		nodes := []string{stall[1]}
		if later := saysLater.FindStringSubmatch(finding.Message); later != nil {
			nodes = append(nodes, strings.Fields(strings.ReplaceAll(later[1], ",", ""))...)
		}
		for _, node := range nodes {
			if finding.Severity.Rank() > said[node].Rank() {
				said[node] = finding.Severity
			}
		}
	}
	for _, pool := range report.Plan.Pools {
		for _, node := range pool.Nodes {
			assert.GreaterOrEqual(t, checks.Severity(node.Stall).Rank(), said[node.Name].Rank(), "a finding says that %s stalls", node.Name)
			if node.Stall != "" && assert.Contains(t, byID, node.Finding, "no finding explains the stall of %s", node.Name) {
				assert.Equal(t, byID[node.Finding].Severity, checks.Severity(node.Stall), node.Name)
				count++
			}
		}
	}
	return count
}

func requireSameLosses(t *testing.T, report *checks.Report) (count int) {
	// On a single node, one finding says that everything goes down.
	if findings := report.Result("disruption").Findings; len(findings) == 1 && findings[0].Reason == "SingleNodeReboots" {
		return 0
	}
	planned, said := map[cluster.Ref]bool{}, map[cluster.Ref]*checks.Finding{}
	for _, outage := range report.Plan.Outages {
		planned[outage.Workload] = planned[outage.Workload] || outage.Endless
	}
	for _, finding := range report.Result("disruption").Findings {
		if finding.Severity == checks.Info || !slices.Contains([]string{"Outage", "NeverReturns", "PodLost"}, finding.Reason) {
			continue
		}
		if said[finding.Object] == nil || saysLost.MatchString(finding.Message) {
			said[finding.Object] = &finding
		}
		if finding.Reason == "Outage" {
			assert.Contains(t, planned, finding.Object, finding.Message)
		}
		if strings.Contains(finding.Message, "stays down") {
			assert.True(t, planned[finding.Object], finding.Message)
		}
	}
	for workload, endless := range planned {
		if assert.Contains(t, said, workload, "no finding tells of the outage") && endless {
			assert.Regexp(t, saysLost, said[workload].Message)
			count++
		}
	}
	return count
}

func requireWidthsAgree(t *testing.T, report *checks.Report, pool rolloutplan.PoolPlan) {
	stalled, lost := map[checks.Severity]int{}, 0
	for _, node := range pool.Nodes {
		stalled[checks.Severity(node.Stall)]++
		for _, outage := range report.Plan.Outages {
			if outage.Endless && outage.Node == node.Name {
				lost++
			}
		}
	}
	blocked := slices.ContainsFunc(report.Checks, func(result checks.Result) bool {
		return result.Status == checks.StatusBlock && result.ID != "drain" && result.ID != "disruption"
	})
	for _, option := range pool.Options {
		if option.Planned {
			assert.Equal(t, []int{stalled[checks.Block], stalled[checks.Warn], lost}, []int{option.CertainStalls, option.Stalls - option.CertainStalls, option.WorkloadsLost}, pool.Name)
		}
		if option.WidestSafe {
			assert.False(t, blocked || report.Plan.Incomplete || option.Stalls > 0 || option.Blocked, "%s at %d is called safe", pool.Name, option.MaxUnavailable)
		}
	}
}
