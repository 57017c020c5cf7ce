// Package probeplan is how a check says what it needs the probe to look at on each node.
package probeplan

import (
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig/pull"
)

// Plan is one check's part of the requests. It need not be safe for concurrent use.
type Plan interface {
	// Ask adds to a node's request.
	Ask(*corev1.Node, *Request)
}

// Surveyor is a Plan with more questions, which one node answers for all that reach their registries the same way.
type Surveyor interface {
	// Surveyors picks those nodes, by what each has answered so far.
	Surveyors(nodes []*corev1.Node, factsOf func(node string) *cluster.ImageFacts) []*corev1.Node
	// Survey is what such a node is asked. It is nil if there is nothing more.
	Survey(*corev1.Node) *pull.Request
}

// Request is what an evaluation tells the probe. It stands in a pod's spec, so it holds no credential.
// The zero value is a probe run by hand, which knows nothing of the change.
type Request struct {
	Format int         `json:"format"`
	Host   HostRequest `json:"host,omitzero"`
	// Images is nil unless registries are to be asked.
	Images *pull.Request `json:"images,omitempty"`
}

// HostRequest says what to look at for the check host.
type HostRequest struct {
	// Paths are looked up.
	Paths []string `json:"paths,omitempty"`
	// Modules and PCIDevices are looked for.
	Modules    []string `json:"modules,omitempty"`
	PCIDevices []string `json:"pciDevices,omitempty"`
	// OnlyPaths leaves out the listings that answer for a change which is given later.
	OnlyPaths bool `json:"onlyPaths,omitempty"`
	// EtcdBackups is the directory of etcd's backups.
	EtcdBackups string `json:"etcdBackups,omitempty"`
	// OthersFiles says that some of what must be read is not root's, for which a pod needs a capability.
	OthersFiles bool `json:"-"`
}
