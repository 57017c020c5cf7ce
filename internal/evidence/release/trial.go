package release

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
	"example.com/flightgate/internal/evidence/release/payload"
	"example.com/flightgate/internal/kube"
	"example.com/flightgate/internal/redact"
)

const (
	operatorNamespace = "openshift-cluster-version"
	concurrency       = 10
	longestRefusal    = 1000
)

var (
	dryRun        = []string{metav1.DryRunAll}
	notAuthorized = regexp.MustCompile(`is forbidden: User "[^"]*" cannot \w+ resource`)
	byAdmission   = regexp.MustCompile(`^admission webhook "[^"]*" denied the request|failed calling webhook|ValidatingAdmissionPolicy '|exceeded quota: `)
	// settled are refusals that no later API server takes back.
	settled = regexp.MustCompile(`status\.storedVersions\[|field is immutable|cannot change roleRef`)
	// quoted is what a message repeats of a live object, and the URL of a webhook, which can hold a token.
	quoted = regexp.MustCompile(`Post "[^"]*": |(Invalid|Unsupported|Duplicate) value: ("(\\.|[^"\\])*"|\S*\{.*\}): `)
	// replacedKinds get the release's spec whole. The CVO's other built-in kinds keep the fields that it leaves out.
	replacedKinds = []string{"CustomResourceDefinition", "Deployment", "DaemonSet"}
)

// tryAll sends each write as the CVO, since webhooks and policies look at who asks.
func tryAll(ctx context.Context, snapshot *cluster.Snapshot, run evidence.Run, rate int, writes []*write) (cluster.Coverage, error) {
	config, err := run.RESTConfig()
	if err != nil {
		return cluster.Coverage{}, err
	}
	config = rest.CopyConfig(config)
	// Most objects are only read, and found unchanged.
	config.RateLimiter, config.QPS, config.Burst = nil, float32(2*rate), 2*rate
	config.WarningHandler, config.WarningHandlerWithContext = rest.NoWarnings{}, nil
	config.Impersonate = rest.ImpersonationConfig{UserName: "system:serviceaccount:" + operatorNamespace + ":" + operatorAccount(snapshot)}
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return cluster.Coverage{}, err
	}
	run.Logf("trying what changes among the release's %s in a dry run", checks.Count(len(writes), "object"))
	group, asking := errgroup.WithContext(ctx)
	group.SetLimit(concurrency)
	for _, w := range writes {
		group.Go(func() error {
			again := func(err error) bool {
				return asking.Err() == nil && (apierrors.IsConflict(err) || kube.IsTransient(err))
			}
			if err := w.record(retry.OnError(retry.DefaultBackoff, again, func() error { return w.send(asking, client) })); err != nil {
				return fmt.Errorf("the dry runs stopped at %s: %w", w.Object, err)
			}
			return nil
		})
	}
	err = group.Wait()
	switch {
	case err == nil:
		return cluster.Coverage{State: cluster.Complete}, nil
	case notAuthorized.MatchString(err.Error()):
		return cluster.Coverage{State: cluster.Partial, Cause: err.Error(), Remedy: "# Apply manifests/rbac/trial, and bind the role flightgate-trial to this account"}, nil
	}
	return cluster.Coverage{State: cluster.Partial, Cause: err.Error(), Remedy: "# Run it again. If time ran out, raise --timeout or --trial-rate"}, nil
}

func operatorAccount(snapshot *cluster.Snapshot) string {
	for _, pod := range cluster.Pods.In(snapshot, operatorNamespace) {
		if strings.HasPrefix(pod.Name, "cluster-version-operator-") {
			return cmp.Or(pod.Spec.ServiceAccountName, "default")
		}
	}
	return "default"
}

// send makes the request that the CVO would, if it would make one.
func (w *write) send(ctx context.Context, client dynamic.Interface) error {
	m := w.manifest
	if w.Group == "" && m.GetKind() == "Secret" {
		return nil
	}
	api := client.Resource(m.GroupVersionKind().GroupVersion().WithResource(w.Resource)).Namespace(m.GetNamespace())
	live, err := api.Get(ctx, m.GetName(), metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err) && !payload.Deleted(m):
		_, err = api.Create(ctx, m, metav1.CreateOptions{DryRun: dryRun})
	case err != nil:
	case payload.Deleted(m):
		err = api.Delete(ctx, m.GetName(), metav1.DeleteOptions{DryRun: dryRun})
	case payload.Updated(m) && m.GetKind() != "Job" && update(live, m):
		_, err = api.Update(ctx, live, metav1.UpdateOptions{DryRun: dryRun})
	}
	return err
}

// update lays a manifest over the live object, and reports whether that changes it.
func update(live, m *payload.Manifest) (changed bool) {
	wanted := m.DeepCopy().Object
	delete(wanted, "status")
	metadata, _ := wanted["metadata"].(map[string]any)
	wanted["metadata"] = map[string]any{"labels": metadata["labels"], "annotations": metadata["annotations"]}
	if holds(live.Object, wanted) {
		return false
	}
	if slices.Contains(replacedKinds, m.GetKind()) {
		delete(live.Object, "spec")
	}
	merge(live.Object, wanted)
	return true
}

// holds reports whether a live value has all that is wanted. What the API server has defaulted makes no difference.
func holds(live, wanted any) bool {
	switch wanted := wanted.(type) {
	case nil:
		return true
	case map[string]any:
		fields, _ := live.(map[string]any)
		for key, value := range wanted {
			if !holds(fields[key], value) {
				return false
			}
		}
		return true
	case []any:
		items, _ := live.([]any)
		return slices.EqualFunc(items, wanted, holds)
	}
	return live == wanted || live == nil && reflect.ValueOf(wanted).IsZero()
}

func merge(live, wanted map[string]any) {
	for key, value := range wanted {
		inner, isObject := value.(map[string]any)
		if held, both := live[key].(map[string]any); isObject && both {
			merge(held, inner)
		} else if value != nil && !holds(live[key], value) || isObject {
			live[key] = value
		}
	}
}

// record keeps the API server's word on the object, and returns an error that is a failure to get it.
func (w *write) record(err error) error {
	status, answered := errors.AsType[*apierrors.StatusError](err)
	if !answered {
		return err
	}
	message := status.ErrStatus.Message
	switch {
	case byAdmission.MatchString(message), apierrors.IsInvalid(err) && settled.MatchString(message):
	case apierrors.IsNotFound(err), apierrors.IsAlreadyExists(err), apierrors.IsConflict(err):
		// The release brings the namespace or the kind first, or somebody else is writing the object.
		return nil
	case apierrors.IsInvalid(err), apierrors.IsBadRequest(err), apierrors.IsForbidden(err) && !notAuthorized.MatchString(message):
		w.Doubtful = true
	default:
		return err
	}
	if !strings.Contains(message, "storedVersions") {
		message = quoted.ReplaceAllString(message, "")
	}
	message = strings.Join(strings.Fields(redact.Text(message)), " ")
	w.Refusal = cmp.Or(strings.ToValidUTF8(message[:min(len(message), longestRefusal)], ""), "no reason is given")
	return nil
}
