package cluster

import (
	"slices"
	"strings"
)

// ImageFacts is what a node's registries answered when it asked for images as its own programs would.
type ImageFacts struct {
	// Unknown says why nothing was asked, such as a pull secret that could not be read.
	Unknown string `json:"unknown,omitempty"`
	// Route is the same on nodes that have the same architecture, mirrors, proxies, trusted authorities and registries in their pull secret.
	Route string `json:"route,omitempty"`
	// Pending identifies the pending registries.conf that was used in place of the node's own, if one was.
	Pending string `json:"pending,omitempty"`
	// Policy identifies the pending policy.json and registries.d in the same way.
	Policy string `json:"policy,omitempty"`
	// Verified says that the policy was applied to each image, with every signature that it demands.
	Verified bool `json:"verified,omitempty"`
	// Pulls holds the release image, the OS image and the images needed at boot.
	Pulls   []ImagePull   `json:"pulls,omitempty"`
	Release *ReleaseFacts `json:"release,omitempty"`
	// Survey is set on the one node that answers for its route.
	Survey *ImageSurvey `json:"survey,omitempty"`
}

// ReleaseFacts describes the release image that was asked for.
type ReleaseFacts struct {
	Image   string `json:"image"`
	Version string `json:"version,omitempty"`
	// Images counts the images that it lists. It is 0 if the release image could not be pulled, or Unknown says why not.
	Images  int    `json:"images,omitempty"`
	Unknown string `json:"unknown,omitempty"`
}

// ImageSurvey holds the answers that are the same for every node of a route.
type ImageSurvey struct {
	// Failed holds the images of the release and of pods that could not be pulled.
	Failed []ImagePull `json:"failed,omitempty"`
	// Pods lists the images of pods that were tried.
	Pods   []string         `json:"pods,omitempty"`
	Stores []SignatureStore `json:"stores,omitempty"`
	// Release is read from the release image's manifests.
	Release *ReleaseOutline `json:"release,omitempty"`
}

// SignatureStore is what one store holds for the release.
type SignatureStore struct {
	URL        string   `json:"url"`
	Signatures [][]byte `json:"signatures,omitempty"`
	// Fault is empty if the store answered, even with no signature.
	Fault  PullFault `json:"fault,omitempty"`
	Detail string    `json:"detail,omitempty"`
}

// ImagePull is one attempt to get an image's manifest and the start of one layer.
type ImagePull struct {
	Image string `json:"image"`
	// Name is the image's name in the release, if it comes from there.
	Name string `json:"name,omitempty"`
	// OS is set for an image that rpm-ostree pulls. CRI-O pulls the others.
	OS bool `json:"os,omitempty"`
	// Failures says, in order, why each mirror and the source did not serve it. It is empty if one of them did.
	Failures []PullFailure `json:"failures,omitempty"`
	// Lost is set when the pending registries.conf or policy is to blame: the node's present one leads to the image.
	Lost bool `json:"lost,omitempty"`
}

// OfRelease reports whether an image is part of an OpenShift release.
func OfRelease(image string) bool { return strings.Contains(image, "/openshift-release-dev/") }

// Puller names the program that pulls the image.
func (p ImagePull) Puller() string {
	if p.OS {
		return "rpm-ostree"
	}
	return "CRI-O"
}

// Origin is the puller and the image's repository, which stay the same from release to release.
func (p ImagePull) Origin() string {
	repository, _, _ := strings.Cut(p.Image, "@")
	if colon := strings.LastIndexByte(repository, ':'); colon > strings.LastIndexByte(repository, '/') {
		repository = repository[:colon]
	}
	return repository + " with " + p.Puller()
}

// PullFailure is one repository's failure to serve an image.
type PullFailure struct {
	Repository string    `json:"repository"`
	Mirror     bool      `json:"mirror,omitempty"`
	Fault      PullFault `json:"fault"`
	// Detail is a clause. It holds no credential, no URL and no text that a server chose.
	Detail string `json:"detail,omitempty"`
}

// PullFault says why a repository did not serve an image.
type PullFault string

// The faults.
const (
	PullDNS          PullFault = "dns"
	PullUnreachable  PullFault = "unreachable"
	PullProxy        PullFault = "proxy"
	PullTLS          PullFault = "tls"
	PullUnauthorized PullFault = "unauthorized"
	PullNotFound     PullFault = "notFound"
	// PullBlocked is a block in registries.conf.
	PullBlocked PullFault = "blocked"
	// PullBlobHost is a failure of the host to which the registry redirects for layers.
	PullBlobHost PullFault = "blobHost"
	// PullRejected is a policy.json that refuses the image, whatever the registry holds.
	PullRejected PullFault = "rejected"
	// PullUnsigned and PullBadSignature are a Sigstore signature that is demanded, and is absent or not valid.
	PullUnsigned     PullFault = "unsigned"
	PullBadSignature PullFault = "badSignature"
	// PullUnknown is missing evidence: time ran out, the registry limited the rate, or the probe cannot do as the node would.
	PullUnknown PullFault = "unknown"
)

// Pulled lists the origins from which the node got an image.
func (f *ImageFacts) Pulled() (origins []string) {
	if f == nil {
		return nil
	}
	for _, pull := range f.Pulls {
		if len(pull.Failures) == 0 && !slices.Contains(origins, pull.Origin()) {
			origins = append(origins, pull.Origin())
		}
	}
	return origins
}
