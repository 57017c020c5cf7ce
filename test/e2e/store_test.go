package e2e

import (
	"crypto/rand"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/kube"
	"example.com/flightgate/internal/report/store"
)

func TestAReportOfAnySizeIsStoredWhole(t *testing.T) {
	l := emptyCluster(t)
	reports := store.New(&kube.Client{Typed: l.Kube, Namespace: "flightgate"})
	configMaps := func() int {
		list, err := l.Kube.CoreV1().ConfigMaps("flightgate").List(t.Context(), metav1.ListOptions{LabelSelector: "app.kubernetes.io/managed-by=flightgate"})
		require.NoError(t, err)
		return len(list.Items)
	}
	small := checks.Report{APIVersion: checks.APIVersion, Kind: checks.ReportKind, Verdict: checks.NoGo}
	large := small
	for range 100_000 {
		large.Notes = append(large.Notes, rand.Text())
	}

	require.NoError(t, reports.Save(t.Context(), "pre", &large))
	assert.Equal(t, 3, configMaps())
	var fetched checks.Report
	require.NoError(t, json.Unmarshal([]byte(l.Flightgate(t, "report", "pre", "-o", "json").Require(t, 0).Stdout), &fetched))
	assert.Equal(t, large.Notes, fetched.Notes)

	require.NoError(t, reports.Save(t.Context(), "pre", &small))
	assert.Equal(t, 1, configMaps(), "parts of the old report are left")

	assert.Contains(t, l.Flightgate(t, "report", "absent").Require(t, 2).Stderr, "flightgate/absent")
	assert.Contains(t, l.Flightgate(t, "pre", "--store", "Not_A_Name").Require(t, 2).Stderr, "--store")
}
