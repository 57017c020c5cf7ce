package cmd

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"
)

func TestAPrintedCommandNamesTheClusterThatWasFound(t *testing.T) {
	const (
		clusters = "clusters: [{name: c, cluster: {server: 'https://127.0.0.1:1'}}]\n"
		contexts = "contexts: [{name: prod, context: {cluster: c}}, {name: test, context: {cluster: c}}]\ncurrent-context: prod\n"
	)
	dir := t.TempDir()
	t.Chdir(dir)
	for name, text := range map[string]string{"whole": clusters + contexts, "clusters": clusters, "contexts": contexts} {
		require.NoError(t, os.WriteFile(name, []byte("apiVersion: v1\nkind: Config\n"+text), 0o600))
	}
	nameless, err := os.Open("whole")
	require.NoError(t, err)
	defer func() { _ = nameless.Close() }()

	for _, test := range []struct{ variable, flags, want string }{
		{"whole", "", "--kubeconfig DIR/whole --context prod"},
		{"clusters", "--kubeconfig whole --context test --as ana --token secret", "--kubeconfig DIR/whole --context test --as ana"},
		{"clusters:contexts", "--state-namespace ops", "--context prod --state-namespace ops"},
		{fmt.Sprint("/dev/fd/", nameless.Fd()), "", "--server https://127.0.0.1:1"},
		{"absent", "--server https://127.0.0.1:2 --token secret --insecure-skip-tls-verify", "--server https://127.0.0.1:2 --insecure-skip-tls-verify"},
	} {
		t.Setenv("KUBECONFIG", test.variable)
		a, flags := newApp(nil, io.Discard, io.Discard, nil), pflag.NewFlagSet("", pflag.ContinueOnError)
		a.addConnectionFlags(flags)
		require.NoError(t, flags.Parse(strings.Fields(test.flags)))
		require.Equal(t, "flightgate status", a.target().Commands("flightgate status"), "a run on a dump has no cluster")
		_, err := a.restConfig()
		require.NoError(t, err)
		assert.Equal(t, "flightgate status "+strings.ReplaceAll(test.want, "DIR", filepath.Clean(dir)), a.target().Commands("flightgate status"))
	}
}

func TestInAPodThePublicAddressIsNamed(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"apiVersion": "config.openshift.io/v1", "kind": "InfrastructureList", "items": [{"status": {"apiServerURL": "https://api.example.com:6443"}}]}`)
	}))
	defer server.Close()
	assert.Equal(t, []string{"--server", "https://api.example.com:6443"}, publicServer(&rest.Config{Host: server.URL}))
}
