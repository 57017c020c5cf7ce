package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/flowcontrol"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/kube"
)

// Client reads and moves the gates of one cluster.
type Client struct {
	Actor
	// Reason is the value of --reason.
	Reason string
	// DryRun works out each move, and writes nothing.
	DryRun bool
	// Reader serves Look. One that watches also tells Attend and Wait of changes.
	Reader Reader

	kube *kube.Client
	// wakes limits how often Wait ends early, for when another controller undoes each write.
	wakes flowcontrol.RateLimiter
	logf  func(format string, args ...any)
}

// NewClient sends no request.
func NewClient(client *kube.Client, reader Reader, logf func(format string, args ...any)) *Client {
	return &Client{Reader: reader, kube: client, logf: logf, wakes: flowcontrol.NewTokenBucketRateLimiter(wakesPerSecond, wakesAtOnce)}
}

// Kube returns the client that the gates are read and written with.
func (c *Client) Kube() *kube.Client { return c.kube }

// Move applies a move to a gate as it stands now, and leaves an Event if that changes it.
func (c *Client) Move(ctx context.Context, seen Gate, move Move) (after Gate, changed bool, err error) {
	err = kube.RetryOnConflict(func() error {
		before, err := c.read(ctx, seen.Object)
		if err != nil {
			return err
		}
		before.PendingNodes = seen.PendingNodes
		after, err = move(before.withExpiry())
		if err != nil || after == before {
			return err
		}
		if after.State != Released && after.By == "" && after.Since != (time.Time{}) {
			after.By = c.kube.User(ctx)
		}
		if err := c.write(ctx, before, after); err != nil {
			return err
		}
		changed = true
		c.announce(ctx, after)
		return nil
	})
	if err != nil {
		return seen, false, fmt.Errorf("the gate of %s was not set: %w", seen, err)
	}
	return after, changed, nil
}

// CloseNew gives a pool that is about to be made a closed gate and its pause.
func (c *Client) CloseNew(ctx context.Context, pool *unstructured.Unstructured, reason string) error {
	closed := Gate{Object: Pool(pool.GetName()), State: Released}.closed(Detail{Owner: c.Owner, Reason: reason, By: c.kube.User(ctx)})
	annotations, err := closed.annotations()
	for key, value := range annotations {
		err = errors.Join(err, unstructured.SetNestedField(pool.Object, value, "metadata", "annotations", key))
	}
	return errors.Join(err, unstructured.SetNestedField(pool.Object, true, "spec", "paused"))
}

// withExpiry sets the default expiry on a gate that was forced open with oc.
func (g Gate) withExpiry() Gate {
	if g.byHand {
		g.ForcedUntil, g.byHand = g.timestamp().Add(DefaultForce), false
	}
	return g
}

func (c *Client) read(ctx context.Context, ref cluster.Ref) (Gate, error) {
	if ref == Version {
		version, err := get[configv1.ClusterVersion](ctx, c, cluster.ClusterVersions, ref.Name)
		if err != nil {
			return Gate{}, err
		}
		return ofVersion(version)
	}
	pool, err := get[mcfgv1.MachineConfigPool](ctx, c, cluster.MachineConfigPools, ref.Name)
	if err != nil {
		return Gate{}, err
	}
	image, err := c.layeredImage(ctx, pool.Name)
	if err != nil {
		return Gate{}, err
	}
	return ofPool(pool, image)
}

// layeredImage is part of the read before a write, so like the pool it is asked for directly, and waits for no watch.
func (c *Client) layeredImage(ctx context.Context, pool string) (string, error) {
	list, err := c.resource(cluster.MachineOSConfigs).List(ctx, metav1.ListOptions{})
	if apierrors.IsNotFound(err) || apierrors.IsForbidden(err) {
		return "", nil
	}
	var configs struct {
		Items []cluster.MachineOSConfig `json:"items"`
	}
	if err == nil {
		err = runtime.DefaultUnstructuredConverter.FromUnstructured(list.UnstructuredContent(), &configs)
	}
	if err != nil {
		return "", fmt.Errorf("reading machineosconfigs: %w", err)
	}
	for _, config := range configs.Items {
		if config.Spec.MachineConfigPool.Name == pool {
			return config.Status.CurrentImagePullSpec, nil
		}
	}
	return "", nil
}

func (c *Client) write(ctx context.Context, before, after Gate) error {
	if c.DryRun {
		return nil
	}
	resource := c.resource(cluster.MachineConfigPools)
	if !before.IsPool() {
		resource = c.resource(cluster.ClusterVersions)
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

func (c *Client) announce(ctx context.Context, g Gate) {
	kind, reason, what := corev1.EventTypeNormal, "GateReleased", "released"
	switch {
	case g.Forced():
		kind, reason, what = corev1.EventTypeWarning, "GateForced", "forced open until "+g.ForcedUntil.Format(time.RFC3339)
	case g.State == Open:
		reason, what = "GateOpened", "opened"
	case g.State == Closed:
		reason, what = "GateClosed", "closed"
	}
	if why := cmp.Or(g.Reason, c.Reason); why != "" {
		what += ": " + why
	}
	if c.DryRun {
		c.logf("dry run: the gate of %s would be %s", g, what)
		return
	}
	c.logf("gate of %s %s", g, what)
	c.Event(ctx, g, kind, reason, "Gate "+what)
}

// Event leaves an Event on a gate's object. A failure is only logged, so that it cannot keep a gate from moving.
func (c *Client) Event(ctx context.Context, g Gate, kind, reason, message string) {
	if err := c.kube.Event(ctx, g.reference, kind, reason, message); err != nil {
		c.logf("%v", err)
	}
}

// resource is the client for a cluster-wide kind.
func (c *Client) resource(kind cluster.Kind) dynamic.ResourceInterface {
	return c.kube.Dynamic.Resource(kind.Info().GroupVersionResource())
}

func get[T any](ctx context.Context, c *Client, kind cluster.Kind, name string) (*T, error) {
	raw, err := c.resource(kind).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	object := new(T)
	return object, runtime.DefaultUnstructuredConverter.FromUnstructured(raw.Object, object)
}
