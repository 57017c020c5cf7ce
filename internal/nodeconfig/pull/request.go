package pull

import (
	"slices"
	"strings"
	"time"

	configv1 "github.com/openshift/api/config/v1"
)

// Request says what one node is to ask its registries for. It holds no credential.
type Request struct {
	Images []Image `json:"images,omitempty"`
	// Current adds the images of the config that the node has on its disk.
	Current bool `json:"current,omitempty"`
	// Release is a release image. Its OS image and the images that it needs at boot are asked for too.
	Release string `json:"release,omitempty"`
	// Pending holds the files that an update will lay over the node's own.
	Pending Registries `json:"pending,omitempty"`
	// Policy holds the files of policy.json and registries.d that the update changes.
	Policy Policy `json:"policy,omitempty"`
	// Selector picks the manifests of the release, and with them the signatures that it will demand.
	Selector Selector `json:"selector,omitzero"`
	// Survey is given to one node of each route.
	Survey *Survey `json:"survey,omitempty"`
	// Timeout bounds it all. Zero is a minute.
	Timeout time.Duration `json:"timeout,omitempty"`
}

// Image is an image, and whether rpm-ostree pulls it and not CRI-O.
type Image struct {
	Name string `json:"name"`
	OS   bool   `json:"os,omitempty"`
}

// Survey asks for every image of the release, and for more that need not be asked from each node.
type Survey struct {
	// Pods lists images of running pods.
	Pods []string `json:"pods,omitempty"`
	// Stores lists the URLs under which the CVO looks for the release's signatures.
	Stores []string `json:"stores,omitempty"`
}

// ReleaseImage is the pull spec of a release: the given one, else the one that the cluster is offered, else "".
// A bare digest is looked for beside the cluster's own release.
func ReleaseImage(version *configv1.ClusterVersion, release, given string) string {
	if version == nil || release == "" {
		return ""
	}
	status := version.Status
	if strings.HasPrefix(given, "sha256:") {
		repository, _, _ := strings.Cut(status.Desired.Image, "@")
		return repository + "@" + given
	}
	if given != "" {
		return given
	}
	known := slices.Concat(status.AvailableUpdates, []configv1.Release{status.Desired})
	for _, update := range status.ConditionalUpdates {
		known = append(known, update.Release)
	}
	if i := slices.IndexFunc(known, func(r configv1.Release) bool { return r.Version == release }); i >= 0 {
		return known[i].Image
	}
	return ""
}
