package remediate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/kube"
)

// UndoOptions say what to undo.
type UndoOptions struct {
	// Only names the actions whose changes are undone. Empty means all.
	Only []string
	// Pools, unless nil, leaves in place the temporary changes that were made for the rollout of another pool too.
	Pools []string
	// Apply writes. Without it the reversal is only planned.
	Apply bool
	// Forget drops the changes from the journal and leaves them in place.
	Forget bool
}

// Undo reverses the journal's changes, newest first, and leaves alone what someone has changed since.
// It fails only on a wrong request: what goes wrong in the cluster is in the result.
func Undo(ctx context.Context, target Cluster, options UndoOptions) (*Result, error) {
	if err := refuseUnknownActions("--only", options.Only); err != nil {
		return nil, err
	}
	w, err := target.writer()
	if err != nil {
		return nil, err
	}
	result := newResult()
	result.Undo, result.Applied = true, options.Apply
	reading, cancel := context.WithTimeout(ctx, changeTimeout)
	defer cancel()
	entries, err := w.readJournal(reading)
	if err != nil {
		result.Errors = append(result.Errors, err.Error())
		return result, nil
	}
	entries = slices.DeleteFunc(entries, func(e entry) bool {
		otherPool := func(pool string) bool { return !slices.Contains(options.Pools, pool) }
		return options.Pools != nil && slices.ContainsFunc(e.Pools, otherPool) || len(options.Only) > 0 && !slices.Contains(options.Only, string(e.Action))
	})
	w.finishRecreations(reading, entries, options.Apply, result)
	r := reversal{writer: w, UndoOptions: options, simulated: map[types.UID]cluster.Object{}, stuck: map[types.UID]bool{}}
	for _, made := range slices.Backward(entries) {
		if ctx.Err() != nil {
			result.Errors = append(result.Errors, fmt.Sprintf("the run was cut short: %v", context.Cause(ctx)))
			break
		}
		if made.Action != checks.RecreateBarePod || !made.Pending {
			result.record(r.undo(ctx, made))
		}
	}
	return result, nil
}

// UndoTemporary restores the budgets that were relaxed, the replicas that were added and the health checks that were paused for a rollout.
// It writes nothing when there are none.
func UndoTemporary(ctx context.Context, config *rest.Config, stateNamespace string, logf func(format string, args ...any)) error {
	return UndoTemporaryFor(ctx, Cluster{Config: config, StateNamespace: stateNamespace, Logf: logf}, nil)
}

// UndoTemporaryFor is UndoTemporary for the rollout of some pools. With nil it is for all.
func UndoTemporaryFor(ctx context.Context, target Cluster, pools []string) error {
	options := UndoOptions{Apply: true, Pools: pools}
	for _, act := range actions {
		if act.temporary {
			options.Only = append(options.Only, string(act.name))
		}
	}
	result, err := Undo(ctx, target, options)
	if err == nil && len(result.Errors) > 0 {
		err = fmt.Errorf("undoing temporary changes: %s", strings.Join(result.Errors, "; "))
	}
	return err
}

type reversal struct {
	*writer
	UndoOptions
	// simulated holds each object as the reversals planned so far would leave it.
	simulated map[types.UID]cluster.Object
	// stuck holds the objects on which a reversal failed. Their earlier changes wait for it.
	stuck map[types.UID]bool
}

// errNotYet is the answer for an entry whose write has not landed and still could.
var errNotYet = alreadyDone("it did not take place")

func (r *reversal) undo(ctx context.Context, made entry) Change {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), changeTimeout)
	defer cancel()
	change := Change{
		Remedy: made.Remedy, Summary: "undo: " + made.Summary, MadeAt: made.Time,
		Before: made.After, After: made.Before, Reversible: made.Reversible, Temporary: made.Temporary,
	}
	act := actionNamed(made.Action)
	var err error
	switch {
	case r.Forget:
		change.Summary, change.After = "forget: "+made.Summary, made.After
	case act == nil || act.kindOf(made.Object) == nil:
		err = fmt.Errorf("this flightgate has no action %q for a %s; use the one that made the change", made.Action, made.Object.Kind)
	case act.edit == nil || !made.Reversible:
		err = refuse("it cannot be undone")
	case r.stuck[made.UID]:
		err = errors.New("a later change to the object has to be undone first")
	default:
		err = kube.RetryOnConflict(func() error { return r.reverse(ctx, act, made) })
	}
	change.end(err)
	r.stuck[made.UID] = change.Status == Failed
	if !r.Apply {
		if err == nil {
			change.Status = Planned
		}
		return change
	}
	// The entry goes only after its object is restored, so an undo that is killed can be run again.
	if change.Status != Failed && (!errors.Is(err, errNotYet) || !made.inFlight()) {
		err := r.dropEntry(ctx, made.ID)
		if r.Forget {
			change.end(err)
		} else {
			r.warn(err)
		}
	}
	r.log(change)
	return change
}

func (r *reversal) reverse(ctx context.Context, act *action, made entry) (err error) {
	kind, object := act.kindOf(made.Object), r.simulated[made.UID]
	if object == nil {
		if object, err = r.getSame(ctx, kind, made.Object, made.UID); err != nil {
			return err
		}
	}
	current := act.edit.read(specOf(object), made.Argument)
	switch {
	case made.Pending && object.GetResourceVersion() == made.ResourceVersion:
		return errNotYet
	case current.equal(made.Before):
		return alreadyDone("it is as it was")
	case !current.equal(made.After):
		return refuse("someone has changed it since, to %s", current)
	}
	if act.refuseUndo != nil {
		if err := act.refuseUndo(object); err != nil {
			return err
		}
	}
	if !r.Apply {
		r.simulated[made.UID], err = act.edit.applied(kind, object, made.Argument, made.Before)
		return err
	}
	if err := r.patch(ctx, act, attempt{made, object}, made.Before); err != nil {
		return err
	}
	r.event(ctx, made, "RemediationUndone", "undo: "+made.Summary)
	return nil
}
