package machineconfig

import (
	"fmt"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
)

var runtimeMissing = checks.Reason{
	Name: "RuntimeMissing", Severity: checks.Block,
	Doc: "CRI-O's default runtime would be one that no file defines, or runc on an operating system that has only crun. CRI-O does not start.",
	Fix: "Leave the default runtime to the release, or name crun.",
}

func checkRuntime(u *update) {
	was, is := nodeconfig.RuntimeOf(u.from), nodeconfig.RuntimeOf(u.to)
	release := u.release
	if version := u.to.Annotations[mco.ReleaseAnnotation]; version != "" {
		release = mco.ReleaseOf(version)
	}
	pool, nodes := &mcfgv1.MachineConfigPool{}, []*corev1.Node(nil)
	if u.pool != nil {
		pool, nodes = u.pool.Config, u.pool.Nodes
	}
	f, same := problem{reason: runtimeMissing}, is.Name == was.Name && is.File == was.File && is.Defined == was.Defined
	switch {
	case same && u.from.Spec.OSImageURL == u.to.Spec.OSImageURL:
		return
	case is.Name == "runc" && mco.LacksRunc(release, pool, nodes):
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
