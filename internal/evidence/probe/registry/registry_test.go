package registry

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"log"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig/nodefile"
	"example.com/flightgate/internal/nodeconfig/pull"
	"example.com/flightgate/test/lab/mirror"
)

const (
	source     = "source.example/ocp"
	bundle     = "/etc/pki/tls/certs/ca-bundle.crt"
	crioDropIn = "/etc/systemd/system/crio.service.d/10-mco-default-env.conf"
	osDropIn   = "/etc/systemd/system/rpm-ostreed.service.d/10-mco-default-env.conf"
	useProxy   = "[Service]\nEnvironmentFile=/etc/mco/proxy.env\n"
)

// disk is a node's files. An empty one is absent.
type disk map[string]string

func (d disk) with(changes disk) disk {
	changed := maps.Clone(d)
	maps.Copy(changed, changes)
	return changed
}

// node dials 127.0.0.1 and nothing else: no other name is in its DNS.
func (d disk) node() Node {
	files := fstest.MapFS{}
	for name, content := range d {
		if content != "" {
			files[name[1:]] = &fstest.MapFile{Data: []byte(content)}
		}
	}
	return Node{
		Read: func(name string) ([]byte, error) { return files.ReadFile(name[1:]) },
		List: func(dir string) (names []string, _ error) {
			entries, _ := fs.ReadDir(files, dir[1:])
			for _, entry := range entries {
				names = append(names, entry.Name())
			}
			return names, nil
		},
		Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
			if host, _, _ := net.SplitHostPort(address); host != "127.0.0.1" {
				return nil, &net.OpError{Op: "dial", Err: &net.DNSError{Name: host, IsNotFound: true}}
			}
			return (&net.Dialer{}).DialContext(ctx, network, address)
		},
	}
}

func mirroredAt(host string) string {
	return fmt.Sprintf("[[registry]]\nlocation = %q\nblocked = true\n[[registry.mirror]]\nlocation = %q\npull-from-mirror = \"digest-only\"\n", source, host+"/ocp")
}

func soundDisk(r *mirror.Registry, host string) disk {
	return disk{nodefile.RegistriesConf: mirroredAt(host), pullSecret: mirror.PullSecret(mirror.Password, host), bundle: string(r.Authority)}
}

func proxyEnv(password, proxy string) string {
	return "# comment\nHTTPS_PROXY=http://" + mirror.User + ":" + password + "@" + proxy + "\n"
}

// ask also sees that no password leaves the node.
func ask(t *testing.T, node Node, request pull.Request) *cluster.ImageFacts {
	t.Helper()
	facts := Ask(t.Context(), node, request)
	text, err := json.Marshal(facts)
	require.NoError(t, err)
	assert.NotContains(t, string(text), mirror.Password)
	assert.NotContains(t, string(text), mirror.User)
	return facts
}

func one(image mirror.Image) pull.Request {
	return pull.Request{Images: []pull.Image{{Name: source + "@" + image.Digest}}}
}

// outcome is "ok", or each failure as "fault: detail".
func outcome(p cluster.ImagePull) string {
	if len(p.Failures) == 0 {
		return "ok"
	}
	var all []string
	for _, f := range p.Failures {
		all = append(all, string(f.Fault)+": "+f.Detail)
	}
	return strings.Join(all, "; ")
}

