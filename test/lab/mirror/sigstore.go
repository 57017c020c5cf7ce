package mirror

import (
	"crypto"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// KeyData is a signer's public key as policy.json and a ClusterImagePolicy hold it.
func KeyData(t testing.TB, key crypto.Signer) string {
	t.Helper()
	der, err := x509.MarshalPKIXPublicKey(key.Public())
	require.NoError(t, err)
	return base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der}))
}

// Sign attaches a Sigstore signature to an image, in place of any that it has. It vouches for a name and the digest of signed.
func (r *Registry) Sign(t testing.TB, repository string, image, signed Image, name string, key crypto.Signer) {
	t.Helper()
	claim := encode(map[string]any{"optional": nil, "critical": map[string]any{
		"type": "cosign container image signature", "image": map[string]string{"docker-manifest-digest": signed.Digest}, "identity": map[string]string{"docker-reference": name},
	}})
	sum := sha256.Sum256(claim)
	signature, err := key.Sign(rand.Reader, sum[:], crypto.SHA256)
	require.NoError(t, err)
	layer, config := descriptor("application/vnd.dev.cosign.simplesigning.v1+json", claim), []byte("{}")
	layer["annotations"] = map[string]string{"dev.cosignproject.cosign/signature": base64.StdEncoding.EncodeToString(signature)}
	holder := Image{mediaType: "application/vnd.oci.image.manifest.v1+json", blobs: [][]byte{config, claim}}
	holder.manifest = encode(map[string]any{
		"schemaVersion": 2, "mediaType": holder.mediaType, "config": descriptor("application/vnd.oci.image.config.v1+json", config), "layers": []any{layer},
	})
	holder.Digest = digest(holder.manifest)
	r.Push(t, repository, holder)
	r.send(t, http.MethodPut, "https://"+r.Address+"/v2/"+repository+"/manifests/"+strings.Replace(image.Digest, ":", "-", 1)+".sig", holder.mediaType, holder.manifest)
}
