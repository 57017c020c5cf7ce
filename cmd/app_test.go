package cmd

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/tools/clientcmd"
)

func TestOnlyAClusterThatSomebodyNamedIsUsed(t *testing.T) {
	fallback := clientcmd.ClusterDefaults.Server
	named := "{clusters: [{name: a, cluster: {server: '" + fallback + "'}}], contexts: [{name: a, context: {cluster: a}}], current-context: a}"
	loggedOut := "{clusters: [{name: a, cluster: {server: 'https://api.example.test'}}]}"
	for name, test := range map[string]struct {
		kubeconfig, server string
		want               error
	}{
		"nothing":            {want: errNoCluster},
		"no current context": {kubeconfig: loggedOut, want: errNoCluster},
		"by the kubeconfig":  {kubeconfig: named},
		"by --server":        {server: fallback},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "kubeconfig")
			require.NoError(t, os.WriteFile(path, []byte(test.kubeconfig), 0o600))
			t.Setenv("KUBECONFIG", path)
			t.Setenv("KUBERNETES_MASTER", "")
			t.Setenv("KUBERNETES_SERVICE_HOST", "")
			a := newApp(nil, io.Discard, io.Discard, nil)
			*a.connection.APIServer = test.server
			_, err := a.restConfig()
			require.Equal(t, test.want, err)
		})
	}
}
