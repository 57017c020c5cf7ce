package registry

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/release/payload"
	"example.com/flightgate/internal/nodeconfig/pull"
)

const (
	imageReferences = "release-manifests/image-references"
	// The list is in the top layer, with the manifests. The layers below hold the CVO and its base image.
	maxReleaseLayer = 64 << 20
	maxUnpacked     = 512 << 20
	// maxSignatures is where the CVO stops looking in a store.
	maxSignatures = 9
	maxSignature  = 16 << 10
)

// readRelease pulls a release image, and returns the images that it lists. The policy that it brings applies from then on.
func (a *asker) readRelease(ctx context.Context, request pull.Request) (cluster.ImagePull, *cluster.ReleaseFacts, []cluster.ImagePull) {
	outcome, facts := cluster.ImagePull{Image: request.Release, Name: "release"}, &cluster.ReleaseFacts{Image: request.Release}
	release := a.pull(ctx, &outcome, true)
	if release == nil {
		return outcome, facts, nil
	}
	if len(release.layers) == 0 {
		facts.Unknown = "it has no layer"
		return outcome, facts, nil
	}
	// Only a survey pays for parsing the CRDs.
	kinds := [][]byte{[]byte("ClusterImagePolicy"), []byte("FeatureGate")}
	if request.Survey != nil {
		kinds = append(kinds, []byte(cluster.CRDs.Info().Kind))
	}
	list, manifests, err := release.readLayer(ctx, release.layers[len(release.layers)-1], kinds)
	if err != nil {
		facts.Unknown = explain(ctx, err).detail
		return outcome, facts, nil
	}
	selected := manifests.Select(request.Selector)
	signers, err := payload.Signers(selected)
	if err != nil {
		facts.Unknown = err.Error()
		return outcome, facts, nil
	}
	if a.target = a.pending.policy.Demanding(signers); manifests.Version != "" {
		a.outline = new(manifests.Outline(selected))
	}
	outcome.Failures = a.admitToTarget(ctx, release, &outcome)
	var listed []cluster.ImagePull
	for _, tag := range list.Spec.Tags {
		if tag.From.Name != "" {
			listed = append(listed, cluster.ImagePull{Image: tag.From.Name, Name: tag.Name})
		}
	}
	facts.Version, facts.Images = list.Metadata.Name, len(listed)
	if len(listed) == 0 {
		facts.Unknown = "it lists no image"
	}
	return outcome, facts, listed
}

// imageStream is the part of image-references that is read.
type imageStream struct {
	Metadata struct{ Name string }
	Spec     struct {
		Tags []struct {
			Name string
			From struct{ Name string }
		}
	}
}

// readLayer returns the list of images, and the manifests of the files that mention one of the kinds.
func (i *image) readLayer(ctx context.Context, layer v1.Descriptor, kinds [][]byte) (list *imageStream, _ *payload.Payload, _ error) {
	response, err := i.get(ctx, "blobs/"+layer.Digest.String(), http.Header{})
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = response.Body.Close() }()
	unreadable := &fault{cluster.PullUnknown, "its top layer could not be read to the end"}
	unpacked, err := gzip.NewReader(io.LimitReader(response.Body, maxReleaseLayer))
	if err != nil {
		return nil, nil, unreadable
	}
	manifests := &payload.Payload{Brief: true}
	for archive := tar.NewReader(io.LimitReader(unpacked, maxUnpacked)); ; {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF) && list == nil:
			return nil, nil, &fault{cluster.PullUnknown, "its top layer has no " + imageReferences}
		case errors.Is(err, io.EOF):
			return list, manifests, nil
		case err != nil:
			return nil, nil, unreadable
		}
		switch dir, name := path.Split(path.Join("/", header.Name)); {
		case dir+name == "/"+imageReferences:
			if json.NewDecoder(io.LimitReader(archive, maxManifest)).Decode(&list) != nil {
				return nil, nil, &fault{cluster.PullUnknown, "its " + imageReferences + " could not be read"}
			}
		case dir == "/release-manifests/" && payload.Reads(name):
			content, err := io.ReadAll(io.LimitReader(archive, payload.MaxFile+1))
			if err != nil {
				return nil, nil, unreadable
			}
			if name != payload.Metadata && !slices.ContainsFunc(kinds, func(kind []byte) bool { return bytes.Contains(content, kind) }) {
				continue
			}
			if manifests.Add(name, content) != nil {
				return nil, nil, &fault{cluster.PullUnknown, "one of its manifests could not be read"}
			}
		}
	}
}

// neededByEveryNode picks a release's OS image and the images needed at boot.
func neededByEveryNode(listed []cluster.ImagePull) (needed []cluster.ImagePull) {
	for _, name := range pull.OSNames {
		if i := slices.IndexFunc(listed, func(p cluster.ImagePull) bool { return p.Name == name }); i >= 0 {
			needed = append(needed, cluster.ImagePull{Image: listed[i].Image, Name: name, OS: true})
			break
		}
	}
	for _, image := range listed {
		if slices.Contains(pull.BootNames, image.Name) {
			needed = append(needed, image)
		}
	}
	return needed
}

// signatures reads STORE/ALGORITHM=DIGEST/signature-N from 1 up to the first that is absent, as the CVO does.
func (c *client) signatures(ctx context.Context, store, release string) cluster.SignatureStore {
	found := cluster.SignatureStore{URL: store}
	base, err := url.Parse(store)
	_, digest, pinned := strings.Cut(release, "@")
	if err != nil || !pinned || base.Scheme != "https" && base.Scheme != "http" {
		found.Fault, found.Detail = cluster.PullUnknown, "the probe reads only HTTP stores, and only for a release that is named by digest"
		return found
	}
	found.URL = base.Redacted()
	session := &http.Client{Transport: c.transport(endpoint{})}
	for n := 1; n <= maxSignatures; n++ {
		address := base.JoinPath(strings.Replace(digest, ":", "=", 1), fmt.Sprintf("signature-%d", n))
		signature, err := download(ctx, session, address.String())
		if isNotFound(err) {
			break
		}
		if err != nil {
			cause := explain(ctx, err)
			if cause.kind == cluster.PullUnauthorized {
				cause.detail = "access is denied"
			}
			found.Fault, found.Detail = cause.kind, cause.detail
			break
		}
		found.Signatures = append(found.Signatures, signature)
	}
	return found
}

func download(ctx context.Context, session *http.Client, address string) ([]byte, error) {
	response, err := send(ctx, session, http.MethodGet, address, http.Header{})
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	signature, err := io.ReadAll(io.LimitReader(response.Body, maxSignature))
	// Every OpenPGP packet starts with its high bit set. Anything else, such as a proxy's page, stays on the node.
	if err == nil && (len(signature) == 0 || signature[0]&0x80 == 0) {
		return nil, &fault{cluster.PullUnreachable, "what answers there sends no signature"}
	}
	return signature, err
}
