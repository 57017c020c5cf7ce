package host

import (
	"fmt"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

var noRoom = checks.Reason{
	Name: "NoRoom", Severity: checks.Block,
	Doc: "/boot, /sysroot or /var lacks the space or the inodes for the update. It warns when it is not known that the OS changes, or when room may be freed in time.",
	Fix: "Free some space, or grow the disk.",
}

const (
	mebibyte = 1 << 20
	gibibyte = 1 << 30

	// osImage is CoreOS unpacked, and releaseImages what a node pulls of a new release before it is Ready. Both are estimates.
	osImage, osInodes = 3 * gibibyte, 50_000
	releaseImages     = 4 * gibibyte
	// ostreeReserve is the percentage of a file system that ostree refuses to write into.
	ostreeReserve = 3
	// anyUpdate is what the daemon needs to write files at all.
	anyUpdate, anyUpdateInodes = 64 * mebibyte, 1000
	bootInodes                 = 16
)

func (n *nodeCheck) checkRoom() {
	systems, ostree := n.facts.FileSystems, n.facts.OSTree
	root, hasRoot := systems["/sysroot"]
	data, hasData := systems["/var"]
	if hasData && n.lacksRoom("/var", data, anyUpdate, anyUpdateInodes, "any update", checks.Block) || ostree == nil || n.sameOS() {
		return
	}
	if boot, exists := systems["/boot"]; exists {
		// Newer versions of ostree first remove the kernel of the rollback deployment when they must.
		freeable := boot.FreeBytes < ostree.KernelBytes && boot.FreeBytes+ostree.OtherKernelBytes >= ostree.KernelBytes
		n.lacksRoom("/boot", boot, ostree.KernelBytes, bootInodes, "another kernel and initramfs", blockIf(n.newOS() && !freeable))
	}
	shared := hasRoot && root.Device == data.Device
	if hasRoot && n.lacksRoom("/sysroot", root, osImage+root.Bytes/100*ostreeReserve, osInodes, "a new OS image", blockIf(n.newOS())) && shared {
		return
	}
	if hasData && n.Scope.To != "" {
		needed := int64(releaseImages)
		if shared {
			needed += osImage
		}
		// The kubelet deletes unused images when it must.
		n.lacksRoom("/var", data, needed, osInodes, "the new release's images", checks.Warn)
	}
}

func (n *nodeCheck) lacksRoom(place string, system cluster.FileSystem, bytes, inodes int64, purpose string, severity checks.Severity) bool {
	finding := checks.Finding{Identity: place, Severity: severity}
	switch {
	case system.FreeBytes < bytes:
		finding.Message = fmt.Sprintf("%s has %s free, and needs about %s for %s", place, size(system.FreeBytes), size(bytes), purpose)
	case system.Inodes > 0 && system.FreeInodes < inodes:
		finding.Message = fmt.Sprintf("%s has %d inodes free, and needs about %d for %s", place, system.FreeInodes, inodes, purpose)
	default:
		return false
	}
	finding.Fix = n.fix("See what takes the room. crictl rmi --prune removes unused images, which must be pulled again if a pod needs them.", "du", "-xh", "-d2", "-t500M", "/var")
	if place == "/boot" {
		finding.Fix = n.fix("See what takes the room. rpm-ostree cleanup --rollback removes the previous OS and its kernel.", "du", "-ah", "-t5M", "/boot")
	}
	n.report(noRoom, finding)
	return true
}

func size(bytes int64) string {
	if bytes >= gibibyte {
		return fmt.Sprintf("%.1f GiB", float64(bytes)/gibibyte)
	}
	return fmt.Sprintf("%d MiB", bytes/mebibyte)
}
