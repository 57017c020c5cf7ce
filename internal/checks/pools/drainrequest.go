package pools

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// hasStaleDrainRequest reports whether a node that has no update to apply is cordoned for one, or is about to be.
// The daemon asks for the uncordon before it says Done, so a rollout never passes through this state.
func hasStaleDrainRequest(node *corev1.Node) bool {
	config := cluster.ConfigOf(node)
	return config.State == "Done" && !config.Updating() && strings.HasPrefix(config.DesiredDrain, "drain-") &&
		(node.Spec.Unschedulable || config.DesiredDrain != config.LastAppliedDrain)
}

// withdrawDrainRequest is the command that has MCO's drain controller uncordon the node.
func withdrawDrainRequest(node *corev1.Node) string {
	const prefix = "machineconfiguration.openshift.io/"
	config := cluster.ConfigOf(node)
	request := "uncordon-" + config.Current
	words := []string{"--overwrite", prefix + "desiredDrain=" + request}
	// The controller acts only while the two annotations differ.
	if config.LastAppliedDrain == request {
		words = append(words, prefix+"lastAppliedDrain="+config.DesiredDrain)
	}
	return checks.CommandOn("annotate", cluster.NodeRef(node.Name), words...)
}

func (c poolCheck) checkDrainRequests() {
	for _, node := range c.pool.Nodes {
		if !hasStaleDrainRequest(node) {
			continue
		}
		c.Report(staleDrainRequest, checks.Finding{
			Node: node.Name, Object: cluster.NodeRef(node.Name), Related: []cluster.Ref{c.ref}, Severity: c.gravity(),
			Message: fmt.Sprintf("%s is Done, but its desiredDrain is still %s, so MCO leaves it cordoned and pool %s cannot finish",
				node.Name, cluster.ConfigOf(node).DesiredDrain, c.pool.Name),
			Fix: checks.Advise(staleDrainRequest.Fix, withdrawDrainRequest(node)),
		})
	}
}
