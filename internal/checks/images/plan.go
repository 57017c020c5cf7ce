package images

import (
	"maps"
	"reflect"
	"slices"
	"sync"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/checks/internal/pulls"
	"example.com/flightgate/internal/checks/internal/update"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
	"example.com/flightgate/internal/nodeconfig/pull"
	"example.com/flightgate/internal/probeplan"
)

// Plan says what each node must ask its registries, for the check to judge a rollout. It is not safe for concurrent use.
type Plan struct {
	pass *checks.Pass
	// release is the image of the upgrade that lies ahead, if it is known.
	release  string
	selector pull.Selector
	needs    map[transition]*need
	pods     map[string]map[string][]*corev1.Pod
	// moving lists the images of the pods that the rollout will start on other nodes.
	moving func() []string
}

// mostPodImages leaves room for a release among the images that one node asks for.
const mostPodImages = 700

type transition struct {
	from, to string
	layered  bool
}

// need is what it takes to go from one rendered config to another.
type need struct {
	images, had []pull.Image
	// absent is set when the snapshot lacks one of the configs.
	absent bool
	// pending holds the files of registries.conf that change, unless they are unreadable.
	pending    pull.Registries
	unreadable error
	// policy holds the files of policy.json and registries.d that change.
	policy                    pull.Policy
	policyBefore, policyAfter pull.Policy
	// rerouting is the same for the same change of all those files, and "" for none.
	rerouting     string
	before, after *pull.Resolver
	// curable maps a fault to the setting that the update changes, and that may cure it.
	curable map[cluster.PullFault]string
}

// NewPlan plans for a pass whose snapshot has any change applied. toImage names the release where the cluster is not offered it.
func NewPlan(pass *checks.Pass, toImage string) *Plan {
	plan := &Plan{pass: pass, needs: map[transition]*need{}, pods: map[string]map[string][]*corev1.Pod{}}
	plan.moving = sync.OnceValue(plan.findMoving)
	if update.Ahead(pass) {
		plan.release = pull.ReleaseImage(pass.Snapshot.ClusterVersion(), pass.Scope.To, toImage)
		plan.selector = change.SelectorOf(pass.Snapshot)
	}
	return plan
}

// Ask implements probeplan.Plan.
func (p *Plan) Ask(node *corev1.Node, request *probeplan.Request) { request.Images = p.Request(node) }

// Request is what every node is asked. It is nil if there is nothing to ask.
func (p *Plan) Request(node *corev1.Node) *pull.Request {
	need := p.needOf(node)
	if len(need.images) == 0 && len(need.pending) == 0 && len(need.policy) == 0 && p.release == "" {
		return nil
	}
	return &pull.Request{Images: need.images, Release: p.release, Pending: need.pending, Policy: need.policy, Selector: p.selector}
}

// Survey is Request for the node that answers for its route. It is nil if there is nothing more to ask.
func (p *Plan) Survey(node *corev1.Node) *pull.Request {
	rerouted := p.reroutedPods(p.needOf(node))
	// Those that the change may cut off go first, in case time runs out.
	pods := slices.Sorted(maps.Keys(rerouted))
	for _, image := range p.moving() {
		if rerouted[image] == nil && len(pods) < mostPodImages {
			pods = append(pods, image)
		}
	}
	request := p.Request(node)
	if request == nil || len(pods) == 0 && p.release == "" {
		return nil
	}
	request.Survey = &pull.Survey{Pods: pods}
	if p.release != "" && isMaster(node) {
		request.Survey.Stores = signatureStores(p.pass.Snapshot)
	}
	return request
}

// Surveyors picks one node of each route that has no survey yet. It prefers a master, where the CVO runs.
func (p *Plan) Surveyors(nodes []*corev1.Node, factsOf func(node string) *cluster.ImageFacts) (chosen []*corev1.Node) {
	var answers []answer
	for _, node := range nodes {
		facts := factsOf(node.Name)
		// A node that could not read the release has said why, and cannot survey it.
		if facts != nil && facts.Unknown == "" && (facts.Release == nil || facts.Release.Images > 0) {
			answers = append(answers, answer{node: node, ImageFacts: facts, need: p.needOf(node)})
		}
	}
	for _, route := range byRoute(answers) {
		node := route[max(0, slices.IndexFunc(route, func(a answer) bool { return isMaster(a.node) }))].node
		if p.Survey(node) != nil {
			chosen = append(chosen, node)
		}
	}
	return chosen
}

func isMaster(node *corev1.Node) bool {
	_, master := node.Labels["node-role.kubernetes.io/master"]
	_, controlPlane := node.Labels["node-role.kubernetes.io/control-plane"]
	return master || controlPlane
}

