package rollout

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/mco"
)

// failingPatience multiplies the settling time: the CVO reports Failing for a while in many an upgrade that ends well.
const failingPatience = 3

// hops reports whether the request takes the control plane to a release that it has not completed.
func (r *run) hops(view *gate.View) bool {
	return r.request.To != "" && (view.Version() != r.request.To || view.Upgrading())
}

func (r *run) accepted(view *gate.View, release string) bool {
	return view.ClusterVersion().Status.Desired.Version == release
}

// planUpgrade names the pools that roll after the control plane, or with --hold-workers records them as held.
func (r *run) planUpgrade(view *gate.View, next *record) ([]string, error) {
	var workers []string
	for _, pool := range view.Pools() {
		switch {
		case !mco.IsControlPlanePool(pool.Config):
			workers = append(workers, pool.Name)
		case pool.PausedByGate():
			return nil, gate.Refusef("the gate of pool %s is closed, which would stall the upgrade: `flightgate gate release --pool %[1]s`", pool.Name)
		}
	}
	if next.Held = nil; r.request.HoldWorkers {
		next.Held = rolling(view, workers)
		return nil, nil
	}
	return rolling(view, workers), nil
}

// requestUpgrade opens the cluster's gate to one release, and asks for it.
func (r *run) requestUpgrade(ctx context.Context, view *gate.View) (Step, error) {
	if r.record.Aborting {
		return Finish, r.withdraw(ctx, view)
	}
	reason := "pre-flight go"
	// A resumed run has only the stored pre-flight.
	if preflight := cmp.Or(r.result.Report, r.record.bulk.Baseline); preflight != nil {
		reason = gate.Summary(preflight)
	}
	detail := gate.Detail{Reason: r.Gates.Because(reason), Target: r.record.To, Image: r.record.Image}
	if err := r.move(ctx, []gate.Gate{view.Gate(gate.Version)}, r.Gates.Open(detail)); err != nil {
		return "", err
	}
	if r.accepted(view, r.record.To) {
		return ControlPlane, nil
	}
	return Accept, r.setUpdate(ctx, view, &configv1.Update{Version: r.record.To, Image: r.record.Image})
}

func (r *run) setUpdate(ctx context.Context, view *gate.View, update *configv1.Update) error {
	// A JSON patch replaces the whole field, so that no force or architecture is left over from an earlier request.
	operation := map[string]any{"op": "add", "path": "/spec/desiredUpdate", "value": update}
	switch current := view.ClusterVersion().Spec.DesiredUpdate; {
	case current == nil && update == nil, current != nil && update != nil && current.Version == update.Version && current.Image == update.Image:
		return nil
	case update == nil:
		operation = map[string]any{"op": "remove", "path": "/spec/desiredUpdate"}
	}
	patch, err := json.Marshal([]any{operation})
	if err == nil {
		_, err = r.Kube.Dynamic.Resource(cluster.ClusterVersions.Info().GroupVersionResource()).Patch(ctx, gate.Version.Name, types.JSONPatchType, patch, metav1.PatchOptions{FieldManager: "flightgate"})
	}
	if err != nil {
		return fmt.Errorf("setting the cluster's desiredUpdate: %w", err)
	}
	return nil
}

// withdraw takes back a request that the CVO has not accepted. It would go on trying, and might start with nobody watching.
func (r *run) withdraw(ctx context.Context, view *gate.View) error {
	if r.accepted(view, r.record.To) {
		r.record.Aborting = false
		return gate.Refusef("the release has just been accepted: follow the upgrade with `%s`", r.record)
	}
	// Only pools that an earlier hop has left behind stay held.
	r.record.Held = slices.DeleteFunc(r.record.Held, func(name string) bool { return view.Gate(gate.Pool(name)).PendingNodes == 0 })
	return r.setUpdate(ctx, view, nil)
}

func (r *run) accept(ctx context.Context, view *gate.View) (Step, error) {
	var refusedSince time.Time
	for !r.accepted(view, r.record.To) {
		version := view.ClusterVersion()
		if update := version.Spec.DesiredUpdate; update == nil || update.Version != r.record.To {
			return r.giveUp("somebody has withdrawn the request")
		}
		refusal := refusalOf(version)
		switch {
		case refusal == "":
			refusedSince = time.Time{}
			r.progress("waiting for the cluster to accept " + r.record.To)
		case refusedSince.IsZero():
			refusedSince = time.Now()
			r.progress("not accepted so far: " + refusal)
		case time.Since(refusedSince) > r.RenderTimeout:
			return r.giveUp(refusal)
		}
		var err error
		if view, err = r.next(ctx, r.Poll); err != nil {
			return "", err
		}
	}
	return ControlPlane, nil
}

// giveUp takes the way of an abort, which then fails the run.
func (r *run) giveUp(why string) (Step, error) {
	r.record.Aborting, r.record.Refusal = true, why
	return Apply, nil
}

// refusalOf says why the CVO does not take the desired release, or returns "".
func refusalOf(version *configv1.ClusterVersion) string {
	if accepted := cluster.OperatorCondition(version.Status.Conditions, "ReleaseAccepted"); accepted.Status == configv1.ConditionFalse {
		return accepted.Message
	}
	if invalid := cluster.OperatorCondition(version.Status.Conditions, "Invalid"); invalid.Status == configv1.ConditionTrue {
		return invalid.Message
	}
	return ""
}

// controlPlane follows what nothing can hold: an accepted upgrade, up to the masters.
func (r *run) controlPlane(ctx context.Context, view *gate.View) (Step, error) {
	var still standstill
	for view.Upgrading() || view.Version() != r.record.To {
		if !r.accepted(view, r.record.To) {
			return "", gate.Refusef("the cluster is now heading for %s: release the gates with `flightgate gate release`, and follow that upgrade instead", view.ClusterVersion().Status.Desired.Version)
		}
		masters := survey(view, []string{"master", "arbiter"}, r.RebootGrace)
		upgrade, _ := upgradeUnderway(view)
		r.progress(masters.line + upgrade)
		if still.exceeds(failingPatience*r.Settle, masters.rebooting || !failing(view) && len(masters.harmed) == 0) {
			scope := checks.Scope{Phase: checks.Post, To: r.record.To, Held: union(r.record.Pools, r.held(view))}
			if _, err := r.judge(ctx, checks.Request{Scope: scope, Baseline: r.record.bulk.Baseline}); err != nil {
				return "", err
			}
			return "", gate.Refusef("the upgrade has stalled (%s). The workers are held: mend it, and run the same command", r.lastProgress)
		}
		var err error
		if view, err = r.next(ctx, r.Poll); err != nil {
			return "", err
		}
	}
	return Render, nil
}

func failing(view *gate.View) bool {
	return cluster.OperatorCondition(view.ClusterVersion().Status.Conditions, "Failing").Status == configv1.ConditionTrue
}

// upgradeUnderway reports whether an upgrade has been asked for and has not completed, and gives the end of a line of progress.
func upgradeUnderway(view *gate.View) (line string, underway bool) {
	version := view.ClusterVersion()
	if version == nil {
		return "", false
	}
	if view.Upgrading() {
		return " | " + strings.TrimSpace(cluster.OperatorCondition(version.Status.Conditions, configv1.OperatorProgressing).Message), true
	}
	update, desired := version.Spec.DesiredUpdate, version.Status.Desired
	if update == nil || (update.Image == "" || update.Image == desired.Image) && (update.Version == "" || update.Version == desired.Version) {
		return "", false
	}
	return " | the requested release has not been accepted", true
}
