package machine

import (
	"fmt"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/mco"
)

// recovery says what to do for each node that MCO will not choose on the way back: it passes over any that is unready.
func recovery(pools []*Pool) (steps []string) {
	for _, pool := range pools {
		for _, node := range pool.Nodes {
			if node.Pending && node.Unready != "" && (!node.Updating() || node.Desired != pool.Target.Rendered && !node.Ready) {
				steps = append(steps, byHand(&node, fmt.Sprintf("%s %s, so MCO will not choose it.", node.Name, node.Unready), pool.Target))
			}
		}
	}
	return steps
}

// sendBack says how the broken nodes get what they ran while their pools cannot. The closed gate keeps MCO from undoing that.
func (r *Record) sendBack(pools []*Pool) (steps []string) {
	for _, pool := range pools {
		ran := gate.Revision{Rendered: r.Ran[pool.Name], Image: r.RanImages[pool.Name]}
		for _, node := range pool.Nodes {
			state := r.Takers[node.Name].State
			if ran.Rendered != "" && (state == Broken || state == Updating && !node.Ready) {
				steps = append(steps, byHand(&node, node.Name+" has taken the change and does not work. While the gate stays closed it can go back alone.", ran))
			}
		}
	}
	return steps
}

func byHand(node *Node, why string, to gate.Revision) string {
	words := []string{"--overwrite", mco.AnnotationPrefix + "desiredConfig=" + to.Rendered}
	if to.Image != "" {
		words = append(words, mco.AnnotationPrefix+"desiredImage="+to.Image)
	}
	step := checks.Advise(why+" Send it back by hand:", checks.CommandOn("annotate", cluster.NodeRef(node.Name), words...))
	if node.Unreachable {
		step += "\n" + checks.Advise("It does not answer. If it does not come up, use its console to undo the change (after a kernel argument or an OS update, boot the previous entry), or replace the machine.")
	}
	return step
}

// showRecovery logs the steps that are new, and keeps them all for the result.
func (c *call) showRecovery(steps []string) {
	for _, step := range without(steps, c.Recovery) {
		for line := range strings.Lines(step) {
			c.logf("%s", strings.TrimSpace(line))
		}
	}
	c.Recovery = steps
}
