package nodefile

import (
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"path"
	"slices"

	"sigs.k8s.io/yaml"
)

// RegistriesD holds the files that say where signatures are looked for.
const RegistriesD = "/etc/containers/registries.d"

// IsRegistriesDFile reports whether containers/image reads a path as part of registries.d.
func IsRegistriesDFile(name string) bool {
	return path.Dir(name) == RegistriesD && path.Ext(name) == ".yaml"
}

// Signer is a requirement of policy.json for a signature.
type Signer struct {
	// Sigstore is false for an OpenPGP signature.
	Sigstore bool `json:"sigstore,omitempty"`
	// Keys are public keys in DER, and KeyPaths files of the node. With neither, the signer is known by a certificate.
	Keys     [][]byte `json:"keys,omitempty"`
	KeyPaths []string `json:"keyPaths,omitempty"`
	// Rekor says that the signature must also be in a transparency log.
	Rekor    bool     `json:"rekor,omitempty"`
	Identity Identity `json:"identity,omitzero"`
}

// Identity is a signedIdentity: the name for which an image must have been signed.
type Identity struct {
	Type             string `json:"type,omitempty"`
	DockerReference  string `json:"dockerReference,omitempty"`
	DockerRepository string `json:"dockerRepository,omitempty"`
	Prefix           string `json:"prefix,omitempty"`
	SignedPrefix     string `json:"signedPrefix,omitempty"`
}

// PublicKeys returns the DER of each text that is a public key in PEM, so that nothing else gets into a fact.
func PublicKeys(texts ...[]byte) (keys [][]byte) {
	for _, text := range texts {
		block, _ := pem.Decode(text)
		if block == nil {
			continue
		}
		if _, err := x509.ParsePKIXPublicKey(block.Bytes); err == nil {
			keys = append(keys, block.Bytes)
		} else if key, err := x509.ParsePKCS1PublicKey(block.Bytes); err == nil {
			der, _ := x509.MarshalPKIXPublicKey(key) // Every RSA key has that form.
			keys = append(keys, der)
		}
	}
	return keys
}

type signingRequirement struct {
	Type, KeyPath, RekorPublicKeyPath string
	KeyPaths, RekorPublicKeyPaths     []string
	KeyData, RekorPublicKeyData       []byte
	KeyDatas, RekorPublicKeyDatas     [][]byte
	SignedIdentity                    Identity
}

// signersOf maps the scopes of a policy.json that ask for signatures to their signers.
func signersOf(content []byte) (signers map[string][]Signer) {
	var policy struct {
		Default    []signingRequirement
		Transports struct {
			Docker map[string][]signingRequirement
		}
	}
	// A key that is no base64 is left out, and the rest is still read.
	_ = json.Unmarshal(content, &policy)
	add := func(scope string, requirements []signingRequirement) {
		for _, r := range requirements {
			if r.Type != "sigstoreSigned" && r.Type != "signedBy" {
				continue
			}
			if signers == nil {
				signers = map[string][]Signer{}
			}
			signers[scope] = append(signers[scope], Signer{
				Sigstore: r.Type == "sigstoreSigned", Identity: r.SignedIdentity, Keys: PublicKeys(append(r.KeyDatas, r.KeyData)...),
				KeyPaths: slices.DeleteFunc(append(r.KeyPaths, r.KeyPath), func(name string) bool { return name == "" }),
				Rekor:    len(r.RekorPublicKeyPath)+len(r.RekorPublicKeyPaths)+len(r.RekorPublicKeyData)+len(r.RekorPublicKeyDatas) > 0,
			})
		}
	}
	if policy.Transports.Docker[""] == nil {
		add("", policy.Default)
	}
	for scope, requirements := range policy.Transports.Docker {
		add(scope, requirements)
	}
	return signers
}

// attachmentsOf returns use-sigstore-attachments for each scope of a file of registries.d that sets it.
func attachmentsOf(content []byte) (uses map[string]bool) {
	type section struct {
		Use *bool `json:"use-sigstore-attachments"`
	}
	var file struct {
		Default section `json:"default-docker"`
		Docker  map[string]section
	}
	if yaml.Unmarshal(content, &file) != nil {
		return nil
	}
	add := func(scope string, s section) {
		if s.Use == nil {
			return
		}
		if uses == nil {
			uses = map[string]bool{}
		}
		uses[scope] = *s.Use
	}
	add("", file.Default)
	for scope, s := range file.Docker {
		add(scope, s)
	}
	return uses
}
