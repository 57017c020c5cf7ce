package remediate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/findings"
)

// maxRemedies ends the planning for a check that answers each remedy with a new one.
const maxRemedies = 5000

// step is a planned change with what it was judged on.
type step struct {
	Change
	// asked is the remedy as the finding gave it.
	asked    checks.Remedy
	action   *action
	evidence evidence
	// pools names the pools whose rollout the finding stands in the way of.
	pools []string
}

// needsFlag is a refusal that the user can lift.
type needsFlag struct{ reason, flag string }

func (n needsFlag) Error() string { return n.reason }

// planner adds changes to a copy of the cluster, and judges it again, until nothing more helps.
type planner struct {
	*Remediator
	// start is the cluster as it is, and current the copy with every step made.
	start, current *state
	steps          []step
	// attempted holds the subjects that an earlier round of Apply has treated, and tried the remedies that this plan has weighed.
	attempted sets.Set[string]
	tried     map[checks.Remedy]bool
	// causes maps a finding to its causes in all of the states so far.
	causes   map[string][]string
	withheld []Withheld
}

func (r *Remediator) plan(ctx context.Context, now checks.Evaluation, attempted sets.Set[string]) *planner {
	p := &planner{Remediator: r, attempted: attempted, tried: map[checks.Remedy]bool{}, causes: map[string][]string{}, start: newState(now)}
	p.moveTo(p.start)
	// Permanent fixes come first: they may leave nothing for a temporary change to do.
	for ctx.Err() == nil && len(p.tried) < maxRemedies {
		if !p.addPermanent(ctx) && !p.addTemporary(ctx) {
			break
		}
	}
	p.withheld = slices.DeleteFunc(p.withheld, func(w Withheld) bool {
		return p.current.findings[w.Finding] == nil || slices.ContainsFunc(p.steps, func(s step) bool {
			return s.Finding == w.Finding && (s.Action != w.Action || s.Object == w.Object)
		})
	})
	return p
}

func (p *planner) moveTo(next *state) {
	p.current = next
	for id, finding := range next.findings {
		if finding.CausedBy != "" && !slices.Contains(p.causes[id], finding.CausedBy) {
			p.causes[id] = append(p.causes[id], finding.CausedBy)
		}
	}
}

// addPermanent plans the permanent remedies, except for findings whose cause is being fixed in the same pass.
func (p *planner) addPermanent(ctx context.Context) bool {
	permanent := map[string][]step{}
	for check, finding := range p.current.Report.Findings() {
		if options := p.options(check, finding); len(options) > 0 && !options[0][0].action.temporary {
			permanent[finding.ID] = options[0]
		}
	}
	var added []step
	for _, finding := range p.current.Report.Findings() {
		if slices.ContainsFunc(p.ancestors(finding.ID), func(cause string) bool { return permanent[cause] != nil }) {
			continue
		}
		for _, fix := range permanent[finding.ID] {
			p.tried[fix.asked] = true
			if !slices.ContainsFunc(added, fix.sameTarget) {
				added = append(added, fix)
			}
		}
	}
	if len(added) == 0 {
		return false
	}
	p.steps = append(p.steps, added...)
	p.moveTo(p.simulate(ctx, p.current.Snapshot, added))
	return true
}

// sameTarget reports whether two steps change the same thing. Only taints are told apart by the argument.
func (s step) sameTarget(other step) bool {
	return s.Object == other.Object && s.action.edit == other.action.edit && (s.action.edit != editTaints || s.Argument == other.Argument)
}

// options lists the ways to remedy a finding that are allowed and not refused, best first.
func (p *planner) options(check string, finding *checks.Finding) [][]step {
	if finding.Severity == checks.Info {
		return nil
	}
	var options [][]step
	for _, remedy := range append(withFallbacks(finding.Remedies), p.strandedPods(check, finding)...) {
		if p.tried[remedy] || !p.selects(check, finding, remedy.Action) {
			continue
		}
		next, err := p.propose(p.current, finding, remedy)
		if err != nil {
			p.withhold(finding, remedy, err)
			continue
		}
		// One action on several objects is one option.
		if i := slices.IndexFunc(options, func(option []step) bool {
			return option[0].Action == next.Action && !slices.ContainsFunc(option, next.sameTarget)
		}); i >= 0 {
			options[i] = append(options[i], next)
		} else {
			options = append(options, []step{next})
		}
	}
	return options
}

// withFallbacks adds the way out for a node that its volume taint keeps from becoming Ready.
func withFallbacks(remedies []checks.Remedy) []checks.Remedy {
	all := slices.Clone(remedies)
	for _, remedy := range remedies {
		fallback := checks.Remedy{Action: checks.RemoveTaint, Object: remedy.Object, Argument: volumeTaint}
		if remedy.Action == checks.RemoveVolumeTaint && !slices.Contains(all, fallback) {
			all = append(all, fallback)
		}
	}
	return all
}

