// Package mirror runs a real registry, with TLS and a password, and a real proxy, both on loopback.
package mirror

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"maps"
	"math/big"
	"net"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/bcrypt"
)

// The login that the registry and the proxy want.
const (
	User     = "puller"
	Password = "s3cret-of-the-test"
)

// ProxiedHost is the loopback address under a name that Go sends to a proxy, and that the proxy resolves without DNS.
const ProxiedHost = "127.1"

// Registry is Debian's docker-registry.
type Registry struct {
	// Address is 127.0.0.1:Port, and Storage the directory of its content.
	Address, Port, Storage string
	// Authority is its certificate, in PEM. Certificate serves other servers of a test.
	Authority   []byte
	Certificate tls.Certificate

	client *http.Client
}

// StartRegistry starts a registry. With a blobHost, it redirects there for layers, by their path under Storage.
func StartRegistry(t testing.TB, blobHost string) *Registry {
	t.Helper()
	r, dir := &Registry{Port: freePort(t), Storage: t.TempDir()}, t.TempDir()
	r.Address = "127.0.0.1:" + r.Port
	key := r.makeCertificate(t)
	hash, err := bcrypt.GenerateFromPassword([]byte(Password), bcrypt.MinCost)
	require.NoError(t, err)
	config := fmt.Sprintf(`version: 0.1
log: {level: error, accesslog: {disabled: true}}
storage: {filesystem: {rootdirectory: %q}}
auth: {htpasswd: {realm: test, path: %q}}
http: {addr: %q, secret: test, tls: {certificate: %q, key: %q}}
`, r.Storage, write(t, dir, "htpasswd", User+":"+string(hash)), r.Address, write(t, dir, "tls.crt", string(r.Authority)), write(t, dir, "tls.key", string(key)))
	if blobHost != "" {
		config += fmt.Sprintf("middleware: {storage: [{name: redirect, options: {baseurl: %q}}]}\n", "https://"+blobHost)
	}
	start(t, r.Address, "docker-registry", "serve", write(t, dir, "config.yaml", config))

	authorities := x509.NewCertPool()
	authorities.AppendCertsFromPEM(r.Authority)
	r.client = &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: authorities}}}
	t.Cleanup(r.client.CloseIdleConnections)
	return r
}

func (r *Registry) makeCertificate(t testing.TB) (keyPEM []byte) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(24 * time.Hour),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
		DNSNames: []string{ProxiedHost}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	r.Authority = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})
	r.Certificate = tls.Certificate{Certificate: [][]byte{certificate}, PrivateKey: key}
	return pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})
}

// PullSecret is a config.json with a password for each of the hosts.
func PullSecret(password string, hosts ...string) string {
	auths := map[string]any{}
	for _, host := range hosts {
		auths[host] = map[string]string{"auth": base64.StdEncoding.EncodeToString([]byte(User + ":" + password))}
	}
	return string(encode(map[string]any{"auths": auths}))
}

// Image is a manifest and the blobs that it names.
type Image struct {
	Digest string
	// Layer is the digest of its top layer.
	Layer     string
	mediaType string
	manifest  []byte
	blobs     [][]byte
}

// NewImage makes an image of one layer. It takes the path and the content of each file.
func NewImage(files ...string) Image {
	var layer bytes.Buffer
	packed := gzip.NewWriter(&layer)
	archive := tar.NewWriter(packed)
	// Writes to memory do not fail.
	for file := range slices.Chunk(files, 2) {
		_ = archive.WriteHeader(&tar.Header{Name: file[0], Mode: 0o644, Size: int64(len(file[1]))})
		_, _ = io.WriteString(archive, file[1])
	}
	_, _ = archive.Close(), packed.Close()

	config := []byte("{}")
	image := Image{Layer: digest(layer.Bytes()), mediaType: "application/vnd.oci.image.manifest.v1+json", blobs: [][]byte{config, layer.Bytes()}}
	image.manifest = encode(map[string]any{
		"schemaVersion": 2, "mediaType": image.mediaType, "config": descriptor("application/vnd.oci.image.config.v1+json", config),
		"layers": []any{descriptor("application/vnd.oci.image.layer.v1.tar+gzip", layer.Bytes())},
	})
	image.Digest = digest(image.manifest)
	return image
}

// NewIndex makes a list of architectures with one entry.
func NewIndex(architecture string, of Image) Image {
	entry := descriptor(of.mediaType, of.manifest)
	entry["platform"] = map[string]string{"os": "linux", "architecture": architecture}
	index := Image{mediaType: "application/vnd.oci.image.index.v1+json"}
	index.manifest = encode(map[string]any{"schemaVersion": 2, "mediaType": index.mediaType, "manifests": []any{entry}})
	index.Digest = digest(index.manifest)
	return index
}

// NewRelease makes a release image that lists images of one repository, by their names in the release. It holds the files too.
func NewRelease(version, repository string, images map[string]Image, files ...string) Image {
	var tags []any
	for _, name := range slices.Sorted(maps.Keys(images)) {
		tags = append(tags, map[string]any{"name": name, "from": map[string]string{"kind": "DockerImage", "name": repository + "@" + images[name].Digest}})
	}
	return NewImage(append([]string{"release-manifests/image-references", string(encode(map[string]any{
		"kind": "ImageStream", "apiVersion": "image.openshift.io/v1", "metadata": map[string]string{"name": version}, "spec": map[string]any{"tags": tags},
	}))}, files...)...)
}

// Push stores images in a repository, by digest.
func (r *Registry) Push(t testing.TB, repository string, images ...Image) {
	t.Helper()
	base := "https://" + r.Address + "/v2/" + repository
	for _, image := range images {
		for _, blob := range image.blobs {
			upload := r.send(t, http.MethodPost, base+"/blobs/uploads/", "", nil)
			r.send(t, http.MethodPut, upload+"&digest="+digest(blob), "application/octet-stream", blob)
		}
		r.send(t, http.MethodPut, base+"/manifests/"+image.Digest, image.mediaType, image.manifest)
	}
}

// send returns the answer's Location.
func (r *Registry) send(t testing.TB, method, url, mediaType string, body []byte) string {
	t.Helper()
	request, err := http.NewRequestWithContext(context.Background(), method, url, bytes.NewReader(body))
	require.NoError(t, err)
	request.SetBasicAuth(User, Password)
	request.Header.Set("Content-Type", mediaType)
	response, err := r.client.Do(request)
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	answer, _ := io.ReadAll(response.Body)
	require.Less(t, response.StatusCode, 300, "%s %s: %s", method, url, answer)
	return response.Header.Get("Location")
}

func descriptor(mediaType string, content []byte) map[string]any {
	return map[string]any{"mediaType": mediaType, "digest": digest(content), "size": len(content)}
}

func digest(content []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(content)) }

func encode(value any) []byte {
	text, _ := json.Marshal(value) // Plain maps always encode.
	return text
}
