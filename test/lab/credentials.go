package lab

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"fmt"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

// User is the cluster administrator as whom Kubeconfig logs in.
const User = "sre"

const (
	adminUser    = "lab"
	serviceRange = "172.30.0.0/16"
)

func (l *Lab) path(name string) string { return filepath.Join(l.Dir, name) }

// writeCredentials makes the keys, tokens and kubeconfigs of a server at the given URL.
func (l *Lab) writeCredentials(server string) error {
	authority, err := l.writeCertificates()
	if err != nil {
		return err
	}
	adminToken, userToken := rand.Text(), rand.Text()
	l.connect(&rest.Config{
		Host: server, BearerToken: adminToken, TLSClientConfig: rest.TLSClientConfig{CAData: authority},
		QPS: -1, WarningHandler: rest.NoWarnings{},
	})
	l.Kubeconfig, l.AdminKubeconfig = l.path("kubeconfig"), l.path("admin.kubeconfig")
	tokens := fmt.Sprintf("%s,%s,1,system:masters\n%s,%s,2,system:masters\n", adminToken, adminUser, userToken, User)
	return errors.Join(
		os.WriteFile(l.path("tokens.csv"), []byte(tokens), 0o600),
		l.writeKubeconfig(l.Kubeconfig, userToken),
		l.writeKubeconfig(l.AdminKubeconfig, adminToken))
}

// writeCertificates returns the authority. One key serves it, the server and the service-account tokens.
func (l *Lab) writeCertificates() ([]byte, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	authority, err := cert.NewSelfSignedCACert(cert.Config{CommonName: "flightgate-lab", NotBefore: time.Now().Add(-time.Hour)}, key)
	if err != nil {
		return nil, err
	}
	serving, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{
		SerialNumber: big.NewInt(2), Subject: pkix.Name{CommonName: "kube-apiserver"},
		NotBefore: authority.NotBefore, NotAfter: authority.NotAfter,
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		DNSNames:    []string{"localhost", "kubernetes.default.svc"},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1), net.IPv4(172, 30, 0, 1), net.ParseIP(l.options.Address)},
	}, authority, key.Public(), key)
	if err != nil {
		return nil, err
	}
	keyPEM, keyErr := keyutil.MarshalPrivateKeyToPEM(key)
	authorityPEM, authorityErr := cert.EncodeCertificates(authority)
	servingPEM, servingErr := cert.EncodeCertificates(&x509.Certificate{Raw: serving})
	return authorityPEM, errors.Join(keyErr, authorityErr, servingErr,
		os.WriteFile(l.path("lab.key"), keyPEM, 0o600),
		os.WriteFile(l.path("ca.crt"), authorityPEM, 0o644),
		os.WriteFile(l.path("serving.crt"), servingPEM, 0o644))
}

func (l *Lab) writeKubeconfig(path, token string) error {
	return clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"lab": {Server: l.Config.Host, CertificateAuthorityData: l.Config.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"lab": {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{"lab": {Cluster: "lab", AuthInfo: "lab"}},
		CurrentContext: "lab",
	}, path)
}

// KubeconfigFor returns a kubeconfig that logs in as an existing service account, with its RBAC. Its requests are audited.
func (l *Lab) KubeconfigFor(t testing.TB, namespace, serviceAccount string) string {
	t.Helper()
	request, err := l.Kube.CoreV1().ServiceAccounts(namespace).CreateToken(t.Context(), serviceAccount, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, l.writeKubeconfig(path, request.Status.Token))
	return path
}
