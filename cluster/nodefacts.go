package cluster

import (
	"path"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// NodeFacts holds what `flightgate probe` saw on each node, under the node's name.
//
// The kind is Missing unless facts were asked for. When it is Complete, every Linux node of the rollout has an object,
// with Unanswered set if nothing is known of it. Other nodes may have none.
var NodeFacts = declare[Facts](KindInfo{ID: "nodefacts", Group: "flightgate", Version: "v1", Kind: "NodeFacts", Resource: "nodefacts", Gathered: true})

// Facts is what only a node itself can tell. It is the document that `flightgate probe` prints.
type Facts struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	// Unanswered says why nothing is known of the node, and Remedy, as shell text, what to do. Every other field is then empty.
	Unanswered string `json:"unanswered,omitempty"`
	Remedy     string `json:"remedy,omitempty" redact:"shell"`

	ProbedAt metav1.Time `json:"probedAt,omitzero"`
	// BootID is the kernel's, as in the Node's status. It tells facts from before a reboot.
	BootID string `json:"bootID,omitempty"`

	// CNI lists the directories that pod networking depends on: the runtime's, and then Multus's where Multus is in use.
	CNI []CNIDirectory `json:"cni,omitempty"`
	NFS []NFSMount     `json:"nfs,omitempty"`
	// NFSUnknown says why the mounts could not be listed.
	NFSUnknown string `json:"nfsUnknown,omitempty"`

	// Host is nil in the facts of a release that did not gather it.
	Host *HostFacts `json:"host,omitempty"`
	// Images is nil unless the probe was told to ask the node's registries.
	Images *ImageFacts `json:"images,omitempty"`
}

// CNIDirectory is one directory of network configurations.
type CNIDirectory struct {
	Path string `json:"path"`
	// Reader is "cri-o", "containerd" or "multus".
	Reader string `json:"reader"`
	// PluginDirs lists where the reader looks for binaries.
	PluginDirs []string `json:"pluginDirs,omitempty"`
	// Files is in the order in which the reader tries them. A file that should be there, and whose name is known, is listed as CNIMissing.
	Files []CNIFile `json:"files,omitempty"`
	// Winner names the file that the reader uses. It is empty when there is no usable one, and Fault then says why.
	Winner string `json:"winner,omitempty"`
	// Fault is that of the file that should have won, or CNIMissing when there is no file.
	Fault CNIFault `json:"fault,omitempty"`
	// Detail is the fault as a clause that names the file, such as "/etc/cni/net.d/10-net.conf is empty".
	Detail string `json:"detail,omitempty"`
}

// PathOf is the place of one of the directory's files on the node.
func (d CNIDirectory) PathOf(file CNIFile) string { return path.Join(d.Path, file.Name) }

// CNIFile is one network configuration. Its content stays on the node, since it may hold credentials.
type CNIFile struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256,omitempty"`
	// Network is the name that the configuration gives itself.
	Network string `json:"network,omitempty"`
	// Plugins lists the binaries that it calls, IPAM included, and MissingPlugins those that the node lacks.
	Plugins        []string `json:"plugins,omitempty"`
	MissingPlugins []string `json:"missingPlugins,omitempty"`
	Fault          CNIFault `json:"fault,omitempty"`
	// Detail is the fault as a clause that names the file.
	Detail string `json:"detail,omitempty"`
}

// CNIFault says why a configuration cannot be used.
type CNIFault string

// The faults.
const (
	CNIMissing       CNIFault = "missing"
	CNIEmpty         CNIFault = "empty"
	CNIInvalid       CNIFault = "invalid"
	CNIPluginMissing CNIFault = "pluginMissing"
	// CNIUnreadable is missing evidence, not a fault of the node: the probe was denied, or the read did not return.
	CNIUnreadable CNIFault = "unreadable"
)

// NFSMount is one export that is mounted on the node.
type NFSMount struct {
	// Server and Export are as the mount names them, and Address is the host:port that the kernel talks to.
	Server  string `json:"server"`
	Export  string `json:"export"`
	Address string `json:"address"`
	// MountPoints lists where it is mounted. The kubelet's are /var/lib/kubelet/pods/POD-UID/volumes/PLUGIN/VOLUME.
	MountPoints []string `json:"mountPoints"`
	// Soft is set when every mount of it gives up on a dead server. A hard one waits for ever, and its unmount with it.
	Soft  bool     `json:"soft,omitempty"`
	State NFSState `json:"state"`
	// Detail says why the server is not NFSAnswers.
	Detail string `json:"detail,omitempty"`
}

// NFSState says whether a server answered the node.
type NFSState string

// The states of a server.
const (
	NFSAnswers NFSState = "answers"
	NFSSilent  NFSState = "silent"
	// NFSNotAsked is for a transport that the probe does not speak, such as RDMA.
	NFSNotAsked NFSState = "notAsked"
)
