package host

import (
	"fmt"
	"time"

	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// usualKernel is about what CoreOS's kernel and initramfs take. Only the probe sees a node's own.
const usualKernel = 100 * mebibyte

// checkMetrics judges the nodes that have no facts by what monitoring knows. That is less, so it only warns.
func (c *hostCheck) checkMetrics() {
	if c.Scope.Phase != checks.Pre || c.Scope.Underway {
		return
	}
	if coverage := c.Snapshot.Coverage(cluster.NodeMetrics); coverage.State == cluster.Partial {
		c.Note("Monitoring did not give the nodes' metrics: " + coverage.Cause + ".")
	}
	for _, metrics := range cluster.NodeMetrics.All(c.Snapshot) {
		node, probed := cluster.Nodes.Get(c.Snapshot, "", metrics.Name), cluster.NodeFacts.Get(c.Snapshot, "", metrics.Name)
		if node == nil || probed != nil && probed.Host != nil || !c.Rolls(node.Name) || c.OnSchedule(node) {
			continue
		}
		n := &nodeCheck{hostCheck: c, node: node, reported: map[string]int{}}
		if free := metrics.BootFreeBytes; free != nil && n.newOS() {
			n.lacksRoom("/boot", cluster.FileSystem{FreeBytes: *free}, usualKernel, 0, "another kernel and initramfs, going by monitoring", checks.Warn)
		}
		if free := metrics.SysrootFreeBytes; free != nil && n.newOS() {
			needed := osImage + ptr.Deref(metrics.SysrootBytes, 0)/100*ostreeReserve
			n.lacksRoom("/sysroot", cluster.FileSystem{FreeBytes: *free}, needed, 0, "a new OS image, going by monitoring", checks.Warn)
		}
		ahead, direction := time.Duration(ptr.Deref(metrics.ClockAheadSeconds, 0))*time.Second, "ahead of"
		if ahead < 0 {
			direction = "behind"
		}
		if ahead.Abs() > clockWarning {
			n.report(clockOff, checks.Finding{
				Severity: checks.Warn, Fix: n.fix(clockOff.Fix, "chronyc", "tracking"),
				Message: fmt.Sprintf("its clock is %s %s the other nodes', going by monitoring", checks.Duration(ahead.Abs()), direction),
			})
		}
	}
}
