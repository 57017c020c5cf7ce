package machineconfig

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
)

// maxRendered is etcd's limit on a request.
const maxRendered = 1536 << 10

var tooLarge = checks.Reason{
	Name: "TooLarge", Severity: checks.Block,
	Doc: "The rendered config would be larger than the 1.5 MiB that etcd stores in one object.",
	Fix: "Compress the large files, or deliver them in an image.",
}

func judgeSize(u *update) {
	// A config that the cluster holds did fit.
	if !u.offline && !u.Snapshot.Predicted(u.to.Name) {
		return
	}
	text, _ := json.Marshal(u.is.Config) // Ignition's types always marshal.
	if len(text) <= maxRendered {
		return
	}
	largest := slices.MaxFunc(append(slices.Collect(u.newFiles()), &types.File{}), func(a, b *types.File) int {
		return len(ptr.Deref(a.Contents.Source, "")) - len(ptr.Deref(b.Contents.Source, ""))
	})
	message := fmt.Sprintf("the rendered config would take %d KiB, and etcd stores at most %d", len(text)>>10, maxRendered>>10)
	if largest.Path != "" {
		message += "; its largest new file is " + largest.Path
	}
	u.report(u.fileAt(largest.Path, ""), fault{reason: tooLarge, message: message})
}
