package registry

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig/pull"
)

const (
	// maxManifest is containers/image's own limit.
	maxManifest = 4 << 20
	firstBytes  = 512
	dockerHub   = "registry-1.docker.io"
)

var manifestTypes = []string{
	string(types.OCIManifestSchema1), string(types.DockerManifestSchema2), string(types.OCIImageIndex), string(types.DockerManifestList),
	string(types.DockerManifestSchema1Signed), string(types.DockerManifestSchema1),
}

// image is an image at the repository that served its manifest.
type image struct {
	// name is the full name by which it was asked for.
	name    string
	source  pull.Source
	session *http.Client
	layers  []v1.Descriptor
	// digests has that of each manifest that was read: a list of architectures, then the image.
	digests []string
}

// pull tries each source until one has the manifest. As on a node, the layers must then come from that one.
func (c *client) pull(ctx context.Context, sources []pull.Source, architecture string, toRead bool) (*image, []cluster.PullFailure) {
	var failures []cluster.PullFailure
	for _, source := range sources {
		found, err := c.find(ctx, source, architecture, toRead)
		if err == nil {
			if err = found.touchLayer(ctx); err == nil {
				return found, nil
			}
		}
		cause := explain(ctx, err)
		if cause.kind == cluster.PullUnauthorized && c.credentials.of(source) == authn.Anonymous {
			cause.detail = "it wants a login, and the node's pull secret has none for it"
		}
		failures = append(failures, cluster.PullFailure{Repository: source.Repository(), Mirror: source.Mirror, Fault: cause.kind, Detail: cause.detail})
		if found != nil {
			// What the earlier sources said no longer matters.
			return nil, failures[len(failures)-1:]
		}
	}
	return nil, failures
}

// failure is nil for no error.
func (i *image) failure(ctx context.Context, err error) []cluster.PullFailure {
	if err == nil {
		return nil
	}
	cause := explain(ctx, err)
	return []cluster.PullFailure{{Repository: i.source.Repository(), Mirror: i.source.Mirror, Fault: cause.kind, Detail: cause.detail}}
}

func (c *client) find(ctx context.Context, source pull.Source, architecture string, toRead bool) (*image, error) {
	if source.Blocked {
		return nil, &fault{cluster.PullBlocked, "registries.conf blocks it"}
	}
	session, err := c.session(ctx, source)
	if err != nil {
		return nil, err
	}
	found := &image{source: source, session: session}
	if apiHost(source.Host) == dockerHub && !toRead {
		if err := found.exists(ctx); err != nil {
			return nil, err
		}
		return found, nil
	}
	platforms, err := found.readManifest(ctx, source.Version)
	if err != nil {
		return nil, err
	}
	if len(platforms) == 0 {
		return found, nil
	}
	i := slices.IndexFunc(platforms, func(d v1.Descriptor) bool {
		return d.Platform == nil || d.Platform.OS == "linux" && d.Platform.Architecture == architecture
	})
	if i >= 0 {
		_, err = found.readManifest(ctx, platforms[i].Digest.String())
	}
	if i < 0 || isNotFound(err) {
		err = &fault{cluster.PullNotFound, "it has the list of architectures, but no image for " + architecture}
	}
	return found, err
}

// exists asks with HEAD. Docker Hub counts each GET of a manifest against a quota that the rollout will need.
func (i *image) exists(ctx context.Context) error {
	response, err := send(ctx, i.session, http.MethodHead, i.address("manifests/"+i.source.Version), http.Header{"Accept": manifestTypes})
	if err != nil {
		return err
	}
	return response.Body.Close()
}

// readManifest sets the layers, or returns the entries of a list of architectures.
func (i *image) readManifest(ctx context.Context, version string) ([]v1.Descriptor, error) {
	response, err := i.get(ctx, "manifests/"+version, http.Header{"Accept": manifestTypes})
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(io.LimitReader(response.Body, maxManifest))
	if err != nil {
		return nil, &hostError{host: response.Request.URL.Host, err: err}
	}
	var manifest struct {
		SchemaVersion     int
		Layers, Manifests []v1.Descriptor
	}
	if json.Unmarshal(text, &manifest) != nil || manifest.SchemaVersion == 0 {
		return nil, &fault{cluster.PullUnreachable, "what answers there sends no manifest"}
	}
	digest := fmt.Sprintf("sha256:%x", sha256.Sum256(text))
	// The digest of a first-schema manifest leaves out its signature.
	if manifest.SchemaVersion > 1 && strings.HasPrefix(version, "sha256:") && version != digest {
		return nil, &fault{cluster.PullNotFound, "the manifest that it sends has another digest"}
	}
	i.layers, i.digests = manifest.Layers, append(i.digests, digest)
	return manifest.Manifests, nil
}

// touchLayer reads the start of the top layer, which other images are the least likely to have brought along.
func (i *image) touchLayer(ctx context.Context) error {
	if len(i.layers) == 0 {
		return nil
	}
	layer := i.layers[len(i.layers)-1]
	if len(layer.URLs) > 0 || layer.Size <= 0 {
		return nil
	}
	length := min(firstBytes, layer.Size)
	response, err := i.get(ctx, "blobs/"+layer.Digest.String(), http.Header{"Range": {fmt.Sprintf("bytes=0-%d", length-1)}})
	if err == nil {
		defer func() { _ = response.Body.Close() }()
		var start []byte
		start, err = io.ReadAll(io.LimitReader(response.Body, length))
		if err != nil {
			err = &hostError{host: response.Request.URL.Host, err: err}
		} else if strings.HasPrefix(http.DetectContentType(start), "text/html") {
			err = &hostError{host: response.Request.URL.Host, err: &fault{cluster.PullProxy, "a web page came in place of the layer"}}
		}
	}
	if err == nil {
		return nil
	}
	cause := explain(ctx, err)
	failed, _ := errors.AsType[*hostError](err)
	switch {
	case cause.kind == cluster.PullUnknown:
	case failed != nil && failed.host != apiHost(i.source.Host):
		if isNotFound(err) {
			return &fault{cluster.PullNotFound, "it has the manifest, but " + failed.host + " lacks a layer"}
		}
		if cause.kind == cluster.PullUnauthorized {
			cause.detail = "access is denied"
		}
		return &fault{cluster.PullBlobHost, fmt.Sprintf("it has the manifest, but its layers are on %s: %s", failed.host, cause.detail)}
	case isNotFound(err):
		return &fault{cluster.PullNotFound, "it has the manifest, but lacks a layer"}
	}
	return err
}

func (i *image) get(ctx context.Context, resource string, header http.Header) (*http.Response, error) {
	return send(ctx, i.session, http.MethodGet, i.address(resource), header)
}

func (i *image) address(resource string) string {
	return fmt.Sprintf("https://%s/v2/%s/%s", apiHost(i.source.Host), i.source.Path, resource)
}

// send returns a response only if it is a success.
func send(ctx context.Context, session *http.Client, method, address string, header http.Header) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return nil, &fault{cluster.PullUnknown, "its name makes no URL"}
	}
	request.Header = header
	response, err := session.Do(request)
	if err != nil {
		return nil, err
	}
	if err := transport.CheckError(response, http.StatusOK, http.StatusPartialContent); err != nil {
		_ = response.Body.Close()
		return nil, &hostError{host: response.Request.URL.Host, err: err}
	}
	return response, nil
}
