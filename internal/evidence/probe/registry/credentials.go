package registry

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"

	"example.com/flightgate/internal/nodeconfig/pull"
)

const (
	pullSecret = "/var/lib/kubelet/config.json"
	// mergedPullSecret adds the cluster's own registry. MCO gives it to rpm-ostree where it exists.
	mergedPullSecret = "/etc/mco/internal-registry-pull-secret.json"
)

// credentials is a file in the format of containers-auth.json(5).
type credentials struct {
	Auths map[string]struct{ Auth, IdentityToken string }
	// CredHelpers names programs, which the probe does not run.
	CredHelpers map[string]string
}

func (r *route) readCredentials(node Node) (err error) {
	if r.credentials, err = readPullSecret(node, pullSecret); err != nil {
		return err
	}
	if r.ostreeCredentials, err = readPullSecret(node, mergedPullSecret); len(r.ostreeCredentials.Auths) == 0 {
		r.ostreeCredentials = r.credentials
	}
	return err
}

func readPullSecret(node Node, name string) (secret credentials, err error) {
	text, err := node.optional(name)
	if err != nil || len(text) == 0 {
		return secret, err
	}
	// The decoder's own error can quote the file.
	if json.Unmarshal(text, &secret) != nil {
		return secret, fmt.Errorf("%s is not a valid pull secret", name)
	}
	return secret, nil
}

// of returns the entry for the longest part of a repository's name, or else for a URL of its host.
func (c credentials) of(source pull.Source) authn.Authenticator {
	var keys []string
	for key := source.Repository(); key != "." && key != "/"; key = path.Dir(key) {
		keys = append(keys, key)
	}
	for _, key := range slices.Sorted(maps.Keys(c.Auths)) {
		host := key
		if _, address, isURL := strings.Cut(key, "://"); isURL {
			host, _, _ = strings.Cut(address, "/")
		}
		if apiHost(host) == apiHost(source.Host) {
			keys = append(keys, key)
		}
	}
	for _, key := range keys {
		entry, found := c.Auths[key]
		if !found {
			continue
		}
		decoded, _ := base64.StdEncoding.DecodeString(entry.Auth)
		user, password, valid := strings.Cut(string(decoded), ":")
		if !valid {
			break
		}
		return authn.FromConfig(authn.AuthConfig{Username: user, Password: strings.Trim(password, "\x00"), IdentityToken: entry.IdentityToken})
	}
	return authn.Anonymous
}

// apiHost is the host that answers for a registry's name.
func apiHost(host string) string {
	if host == "docker.io" || host == "index.docker.io" {
		return dockerHub
	}
	return host
}
