package evaluate

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/atomicfile"
	"example.com/flightgate/internal/checks/images"
	"example.com/flightgate/internal/evidence/probe"
	"example.com/flightgate/internal/mco/pull"
)

// requests says what each node's probe is asked, its registries included.
type requests struct {
	base func(*corev1.Node) probe.Request
	// plan is nil when the check images is switched off. No registry is contacted then.
	plan *images.Plan
}

func withImages(base func(*corev1.Node) probe.Request, pass *checks.Pass, runs func(check string) bool, releaseImage string) requests {
	if !runs(images.Check.ID) {
		return requests{base: base}
	}
	return requests{base, images.NewPlan(pass, releaseImage)}
}

// gather probes every node, and then one node of each route that they turn out to have.
func (r requests) gather(ctx context.Context, env Env, pods probe.Pods, nodes []*corev1.Node) probe.ByNode {
	if r.plan == nil {
		return pods.Gather(ctx, nodes, r.base)
	}
	asking := func(ask func(*corev1.Node) *pull.Request) func(*corev1.Node) probe.Request {
		return func(node *corev1.Node) probe.Request {
			request := r.base(node)
			if request.Images = ask(node); request.Images != nil {
				// The rest is for the pod to start, so that a silent registry does not cost the other facts.
				request.Images.Timeout = pods.Timeout * 2 / 3
			}
			return request
		}
	}
	facts := pods.Gather(ctx, nodes, asking(r.plan.Request))
	surveyors := r.plan.Surveyors(nodes, func(node string) *cluster.ImageFacts { return facts[node].Images })
	if len(surveyors) > 0 {
		env.Log.Printf("asking for the remaining images on %s", checks.Count(len(surveyors), "route"))
	}
	for node, second := range pods.Gather(ctx, surveyors, asking(r.plan.Survey)) {
		if second.Images == nil {
			env.Log.Printf("%s did not ask for the remaining images: %s", node, second.Unanswered)
			continue
		}
		facts[node].Images = second.Images
	}
	return facts
}

// write saves each node's request as NODE.request. Routes are not known yet, so the first node of each pool and architecture surveys.
func (r requests) write(dir string, snapshot *cluster.Snapshot, nodes []*corev1.Node) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	type group struct {
		pool                 *cluster.Pool
		config, architecture string
	}
	surveyed := map[group]bool{}
	for _, node := range nodes {
		request := r.base(node)
		key := group{snapshot.PoolOf(node.Name), cluster.ConfigOf(node).Current, node.Status.NodeInfo.Architecture}
		if r.plan != nil {
			request.Images = r.plan.Request(node)
			if survey := r.plan.Survey(node); survey != nil && !surveyed[key] {
				request.Images, surveyed[key] = survey, true
			}
		}
		// A dump can give a node any name.
		err := atomicfile.Write(filepath.Join(dir, filepath.Base(node.Name+".request")), 0o644, func(file io.Writer) error {
			_, err := io.WriteString(file, request.Encode()+"\n")
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// withoutSignatures leaves out the ConfigMaps that only an upgrade with node facts looks at, and that the read role cannot list.
func (n *NodeFacts) withoutSignatures(kinds []cluster.Kind, scope checks.Scope, live bool) []cluster.Kind {
	// A saved snapshot can bring facts of its own, so only the live cluster is spared.
	if !live || scope.Phase == checks.Pre && scope.To != "" && n.wanted() {
		return kinds
	}
	return slices.DeleteFunc(kinds, func(kind cluster.Kind) bool { return slices.Contains(images.SignatureKinds(), kind) })
}