func serveTLS(t *testing.T, r *mirror.Registry, server *httptest.Server, handler http.Handler) string {
	server.Config.Handler, server.Config.ErrorLog = handler, log.New(io.Discard, "", 0)
	server.TLS = &tls.Config{Certificates: []tls.Certificate{r.Certificate}}
	server.StartTLS()
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

func TestRealRegistry(t *testing.T) {
	r := mirror.StartRegistry(t, "")
	image, absent, hollow := mirror.NewImage("a", "1"), mirror.NewImage("a", "2"), mirror.NewImage("a", "3")
	native, foreign := mirror.NewIndex(runtime.GOARCH, image), mirror.NewIndex("mips", image)
	r.Push(t, "ocp", image, hollow, native, foreign)
	layer := strings.TrimPrefix(hollow.Layer, "sha256:")
	require.NoError(t, os.Remove(filepath.Join(r.Storage, "docker/registry/v2/blobs/sha256", layer[:2], layer, "data")))
	sound := soundDisk(r, r.Address)

	proxy, proxied := mirror.StartProxy(t, r.Port), mirror.ProxiedHost+":"+r.Port
	behindProxy := soundDisk(r, proxied).with(disk{crioDropIn: useProxy, "/etc/mco/proxy.env": proxyEnv(mirror.Password, proxy)})
	plain := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(plain.Close)
	closed := httptest.NewServer(nil)
	closed.Close()

	for name, c := range map[string]struct {
		disk  disk
		image mirror.Image
		want  string
	}{
		"sound":                       {sound, image, "^ok$"},
		"its architecture":            {sound, native, "^ok$"},
		"another architecture":        {sound, foreign, "^notFound: .*no image for " + runtime.GOARCH},
		"not mirrored":                {sound, absent, "^notFound: it does not have the image; blocked: "},
		"a layer is gone":             {sound, hollow, "^notFound: .*lacks a layer$"},
		"wrong password":              {sound.with(disk{pullSecret: mirror.PullSecret("wrong", r.Address)}), image, "^unauthorized: .*401"},
		"no login":                    {sound.with(disk{pullSecret: mirror.PullSecret(mirror.Password, "other.example")}), image, "^unauthorized: .*has none"},
		"login for the repository":    {sound.with(disk{pullSecret: mirror.PullSecret(mirror.Password, r.Address+"/ocp")}), image, "^ok$"},
		"login under a URL":           {sound.with(disk{pullSecret: mirror.PullSecret(mirror.Password, "https://"+r.Address+"/v1/")}), image, "^ok$"},
		"credential helper":           {sound.with(disk{pullSecret: `{"credHelpers": {"` + r.Address + `": "x"}}`}), image, "^unknown: .*helper"},
		"unknown authority":           {sound.with(disk{bundle: ""}), image, "^tls: .*does not trust"},
		"the registry's authority":    {sound.with(disk{bundle: "", "/etc/docker/certs.d/" + r.Address + "/ca.crt": string(r.Authority)}), image, "^ok$"},
		"another's authority":         {sound.with(disk{bundle: "", "/etc/docker/certs.d/other.example/ca.crt": string(r.Authority)}), image, "^tls: "},
		"insecure":                    {sound.with(disk{bundle: "", nodefile.RegistriesConf: mirroredAt(r.Address) + "insecure = true\n"}), image, "^ok$"},
		"plain HTTP":                  {soundDisk(r, plain.Listener.Addr().String()), image, "^tls: .*does not speak TLS"},
		"plain HTTP that is allowed":  {disk{nodefile.RegistriesConf: mirroredAt(plain.Listener.Addr().String()) + "insecure = true\n"}, image, "^notFound: "},
		"unknown name":                {soundDisk(r, "mirror.example"), image, "^dns: mirror.example is not in DNS"},
		"closed port":                 {soundDisk(r, closed.Listener.Addr().String()), image, `^unreachable: .*\(connection refused\)`},
		"a later mirror has it":       {sound.with(disk{nodefile.RegistriesConf: mirroredAt("mirror.example") + "[[registry.mirror]]\nlocation = \"" + r.Address + "/ocp\"\n"}), image, "^ok$"},
		"a drop-in blocks the mirror": {sound.with(disk{nodefile.RegistriesDropIns + "/50-x.conf": "[[registry]]\nblocked = true\nlocation = \"" + r.Address + "\"\n"}), image, "^blocked: .*; blocked: "},
		"proxy":                       {behindProxy, image, "^ok$"},
		"proxy, wrong password":       {behindProxy.with(disk{"/etc/mco/proxy.env": proxyEnv("wrong", proxy)}), image, "^proxy: .*answers 40[17]"},
		"proxy that is down":          {behindProxy.with(disk{"/etc/mco/proxy.env": proxyEnv(mirror.Password, closed.Listener.Addr().String())}), image, "^proxy: .*connection refused"},
		"proxy, with noProxy":         {behindProxy.with(disk{crioDropIn: useProxy + `Environment="A=b c" NO_PROXY=` + mirror.ProxiedHost}), image, "^dns: .*with no proxy"},
	} {
		t.Run(name, func(t *testing.T) {
			facts := ask(t, c.disk.node(), one(c.image))
			require.Len(t, facts.Pulls, 1, facts.Unknown)
			assert.Regexp(t, c.want, outcome(facts.Pulls[0]))
		})
	}

	t.Run("rpm-ostree has a proxy of its own", func(t *testing.T) {
		request := pull.Request{Images: []pull.Image{{Name: source + "@" + image.Digest}, {Name: source + "@" + image.Digest, OS: true}}}
		pulls := ask(t, behindProxy.node(), request).Pulls
		assert.Equal(t, "ok", outcome(pulls[0]))
		assert.Regexp(t, "^dns: .*with no proxy", outcome(pulls[1]))
		assert.Equal(t, "ok", outcome(ask(t, behindProxy.with(disk{osDropIn: useProxy}).node(), request).Pulls[1]))
	})

	t.Run("the current config", func(t *testing.T) {
		config := `{"spec": {"osImageURL": "` + source + "@" + image.Digest + `"}}`
		pulls := ask(t, sound.with(disk{currentConfig: config}).node(), pull.Request{Current: true}).Pulls
		assert.Equal(t, []cluster.ImagePull{{Image: source + "@" + image.Digest, OS: true}}, pulls)
	})

	t.Run("a release", func(t *testing.T) {
		late := mirror.NewImage("a", "late")
		release := mirror.NewRelease("4.21.6", source, map[string]mirror.Image{"rhel-coreos": image, "pod": native, "etcd": late})
		request := pull.Request{Release: source + "@" + release.Digest}
		assert.Regexp(t, "^notFound", outcome(ask(t, sound.node(), request).Pulls[0]))

		r.Push(t, "ocp", release)
		facts := ask(t, sound.node(), request)
		assert.Equal(t, &cluster.ReleaseFacts{Image: request.Release, Version: "4.21.6", Images: 3}, facts.Release)
		assert.Equal(t, []cluster.ImagePull{
			{Image: request.Release, Name: "release"}, {Image: source + "@" + image.Digest, Name: "rhel-coreos", OS: true}, {Image: source + "@" + native.Digest, Name: "pod"},
		}, facts.Pulls)

		request.Survey = &pull.Survey{}
		failed := ask(t, sound.node(), request).Survey.Failed
		require.Len(t, failed, 1)
		assert.Equal(t, "etcd", failed[0].Name)
		r.Push(t, "ocp", late)
		assert.Empty(t, ask(t, sound.node(), request).Survey.Failed)

		assert.Contains(t, ask(t, sound.node(), pull.Request{Release: source + "@" + image.Digest}).Release.Unknown, "has no "+imageReferences)
	})

	t.Run("a pending registries.conf", func(t *testing.T) {
		pending, err := nodefile.ParseRegistries([]byte("[[registry]]\nblocked = true\nlocation = \"" + r.Address + "\"\n"))
		require.NoError(t, err)
		request := pull.Request{
			Pending: pull.Registries{nodefile.RegistriesConf: pending},
			Survey:  &pull.Survey{Pods: []string{r.Address + "/ocp@" + image.Digest, r.Address + "/ocp@" + absent.Digest}},
		}
		facts := ask(t, sound.node(), request)
		assert.Equal(t, request.Pending.ID(), facts.Pending)
		require.Len(t, facts.Survey.Failed, 2)
		assert.True(t, facts.Survey.Failed[0].Lost)
		assert.False(t, facts.Survey.Failed[1].Lost, "it was not there before")
		assert.True(t, ask(t, sound.with(disk{pullSecret: ""}).node(), request).Survey.Failed[0].Lost, "a pod may have a secret of its own")
	})

	t.Run("routes", func(t *testing.T) {
		routeOf := func(d disk) string { return ask(t, d.node(), pull.Request{}).Route }
		assert.Equal(t, routeOf(sound), routeOf(sound.with(disk{pullSecret: mirror.PullSecret("other", r.Address)})), "a password must not be guessable from it")
		for _, change := range []disk{{bundle: ""}, {pullSecret: ""}, {nodefile.RegistriesConf: ""}, {crioDropIn: "Environment=HTTPS_PROXY=proxy.example"}} {
			assert.NotEqual(t, routeOf(sound), routeOf(sound.with(change)), change)
		}
	})

	t.Run("a token service", func(t *testing.T) {
		server, tokens := httptest.NewUnstartedServer(nil), atomic.Int32{}
		address := serveTLS(t, r, server, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			_, password, _ := request.BasicAuth()
			switch {
			case request.URL.Path == "/token" && password == mirror.Password:
				tokens.Add(1)
				_, _ = io.WriteString(w, `{"token": "t"}`)
			case request.Header.Get("Authorization") == "Bearer t":
				_, _ = io.WriteString(w, `{"schemaVersion": 2}`)
			default:
				w.Header().Set("WWW-Authenticate", `Bearer realm="https://`+request.Host+`/token"`)
				w.WriteHeader(http.StatusUnauthorized)
			}
		}))
		request := pull.Request{Images: []pull.Image{{Name: address + "/a:1"}, {Name: address + "/a:2"}, {Name: address + "/a@" + image.Digest}}}
		pulls := ask(t, soundDisk(r, address).node(), request).Pulls
		assert.Equal(t, "ok", outcome(pulls[1]))
		assert.Regexp(t, "another digest", outcome(pulls[2]))
		assert.EqualValues(t, 1, tokens.Load())
		assert.Regexp(t, "^unauthorized", outcome(ask(t, soundDisk(r, address).with(disk{pullSecret: ""}).node(), request).Pulls[0]))
	})

	t.Run("signature stores", func(t *testing.T) {
		signed := "/good/" + strings.Replace(image.Digest, ":", "=", 1) + "/signature-1"
		store := "https://" + serveTLS(t, r, httptest.NewUnstartedServer(nil), http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			switch {
			case request.URL.Path == signed:
				_, _ = w.Write([]byte{0xa3, 1})
			case strings.HasPrefix(request.URL.Path, "/page"):
				_, _ = io.WriteString(w, "<html>")
			default:
				http.NotFound(w, request)
			}
		}))
		stores := ask(t, sound.node(), pull.Request{
			Release: source + "@" + image.Digest, Survey: &pull.Survey{Stores: []string{store + "/good", store + "/empty", store + "/page", "https://store.example"}},
		}).Survey.Stores
		assert.Equal(t, []cluster.SignatureStore{{URL: store + "/good", Signatures: [][]byte{{0xa3, 1}}}, {URL: store + "/empty"}}, stores[:2])
		assert.Equal(t, cluster.PullUnreachable, stores[2].Fault)
		assert.Equal(t, cluster.PullDNS, stores[3].Fault)
	})
}

