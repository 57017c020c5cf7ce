package gate

import (
	"cmp"
	"context"
	"fmt"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/kube"
)

// requestTimeout frees a request from an API server that is rebooting under it.
const requestTimeout = 30 * time.Second

// A rolling pool's status is written often, and each write is a conflict.
var conflicts = wait.Backoff{Steps: 12, Duration: 10 * time.Millisecond, Factor: 1.5, Jitter: 1}

// Keeper reads and moves the gates of one cluster.
type Keeper struct {
	Actor
	Store    *kube.Store
	Dynamic  dynamic.Interface
	Metadata metadata.Interface
	// Reason is the user's own word on why, if they gave one.
	Reason string
	// DryRun works out each move, and writes nothing.
	DryRun bool
	Logf   func(format string, args ...any)
}

// NewKeeper asks nothing of the cluster yet.
func NewKeeper(config *rest.Config, stateNamespace string, logf func(string, ...any)) (*Keeper, error) {
	config = rest.CopyConfig(config)
	config.Timeout = cmp.Or(config.Timeout, requestTimeout)
	keeper := &Keeper{Logf: logf}
	var err error
	if keeper.Store, err = kube.New(config, stateNamespace); err != nil {
		return nil, err
	}
	if keeper.Dynamic, err = dynamic.NewForConfig(config); err != nil {
		return nil, err
	}
	keeper.Metadata, err = metadata.NewForConfig(config)
	return keeper, err
}

// Move applies a move to a gate as it stands now, and leaves an Event if that changes it.
func (k *Keeper) Move(ctx context.Context, seen Gate, move Move) (after Gate, changed bool, err error) {
	err = retry.RetryOnConflict(conflicts, func() error {
		before, err := k.read(ctx, seen.Object)
		if err != nil {
			return err
		}
		before.PendingNodes = seen.PendingNodes
		if after, err = move(before.dated()); err != nil || after == before {
			return err
		}
		if after.State != Released && after.By == "" && after.Since != (time.Time{}) {
			after.By = k.Store.User(ctx)
		}
		if err := k.write(ctx, before, after); err != nil {
			return err
		}
		changed = true
		k.announce(ctx, after)
		return nil
	})
	if err != nil {
		return seen, false, fmt.Errorf("the gate of %s was not set: %w", seen, err)
	}
	return after, changed, nil
}

// dated gives a force by hand its end.
func (g Gate) dated() Gate {
	if g.byHand {
		g.ForcedUntil, g.byHand = now().Add(DefaultForce), false
	}
	return g
}

func (k *Keeper) read(ctx context.Context, ref cluster.Ref) (Gate, error) {
	if ref == Version {
		version, err := get[configv1.ClusterVersion](ctx, k, cluster.ClusterVersions, ref.Name)
		if err != nil {
			return Gate{}, err
		}
		return ofVersion(version)
	}
	pool, err := get[mcfgv1.MachineConfigPool](ctx, k, cluster.MachineConfigPools, ref.Name)
	if err != nil {
		return Gate{}, err
	}
	builder := cluster.NewBuilder()
	if err := k.listLayering(ctx, builder); err != nil {
		return Gate{}, err
	}
	var image string
	if config := builder.Build("", time.Time{}).MachineOSConfigOf(pool.Name); config != nil {
		image = config.Status.CurrentImagePullSpec
	}
	return ofPool(pool, image)
}

func (k *Keeper) write(ctx context.Context, before, after Gate) error {
	if k.DryRun {
		return nil
	}
	resource := k.Resource(cluster.MachineConfigPools)
	if !before.IsPool() {
		resource = k.Resource(cluster.ClusterVersions)
	}
	writes := []Gate{after}
	if before.State == Closed && after.State == Released {
		// The policies refuse to drop a closed gate.
		writes = []Gate{before.opened(Detail{Owner: before.Owner, Reason: "being released", Target: before.Target, Image: before.Image}), after}
	}
	for _, next := range writes {
		patch, err := next.patch(before)
		if err != nil {
			return err
		}
		written, err := resource.Patch(ctx, before.Object.Name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: "flightgate"})
		if err != nil {
			return err
		}
		before = next
		before.reference.ResourceVersion = written.GetResourceVersion()
	}
	return nil
}

func (k *Keeper) announce(ctx context.Context, g Gate) {
	kind, reason, what := corev1.EventTypeNormal, "GateReleased", "released"
	switch {
	case g.Forced():
		kind, reason, what = corev1.EventTypeWarning, "GateForced", "forced open until "+g.ForcedUntil.Format(time.RFC3339)
	case g.State == Open:
		reason, what = "GateOpened", "opened"
	case g.State == Closed:
		reason, what = "GateClosed", "closed"
	}
	if why := cmp.Or(g.Reason, k.Reason); why != "" {
		what += ": " + why
	}
	if k.DryRun {
		k.Logf("dry run: the gate of %s would be %s", g, what)
		return
	}
	k.Logf("gate of %s %s", g, what)
	k.Event(ctx, g, kind, reason, "Gate "+what)
}

// Event leaves an Event on a gate's object. Failing to is only logged: the gate matters more than its record.
func (k *Keeper) Event(ctx context.Context, g Gate, kind, reason, message string) {
	if err := k.Store.Event(ctx, g.reference, kind, reason, message); err != nil {
		k.Logf("%v", err)
	}
}

// Resource is the client for a cluster-wide kind.
func (k *Keeper) Resource(kind cluster.Kind) dynamic.ResourceInterface {
	return k.Dynamic.Resource(kind.Info().GroupVersionResource())
}

func get[T any](ctx context.Context, k *Keeper, kind cluster.Kind, name string) (*T, error) {
	raw, err := k.Resource(kind).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	object := new(T)
	return object, runtime.DefaultUnstructuredConverter.FromUnstructured(raw.Object, object)
}
