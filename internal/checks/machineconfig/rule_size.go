package machineconfig

import (
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/nodeconfig"
)

// maxRendered is etcd's limit on a request.
const maxRendered = 1536 << 10

var tooLarge = checks.Reason{
	Name: "TooLarge", Severity: checks.Block,
	Doc: "The rendered config would be larger than the 1.5 MiB that etcd stores in one object.",
	Fix: "Compress the large files, or deliver them in an image.",
}

func checkSize(u *update) {
	// A config that the cluster holds did fit.
	if !u.offline && !u.Prediction.Renders(u.to.Name) {
		return
	}
	size := u.is.Size()
	if size <= maxRendered {
		return
	}
	largest := slices.MaxFunc(append(slices.Collect(u.newFiles()), &nodeconfig.File{}), func(a, b *nodeconfig.File) int {
		return a.Text.Size() - b.Text.Size()
	})
	message := fmt.Sprintf("the rendered config would take %d KiB, and etcd stores at most %d", size>>10, maxRendered>>10)
	if largest.Path != "" {
		message += "; its largest new file is " + largest.Path
	}
	u.report(u.fileAt(largest.Path, ""), problem{reason: tooLarge, message: message})
}