func TestBlobHostBehindAProxy(t *testing.T) {
	blobs := httptest.NewUnstartedServer(nil)
	_, blobPort, _ := net.SplitHostPort(blobs.Listener.Addr().String())
	r, image := mirror.StartRegistry(t, mirror.ProxiedHost+":"+blobPort), mirror.NewImage("a", "1")
	r.Push(t, "ocp", image)
	serveTLS(t, r, blobs, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		assert.Empty(t, request.Header.Get("Authorization"), "the registry's password went to the blob host")
		assert.NotEmpty(t, request.Header.Get("Range"))
		http.FileServer(http.Dir(r.Storage)).ServeHTTP(w, request)
	}))
	through := func(ports ...string) string {
		d := soundDisk(r, mirror.ProxiedHost+":"+r.Port).with(disk{crioDropIn: useProxy, "/etc/mco/proxy.env": proxyEnv(mirror.Password, mirror.StartProxy(t, ports...))})
		return outcome(ask(t, d.node(), one(image)).Pulls[0])
	}
	assert.Regexp(t, "^blobHost: .*layers are on 127.1:"+blobPort+": the proxy .* answers 403", through(r.Port))
	assert.Equal(t, "ok", through(r.Port, blobPort))
}

func TestASilentRegistryIsAskedTwiceAndNeverHangs(t *testing.T) {
	// Connections wait in the backlog, unanswered.
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, silent.Close()) })
	var request pull.Request
	for i := range 100 {
		request.Images = append(request.Images, pull.Image{Name: fmt.Sprintf("%s/app-%d", silent.Addr(), i)})
	}
	node, dials := disk{}.node(), atomic.Int32{}
	dial := node.Dial
	node.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		dials.Add(1)
		return dial(ctx, network, address)
	}
	node.Patience = 100 * time.Millisecond
	for _, p := range ask(t, node, request).Pulls {
		assert.Regexp(t, "^unreachable: .*does not answer in time", outcome(p))
	}
	assert.LessOrEqual(t, int(dials.Load()), 2*concurrency)

	node.Patience, request.Timeout = time.Hour, 300*time.Millisecond
	facts := ask(t, node, request)
	assert.True(t, facts.Unknown != "" || strings.HasPrefix(outcome(facts.Pulls[99]), "unknown: the probe's time ran out"), "%+v", facts)
}

