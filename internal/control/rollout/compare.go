package rollout

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/kube"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/mco/render"
)

// comparer finds out whether the pools' rendered configs show all that they should. A pool's status does not say:
// it stays healthy when a refused KubeletConfig stops all rendering, and when a mirror set is dropped.
type comparer struct {
	client *kube.Client
	// configs caches MachineConfigs, which are large, by name.
	configs map[string]cachedConfig
}

type cachedConfig struct {
	resourceVersion string
	config          *mcfgv1.MachineConfig
}

func newComparer(client *kube.Client) *comparer {
	return &comparer{client: client, configs: map[string]cachedConfig{}}
}

// compare fills in the Render state of the query's pools.
func (c *comparer) compare(ctx context.Context, view *gate.View, query machine.Query, observed *machine.Cluster) error {
	// These are read first, so that the MachineConfigs are at least as new as what their status says.
	generated, err := c.list(ctx, generators...)
	if err != nil {
		return err
	}
	configs, err := c.client.Metadata.Resource(resources[machineConfig]).List(ctx, metav1.ListOptions{})
	if err != nil {
		return fmt.Errorf("reading machineconfigs: %w", err)
	}
	lacking, err := c.lookFor(ctx, view, query, generated, configs.Items)
	if err != nil {
		return err
	}
	observed.Compared = true
	for _, name := range query.Pools {
		pool := view.Pool(name)
		if pool == nil {
			continue
		}
		state := generatorState(pool, generated)
		if failure := pool.Condition(mcfgv1.MachineConfigPoolRenderDegraded); failure.Status == corev1.ConditionTrue {
			state.Failure = fmt.Sprintf("pool %s failed to render: %s", pool.Name, failure.Message)
		}
		state.Missing = cmp.Or(state.Missing, missingSource(pool, configs.Items), otherRelease(pool, configs.Items, query.Release), lacking(pool))
		observed.Pool(name).Render = state
	}
	return nil
}

// list passes over a kind that the cluster does not have.
func (c *comparer) list(ctx context.Context, kinds ...string) (objects []*unstructured.Unstructured, err error) {
	for _, kind := range kinds {
		list, err := c.client.Dynamic.Resource(resources[kind]).List(ctx, metav1.ListOptions{})
		if apierrors.IsNotFound(err) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("reading %s, without which there is no telling what MCO has rendered: %w", resources[kind].Resource, err)
		}
		for i := range list.Items {
			objects = append(objects, &list.Items[i])
		}
	}
	return objects, nil
}

// missingSource names a MachineConfig that the pool selects but has not rendered, or has rendered but no longer selects.
func missingSource(pool *cluster.Pool, configs []metav1.PartialObjectMetadata) string {
	selected := sets.New[string]()
	for _, config := range configs {
		if mco.Selects(pool.Config.Spec.MachineConfigSelector, config.Labels) {
			selected.Insert(config.Name)
		}
	}
	odd := sets.List(selected.SymmetricDifference(sets.New(sourceNames(pool.Config.Spec.Configuration)...)))
	if len(odd) == 0 {
		return ""
	}
	return fmt.Sprintf("the sources of pool %s do not match MachineConfig %s", pool.Name, odd[0])
}

func otherRelease(pool *cluster.Pool, configs []metav1.PartialObjectMetadata, wanted string) string {
	for _, config := range configs {
		release := config.Annotations[mco.ReleaseAnnotation]
		if config.Name == pool.Target() && wanted != "" && release != "" && release != wanted {
			return fmt.Sprintf("pool %s is still rendered for %s", pool.Name, release)
		}
	}
	return ""
}

// lookFor returns a function that says what a pool's rendered config lacks of the query's objects.
func (c *comparer) lookFor(ctx context.Context, view *gate.View, query machine.Query, held []*unstructured.Unstructured, configs []metav1.PartialObjectMetadata) (func(*cluster.Pool) string, error) {
	objects, err := c.objectsOf(ctx, query)
	if err != nil || len(objects)+len(query.Deleted) == 0 {
		return func(*cluster.Pool) string { return "" }, err
	}
	change := render.Applied{Mirrors: slices.ContainsFunc(query.Deleted, isMirrorSet)}
	for _, object := range objects {
		change.Objects, change.Mirrors = append(change.Objects, cluster.Manifest{Unstructured: object}), change.Mirrors || isMirrorSet(machine.RefOf(object))
	}
	for _, ref := range query.Altered {
		change.Altered = append(change.Altered, ref.Kind+"/"+ref.Name)
	}
	inputs := render.Cluster{Release: mco.ReleaseOf(view.Version()), Pools: cluster.MachineConfigPools.All(view.Snapshot)}
	if change.Mirrors {
		var sets []*unstructured.Unstructured
		if sets, inputs.MirrorSets, err = c.listMirrorSets(ctx); err != nil {
			return nil, err
		}
		held = slices.Concat(held, sets)
	}
	if inputs.Configs, err = c.readConfigs(ctx, view, configs); err != nil {
		return nil, err
	}
	unprocessed := cmp.Or(notHeld(inputs, change.Objects, held), leftBehind(query.Deleted, configs))
	return func(pool *cluster.Pool) string {
		return cmp.Or(unprocessed, render.Lacking(inputs, pool.Config, change))
	}, nil
}

