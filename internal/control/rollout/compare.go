package rollout

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/control/rollout/machine"
)

// compare fills in how far MCO has rendered the query's objects for each of its pools.
func (l *live) compare(ctx context.Context, query machine.Query, observed *machine.Cluster) error {
	// The objects are read first, so that the MachineConfigs are at least as new as what their status says.
	applied, held, astray, err := l.readApplied(ctx, query)
	if err != nil {
		return err
	}
	snapshot, unread, err := l.readInputs(ctx)
	if err != nil {
		return err
	}
	fork := snapshot.Fork()
	for _, object := range held {
		kind := change.JudgedKind(object.GetKind()).Resource
		fork.Remove(kind, "", object.GetName())
		fork.Add(kind, object.Typed)
	}
	snapshot, observed.Compared = fork.Build(snapshot.Source, snapshot.Time), true
	for _, name := range query.Pools {
		seen, pool := observed.Pool(name), snapshot.Pool(name)
		switch {
		case seen == nil:
		case unread != "":
			seen.Render.Missing = unread
		case pool == nil || pool.Config == nil || pool.Target() != seen.Target.Rendered:
			seen.Render.Missing = "pool " + name + " has just changed"
		default:
			progress := change.ProgressOf(snapshot, pool, applied)
			seen.Render = machine.RenderState{Missing: cmp.Or(astray, progress.Missing), Failure: progress.Failure}
		}
	}
	return nil
}

// readInputs reads what MCO renders from, and says what could not be had of it.
func (l *live) readInputs(ctx context.Context) (snapshot *cluster.Snapshot, unread string, err error) {
	kinds := append(change.Inputs(), cluster.Nodes, cluster.MachineConfigPools, cluster.ClusterVersions)
	// The node disruption policies have no part in rendering.
	kinds = slices.DeleteFunc(kinds, func(kind cluster.Kind) bool { return kind == cluster.Kind(cluster.MachineConfigurations) })
	if snapshot, err = l.runner.Read(ctx, kinds); err != nil {
		return nil, "", err
	}
	for _, kind := range kinds {
		if coverage := snapshot.Coverage(kind); !coverage.Whole() {
			return snapshot, fmt.Sprintf("there is no telling what MCO renders without the %s: %s", kind.Info().Resource, coverage.Cause), nil
		}
	}
	return snapshot, "", nil
}

// readApplied gets the objects from which MCO generates. astray names one that the cluster does not hold as the change has it.
func (l *live) readApplied(ctx context.Context, query machine.Query) (applied change.Applied, held []*change.Object, astray string, err error) {
	applied = change.Applied{Set: change.Set{Delete: query.Deleted}, Altered: query.Altered, Release: query.Release, Written: map[cluster.Ref]time.Time{}}
	objects := slices.Clone(query.Objects)
	for _, ref := range query.Live {
		object, err := l.objectsOfKind(ref.Kind).Get(ctx, ref.Name, metav1.GetOptions{})
		if err != nil {
			return applied, nil, "", fmt.Errorf("reading %s, which this rollout applied (if it is gone, name the files again or add --abort): %w", ref, err)
		}
		objects = append(objects, object)
	}
	for _, object := range objects {
		manifest := change.Manifest{Unstructured: object}
		applied.Apply = append(applied.Apply, manifest)
		// A MachineConfig is looked for in the rendered config itself.
		if object.GetKind() == cluster.MachineConfigs.Info().Kind {
			continue
		}
		now, err := l.objectsOfKind(object.GetKind()).Get(ctx, object.GetName(), metav1.GetOptions{})
		if err != nil && !apierrors.IsNotFound(err) {
			return applied, nil, "", fmt.Errorf("reading %s: %w", manifest.Ref(), err)
		}
		if problem := differs(manifest, now); problem != "" {
			astray = cmp.Or(astray, problem)
			continue
		}
		if written := lastSpecWriter(now).Time; written != nil {
			applied.Written[manifest.Ref()] = written.Time
		}
		if decoded := change.Decode(change.Manifest{Unstructured: now}); decoded.Typed != nil {
			held = append(held, decoded)
		}
	}
	return applied, held, astray, nil
}

func differs(wanted change.Manifest, now *unstructured.Unstructured) string {
	switch {
	case now == nil || now.GetDeletionTimestamp() != nil:
		return wanted.Ref().String() + " has been deleted"
	case specDigest(now) != specDigest(wanted.Unstructured):
		return editOf(now).String()
	}
	return ""
}
