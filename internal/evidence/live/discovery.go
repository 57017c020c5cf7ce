package live

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
)

// discovery asks which APIs the cluster has, only when a list has failed, and each path once.
type discovery struct {
	ctx    context.Context
	server *server
	// documents maps a path to a func() (discoveryDocument, error).
	documents sync.Map
}

// discoveryDocument is an APIGroupList or an APIResourceList.
type discoveryDocument struct {
	Kind      string               `json:"kind"`
	Groups    []metav1.APIGroup    `json:"groups"`
	Resources []metav1.APIResource `json:"resources"`
}

func newDiscovery(ctx context.Context, server *server) *discovery {
	return &discovery{ctx: ctx, server: server}
}

// versionOf returns a version in which a kind is served, its own if it can, or "" if there is none.
func (d *discovery) versionOf(info cluster.KindInfo) (version string, known bool) {
	if info.Group == "" {
		return d.search(info, "/api/", []string{info.Version})
	}
	list, err := d.document("/apis", "APIGroupList")
	if err != nil || len(list.Groups) == 0 {
		return "", false
	}
	var versions []string
	for _, group := range list.Groups {
		for _, served := range group.Versions {
			if group.Name == info.Group {
				versions = append(versions, served.Version)
			}
		}
	}
	if i := slices.Index(versions, info.Version); i > 0 {
		versions[0], versions[i] = versions[i], versions[0]
	}
	return d.search(info, "/apis/"+info.Group+"/", versions)
}

func (d *discovery) search(info cluster.KindInfo, prefix string, versions []string) (version string, known bool) {
	for _, version := range versions {
		list, err := d.document(prefix+version, "APIResourceList")
		if err != nil || len(list.Resources) == 0 {
			return "", false
		}
		if slices.ContainsFunc(list.Resources, func(resource metav1.APIResource) bool { return resource.Name == info.Resource }) {
			return version, true
		}
	}
	return "", true
}

func (d *discovery) document(path, kind string) (discoveryDocument, error) {
	fetch, _ := d.documents.LoadOrStore(path, sync.OnceValues(func() (document discoveryDocument, err error) {
		err = d.server.fetch(d.ctx, request{path: path, accept: acceptJSON}, func(body *buffer) error {
			defer body.release()
			if json.Unmarshal(body.Bytes(), &document) != nil || document.Kind != kind {
				return fmt.Errorf("%w: want an %s", errGarbled, kind)
			}
			return nil
		})
		return document, err
	}))
	return fetch.(func() (discoveryDocument, error))()
}