// strandedPods asks to force-delete the Terminating pods of a node that is down. No drain waits for them, so no finding
// asks for it, but whoever names the action expects them in the plan and must be told why they are not.
func (p *planner) strandedPods(check string, finding *checks.Finding) (remedies []checks.Remedy) {
	snapshot := p.current.Snapshot
	node := cluster.Nodes.Get(snapshot, "", finding.Node)
	if check != findings.Nodes || node == nil || cluster.NodeReady(node) || !p.allows(finding, forceDeletePod) {
		return nil
	}
	for _, pod := range snapshot.PodsOn(node.Name) {
		if pod.DeletionTimestamp != nil {
			remedies = append(remedies, checks.Remedy{Action: checks.ForceDeletePod, Object: cluster.Pods.Ref(pod)})
		}
	}
	return remedies
}

func (p *planner) propose(in *state, finding *checks.Finding, remedy checks.Remedy) (step, error) {
	act := actionNamed(remedy.Action)
	if act == nil || act.kindOf(remedy.Object) == nil {
		return step{}, refuse("there is no action %q for a %s", remedy.Action, remedy.Object.Kind)
	}
	object := find(in.Snapshot, act.kindOf(remedy.Object), remedy.Object)
	if object == nil {
		return step{}, refuse("it was not collected")
	}
	next := step{
		action: act, asked: remedy,
		evidence: evidence{Snapshot: in.Snapshot, object: object, cause: in.checkOf[finding.CausedBy], bootstrapNodes: p.BootstrapNodes},
		Change:   Change{Remedy: remedy, Finding: finding.ID, Status: Planned, Reversible: act.edit != nil, Temporary: act.temporary},
	}
	next.pools = p.Request.Scope.Pools
	if pool := in.Snapshot.PoolOf(finding.Node); pool != nil && len(next.pools) == 0 {
		next.pools = []string{pool.Name}
	}
	if act.edit != nil {
		next.ManagedBy = managerOf(object)
	}
	err := act.propose(next.evidence, &next.Change)
	var needs needsFlag
	switch {
	case err != nil && !errors.As(err, &needs):
		return next, err
	case p.attempted.Has(next.subject()):
		return next, refuse("this run has tried that once, and the fault is still there")
	case !p.allows(finding, act):
		return next, needsFlag{cmp.Or(needs.reason, "it is taken only when named"), strings.TrimSpace("--allow " + string(act.name) + " " + needs.flag)}
	}
	return next, err
}

// subject stays the same when a pod gives way to another with the same fault.
func (s step) subject() string {
	if pod, isPod := s.evidence.object.(*corev1.Pod); isPod {
		return string(s.Action) + " " + s.evidence.Workload(pod).String() + " on " + pod.Spec.NodeName
	}
	if s.action.edit == editTaints {
		return s.Argument + " " + s.Object.String()
	}
	return string(s.Action) + " " + s.Object.String()
}

// withhold records why a remedy is not planned. The latest reason stands.
func (p *planner) withhold(finding *checks.Finding, remedy checks.Remedy, why error) {
	held := Withheld{Remedy: remedy, Finding: finding.ID, Reason: why.Error()}
	var needs needsFlag
	if errors.As(why, &needs) {
		held.Needs = needs.flag
	}
	i := slices.IndexFunc(p.withheld, func(w Withheld) bool {
		return w.Finding == held.Finding && w.Object == held.Object && (w.Remedy == remedy || w.Reason == held.Reason && w.Needs == "")
	})
	if i < 0 {
		p.withheld = append(p.withheld, held)
	} else if p.withheld[i].Remedy == remedy {
		p.withheld[i] = held
	}
}

// ancestors lists the causes of a finding, nearest first.
func (p *planner) ancestors(id string) []string {
	chain := []string{id}
	for i := 0; i < len(chain); i++ {
		for _, cause := range p.causes[chain[i]] {
			if !slices.Contains(chain, cause) {
				chain = append(chain, cause)
			}
		}
	}
	return chain[1:]
}

// find returns the object of a kind that a reference names, or nil.
func find(snapshot *cluster.Snapshot, kind cluster.Kind, ref cluster.Ref) cluster.Object {
	objects := snapshot.Objects(kind)
	i, found := slices.BinarySearchFunc(objects, ref, func(object cluster.Object, ref cluster.Ref) int {
		return cmp.Or(cmp.Compare(object.GetNamespace(), ref.Namespace), cmp.Compare(object.GetName(), ref.Name))
	})
	if !found {
		return nil
	}
	return objects[i]
}
