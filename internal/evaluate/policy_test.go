package evaluate

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/checks/apis"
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
	env := Env{
		Catalog:        []checks.Check{apis.Check},
		StateNamespace: "flightgate",
		RESTConfig:     func() (*rest.Config, error) { return &rest.Config{Host: server.URL}, nil },
	}
	var policy Policy
	runner, err := policy.runner(t.Context(), env, true)
	require.NoError(t, err)

	for _, step := range []struct {
		state
		strict bool
		says   string
	}{
		{state{http.StatusForbidden, ""}, false, "a policy there could be stricter"},
		{state{http.StatusOK, "strict: true"}, true, "judged by the policy"},
		{state{http.StatusForbidden, ""}, true, "judged as when it was last read"},
		{state{http.StatusOK, "stirct: false"}, true, `unknown key "stirct"`},
		{state{http.StatusOK, "stirct: false"}, true, `unknown key "stirct"`},
		{state{http.StatusOK, "strict: false"}, false, "judged by the policy"},
		{state{http.StatusOK, "strict: true"}, true, "judged by the policy"},
		{state{http.StatusNotFound, ""}, false, ""},
	} {
		current.Store(&step.state)
		report := checks.Report{Verdict: checks.Go}
		if err := policy.refresh(t.Context(), env, runner); err != nil {
			report.Notes = []string{err.Error()}
		} else {
			policy.Source.annotate(&report)
		}
		assert.Equal(t, step.strict, runner.Strict, step)
		said := strings.Join(append(report.Notes, report.Errors...), "\n")
		assert.Contains(t, said, step.says)
		assert.Equal(t, step.says == "", said == "", step)
		assert.Equal(t, strings.Contains(step.says, "stricter"), report.Verdict == checks.Incomplete, step)
	}
}
