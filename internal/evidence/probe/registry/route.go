package registry

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/net/http/httpproxy"

	"example.com/flightgate/internal/nodeconfig/nodefile"
	"example.com/flightgate/internal/nodeconfig/pull"
)

// trustBundles lists where Go programs look for the system's authorities. The first that exists is used.
var trustBundles = []string{"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem"}

// certDirs hold a directory for each registry that has authorities or a client certificate of its own. The first one wins.
var certDirs = []string{"/etc/containers/certs.d", "/etc/docker/certs.d"}

// route is all that decides, on the node, how an image is reached.
type route struct {
	registries                     pull.Registries
	credentials, ostreeCredentials credentials
	crioProxy, ostreeProxy         httpproxy.Config
	bundle                         []byte
	hosts                          map[string]hostTrust
	policy                         pull.Policy
	keyFiles                       map[string][][]byte
	currentImages                  []pull.Image
}

type hostTrust struct {
	authorities []byte
	clients     []tls.Certificate
}

func readRoute(node Node, pending pull.Policy) (*route, error) {
	r := &route{registries: pull.Registries{}, hosts: map[string]hostTrust{}}
	if err := errors.Join(r.readRegistries(node), r.readPolicy(node, pending), r.readTrust(node), r.readCredentials(node)); err != nil {
		return nil, err
	}
	var err error
	if r.crioProxy, err = proxyOf(node, "crio.service"); err != nil {
		return nil, err
	}
	r.ostreeProxy, err = proxyOf(node, "rpm-ostreed.service")
	return r, err
}

// optional reads a file that need not exist.
func (n Node) optional(name string) ([]byte, error) {
	text, err := n.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}

func (r *route) readRegistries(node Node) error {
	dropIns, err := node.List(nodefile.RegistriesDropIns)
	if err != nil {
		return err
	}
	names := []string{nodefile.RegistriesConf}
	for _, name := range dropIns {
		names = append(names, path.Join(nodefile.RegistriesDropIns, name))
	}
	for _, name := range names {
		if !nodefile.IsRegistriesFile(name) {
			continue
		}
		text, err := node.optional(name)
		if err != nil {
			return err
		}
		if r.registries[name], err = nodefile.ParseRegistries(text); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (r *route) readTrust(node Node) (err error) {
	for _, name := range trustBundles {
		if r.bundle, err = node.optional(name); err != nil {
			return err
		}
		if r.bundle != nil {
			break
		}
	}
	for _, dir := range certDirs {
		hosts, err := node.List(dir)
		if err != nil {
			return err
		}
		for _, host := range hosts {
			if _, found := r.hosts[host]; found {
				continue
			}
			if r.hosts[host], err = readHostTrust(node, path.Join(dir, host)); err != nil {
				return err
			}
		}
	}
	return nil
}

func readHostTrust(node Node, dir string) (trust hostTrust, err error) {
	names, err := node.List(dir)
	if err != nil {
		return trust, err
	}
	for _, name := range names {
		if path.Ext(name) != ".crt" && path.Ext(name) != ".cert" {
			continue
		}
		text, err := node.optional(path.Join(dir, name))
		if err != nil {
			return trust, err
		}
		if path.Ext(name) == ".crt" {
			trust.authorities = slices.Concat(trust.authorities, text, []byte("\n"))
			continue
		}
		key, err := node.optional(path.Join(dir, strings.TrimSuffix(name, ".cert")+".key"))
		if err != nil {
			return trust, err
		}
		// A broken pair fails that registry's pulls alone, as its TLS error will say.
		if pair, err := tls.X509KeyPair(text, key); err == nil {
			trust.clients = append(trust.clients, pair)
		}
	}
	return trust, nil
}

// tlsConfig is for a registry, and for the token service and the blob hosts that it names.
func (r *route) tlsConfig(host string, insecure bool) *tls.Config {
	authorities := x509.NewCertPool()
	authorities.AppendCertsFromPEM(r.bundle)
	authorities.AppendCertsFromPEM(r.hosts[host].authorities)
	return &tls.Config{RootCAs: authorities, Certificates: r.hosts[host].clients, InsecureSkipVerify: insecure}
}

// id leaves out every password, since even a digest of one could be guessed at.
func (r *route) id(request pull.Request) string {
	authorities := map[string][]byte{"": r.bundle}
	for host, trust := range r.hosts {
		authorities[host] = trust.authorities
	}
	withoutUser := func(proxy string) string { return proxy[strings.LastIndexByte(proxy, '@')+1:] }
	return nodefile.Digest([]any{
		runtime.GOARCH, r.registries.With(request.Pending), r.policy.With(request.Policy), authorities, slices.Sorted(maps.Keys(r.credentials.Auths)),
		withoutUser(r.crioProxy.HTTPProxy), withoutUser(r.crioProxy.HTTPSProxy), r.crioProxy.NoProxy,
	})
}