func TestUnreadableFilesLeaveItUnknown(t *testing.T) {
	for _, broken := range []string{pullSecret, nodefile.RegistriesConf} {
		assert.Contains(t, ask(t, disk{broken: mirror.Password + "{"}.node(), pull.Request{}).Unknown, broken)
	}
	node, hung := disk{}.node(), make(chan struct{})
	defer close(hung)
	node.Read = func(string) ([]byte, error) {
		<-hung
		return nil, fs.ErrPermission
	}
	assert.Contains(t, ask(t, node, pull.Request{Timeout: time.Millisecond}).Unknown, "in time")
}

func TestDockerHubIsAskedInAWayThatUsesNoQuota(t *testing.T) {
	var gets atomic.Int32
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/manifests/") && r.Method != http.MethodHead {
			gets.Add(1)
		}
		if strings.HasSuffix(r.URL.Path, "/gone") {
			w.WriteHeader(http.StatusNotFound)
		}
	}))
	t.Cleanup(server.Close)
	node := disk{nodefile.RegistriesConf: "[[registry]]\nlocation = \"docker.io\"\ninsecure = true\n"}.node()
	node.Dial = func(ctx context.Context, network, _ string) (net.Conn, error) {
		return (&net.Dialer{}).DialContext(ctx, network, server.Listener.Addr().String())
	}
	failed := ask(t, node, pull.Request{Survey: &pull.Survey{Pods: []string{"docker.io/web:1", "docker.io/web:gone"}}}).Survey.Failed
	require.Len(t, failed, 1)
	assert.Equal(t, "docker.io/web:gone notFound: it does not have the image", failed[0].Image+" "+outcome(failed[0]))
	assert.Zero(t, gets.Load())
}
