package policy

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
)

// runPolicy runs a policy's own checks on testdata/cluster.yaml, without the kinds that are missing.
func runPolicy(t *testing.T, source Source, pools []string, missing ...cluster.Kind) checks.Evaluation {
	t.Helper()
	source.Name = "policy.yaml"
	config, err := Parse(source, nil)
	require.NoError(t, err)
	runner := checks.Runner{Checks: config.Checks, Settings: config.Settings, Policy: config.Policy}
	builder := checktest.Load(t, "testdata/cluster.yaml", append(runner.Kinds(), cluster.ReplicaSets)...).Snapshot.Fork()
	for _, kind := range missing {
		builder.Cover(kind, cluster.Coverage{State: cluster.Missing, Cause: "not collected"})
	}
	snapshot := builder.Build("", checktest.Now)
	// A check that fails is unknown in the report.
	report, _ := runner.Run(t.Context(), snapshot, checks.Request{Scope: checks.Scope{Phase: checks.Pre, Pools: pools}})
	return checks.Evaluation{Report: report, Snapshot: snapshot}
}

func runPolicyText(t *testing.T, policy string) *checks.Report {
	t.Helper()
	return runPolicy(t, Source{Text: []byte(policy)}, nil).Report
}

const everyPod = "rules: [{id: pods, for: Pod, require: 'false', severity: block, message: \"one\\u2028two\\nwaivers: []\"}]\n"

func TestWaiversMatch(t *testing.T) {
	for selector, want := range map[string]int{
		"check: pods": 3, "reason: Violated": 3, "namespace: sh*": 2, "name: web-5f-a": 1, "name: web": 2, "name: we": 0,
		"kind: deployment, name: web": 2, "kind: Pod, name: web": 0, "node: 'master-?'": 1,
		"labels: app=web": 2, "labels: '!app'": 1, "labels: app=web, namespace: blog": 0,
	} {
		report := runPolicyText(t, everyPod+"waivers: [{"+selector+", "+excuse+"}]")
		require.Len(t, report.Checks[0].Findings, 3, "a waived finding stays visible")
		var waived int
		for _, finding := range report.Findings() {
			if finding.Waiver != nil {
				waived++
				assert.Equal(t, []any{checks.Info, checks.Block, "why"}, []any{finding.Severity, finding.Waiver.Severity, finding.Waiver.Justification})
			}
		}
		assert.Equal(t, want, waived, selector)
		assert.Equal(t, want == 3, report.Verdict == checks.Go, selector)
		assert.Equal(t, want == 0, strings.Contains(strings.Join(report.Notes, ""), "is unused"), selector)
	}
}

func TestAnExpiredWaiverIsReportedAndExcusesNothing(t *testing.T) {
	report := runPolicyText(t, everyPod+"waivers: [{check: pods, justification: why, expires: 2026-05-31}]")
	assert.Equal(t, checks.NoGo, report.Verdict)
	assert.Equal(t, []string{"the waiver at policy.yaml:2 (pods) expired on 2026-05-31; it matches 3 findings"}, report.Notes)
}

func TestAWaiverDoesNotExcuseMissingEvidence(t *testing.T) {
	report := runPolicy(t, Source{Text: []byte(everyPod + "waivers: [{check: pods, " + excuse + "}]")}, nil, cluster.Pods).Report
	assert.Equal(t, checks.Incomplete, report.Verdict)
	assert.Empty(t, report.Notes, "it is not known to be unused")
}

func TestSeverities(t *testing.T) {
	informs := strings.Replace(everyPod, "block", "info", 1)
	for policy, want := range map[string]checks.Status{
		everyPod + "severities: {pods: warn}":                      checks.StatusWarn,
		everyPod + "severities: {pods: warn, pods/Violated: info}": checks.StatusPass,
		informs + "severities: {pods: block}":                      checks.StatusPass,
		informs + "severities: {pods/Violated: block}":             checks.StatusBlock,
	} {
		assert.Equal(t, want, runPolicyText(t, policy).Checks[0].Status, policy)
	}
}

func TestSuggestedWaiversTurnTheRunToGo(t *testing.T) {
	var suggested strings.Builder
	require.NoError(t, SuggestWaivers(&suggested, runPolicy(t, Source{Text: []byte(everyPod)}, nil)))
	assert.Equal(t, 2, strings.Count(suggested.String(), "- check:"), "replicas share their workload's waiver:\n%s", &suggested)

	report := runPolicyText(t, suggested.String()+everyPod)
	assert.Equal(t, checks.Go, report.Verdict)
	assert.Empty(t, report.Notes)
}

