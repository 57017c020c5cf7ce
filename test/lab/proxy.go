package lab

import (
	"encoding/json"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// Fault stands between a client and the API server. It answers a request itself, or hands it to server.
type Fault func(w http.ResponseWriter, r *http.Request, server http.Handler)

// Proxy starts a loopback proxy that ends with the test, and returns a kubeconfig that reaches the lab through it as User.
func (l *Lab) Proxy(t testing.TB, fault Fault) (kubeconfig string) {
	t.Helper()
	target, err := url.Parse(l.Config.Host)
	require.NoError(t, err)
	quiet := log.New(io.Discard, "", 0)
	server := httputil.NewSingleHostReverseProxy(target)
	server.ErrorLog = quiet
	server.Transport, err = rest.TransportFor(rest.AnonymousClientConfig(l.Config))
	require.NoError(t, err)

	proxy := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fault(w, r, server) }))
	proxy.Config.ErrorLog = quiet
	proxy.StartTLS()
	t.Cleanup(func() {
		proxy.CloseClientConnections()
		proxy.Close()
	})

	config, err := clientcmd.LoadFromFile(l.Kubeconfig)
	require.NoError(t, err)
	for _, cluster := range config.Clusters {
		cluster.Server = proxy.URL
		cluster.CertificateAuthorityData = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: proxy.Certificate().Raw})
	}
	kubeconfig = filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, clientcmd.WriteToFile(*config, kubeconfig))
	return kubeconfig
}

// Refuse answers as the API server does when it fails a request.
func Refuse(w http.ResponseWriter, refusal *apierrors.StatusError) {
	status := refusal.Status()
	status.APIVersion, status.Kind = "v1", "Status"
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(int(status.Code))
	_ = json.NewEncoder(w).Encode(status)
}
