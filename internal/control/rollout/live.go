package rollout

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/history"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/kube"
	"example.com/flightgate/internal/mco"
)

// live is the environment of a run on a real cluster.
type live struct {
	runner  *Runner
	client  *kube.Client
	records *records
	// lease is nil in a run that writes nothing.
	lease  *kube.Lease
	result *Result
	// history is nil in a run that keeps none.
	history *history.Recorder
	// policy holds the policy's settings as of the last evaluation.
	policy checks.Settings
	// judging is what the evaluations go by, and unusable says why they cannot.
	judging  *machine.Judging
	unusable error
	// overwrite lets an abort undo other people's edits.
	overwrite bool
	// change is the request's, and previewed says what applying it would do to each object.
	change    change.Set
	previewed []ObjectChange
	// acted is when the last write or wait ended. An observation must show every change before that.
	acted time.Time
	// seen is the last observation. onChange, if set, is shown the cluster as it changes, while the driver is kept waiting.
	seen     *gate.View
	onChange func(context.Context, *machine.Cluster)
}

func (r *Runner) newLive(ctx context.Context, result *Result) *live {
	client := r.Gates.Kube()
	return &live{runner: r, client: client, records: newRecords(client), result: result, policy: r.Settings(ctx)}
}

// prepare refuses a request that does not fit the cluster, and otherwise completes it for the machine.
func (l *live) prepare(ctx context.Context, request Request) (*machine.Request, error) {
	gates := l.runner.Gates
	view, err := gates.Look(ctx)
	if err != nil {
		return nil, err
	}
	if err := refusePoolChange(view, request); err != nil {
		return nil, err
	}
	if err := view.Validate(checks.Scope{Pools: request.Pools, To: request.To}); err != nil {
		return nil, err
	}
	l.change, l.overwrite, l.judging = request.Change, request.Overwrite, &request.Judging
	change, err := l.preview(ctx)
	if err != nil {
		return nil, err
	}
	named := func(pool string) bool { return slices.Contains(request.Pools, pool) }
	if len(change.Reached) > 0 && !slices.ContainsFunc(change.Reached, named) && len(poolsIn(change.Set)) == 0 {
		return nil, gate.UsageErrorf("the files reach %s, and not --pool %s", checks.List(change.Reached), checks.List(request.Pools))
	}
	if nodes := cluster.Nodes.All(view.Snapshot); request.Canary && !request.Abort && len(nodes) > 0 {
		if err := l.annotateNode(ctx, nodes[0].Name, map[string]string{}, metav1.DryRunAll); apierrors.IsForbidden(err) {
			return nil, fmt.Errorf("--canary needs the right to patch nodes, which manifests/rbac/canary grants: %w", err)
		}
	}
	return &machine.Request{
		Actor: gates.Actor, Reason: gates.Reason, DryRun: gates.DryRun,
		Pools: request.Pools, To: request.To, Image: view.ReleaseImage(request.To, request.Image),
		HoldWorkers: request.HoldWorkers, AllowNotRecommended: request.AllowNotRecommended,
		Stepwise: request.Stepwise, Canary: request.Canary, Soak: request.Soak,
		Judging: request.Judging, Given: request.Given, Flags: request.Flags, AcceptLost: request.AcceptLost,
		Abort: request.Abort, Overwrite: request.Overwrite, CloseOnly: request.CloseOnly, Change: change,
	}, nil
}

// now drops the monotonic reading, which stands still while a laptop sleeps.
func (l *live) now() time.Time { return time.Now().Round(0) }

func (l *live) wait(ctx context.Context, longest time.Duration) error {
	defer l.noteAction()
	return l.runner.Gates.Wait(ctx, longest, l.seen, l.show(ctx))
}

func (l *live) noteAction() { l.acted = time.Now() }

func (l *live) show(ctx context.Context) func(*gate.View) {
	return func(view *gate.View) {
		if l.onChange != nil {
			l.onChange(ctx, clusterOf(view))
		}
	}
}

func (l *live) settings() *checks.Settings { return &l.policy }

func (l *live) observe(ctx context.Context, query machine.Query) (*machine.Cluster, error) {
	var view *gate.View
	var err error
	since := l.acted
	l.runner.Gates.Attend(l.show(ctx), func() { view, err = l.runner.Gates.LookSince(ctx, since) })
	// After a failure, the wait is a pause before the next try, which nothing should cut short.
	l.seen = nil
	if err != nil {
		return nil, err
	}
	l.seen = view
	observed := clusterOf(view)
	if l.runner.Progress != nil {
		l.runner.Progress.observed(observed, l.policy)
	}
	if len(query.Pools) == 0 {
		return observed, nil
	}
	return observed, l.compare(ctx, query, observed)
}

func (l *live) useFlags(ctx context.Context, judging *machine.Judging) {
	if !reflect.DeepEqual(judging, l.judging) {
		l.judging, l.unusable = judging, l.runner.UseFlags(ctx, *judging)
		l.policy = l.runner.Settings(ctx)
	}
}

