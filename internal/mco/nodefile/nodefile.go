// Package nodefile reads a file as the program on a node that uses it would, and returns facts about it.
//
// Facts are saved in snapshots and shown in reports, so they name keys, lines and paths, and quote no other content.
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
)

// Facts is what the checks need to know of one file, unit or drop-in.
type Facts struct {
	Flaws []Flaw `json:"flaws,omitempty"`
	// Script is set on a file that starts with "#!".
	Script bool `json:"script,omitempty"`
	// NoIPv6 is set on a sysctl file that switches IPv6 off.
	NoIPv6     bool           `json:"noIPv6,omitempty"`
	CRIO       *CRIO          `json:"crio,omitempty"`
	Kubelet    *KubeletLimits `json:"kubelet,omitempty"`
	Sizing     *Sizing        `json:"sizing,omitempty"`
	Registries *Registries    `json:"registries,omitempty"`
	Unit       *UnitPart      `json:"unit,omitempty"`
}

// Flaw is something wrong with a file.
type Flaw struct {
	Kind Kind `json:"kind"`
	// Line counts from 1 within the file, or is 0.
	Line int `json:"line,omitempty"`
	// Key is the setting at fault, as a dotted path, or "".
	Key string `json:"key,omitempty"`
	// Problem completes a sentence whose subject is the file, such as "is not valid TOML".
	Problem string `json:"problem"`
	// Since is the minor version of the first OpenShift 4 that has the setting, or 0. Earlier ones ignore it.
	Since int `json:"since,omitempty"`
}

// Kind says who minds a flaw.
type Kind string

// The kinds of flaw.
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
	facts.Script = bytes.HasPrefix(content, []byte("#!"))
	return facts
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
	case name == "/etc/crio/crio.conf", strings.HasPrefix(name, CRIODropIns):
		return inspectCRIO(content)
	case name == RegistriesConf, dir == RegistriesConf+".d" && ext == ".conf":
		return inspectRegistries(content)
	case name == StorageConf:
		return inspectStorage(content)
	case name == PolicyJSON:
		return inspectPolicy(content)
	case dir == "/etc/containers/registries.d" && ext == ".yaml":
		return inspectSignatureStores(content)
	case name == PullSecret:
		return inspectPullSecret(content)
	case strings.HasSuffix(dir, "/cni/net.d"):
		return inspectCNI(ext, content)
	case name == "/etc/sysctl.conf", dir == "/etc/sysctl.d" && ext == ".conf":
		return inspectSysctl(content)
	}
	if unit := UnitOf(name); unit != "" {
		return InspectUnit(unit, string(content))
	}
	return Facts{}
}

func flawed(kind Kind, line int, problem string) Facts {
	return Facts{Flaws: []Flaw{{Kind: kind, Line: line, Problem: problem}}}
}
