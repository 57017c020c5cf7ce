package cmd

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
)

func TestALongRunFollowsThePolicyInTheCluster(t *testing.T) {
	type state struct {
		status int
		policy string
	}
	var current atomic.Pointer[state]
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		now := current.Load()
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(now.status)
		_, _ = fmt.Fprintf(w, `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"resourceVersion": %q}, "data": {"policy.yaml": %[1]q}}`, now.policy)
	}))
	defer server.Close()
	t.Setenv("KUBECONFIG", os.DevNull)
	a := newApp(nil, io.Discard, io.Discard, nil)
	a.stateNamespace, *a.connection.APIServer = "flightgate", server.URL
	var flags policyFlags
	runner, err := flags.runner(t.Context(), a, true)
	require.NoError(t, err)

	for _, step := range []struct {
		state
		strict bool
		says   string
	}{
		{state{http.StatusForbidden, ""}, false, "judged with no policy"},
		{state{http.StatusOK, "strict: true"}, true, "judged by the policy"},
		{state{http.StatusForbidden, ""}, true, "judged as when it was last read"},
		{state{http.StatusOK, "stirct: false"}, true, `unknown key "stirct"`},
		{state{http.StatusOK, "stirct: false"}, true, `unknown key "stirct"`},
		{state{http.StatusOK, "strict: false"}, false, "judged by the policy"},
		{state{http.StatusOK, "strict: true"}, true, "judged by the policy"},
		{state{http.StatusNotFound, ""}, false, ""},
	} {
		current.Store(&step.state)
		var report checks.Report
		if err := flags.refresh(t.Context(), a, runner); err != nil {
			report.Notes = []string{err.Error()}
		} else {
			flags.source.annotate(&report)
		}
		assert.Equal(t, step.strict, runner.Strict, step)
		assert.Contains(t, strings.Join(report.Notes, "\n"), step.says)
		assert.Equal(t, step.says == "", len(report.Notes) == 0, step)
	}
}