func (l *live) evaluate(ctx context.Context, request checks.Request) (evaluation *machine.Evaluation) {
	l.runner.Gates.Attend(l.show(ctx), func() { evaluation = l.runChecks(ctx, request) })
	return evaluation
}

func (l *live) runChecks(ctx context.Context, request checks.Request) *machine.Evaluation {
	if l.unusable != nil {
		return &machine.Evaluation{Err: l.unusable, At: l.now()}
	}
	evaluation, err := l.runner.Evaluate(ctx, request)
	if err != nil {
		return &machine.Evaluation{Err: err, At: l.now()}
	}
	// A post-flight lets nothing start, and some checks have no part in it.
	if request.Scope.Phase == checks.Pre {
		gate.RequireACheck(evaluation.Report)
	}
	if l.history != nil {
		l.history.Evaluated(evaluation)
	}
	ended, revisions := l.now(), map[string]gate.Revision{}
	for _, pool := range evaluation.Snapshot.Pools() {
		revisions[pool.Name] = gate.RevisionOf(pool)
	}
	l.policy = l.runner.Settings(ctx)
	return &machine.Evaluation{Report: evaluation.Report, Revisions: revisions, At: ended}
}

func (l *live) renewLease(ctx context.Context) error {
	if l.lease == nil {
		return nil
	}
	return l.lease.Renew(ctx)
}

func (l *live) save(ctx context.Context, record *machine.Record, fence func() error) error {
	l.runner.pools.Store(new(slices.Concat(record.Pools, record.Held)))
	return l.records.save(ctx, record, fence)
}

func (l *live) moveGate(ctx context.Context, seen gate.Gate, move gate.Move) (gate.Gate, bool, error) {
	defer l.noteAction()
	after, changed, err := l.runner.Gates.Move(ctx, seen, move)
	if apierrors.IsNotFound(err) {
		// The pool has been deleted, which the next observation shows.
		return gate.Gate{Object: seen.Object, State: gate.Released}, false, nil
	}
	return after, changed, err
}

func (l *live) write(ctx context.Context, action *machine.Action, record *machine.Record) error {
	defer l.noteAction()
	switch action.Kind {
	case machine.ApplyChange:
		return l.apply(ctx)
	case machine.RevertChange:
		return l.revert(ctx, record.Bulk.Priors)
	case machine.RequestUpgrade:
		return l.setUpdate(ctx, &configv1.Update{Version: record.To, Image: record.Image})
	case machine.WithdrawUpgrade:
		return l.setUpdate(ctx, nil)
	case machine.UpdateNode:
		annotations := map[string]string{mco.AnnotationPrefix + "desiredConfig": action.Revision.Rendered}
		if action.Revision.Image != "" {
			annotations[mco.AnnotationPrefix+"desiredImage"] = action.Revision.Image
		}
		return l.annotateNode(ctx, action.Node, annotations)
	case machine.Cleanup:
		return l.cleanup(ctx, record)
	}
	return fmt.Errorf("there is no action %q", action.Kind)
}

func (l *live) annotateNode(ctx context.Context, name string, annotations map[string]string, dryRun ...string) error {
	patch, err := json.Marshal(map[string]any{"metadata": map[string]any{"annotations": annotations}})
	if err == nil {
		_, err = l.client.Typed.CoreV1().Nodes().Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: "flightgate", DryRun: dryRun})
	}
	if err != nil {
		return fmt.Errorf("updating node %s: %w", name, err)
	}
	return nil
}

func (l *live) setUpdate(ctx context.Context, update *configv1.Update) error {
	// A JSON patch replaces the whole field, so that no force or architecture is left over from an earlier request.
	kind, body := types.JSONPatchType, any([]any{map[string]any{"op": "add", "path": "/spec/desiredUpdate", "value": update}})
	if update == nil {
		kind, body = types.MergePatchType, map[string]any{"spec": map[string]any{"desiredUpdate": nil}}
	}
	patch, err := json.Marshal(body)
	if err == nil {
		versions := l.client.Dynamic.Resource(cluster.ClusterVersions.Info().GroupVersionResource())
		_, err = versions.Patch(ctx, gate.Version.Name, kind, patch, metav1.PatchOptions{FieldManager: "flightgate"})
	}
	if err != nil {
		return fmt.Errorf("setting the cluster's desiredUpdate: %w", err)
	}
	return nil
}

func (l *live) cleanup(ctx context.Context, record *machine.Record) error {
	pools := append([]string{}, record.Pools...)
	if record.To != "" {
		pools = nil
	}
	err := l.runner.Cleanup(ctx, pools)
	if err == nil {
		return nil
	}
	// remediate's error is only text, so an outage has to be told apart by another request.
	if _, outage := l.runner.Gates.Look(ctx); outage != nil {
		return outage
	}
	return fmt.Errorf("the nodes have arrived, but remediate's temporary changes are still in place (see `flightgate remediate --undo`): %w", err)
}
