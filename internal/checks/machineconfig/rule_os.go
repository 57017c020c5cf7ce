package machineconfig

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
)

var (
	unsupportedExtension = checks.Reason{
		Name: "UnsupportedExtension", Severity: checks.Block,
		Doc: "The release has no such extension, or it is kernel-devel with another kernel than the default.",
		Fix: "Name one of the release's extensions. Other packages need a layered image.",
	}
	unsupportedKernel = checks.Reason{
		Name: "UnsupportedKernel", Severity: checks.Block,
		Doc: "The release has no such kernel type, or the pool's nodes have an architecture that it is not built for.",
		Fix: "Name one of the release's kernel types.",
	}
)

func checkOS(u *update) {
	kernel := cmp.Or(u.to.Spec.KernelType, "default")
	kernelChanges := kernel != cmp.Or(u.from.Spec.KernelType, "default")
	kernelAt := u.placeOf(func(source *mcfgv1.MachineConfig) []string {
		if source.Spec.KernelType != kernel {
			return nil
		}
		return []string{"spec", "kernelType"}
	})
	if known := u.release.KernelTypes(); kernelChanges && !slices.Contains(known, kernel) {
		u.report(kernelAt, problem{
			reason: unsupportedKernel, message: fmt.Sprintf("MCO on %s would refuse the kernel type %q", u.release, kernel),
			advice: "Write one of " + strings.Join(known, ", ") + ".",
		})
	} else if node := u.nodeNotOf("arm64"); kernelChanges && kernel == "64k-pages" && node != "" {
		u.report(kernelAt, problem{reason: unsupportedKernel, message: "the kernel with 64k pages is only for arm64, which " + node + " is not", advice: "Keep it to a pool of arm64 nodes."})
	}
	offered := u.release.Extensions()
	for _, name := range u.to.Spec.Extensions {
		added := !slices.Contains(u.from.Spec.Extensions, name)
		at := u.itemAt("extensions", name, func(spec mcfgv1.MachineConfigSpec) []string { return spec.Extensions })
		if added && offered != nil && !slices.Contains(offered, name) {
			u.report(at, problem{
				reason: unsupportedExtension, about: name, message: fmt.Sprintf("MCO would refuse the extension %q, which %s does not have", name, u.release),
				advice: "Write one of " + strings.Join(offered, ", ") + ". Other packages need a layered image.",
			})
		}
		if name == "kernel-devel" && kernel != "default" && (added || kernelChanges) {
			if !added {
				at = kernelAt
			}
			u.report(at, problem{
				reason: unsupportedExtension, about: name, message: "MCO would refuse the extension kernel-devel with the kernel type " + kernel,
				advice: "Leave out one of the two.",
			})
		}
	}
}

// nodeNotOf names a node of the pool that is known to have another architecture, or returns "".
func (u *update) nodeNotOf(architecture string) string {
	if u.pool == nil {
		return ""
	}
	for _, node := range u.pool.Nodes {
		if own := node.Labels[corev1.LabelArchStable]; own != "" && own != architecture {
			return node.Name
		}
	}
	return ""
}
