package rollout

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/kube"
	"example.com/flightgate/internal/mco"
)

var errNoReaction = errors.New("MCO has not reacted")

// renderFailure is MCO's word that it cannot render a change.
type renderFailure string

func (f renderFailure) Error() string { return string(f) }

// rendering says what to expect of MCO.
type rendering struct {
	pools []string
	// replaced holds the rendered configs that a change should replace. An edit with no effect leaves them.
	replaced map[string]string
	// applied lists the objects of the change.
	applied Change
	// release is the one that the configs must be rendered for, if any.
	release string
	// mending allows for a failure that is left over from an earlier change.
	mending bool
}

func (r *run) render(ctx context.Context, view *gate.View) (Step, error) {
	expected := rendering{
		pools: r.record.Pools, replaced: r.record.Awaited, release: r.record.To, mending: r.record.Mending || r.record.Aborting,
	}
	if !r.record.Aborting {
		expected.applied = r.request.Change
	}
	if _, err := r.awaitRender(ctx, view, expected); err != nil {
		return "", r.renderFailed(ctx, err, r.record.Pools, "the gate stays closed: correct the files and run again, or add --abort to go back")
	}
	r.record.Awaited = nil
	return Check, nil
}

// renderFailed turns MCO's failure into a refusal, with a report of the cluster as it stands.
func (r *run) renderFailed(ctx context.Context, err error, pools []string, consequence string) error {
	if _, failed := errors.AsType[renderFailure](err); !failed {
		return err
	}
	if _, err := r.judge(ctx, checks.Request{Scope: checks.Scope{Phase: checks.Pre, Pools: pools, Underway: true}}); err != nil {
		return err
	}
	return gate.Refusef("%w; %s", err, consequence)
}

// awaitRender waits until the pools' rendered configs take in everything that has been applied, and stay the same.
// Until then a pool still says Updated=True.
func (r *Runner) awaitRender(ctx context.Context, view *gate.View, expected rendering) (*gate.View, error) {
	started := time.Now()
	seen, quietSince := targets(view, expected.pools), started
	for {
		late := time.Since(started) > r.RenderTimeout
		missing, err := r.unrendered(ctx, view, expected)
		quiet := time.Since(quietSince) >= r.RenderQuiet
		if _, failed := errors.AsType[renderFailure](err); failed && !late && (!quiet || expected.mending) {
			missing, err = err.Error(), nil
		}
		switch {
		case err != nil:
			return nil, err
		case missing != "" && late:
			return nil, fmt.Errorf("%w within --render-timeout %s: %s", errNoReaction, r.RenderTimeout, missing)
		case missing == "" && quiet && (late || replacedAll(view, expected.replaced)):
			return view, nil
		}
		if err := kube.Sleep(ctx, min(r.Poll, max(r.RenderQuiet, time.Millisecond))); err != nil {
			return nil, err
		}
		if view, err = r.Gates.Look(ctx); err != nil {
			return nil, err
		}
		if now := targets(view, expected.pools); !maps.Equal(now, seen) {
			seen, quietSince = now, time.Now()
		}
	}
}

func replacedAll(view *gate.View, replaced map[string]string) bool {
	for name, old := range replaced {
		if pool := view.Pool(name); pool != nil && pool.Target() == old {
			return false
		}
	}
	return true
}

// unrendered names something that MCO has yet to take in, or returns "".
func (r *Runner) unrendered(ctx context.Context, view *gate.View, expected rendering) (string, error) {
	for _, object := range expected.applied {
		if missing, err := r.unacknowledged(ctx, object.Unstructured); missing != "" || err != nil {
			return missing, err
		}
	}
	configs, err := r.Kube.Metadata.Resource(resources["MachineConfig"]).List(ctx, metav1.ListOptions{})
	if err != nil {
		return "", fmt.Errorf("reading machineconfigs: %w", err)
	}
	for _, pool := range view.Pools() {
		if !slices.Contains(expected.pools, pool.Name) {
			continue
		}
		if failure := pool.Condition(mcfgv1.MachineConfigPoolRenderDegraded); failure.Status == corev1.ConditionTrue {
			return "", renderFailure(fmt.Sprintf("pool %s failed to render: %s", pool.Name, failure.Message))
		}
		if name := outOfStep(pool, configs.Items); name != "" {
			return fmt.Sprintf("the sources of pool %s do not match MachineConfig %s", pool.Name, name), nil
		}
		if expected.release == "" {
			continue
		}
		release, err := r.Gates.ReleaseOf(ctx, pool.Target())
		if err != nil || release != "" && release != expected.release {
			return fmt.Sprintf("pool %s is still rendered for %s", pool.Name, release), err
		}
	}
	return "", nil
}

// outOfStep names a MachineConfig that the pool selects but has not rendered, or has rendered but no longer selects.
func outOfStep(pool *cluster.Pool, configs []metav1.PartialObjectMetadata) string {
	var selected, sources []string
	for _, config := range configs {
		if mco.Selects(pool.Config.Spec.MachineConfigSelector, config.Labels) {
			selected = append(selected, config.Name)
		}
	}
	for _, source := range pool.Config.Spec.Configuration.Source {
		sources = append(sources, source.Name)
	}
	if odd := union(without(selected, sources), without(sources, selected)); len(odd) > 0 {
		return odd[0]
	}
	return ""
}

// unacknowledged reads what MCO says of a KubeletConfig or ContainerRuntimeConfig: its last condition is its latest word.
func (r *Runner) unacknowledged(ctx context.Context, wanted *unstructured.Unstructured) (string, error) {
	if !slices.Contains(generators, wanted.GetKind()) {
		return "", nil
	}
	object, err := r.Kube.Dynamic.Resource(resources[wanted.GetKind()]).Get(ctx, wanted.GetName(), metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return "", renderFailure(refOf(wanted).String() + " has been deleted")
	}
	if err != nil {
		return "", err
	}
	conditions, _, _ := unstructured.NestedSlice(object.Object, "status", "conditions")
	if len(conditions) == 0 {
		return refOf(object).String() + " has no status", nil
	}
	if last, _ := conditions[len(conditions)-1].(map[string]any); last["type"] == "Failure" || last["type"] == "Accepted" && last["status"] == "False" {
		return "", renderFailure(fmt.Sprintf("MCO refused %s: %v", refOf(object), last["message"]))
	}
	return "", nil
}