func TestRules(t *testing.T) {
	const widget = "for: {apiVersion: example.com/v1, kind: Widget, resource: widgets}"
	for _, test := range []struct {
		rule, require string
		status        checks.Status
		says          string
	}{
		{"for: Pod", "object.spec.containers.all(c, !c.image.endsWith(':latest'))", checks.StatusWarn, "web-5f-a"},
		{"for: {kind: Pod, namespace: blog}", "object.spec.containers.all(c, !c.image.endsWith(':latest'))", checks.StatusPass, ""},
		{"for: Pod, match: \"scope.phase == 'post'\"", "false", checks.StatusPass, ""},
		{"for: Node, with: {pods: Pod}", "pods.filter(p, p.spec.nodeName == object.metadata.name).size() < 2", checks.StatusWarn, "worker-0"},
		{"for: Node", "object.kind == 'Node' && now - timestamp(object.metadata.creationTimestamp) == duration('24h')", checks.StatusPass, ""},
		{"for: StatefulSet", "false", checks.StatusSkip, ""},
		{widget, "object.spec.size > 3", checks.StatusWarn, "w"},
		{widget, "object.spec.runner.env.all(e, e.name == 'TOKEN')", checks.StatusPass, ""},
		{widget, "object.spec.runner.env.all(e, !has(e.value))", checks.StatusUnknown, "leaves out env.value"},
		{"for: Pod", "object.spec.containers.all(c, !has(c.env))", checks.StatusUnknown, "leaves out spec.containers.env"},
		{"for: Pod", "object.spec.containers.all(c, !('args' in c))", checks.StatusUnknown, "leaves out spec.containers.args"},
		{"for: Pod", "object.spec.containers[0].?command.orValue([]) == []", checks.StatusUnknown, "leaves out spec.containers.command"},
		{"for: Node, with: {pods: Pod}", "pods.all(p, p.spec.containers[0]['env'] == [])", checks.StatusUnknown, "leaves out"},
		{"for: Node", "!has(object.status.images)", checks.StatusUnknown, "leaves out status.images"},
		{"for: Node", "has(object.status.images) || true", checks.StatusPass, ""},
		{"for: MachineConfig", "'x' in object.spec.?kernelArguments.orValue([])", checks.StatusWarn, "50-bare"},
		{"for: MachineConfig", "!has(object.spec.extensions) && !('extensions' in object.spec)", checks.StatusPass, ""},
		{"for: Node, with: {configs: MachineConfig}", "configs.all(c, c.spec.?kernelArguments.orValue([]).size() == 0)", checks.StatusPass, ""},
		{"for: MachineConfig", "object.spec.kernelArguments != null && 'x' in object.spec.kernelArguments", checks.StatusWarn, "50-bare"},
		{"for: Node, with: {configs: MachineConfig}", "configs.all(c, c.spec.kernelArguments == null)", checks.StatusPass, ""},
		{"for: MachineConfig", "'x' in object.spec.kernelArguments", checks.StatusUnknown, "no such key: kernelArguments"},
		{"for: MachineConfig", "!has(object.spec.config)", checks.StatusUnknown, "leaves out spec.config"},
		{"for: Pod", "object.spec.hostPDI", checks.StatusUnknown, "no such key: hostPDI"},
		{"for: Pod", "object.metadata.name", checks.StatusUnknown, "want true or false"},
		{"for: Pod, with: {pods: Pod}, costLimit: 50", "pods.all(a, pods.all(b, pods.all(c, a.kind == c.kind)))", checks.StatusUnknown, "cost limit exceeded"},
	} {
		result := runPolicyText(t, `rules: [{id: a, message: "${object.metadata.name}", require: "`+test.require+`", `+test.rule+`}]`).Checks[0]
		require.Equal(t, test.status, result.Status, "%s: %v", test.require, result.Gaps)
		switch test.status {
		case checks.StatusWarn:
			assert.Equal(t, test.says, result.Findings[0].Message)
		case checks.StatusUnknown:
			assert.Contains(t, result.Gaps[0].Cause, test.says)
		}
	}
}

func TestARuleIsUnknownWithoutTheKindsItCompares(t *testing.T) {
	policy := "rules: [{id: a, for: Node, with: {pods: Pod}, require: size(pods) > 0, severity: block, message: m}]"
	result := runPolicy(t, Source{Text: []byte(policy)}, nil, cluster.Pods).Report.Checks[0]
	assert.Equal(t, checks.StatusUnknown, result.Status)
	assert.Empty(t, result.Findings)
}

func TestARuleBlocksOnlyOnNodesThatRollAndQuotesItsFix(t *testing.T) {
	policy := `rules: [{id: a, for: Pod, require: "false", severity: block, message: "${object.nothing}", fix: "oc delete pod ${object.metadata.name}"}]`
	findings := runPolicy(t, Source{Text: []byte(policy)}, []string{"master"}).Report.Checks[0].Findings
	require.Len(t, findings, 3)
	assert.Equal(t, []checks.Severity{checks.Block, checks.Warn}, []checks.Severity{findings[0].Severity, findings[1].Severity})
	assert.Equal(t, "oc delete pod 'db[0]; true'", findings[0].Fix)
	assert.Equal(t, "<no such key: nothing>", findings[0].Message)
}
