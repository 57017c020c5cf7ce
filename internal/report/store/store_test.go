package store

import (
	"os"
	"strings"
	"syscall"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/fake"
	clienttesting "k8s.io/client-go/testing"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/kube"
	"example.com/flightgate/internal/report"
)

func withSample(t *testing.T, change func(*corev1.ConfigMap)) (*Reports, *fake.Clientset) {
	return withFile(t, "testdata/format-1.yaml", change)
}

func withFile(t *testing.T, path string, change func(*corev1.ConfigMap)) (*Reports, *fake.Clientset) {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	var sample corev1.ConfigMap
	require.NoError(t, yaml.UnmarshalStrict(text, &sample))
	change(&sample)
	client := fake.NewClientset(&sample)
	return New(&kube.Client{Typed: client, Namespace: "flightgate"}), client
}

func TestTheCommittedSampleOpens(t *testing.T) {
	reports, _ := withSample(t, func(*corev1.ConfigMap) {})
	text, err := reports.Load(t.Context(), "pre-worker")
	require.NoError(t, err)
	stored, err := Decode(text)
	require.NoError(t, err)
	assert.Equal(t, checks.NoGo, stored.Verdict)

	_, err = Decode([]byte(`{"apiVersion": "flightgate/v2"}`))
	assert.ErrorContains(t, err, `its format is "flightgate/v2"`)
}

func TestAReleasedReportGetsTheFieldsThatItLacks(t *testing.T) {
	reports, _ := withFile(t, "testdata/stored-8ec8d27.yaml", func(*corev1.ConfigMap) {})
	text, err := reports.Load(t.Context(), "pre-worker")
	require.NoError(t, err)
	stored, err := Decode(text)
	require.NoError(t, err)

	var page strings.Builder
	require.NoError(t, report.HTML(&page, stored))
	assert.Contains(t, page.String(), `<a href="#drain-ba16c762794d"><span class="badge block">stalls</span> pod shop/web-1</a>`)
	stored.Conclude()
	assert.Equal(t, "no-go, 1 check skipped by --skip (nfs)", stored.Outcome())
}

func TestWhatCannotBeReadIsRefused(t *testing.T) {
	for want, test := range map[string]struct {
		change      func(*corev1.ConfigMap)
		replaceable bool
	}{
		"use a newer flightgate":        {func(c *corev1.ConfigMap) { c.Data[formatKey] = "2" }, false},
		"something other than a report": {func(c *corev1.ConfigMap) { c.Labels = nil }, false},
		"checksum is wrong":             {func(c *corev1.ConfigMap) { c.BinaryData[reportKey][20]++ }, true},
		"is gone":                       {func(c *corev1.ConfigMap) { c.Data[partsKey] = "2" }, true},
		"there is none":                 {func(c *corev1.ConfigMap) { c.Name = "other" }, true},
	} {
		reports, _ := withSample(t, test.change)
		_, err := reports.Load(t.Context(), "pre-worker")
		assert.ErrorAs(t, err, &kube.ContentError{})
		assert.ErrorContains(t, err, "ConfigMap flightgate/pre-worker")
		assert.ErrorContains(t, err, want)
		assert.Equal(t, test.replaceable, reports.Save(t.Context(), "pre-worker", &checks.Report{}) == nil, want)
	}
}

func TestSavingOutlastsAnOutage(t *testing.T) {
	reports, client := withSample(t, func(*corev1.ConfigMap) {})
	failures := 2
	client.PrependReactor("update", "configmaps", func(clienttesting.Action) (bool, runtime.Object, error) {
		failures--
		return failures >= 0, nil, syscall.ECONNREFUSED
	})
	require.NoError(t, reports.Save(t.Context(), "pre-worker", &checks.Report{Verdict: checks.Go}))
	text, err := reports.Load(t.Context(), "pre-worker")
	require.NoError(t, err)
	assert.Contains(t, string(text), `"verdict":"go"`)
}

func TestTheSummaryFitsATerminationMessageWithTheCauseFirst(t *testing.T) {
	result := checks.Result{ID: "drain"}
	for range 500 {
		result.Findings = append(result.Findings, checks.Finding{Severity: checks.Block, Message: strings.Repeat("é", 900), CausedBy: "root"})
	}
	result.Findings = append(result.Findings, checks.Finding{Severity: checks.Block, Message: "the root\ncause"}, checks.Finding{Severity: checks.Warn, Message: "a cost"})

	summary := Summary(&checks.Report{Scope: checks.Scope{Phase: checks.Pre, Pools: []string{"worker"}}, Verdict: checks.NoGo, Checks: []checks.Result{result}}, "the footer")
	assert.LessOrEqual(t, len(summary), 4096)
	assert.True(t, utf8.ValidString(summary))
	assert.Regexp(t, `^no-go: pre-flight of pool worker at .*\nblock drain: .*the root.*cause\n(?s:.*)\nand 49\d more\nthe footer\n$`, summary)
	assert.NotContains(t, summary, "a cost")
}

func TestANameMayListPoolsButNotTakeARecordsPlace(t *testing.T) {
	name, err := ParseName("pre-worker,infra.east")
	require.NoError(t, err)
	assert.Equal(t, "pre-worker-infra-east", name)
	for _, refused := range []string{"", "Pre", "pre-", strings.Repeat("a", 64), "flightgate-rollout", "flightgate.policy"} {
		_, err := ParseName(refused)
		assert.Error(t, err, refused)
	}
}
