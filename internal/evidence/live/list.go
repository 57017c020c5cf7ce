package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"strconv"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
)

const pageSize = 500

// A server that cannot leave out all but the metadata sends whole objects.
const (
	acceptMetadata     = acceptJSON + ";as=PartialObjectMetadata;g=meta.k8s.io;v=v1, " + acceptJSON
	acceptMetadataList = acceptJSON + ";as=PartialObjectMetadataList;g=meta.k8s.io;v=v1, " + acceptJSON
)

// smallPages keeps a page of very large objects to a few megabytes.
var smallPages = map[string]int{"machineconfigs": 20, "clusterserviceversions": 50, "apirequestcounts": 50, "customresourcedefinitions": 50}

func pageSizeOf(info cluster.KindInfo) int { return cmp.Or(smallPages[info.Resource], pageSize) }

// metadataOf is a kind whose objects are read without their content.
func metadataOf(kind cluster.Kind) cluster.Kind {
	info := kind.Info()
	info.ID += "/metadata"
	return metadataKind{cluster.Typed[metav1.PartialObjectMetadata](info)}
}

type metadataKind struct{ cluster.Kind }

// listOf is the request for the objects of a kind.
func listOf(kind cluster.Kind) request {
	info := kind.Info()
	list := request{group: info.Group, path: resourcePath(info), accept: acceptFor(kind), query: map[string]string{"labelSelector": info.LabelSelector, "fieldSelector": info.FieldSelector}}
	if info.OnlyName != "" {
		list.query["fieldSelector"] = "metadata.name=" + info.OnlyName
	}
	if _, metadataOnly := kind.(metadataKind); metadataOnly || info.NamesOnly {
		list.accept = acceptMetadataList
	}
	return list
}

func resourcePath(info cluster.KindInfo) string {
	prefix := path.Join("/apis", info.Group, info.Version)
	if info.Group == "" {
		prefix = path.Join("/api", info.Version)
	}
	if info.OnlyNamespace != "" {
		prefix = path.Join(prefix, "namespaces", info.OnlyNamespace)
	}
	return path.Join(prefix, info.Resource)
}

func (l *loader) get(ctx context.Context, kind cluster.Kind) error {
	info := kind.Info()
	err := l.server.fetch(ctx, request{group: info.Group, path: path.Join(resourcePath(info), info.OnlyName), accept: acceptJSON}, func(body *buffer) error {
		defer body.release()
		object, err := evidence.DecodeJSON(kind, body.Bytes())
		if err != nil || object.GetName() != info.OnlyName {
			return garbled(body.Bytes())
		}
		l.builder.Add(kind, object)
		return nil
	})
	// Only the API server's own answer says that there is no such object.
	status, ok := errors.AsType[*apierrors.StatusError](err)
	if ok && apierrors.IsNotFound(err) && !apierrors.IsUnexpectedServerError(err) {
		if details := status.Status().Details; details != nil && details.Name != "" {
			return nil
		}
	}
	return err
}

// list starts again when a continue token expires, since pages from two resource versions are inconsistent.
// Its last try asks for everything at once, which needs no token.
func (l *loader) list(ctx context.Context, kind cluster.Kind) (resourceVersion string, err error) {
	if byName(kind.Info()) {
		return "", l.get(ctx, kind)
	}
	paged := pageSizeOf(kind.Info())
	for _, limit := range []int{paged, paged, 0} {
		resourceVersion, err = l.listPages(ctx, kind, listOf(kind), limit)
		if !apierrors.IsResourceExpired(err) && !apierrors.IsGone(err) {
			break
		}
		l.builder.Cover(kind, cluster.Coverage{State: cluster.Missing})
	}
	return resourceVersion, err
}

// listPages decodes each page while the next is on its way.
func (l *loader) listPages(ctx context.Context, kind cluster.Kind, next request, limit int) (resourceVersion string, err error) {
	if limit > 0 {
		next.query["limit"] = strconv.Itoa(limit)
	}
	var decoding errgroup.Group
	for {
		var token string
		err := l.server.fetch(ctx, next, func(body *buffer) error {
			page, err := splitPage(kind, body.Bytes())
			if err != nil {
				return err
			}
			token, next.likelyBytes = page.continueToken, body.Len()+body.Len()/8
			resourceVersion = cmp.Or(resourceVersion, page.resourceVersion)
			l.decoders <- struct{}{}
			decoding.Go(func() error {
				defer func() { <-l.decoders }()
				defer body.release()
				return l.addPage(ctx, kind, page)
			})
			return nil
		})
		if err == nil && token != "" && token == next.query["continue"] {
			err = errors.New("the API server sends the same page again and again")
		}
		if err != nil || token == "" {
			return resourceVersion, cmp.Or(decoding.Wait(), err)
		}
		next.query["continue"] = token
	}
}

func (l *loader) addPage(ctx context.Context, kind cluster.Kind, page page) error {
	for _, item := range page.items {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		object, err := page.decode(kind, item)
		if err != nil {
			return fmt.Errorf("a %s does not parse: %w", kind.Info().Kind, err)
		}
		l.builder.Add(kind, object)
	}
	return nil
}
