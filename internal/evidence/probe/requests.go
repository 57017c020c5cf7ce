package probe

import (
	"context"
	"io"
	"os"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/atomicfile"
	"example.com/flightgate/internal/probeplan"
)

// requests puts together what the checks ask of each node.
type requests []probeplan.Plan

func (r requests) of(node *corev1.Node) probeplan.Request {
	request := probeplan.Request{Host: probeplan.HostRequest{OnlyPaths: true}}
	for _, plan := range r {
		plan.Ask(node, &request)
	}
	return request
}

// surveyor is nil if no check that runs asks registries.
func (r requests) surveyor() probeplan.Surveyor {
	for _, plan := range r {
		if surveyor, ok := plan.(probeplan.Surveyor); ok {
			return surveyor
		}
	}
	return nil
}

// gather probes every node, and then one node of each route that they turn out to have.
func (r requests) gather(ctx context.Context, logf func(string, ...any), pods Pods, nodes []*corev1.Node) ByNode {
	timed := func(request probeplan.Request) probeplan.Request {
		if request.Images != nil {
			// The rest is for the pod to start, so that a silent registry does not cost the other facts.
			request.Images.Timeout = pods.Timeout * 2 / 3
		}
		return request
	}
	facts, surveyor := pods.Gather(ctx, nodes, func(node *corev1.Node) probeplan.Request { return timed(r.of(node)) }), r.surveyor()
	if surveyor == nil {
		return facts
	}
	chosen := surveyor.Surveyors(nodes, func(node string) *cluster.ImageFacts { return facts[node].Images })
	if len(chosen) > 0 {
		logf("asking for the remaining images on %s", checks.Count(len(chosen), "route"))
	}
	survey := func(node *corev1.Node) probeplan.Request {
		request := r.of(node)
		request.Images = surveyor.Survey(node)
		return timed(request)
	}
	for node, second := range pods.Gather(ctx, chosen, survey) {
		if second.Images == nil {
			logf("%s did not ask for the remaining images: %s", node, second.Unanswered)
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
		request := r.of(node)
		key := group{snapshot.PoolOf(node.Name), cluster.ConfigOf(node).Current, node.Status.NodeInfo.Architecture}
		if surveyor := r.surveyor(); surveyor != nil {
			if survey := surveyor.Survey(node); survey != nil && !surveyed[key] {
				request.Images, surveyed[key] = survey, true
			}
		}
		// A dump can give a node any name.
		err := atomicfile.Write(filepath.Join(dir, filepath.Base(node.Name+".request")), 0o644, func(file io.Writer) error {
			_, err := io.WriteString(file, EncodeRequest(request)+"\n")
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
