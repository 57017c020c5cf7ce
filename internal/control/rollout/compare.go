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

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/kube"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/mco/render"
)

// comparer finds out whether the pools' rendered configs show all that they should. MCO's status does not say:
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
	configs, err := c.client.Metadata.Resource(resources[machineConfig]).List(ctx, metav1.ListOptions{})
	if err != nil {
		return fmt.Errorf("reading machineconfigs: %w", err)
	}
	generated, err := c.listGenerators(ctx)
	if err != nil {
		return err
	}
	prediction, unverified, err := c.predict(ctx, view, query, configs.Items)
	if err != nil {
		return err
	}
	observed.Compared, observed.Unverified = true, unverified
	for _, name := range query.Pools {
		pool := view.Pool(name)
		if pool == nil {
			continue
		}
		state := generatorState(pool, generated)
		if failure := pool.Condition(mcfgv1.MachineConfigPoolRenderDegraded); failure.Status == corev1.ConditionTrue {
			state.Failure = fmt.Sprintf("pool %s failed to render: %s", pool.Name, failure.Message)
		}
		state.Missing = cmp.Or(state.Missing, missingSource(pool, configs.Items), otherRelease(pool, configs.Items, query.Release), missingContent(prediction, name))
		observed.Pool(name).Render = state
	}
	return nil
}

func (c *comparer) listGenerators(ctx context.Context) (objects []unstructured.Unstructured, err error) {
	for _, kind := range generators {
		list, err := c.client.Dynamic.Resource(resources[kind]).List(ctx, metav1.ListOptions{})
		if apierrors.IsNotFound(err) || apierrors.IsForbidden(err) {
			continue // The pools check notes a role that may not list them.
		}
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", resources[kind].Resource, err)
		}
		objects = append(objects, list.Items...)
	}
	return objects, nil
}

// generatorState reads what MCO says of the KubeletConfigs and ContainerRuntimeConfigs that select a pool, whoever made them.
// It renders nothing for the pool until the last condition of each is a success.
func generatorState(pool *cluster.Pool, objects []unstructured.Unstructured) (state machine.RenderState) {
	for i := range objects {
		object := &objects[i]
		if !mco.Selects(poolSelector(object), pool.Config.Labels) {
			continue
		}
		conditions, _, _ := unstructured.NestedSlice(object.Object, "status", "conditions")
		if len(conditions) == 0 {
			state.Missing = machine.RefOf(object).String() + " has no status"
			continue
		}
		last, _ := conditions[len(conditions)-1].(map[string]any)
		if last["type"] == "Failure" || last["type"] == "Accepted" && last["status"] == "False" {
			state.Failure = fmt.Sprintf("MCO refused %s, and renders nothing for pool %s until that is corrected or deleted: %v", machine.RefOf(object), pool.Name, last["message"])
		}
	}
	return state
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

// missingContent names what a pool's rendered config lacks of the one that `pre -f` predicts.
func missingContent(prediction *cluster.Prediction, name string) string {
	if prediction == nil || prediction.Pool(name) == nil {
		return ""
	}
	pool := prediction.Pool(name)
	if pool.Current == nil || ignition.Of(pool.Current).Unreadable {
		return fmt.Sprintf("the rendered config of pool %s cannot be read", name)
	}
	if pool.Rendered == nil {
		return ""
	}
	diff := mco.Diff(pool.Current, pool.Rendered)
	differences := slices.Concat(mco.Names(diff.Files), mco.Names(diff.Units), diff.Host, diff.Fixed)
	if diff.Users {
		differences = append(differences, "passwd.users")
	}
	if len(differences) == 0 {
		differences = []string{"the order of its files"}
	}
	var objects []string
	for _, object := range prediction.Objects {
		if slices.Contains(object.Pools, name) {
			objects = append(objects, machine.RefOf(object.Unstructured).String())
		}
	}
	return fmt.Sprintf("the rendered config of pool %s does not show all of %s: it differs in %s", name, checks.List(objects), checks.List(differences))
}

// predict lays the query's objects over the cluster. unverified says which it had to leave out.
func (c *comparer) predict(ctx context.Context, view *gate.View, query machine.Query, configs []metav1.PartialObjectMetadata) (prediction *cluster.Prediction, unverified string, err error) {
	objects, err := c.objectsOf(ctx, query)
	if err != nil {
		return nil, "", err
	}
	// What MCO generated from a deleted object goes a moment later, and leaves no trace to look for.
	if slices.ContainsFunc(query.Deleted, func(ref cluster.Ref) bool { return ref.Kind != machineConfig }) {
		unverified = "A deleted object cannot be compared with the rendered configs."
	}
	inputs := render.Cluster{Release: mco.ReleaseOf(view.Version()), Pools: cluster.MachineConfigPools.All(view.Snapshot)}
	if slices.ContainsFunc(objects, isMirrorSet) {
		inputs.MirrorSets, err = c.listMirrorSets(ctx)
		if apierrors.IsForbidden(err) {
			objects = slices.DeleteFunc(objects, isMirrorSet)
			unverified = "The mirror sets were not compared with the rendered configs, so one that MCO dropped would go unnoticed: grant list on them, as manifests/rbac/read does."
		} else if err != nil {
			return nil, "", err
		}
	}
	if len(objects) == 0 {
		return nil, unverified, nil
	}
	inputs.Configs, err = c.readConfigs(ctx, view, configs)
	if err != nil {
		return nil, "", err
	}
	manifests := make([]cluster.Manifest, len(objects))
	for i, object := range objects {
		manifests[i].Unstructured = object
	}
	return render.Predict(inputs, manifests), unverified, nil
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

func isMirrorSet(object *unstructured.Unstructured) bool {
	return object.GetKind() != machineConfig && !slices.Contains(generators, object.GetKind())
}

func (c *comparer) listMirrorSets(ctx context.Context) (mirrorSets []render.MirrorSet, err error) {
	for _, kind := range cluster.MirrorSetKinds() {
		list, err := c.client.Dynamic.Resource(kind.Info().GroupVersionResource()).List(ctx, metav1.ListOptions{})
		if apierrors.IsNotFound(err) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", kind.Info().Resource, err)
		}
		for _, item := range list.Items {
			object := kind.New()
			if err := runtime.DefaultUnstructuredConverter.FromUnstructured(item.Object, object); err != nil {
				return nil, err
			}
			set, _ := render.MirrorSetOf(object)
			mirrorSets = append(mirrorSets, set)
		}
	}
	return mirrorSets, nil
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
