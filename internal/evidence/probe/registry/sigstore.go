package registry

import (
	"context"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig/nodefile"
	"example.com/flightgate/internal/nodeconfig/pull"
)

const (
	signatureType       = "application/vnd.dev.cosign.simplesigning.v1+json"
	signatureAnnotation = "dev.cosignproject.cosign/signature"
)

// attachment is one Sigstore signature, and the claim that it signs.
type attachment struct{ claim, signature []byte }

// admit applies a policy to an image that has been found. As on a node, the signatures must be
// where the manifest was: no other mirror is asked for them.
func (a *asker) admit(ctx context.Context, policy pull.Policy, found *image, os bool) error {
	_, signers := policy.Rule(found.name)
	if slices.ContainsFunc(signers, func(s nodefile.Signer) bool { return !s.Sigstore || s.Rekor || len(a.keysOf(s)) == 0 }) {
		a.unverified.Store(true)
	}
	signers = slices.DeleteFunc(slices.Clone(signers), func(s nodefile.Signer) bool { return !s.Sigstore })
	if len(signers) == 0 {
		return nil
	}
	if !policy.ReadsAttachments(found.source) {
		return &fault{cluster.PullRejected, "policy.json demands a Sigstore signature, and registries.d does not set use-sigstore-attachments for this repository"}
	}
	// CRI-O judges the image for its architecture. What rpm-ostree pulls with may go by the list instead.
	err := a.verify(ctx, signers, found, found.digests[len(found.digests)-1])
	if err != nil && os && len(found.digests) > 1 && a.verify(ctx, signers, found, found.digests[0]) == nil {
		return nil
	}
	return err
}

func (a *asker) verify(ctx context.Context, signers []nodefile.Signer, found *image, digest string) error {
	tag := strings.Replace(digest, ":", "-", 1) + ".sig"
	attached, err := found.attachments(ctx, tag)
	if isNotFound(err) || err == nil && len(attached) == 0 {
		return &fault{cluster.PullUnsigned, "it has the image, but no Sigstore signature under the tag " + tag}
	}
	if err != nil {
		return err
	}
	for _, signer := range signers {
		valid := attached
		if keys := a.keysOf(signer); len(keys) > 0 {
			valid = slices.DeleteFunc(slices.Clone(attached), func(s attachment) bool { return !slices.ContainsFunc(keys, s.isBy) })
		}
		if len(valid) == 0 {
			return &fault{cluster.PullBadSignature, "the policy's key made no signature under the tag " + tag}
		}
		if !slices.ContainsFunc(valid, func(s attachment) bool { return s.isFor(digest, found.name, signer.Identity) }) {
			return &fault{cluster.PullBadSignature, "the signature under the tag " + tag + " is for another image or another name"}
		}
	}
	return nil
}

// keysOf is empty if one of the signer's files could not be read, since that key may be the one that signed.
func (a *asker) keysOf(signer nodefile.Signer) [][]byte {
	keys := signer.Keys
	for _, name := range signer.KeyPaths {
		if len(a.keyFiles[name]) == 0 {
			return nil
		}
		keys = slices.Concat(keys, a.keyFiles[name])
	}
	return keys
}

func (i *image) attachments(ctx context.Context, tag string) (attached []attachment, err error) {
	holder := &image{source: i.source, session: i.session}
	if _, err := holder.readManifest(ctx, tag); err != nil {
		return nil, err
	}
	for _, layer := range holder.layers {
		if layer.MediaType != signatureType {
			continue
		}
		response, err := i.get(ctx, "blobs/"+layer.Digest.String(), http.Header{})
		if err != nil {
			return nil, err
		}
		claim, err := io.ReadAll(io.LimitReader(response.Body, maxSignature))
		_ = response.Body.Close()
		if err != nil {
			return nil, &hostError{host: response.Request.URL.Host, err: err}
		}
		signature, _ := base64.StdEncoding.DecodeString(layer.Annotations[signatureAnnotation]) // What is left of a broken one verifies nothing.
		attached = append(attached, attachment{claim, signature})
	}
	return attached, nil
}

func (s attachment) isBy(der []byte) bool {
	parsed, _ := x509.ParsePKIXPublicKey(der) // A broken key is of no type.
	sum := sha256.Sum256(s.claim)
	switch key := parsed.(type) {
	case *rsa.PublicKey:
		return rsa.VerifyPKCS1v15(key, crypto.SHA256, sum[:], s.signature) == nil
	case *ecdsa.PublicKey:
		return ecdsa.VerifyASN1(key, sum[:], s.signature)
	case ed25519.PublicKey:
		return ed25519.Verify(key, s.claim, s.signature)
	}
	return false
}

func (s attachment) isFor(digest, name string, identity nodefile.Identity) bool {
	var claim struct {
		Critical struct {
			Type  string
			Image struct {
				Digest string `json:"docker-manifest-digest"`
			}
			Identity struct {
				Name string `json:"docker-reference"`
			}
		}
	}
	return json.Unmarshal(s.claim, &claim) == nil && claim.Critical.Type == "cosign container image signature" &&
		claim.Critical.Image.Digest == digest && pull.SignedAs(identity, name, claim.Critical.Identity.Name)
}

// readPolicy reads policy.json and registries.d, and the files of keys that they or the pending ones name.
func (r *route) readPolicy(node Node, pending pull.Policy) error {
	entries, err := node.List(nodefile.RegistriesD)
	if err != nil {
		return err
	}
	names := []string{nodefile.PolicyJSON}
	for _, entry := range entries {
		names = append(names, nodefile.RegistriesD+"/"+entry)
	}
	r.policy, r.keyFiles = pull.Policy{}, map[string][][]byte{}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return !pull.IsPolicyFile(name) }) {
		text, err := node.optional(name)
		if err != nil {
			return err
		}
		if text == nil {
			continue
		}
		facts := nodefile.Inspect(name, text)
		if _, replaced := pending[name]; len(facts.Problems) > 0 && !replaced {
			return fmt.Errorf("%s %s", name, facts.Problems[0].Message)
		}
		r.policy[name] = pull.PolicyFileOf(facts)
	}
	for _, policy := range []pull.Policy{r.policy, pending} {
		for _, signers := range policy[nodefile.PolicyJSON].Signers {
			for _, signer := range signers {
				for _, name := range signer.KeyPaths {
					text, _ := node.Read(name) // The update may bring the file. Without it the signature counts as unverified.
					r.keyFiles[name] = nodefile.PublicKeys(text)
				}
			}
		}
	}
	return nil
}