// notHeld names an object that MCO generates from, and that it cannot have seen as the change has it.
func notHeld(inputs render.Cluster, objects []cluster.Manifest, held []*unstructured.Unstructured) string {
	for _, object := range objects {
		ref := machine.RefOf(object.Unstructured)
		i := slices.IndexFunc(held, func(other *unstructured.Unstructured) bool { return machine.RefOf(other) == ref })
		switch {
		case ref.Kind == machineConfig:
		case i < 0 || held[i].GetDeletionTimestamp() != nil:
			return ref.String() + " has been deleted"
		case specDigest(held[i]) != specDigest(object.Unstructured):
			return editOf(held[i]).String()
		case statusIsOlderThanSpec(held[i]) && !render.KubeletShows(inputs, object):
			return "the status of " + ref.String() + " is older than its spec"
		}
	}
	return ""
}

// leftBehind names a MachineConfig that was generated from a deleted object, and has yet to go.
func leftBehind(deleted []cluster.Ref, configs []metav1.PartialObjectMetadata) string {
	for _, config := range configs {
		for _, owner := range config.OwnerReferences {
			if ref := (cluster.Ref{Kind: owner.Kind, Name: owner.Name}); slices.Contains(deleted, ref) {
				return fmt.Sprintf("MachineConfig %s, of the deleted %s, is still there", config.Name, ref)
			}
		}
	}
	return ""
}

func (c *comparer) objectsOf(ctx context.Context, query machine.Query) ([]*unstructured.Unstructured, error) {
	objects := slices.Clone(query.Objects)
	for _, ref := range query.Live {
		object, err := c.client.Dynamic.Resource(resources[ref.Kind]).Get(ctx, ref.Name, metav1.GetOptions{})
		if err != nil {
			return nil, fmt.Errorf("reading %s, which this rollout applied (if it is gone, name the files again or add --abort): %w", ref, err)
		}
		objects = append(objects, object)
	}
	return objects, nil
}

func isMirrorSet(object cluster.Ref) bool {
	return object.Kind != machineConfig && !slices.Contains(generators, object.Kind)
}

func (c *comparer) listMirrorSets(ctx context.Context) (objects []*unstructured.Unstructured, mirrorSets []render.MirrorSet, err error) {
	for _, kind := range cluster.MirrorSetKinds() {
		items, err := c.list(ctx, kind.Info().Kind)
		if err != nil {
			return nil, nil, err
		}
		for _, item := range items {
			object := kind.New()
			if err := runtime.DefaultUnstructuredConverter.FromUnstructured(item.Object, object); err != nil {
				return nil, nil, err
			}
			set, _ := render.MirrorSetOf(object)
			objects, mirrorSets = append(objects, item), append(mirrorSets, set)
		}
	}
	return objects, mirrorSets, nil
}

// readConfigs returns every source, and of the rendered configs only the pools' targets.
func (c *comparer) readConfigs(ctx context.Context, view *gate.View, listed []metav1.PartialObjectMetadata) (configs []*mcfgv1.MachineConfig, err error) {
	for _, item := range listed {
		needed := func(pool *cluster.Pool) bool {
			return pool.Target() == item.Name || mco.Selects(pool.Config.Spec.MachineConfigSelector, item.Labels)
		}
		if !slices.ContainsFunc(view.Pools(), needed) {
			continue
		}
		if c.configs[item.Name].resourceVersion != item.ResourceVersion {
			raw, err := c.client.Dynamic.Resource(resources[machineConfig]).Get(ctx, item.Name, metav1.GetOptions{})
			if apierrors.IsNotFound(err) {
				continue
			}
			config := &mcfgv1.MachineConfig{}
			if err == nil {
				err = runtime.DefaultUnstructuredConverter.FromUnstructured(raw.Object, config)
			}
			if err != nil {
				return nil, fmt.Errorf("reading MachineConfig %s: %w", item.Name, err)
			}
			ignition.Seal(config)
			c.configs[item.Name] = cachedConfig{raw.GetResourceVersion(), config}
		}
		configs = append(configs, c.configs[item.Name].config)
	}
	return configs, nil
}