func (p *Plan) needOf(node *corev1.Node) *need {
	config := cluster.ConfigOf(node)
	key := transition{from: config.Current, to: config.Current, layered: config.CurrentImage != ""}
	// After the rollout, what a held pool has yet to pull is for the next pre-flight.
	if pool := p.pass.Snapshot.PoolOf(node.Name); pool != nil && pool.Target() != "" && p.pass.Scope.Phase == checks.Pre {
		key.to = pool.Target()
	}
	if p.needs[key] == nil {
		p.needs[key] = p.workOut(key)
	}
	return p.needs[key]
}

func (p *Plan) workOut(key transition) *need {
	from, to := cluster.MachineConfigs.Get(p.pass.Snapshot, "", key.from), cluster.MachineConfigs.Get(p.pass.Snapshot, "", key.to)
	if from == nil || to == nil {
		return &need{absent: key.from != ""}
	}
	n := &need{images: pull.ImagesOf(to), had: pull.ImagesOf(from)}
	if extensions := to.Spec.BaseOSExtensionsContainerImage; extensions != "" && installsPackages(from, to) {
		n.images = append(n.images, pull.Image{Name: extensions})
	}
	if key.layered {
		// The builder pulls the OS image, and the node pulls an image that is not built yet.
		n.images = slices.DeleteFunc(n.images, func(image pull.Image) bool { return image.OS })
	}
	changed := nodeconfig.Names(nodeconfig.Diff(from, to).Files)
	n.curable = pulls.CuredBy(changed)
	if changed = slices.DeleteFunc(changed, func(path string) bool { return !nodefile.IsRegistriesFile(path) && !pull.IsPolicyFile(path) }); len(changed) > 0 {
		n.unreadable = n.reroute(from, to, changed)
	}
	return n
}

func installsPackages(from, to *mcfgv1.MachineConfig) bool {
	ownKernel := to.Spec.KernelType != "" && to.Spec.KernelType != "default"
	changes := from.Spec.OSImageURL != to.Spec.OSImageURL || from.Spec.KernelType != to.Spec.KernelType || !slices.Equal(from.Spec.Extensions, to.Spec.Extensions)
	return changes && (ownKernel || len(to.Spec.Extensions) > 0)
}

func (n *need) reroute(from, to *mcfgv1.MachineConfig, changed []string) error {
	before, err := pull.RegistriesOf(from)
	if err != nil {
		return err
	}
	after, err := pull.RegistriesOf(to)
	if err != nil {
		return err
	}
	n.pending, n.policy, n.policyBefore, n.policyAfter = pull.Registries{}, pull.Policy{}, pull.PolicyOf(from), pull.PolicyOf(to)
	for _, path := range changed {
		if pull.IsPolicyFile(path) {
			n.policy[path] = n.policyAfter[path]
		} else {
			n.pending[path] = after[path]
		}
	}
	n.rerouting, n.before, n.after = before.ID()+n.policyBefore.ID()+">"+after.ID()+n.policyAfter.ID(), before.Resolver(), after.Resolver()
	return nil
}

// demandsMore reports whether an image needs a signature that it did not. The check machineconfig judges one that is rejected.
func (n *need) demandsMore(image string) bool {
	return slices.ContainsFunc(n.after.Names(image), func(name string) bool {
		_, before := n.policyBefore.Rule(name)
		_, after := n.policyAfter.Rule(name)
		return len(after) > 0 && !reflect.DeepEqual(before, after)
	})
}

// brings reports whether the update needs an image that the node does not have.
func (n *need) brings(name string) bool {
	named := func(image pull.Image) bool { return image.Name == name }
	return slices.ContainsFunc(n.images, named) && !slices.ContainsFunc(n.had, named)
}

// reroutedPods returns, by image, the running pods whose image the change sends another way.
func (p *Plan) reroutedPods(n *need) map[string][]*corev1.Pod {
	if n.rerouting == "" || p.pods[n.rerouting] != nil {
		return p.pods[n.rerouting]
	}
	byImage := map[string][]*corev1.Pod{}
	for _, pod := range cluster.Pods.All(p.pass.Snapshot) {
		node := cluster.Nodes.Get(p.pass.Snapshot, "", pod.Spec.NodeName)
		if node == nil || pod.Status.Phase != corev1.PodRunning || pod.DeletionTimestamp != nil || p.needOf(node).rerouting != n.rerouting {
			continue
		}
		for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
			pods := byImage[container.Image]
			if container.ImagePullPolicy != corev1.PullNever && (len(pods) == 0 || pods[len(pods)-1] != pod) {
				byImage[container.Image] = append(pods, pod)
			}
		}
	}
	maps.DeleteFunc(byImage, func(image string, _ []*corev1.Pod) bool {
		return image == "" || slices.Equal(n.before.Sources(image), n.after.Sources(image)) && !n.demandsMore(image)
	})
	p.pods[n.rerouting] = byImage
	return byImage
}
