package model

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
	"example.com/flightgate/internal/checks/internal/pulls"
	"example.com/flightgate/internal/nodeconfig"
)

// imageLack is an image that a pod cannot get on some nodes.
type imageLack struct {
	nodes    NodeSet
	obstacle *Obstacle
}

// failedPull is what one node was told, and the nodes that reach their registries the same way.
type failedPull struct {
	cluster.ImagePull
	nodes NodeSet
	// cure names a setting that the update changes, and that may be to blame.
	cure string
}

// findUnpullable marks the classes with an image that the probe could not pull.
func (m *Model) findUnpullable() {
	failed := m.failedPulls()
	if len(failed) == 0 {
		return
	}
	holders := m.holdersOf(failed)
	for _, class := range m.classes {
		for _, container := range pulls.OfPod(class.Pod) {
			for _, failure := range failed[container.Image] {
				nodes, held := slices.Clone(failure.nodes), holders[container.Image]
				if container.ImagePullPolicy != corev1.PullAlways {
					nodes.Drop(held)
				}
				class.lacksImage = append(class.lacksImage, imageLack{nodes, m.whyUnpullable(container, failure, held)})
			}
		}
	}
}

// failedPulls leaves out an image that the change itself cuts off, which the check images reports.
func (m *Model) failedPulls() map[string][]failedPull {
	routes, surveyed, failed := map[string]NodeSet{}, map[string]bool{}, map[string][]failedPull{}
	for _, facts := range cluster.NodeFacts.All(m.Snapshot) {
		n := m.NodeNamed[facts.Name]
		if n == nil || facts.Images == nil || facts.Images.Unknown != "" {
			continue
		}
		route := facts.Images.Route
		if routes[route] == nil {
			routes[route] = newNodeSet(len(m.Nodes))
		}
		routes[route].Put(n.Index, true)
		if facts.Images.Survey == nil || surveyed[route] {
			continue
		}
		surveyed[route] = true
		var curable map[cluster.PullFault]string
		for _, pull := range facts.Images.Survey.Failed {
			if pull.Name != "" || pull.Lost || len(pull.Failures) == 0 || !pulls.Known(pulls.Decisive(pull.Failures).Fault) {
				continue
			}
			if curable == nil {
				curable = pulls.CuredBy(m.changedFiles(n))
			}
			failed[pull.Image] = append(failed[pull.Image], failedPull{pull, routes[route], curable[pulls.Decisive(pull.Failures).Fault]})
		}
	}
	return failed
}

func (m *Model) changedFiles(n *Node) []string {
	pool := m.Snapshot.PoolOf(n.Name)
	if pool == nil {
		return nil
	}
	from, to := cluster.MachineConfigs.Get(m.Snapshot, "", cluster.ConfigOf(n.Node).Current), cluster.MachineConfigs.Get(m.Snapshot, "", pool.Target())
	if from == nil || to == nil {
		return nil
	}
	return nodeconfig.Names(nodeconfig.Diff(from, to).Files)
}

// holdersOf finds the nodes that have each image: a pod there has run it, or the node lists it among its largest.
func (m *Model) holdersOf(failed map[string][]failedPull) map[string]NodeSet {
	holders := map[string]NodeSet{}
	for image := range failed {
		holders[image] = newNodeSet(len(m.Nodes))
	}
	for _, info := range m.Pods {
		if info.Node == nil || info.Status.Phase != corev1.PodRunning && info.Status.Phase != corev1.PodSucceeded {
			continue
		}
		for _, container := range slices.Concat(info.Spec.InitContainers, info.Spec.Containers) {
			if held := holders[container.Image]; held != nil {
				held.Put(info.Node.Index, true)
			}
		}
	}
	for _, n := range m.Nodes {
		for _, image := range n.Status.Images {
			for _, name := range image.Names {
				// A node lists an image by its full name, and a pod may leave out the registry or the tag.
				for more := true; more; _, name, more = strings.Cut(name, "/") {
					for _, spelling := range []string{name, strings.TrimSuffix(name, ":latest")} {
						if held := holders[spelling]; held != nil {
							held.Put(n.Index, true)
						}
					}
				}
			}
		}
	}
	return holders
}

func (m *Model) whyUnpullable(container *corev1.Container, failure failedPull, held NodeSet) *Obstacle {
	where := "on a node that lacks it"
	if container.ImagePullPolicy == corev1.PullAlways {
		where = "on any node, since its imagePullPolicy is Always"
	}
	obstacle := &Obstacle{
		Cause:  ReplacementCannotStart,
		Why:    fmt.Sprintf("the image %s can no longer be pulled (%s), so the replacement will not start %s", container.Image, pulls.Explain(failure.Failures), where),
		Advice: "Make the image available again, or give the workload one that is",
	}
	var names []string
	for n := range held.All() {
		names = append(names, m.Nodes[n].Name)
	}
	if slices.Sort(names); len(names) > 0 {
		obstacle.Advice += ". There is still a copy on " + checks.List(names)
		obstacle.Command = nodestate.OnHost(names[0], "crictl", "inspecti", container.Image)
	}
	if failure.cure != "" {
		obstacle.Doubt = "the update also changes the node's " + failure.cure + ", which was not tried"
	}
	return obstacle
}
