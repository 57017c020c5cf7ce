package cluster

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var (
	// Releases holds what --release-manifests gave. The kind is Missing unless that was asked for, and Partial if a dry run went unanswered.
	Releases = declare[Release](KindInfo{ID: "releases", Group: "flightgate", Version: "v1", Kind: "ReleaseManifests", Resource: "releasemanifests", Gathered: true})
	// CRDs are read only beside a release's manifests.
	CRDs = byResource[CRD]("apiextensions.k8s.io", "v1", "CustomResourceDefinition", "customresourcedefinitions").Reading("spec", "status")
)

// CRD is a CustomResourceDefinition's versions.
type CRD struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		Versions []struct {
			Name    string `json:"name"`
			Storage bool   `json:"storage,omitempty"`
		} `json:"versions,omitempty"`
	} `json:"spec"`
	Status struct {
		StoredVersions []string `json:"storedVersions,omitempty"`
	} `json:"status"`
}

// Release is what the CVO would apply of one release to this cluster. Its name is the version.
type Release struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	ReleaseOutline    `json:",inline"`

	Objects []ReleaseObject `json:"objects,omitempty"`
	// Violations are those of the release's schemas by the cluster's config objects. Unread lists the resources that could not be had.
	Violations []SchemaViolation `json:"violations,omitempty"`
	Unread     []string          `json:"unread,omitempty"`
}

// ReleaseOutline is the part of a Release that the probe also reads from the image.
type ReleaseOutline struct {
	// Previous lists the releases from which this one can be reached.
	Previous []string `json:"previous,omitempty"`
	// Versions maps each CRD that the CVO keeps up to date to its versions.
	Versions map[string][]string `json:"versions,omitempty"`
}

// ReleaseObject is an object that the CVO writes.
type ReleaseObject struct {
	Object   Ref               `json:"object"`
	Group    string            `json:"group,omitempty"`
	Resource string            `json:"resource,omitempty"`
	Labels   map[string]string `json:"labels,omitempty"`
	// Pod is set for a Deployment or a DaemonSet.
	Pod *ReleasePod `json:"pod,omitempty"`
	// Refusal is the API server's answer to a dry run. Doubtful says that the release's own API server or CRDs may answer otherwise.
	Refusal  string `json:"refusal,omitempty"`
	Doubtful bool   `json:"doubtful,omitempty"`
}

// ReleasePod is what a quota asks of a workload's next pod.
type ReleasePod struct {
	// Unset lists those of requests.cpu, limits.memory and the like that some container leaves out.
	Unset []corev1.ResourceName `json:"unset,omitempty"`
	// Surge is what the pod takes, if it must start before an old one may stop.
	Surge corev1.ResourceList `json:"surge,omitempty"`
}

// SchemaViolation is a field of a live object that a release's CRD refuses. It quotes no value.
type SchemaViolation struct {
	Object Ref    `json:"object"`
	CRD    string `json:"crd"`
	Field  string `json:"field"`
	// Rule completes a sentence whose subject is the field.
	Rule string `json:"rule"`
	// Absent is set for a required field.
	Absent bool `json:"absent,omitempty"`
}
