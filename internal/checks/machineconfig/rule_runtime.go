package machineconfig

import (
	"cmp"
	"fmt"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

var runtimeMissing = checks.Reason{
	Name: "RuntimeMissing", Severity: checks.Block,
	Doc: "CRI-O's default runtime would be one that no file defines, or runc on an operating system that has only crun. CRI-O does not start.",
	Fix: "Leave the default runtime to the release, or name crun.",
}

var handlerDropped = checks.Reason{
	Name: "HandlerDropped", Severity: checks.Warn,
	Doc: "The table of a runtime that is not the default has a fault. CRI-O starts without it, and pods of its RuntimeClass do not.",
	Fix: "Correct the table.",
}

// checkRuntimeSettings judges CRI-O's files together, since a later one replaces what an earlier one sets.
func checkRuntimeSettings(u *update) {
	before := runtimeFaults(u.from, u.releaseOf(u.from))
	for _, fault := range runtimeFaults(u.to, u.targetRelease()) {
		// MCO refuses such a ContainerRuntimeConfig, which has a finding of its own.
		refused := fault.File == nodefile.CRIODropIns+"01-ctrcfg-logSizeMax" || fault.File == nodefile.CRIODropIns+"01-ctrcfg-logLevel"
		if slices.Contains(before, fault) || refused && u.fileAt(fault.File, "").object.Kind == "ContainerRuntimeConfig" {
			continue
		}
		f := problemOf(fault.File, fault.Problem)
		if fault.Handler != "" && fault.Kind == nodefile.RuntimeRefuses {
			f.reason, f.message = handlerDropped, fmt.Sprintf("%s %s, so CRI-O would drop the runtime %s", fault.File, fault.Message, fault.Handler)
		}
		u.report(u.fileAt(fault.File, fault.Key, "contents"), f)
	}
}

// runtimeFaults names no handler for the default runtime, without which CRI-O does not start.
func runtimeFaults(config *mcfgv1.MachineConfig, release mco.Release) (faults []nodeconfig.RuntimeFault) {
	runtime := nodeconfig.RuntimeOf(config)
	for _, fault := range runtime.Faults {
		if fault.Handler == cmp.Or(runtime.Name, release.DefaultRuntime()) {
			fault.Handler = ""
		}
		for _, fault.Problem = range minded(release, []nodefile.Problem{fault.Problem}) {
			faults = append(faults, fault)
		}
	}
	return faults
}

func checkRuntime(u *update) {
	was, is := nodeconfig.RuntimeOf(u.from), nodeconfig.RuntimeOf(u.to)
	release := u.releaseOf(u.to)
	stream, nodes := "", []*corev1.Node(nil)
	if u.pool != nil {
		stream, nodes = mco.OSStream(u.pool.Config, cluster.MachineConfigPools.All(u.Snapshot)), u.pool.Nodes
	}
	f, same := problem{reason: runtimeMissing}, is.Name == was.Name && is.File == was.File && is.Defined == was.Defined
	switch {
	case same && u.from.Spec.OSImageURL == u.to.Spec.OSImageURL:
		return
	case is.Name == "runc" && mco.LacksRunc(release, stream, nodes):
		f.message = is.File + " makes runc the default runtime, and the nodes' operating system has only crun"
	case !is.Defined && !same:
		f.message = fmt.Sprintf("%s makes %s the default runtime, and no file defines it", is.File, is.Name)
		if u.offline {
			f.severity = checks.Warn
		}
	default:
		return
	}
	at := u.fileAt(is.File, "", "contents")
	// MCO's own MachineConfig keeps a cluster on runc across releases, and the administrator has to delete it.
	at.stock = at.stock && is.Name != "runc"
	u.report(at, f)
}
