package mco

import (
	"regexp"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/mco/nodefile"
)

// OCIRuntime is CRI-O's default runtime under a rendered config.
type OCIRuntime struct {
	// Name is "" if no file sets one, and File is the drop-in that has the last word.
	Name, File string
	// Defined says that the runtime is built in, or that a file has a table for it.
	Defined bool
}

// OCIRuntimeOf reads CRI-O's drop-ins in the order in which CRI-O does. Of two configs that hold a file, the later counts.
func OCIRuntimeOf(configs ...*mcfgv1.MachineConfig) OCIRuntime {
	dropIns := map[string]*nodefile.CRIO{}
	for _, config := range configs {
		for _, file := range ignition.Of(config).Storage.Files {
			if strings.HasPrefix(file.Path, nodefile.CRIODropIns) {
				dropIns[file.Path] = ignition.FileFacts(&file).CRIO
			}
		}
	}
	var runtime OCIRuntime
	defined := []string{"", "runc", "crun"}
	for file, crio := range dropIns {
		if crio == nil {
			continue
		}
		defined = append(defined, crio.Runtimes...)
		if crio.DefaultRuntime != "" && file > runtime.File {
			runtime.Name, runtime.File = crio.DefaultRuntime, file
		}
	}
	runtime.Defined = slices.Contains(defined, runtime.Name)
	return runtime
}

var enterpriseLinux10 = regexp.MustCompile(`CoreOS 1\d\.`)

// DropsRunc reports whether every node of a release runs Enterprise Linux 10 or later, unless its pool names another stream.
func DropsRunc(release Release) bool { return release.OKD && release.Since(20) }

// LacksRunc reports whether a pool's nodes run Enterprise Linux 10 or later on a release. That has crun alone.
func LacksRunc(release Release, pool *mcfgv1.MachineConfigPool, nodes []*corev1.Node) bool {
	if stream := pool.Spec.OSImageStream.Name; stream != "" {
		return strings.HasSuffix(stream, "-10")
	}
	return DropsRunc(release) || slices.ContainsFunc(nodes, func(node *corev1.Node) bool {
		return enterpriseLinux10.MatchString(node.Status.NodeInfo.OSImage)
	})
}
