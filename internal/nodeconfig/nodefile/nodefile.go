// Package nodefile reads a file as the program on a node that uses it would, and returns facts about it.
//
// Facts are saved in snapshots and shown in reports. They hold keys, lines, paths, the names of images and registries, and
// the kubelet's settings, and quote no other content.
package nodefile

import (
	"bytes"
	"path"
	"strings"
)

// The files that MCO generates, or treats specially.
const (
	KubeletConf    = "/etc/kubernetes/kubelet.conf"
	NodeSizing     = "/etc/node-sizing-enabled.env"
	RegistriesConf = "/etc/containers/registries.conf"
	StorageConf    = "/etc/containers/storage.conf"
	PolicyJSON     = "/etc/containers/policy.json"
	PullSecret     = "/var/lib/kubelet/config.json" //nolint:gosec // It is a path.
	CRIODropIns    = "/etc/crio/crio.conf.d/"
	SystemdUnits   = "/etc/systemd/system/"
	// KubeletLogLevel is the drop-in that a KubeletConfig's logLevel becomes.
	KubeletLogLevel = SystemdUnits + "kubelet.service.d/20-logging.conf"
	CRIOConf        = "/etc/crio/crio.conf"
)

// Facts is what the checks need to know of one file, unit or drop-in.
type Facts struct {
	Problems []Problem `json:"flaws,omitempty"`
	// Script is set on a file that starts with "#!".
	Script bool `json:"script,omitempty"`
	// NoIPv6 is set on a sysctl file that switches IPv6 off.
	NoIPv6 bool `json:"noIPv6,omitempty"`
	// Packed is set on gzip data.
	Packed bool `json:"packed,omitempty"`
	// Meaning is the same for two versions of a generated file that say the same, however their writers spell it.
	Meaning string `json:"meaning,omitempty"`
	// Images lists those that a static pod or a unit runs.
	Images []string `json:"images,omitempty"`
	// Rejected lists the scopes whose images policy.json rejects. "" stands for all that have no entry.
	Rejected []string `json:"rejected,omitempty"`
	// Signers says who must have signed the images of a scope of policy.json.
	Signers map[string][]Signer `json:"signers,omitempty"`
	// Attachments is use-sigstore-attachments, by scope, in a file of registries.d.
	Attachments map[string]bool `json:"attachments,omitempty"`
	// HugePages is the number of pages that a PerformanceProfile's unit sets aside on one NUMA node.
	HugePages int64 `json:"hugePages,omitempty"`
	// Scopes lists the registries and repositories for which policy.json has an entry.
	Scopes  []string       `json:"scopes,omitempty"`
	CRIO    *CRIO          `json:"crio,omitempty"`
	Storage *Storage       `json:"storage,omitempty"`
	Kubelet *KubeletLimits `json:"kubelet,omitempty"`
	// KubeletConf is kubelet.conf as the kubelet decodes it, unless it refuses it.
	KubeletConf *kubeletConfig  `json:"kubeletConf,omitempty"`
	Sizing      *Sizing         `json:"sizing,omitempty"`
	Registries  *RegistriesFile `json:"registriesFile,omitempty"`
	Routes      *Routes         `json:"registries,omitempty"`
	Unit        *UnitPart       `json:"unit,omitempty"`

	KubeletPatch *KubeletPatch `json:"kubeletPatch,omitempty"`
	// Mentions lists the paths in /usr/local, and the misplaced ones, that a script or a unit's arguments name.
	Mentions []string `json:"mentions,omitempty"`
	// Modules lists the kernel modules that the file has loaded at boot, and PCIDevices the devices that it binds by their ID.
	Modules    []string `json:"modules,omitempty"`
	PCIDevices []string `json:"pciDevices,omitempty"`
}

// Problem is something wrong with a file.
type Problem struct {
	Kind Kind `json:"kind"`
	// Line counts from 1 within the file, or is 0.
	Line int `json:"line,omitempty"`
	// Key is the setting at fault, as a dotted path, or "".
	Key string `json:"key,omitempty"`
	// Message completes a sentence whose subject is the file, such as "is not valid TOML".
	Message string `json:"problem"`
	// Since is the minor version of the first OpenShift 4 that minds the problem, and Until of the first that no longer does. Either may be 0.
	Since int `json:"since,omitempty"`
	Until int `json:"until,omitempty"`
}

// Kind says who minds a problem.
type Kind string

// The kinds of problem.
const (
	// Undecodable: the machine-config daemon cannot get at the content.
	Undecodable Kind = "undecodable"
	// KubeletRefuses: the kubelet does not start.
	KubeletRefuses Kind = "kubelet"
	// RuntimeRefuses: CRI-O does not start, or pulls no image.
	RuntimeRefuses Kind = "runtime"
	// UnitRefused: systemd does not load the unit.
	UnitRefused Kind = "unit"
	// Ignored: the program skips a key, a line or a section.
	Ignored Kind = "ignored"
	// BrokenCNI: the runtime skips the network configuration.
	BrokenCNI Kind = "cni"
)

// Inspect reads a file by what its path says it is.
func Inspect(name string, content []byte) Facts {
	facts := inspect(name, content)
	facts.Script, facts.Packed = bytes.HasPrefix(content, []byte("#!")), bytes.HasPrefix(content, []byte{0x1f, 0x8b, 8})
	if facts.Packed {
		facts.Problems = append(facts.Problems, StillPacked(name)...)
	}
	if facts.Script {
		facts.Mentions = mentions(string(content))
	}
	facts.Meaning = meaning(name, content, facts)
	return facts
}

// StillPacked is what is wrong with writing gzip data to a path.
func StillPacked(name string) []Problem {
	if strings.HasSuffix(name, "gz") {
		return nil
	}
	return []Problem{{Kind: Ignored, Message: `is gzip data without "compression: gzip", so it is written still packed`}}
}

func inspect(name string, content []byte) Facts {
	dir, ext := path.Dir(name), path.Ext(name)
	switch {
	case name == KubeletConf:
		return inspectKubelet(content)
	case strings.HasPrefix(name, KubeletDropIns):
		return inspectKubeletDropIn(name, content)
	case name == NodeSizing:
		return inspectSizing(content)
	case name == CRIOConf, strings.HasPrefix(name, CRIODropIns):
		return inspectCRIO(content)
	case IsRegistriesFile(name):
		return inspectRegistries(content)
	case name == StorageConf:
		return inspectStorage(content)
	case name == PolicyJSON:
		return inspectPolicy(content)
	case IsRegistriesDFile(name):
		return inspectSignatureStores(content)
	case dir == "/etc/kubernetes/manifests":
		return inspectStaticPod(content)
	case name == PullSecret:
		return inspectPullSecret(content)
	case strings.HasSuffix(dir, "/cni/net.d"):
		return inspectCNI(ext, content)
	case name == "/etc/sysctl.conf", dir == "/etc/sysctl.d" && ext == ".conf":
		return inspectSysctl(content)
	case dir == "/etc/modules-load.d" && ext == ".conf":
		return inspectModules(content)
	case dir == "/etc/modprobe.d" && ext == ".conf":
		return Facts{PCIDevices: PCIDevices(string(content))}
	}
	if unit := UnitOf(name); unit != "" {
		return InspectUnit(unit, string(content))
	}
	return Facts{}
}

func withProblem(kind Kind, line int, message string) Facts {
	return Facts{Problems: []Problem{{Kind: kind, Line: line, Message: message}}}
}
