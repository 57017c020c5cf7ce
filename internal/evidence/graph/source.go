package graph

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/version"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
	"example.com/flightgate/internal/evidence/alerts"
)

// Source is the evidence.Gatherer of --graph-data.
type Source struct {
	Path string
	// EveryTarget evaluates the updates to all later releases, for a snapshot that is saved.
	EveryTarget bool

	// held is what was read from heldPath, and is used next.
	held     *data
	heldPath string
}

// Validate reads the data, so that a wrong path is refused before the cluster is read.
func (s *Source) Validate() (err error) {
	if s.Path == "" {
		return nil
	}
	if s.held, err = load(s.Path); err != nil {
		return fmt.Errorf("--graph-data %s: %w", s.Path, err)
	}
	s.heldPath = s.Path
	return nil
}

// current reads the data anew for each evaluation but the first, since a guard outlives many copies. A pipe is read once.
func (s *Source) current() (*data, error) {
	if s.held == nil || s.heldPath != s.Path {
		return load(s.Path)
	}
	held := s.held
	if info, err := os.Stat(s.Path); err == nil && (info.IsDir() || info.Mode().IsRegular()) {
		s.held = nil
	}
	return held, nil
}

// Kind is cluster.DeclaredRisks.
func (*Source) Kind() cluster.Kind { return cluster.DeclaredRisks }

// Gather never fails. A cluster that has its update service's word is asked nothing.
func (s *Source) Gather(ctx context.Context, snapshot *cluster.Snapshot, run evidence.Run) (*cluster.Snapshot, error) {
	scope, cv := run.Request.Scope, snapshot.ClusterVersion()
	ahead := scope.Phase == checks.Pre && scope.To != "" && !scope.Underway
	if s.Path == "" || cv == nil || !ahead && !s.EveryTarget || slices.ContainsFunc(cv.Status.Conditions, retrieved) {
		return snapshot, nil
	}
	builder, from := snapshot.Fork(), cmp.Or(cv.Status.Desired.Version, snapshot.Version())
	for _, saved := range cluster.DeclaredRisks.All(snapshot) {
		builder.Remove(cluster.DeclaredRisks, "", saved.Name)
	}
	if loaded, err := s.current(); err != nil {
		builder.Cover(cluster.DeclaredRisks, cluster.Coverage{
			State: cluster.Partial, Cause: fmt.Sprintf("--graph-data %s: %v", s.Path, err), Remedy: checks.Advise("Pass --graph-data a whole copy of the graph data"),
		})
	} else {
		judge := &judge{run: run, saved: cluster.DeclaredRisks.Get(snapshot, "", from), answers: map[string]answer{}}
		// The first hop of an EUS path is the check's to choose.
		asked := func(to string) bool { return to == scope.To || (s.EveryTarget || scope.HoldWorkers) && later(to, from) }
		builder.Cover(cluster.DeclaredRisks, cluster.Coverage{State: cluster.Complete})
		builder.Add(cluster.DeclaredRisks, loaded.updates(ctx, from, architectureOf(snapshot), asked, judge))
	}
	return builder.Build(snapshot.Source, snapshot.Time), nil
}

func retrieved(condition configv1.ClusterOperatorStatusCondition) bool {
	return condition.Type == configv1.RetrievedUpdates && condition.Status == configv1.ConditionTrue
}

// later leaves out what no single update reaches.
func later(release, from string) bool {
	a, aErr := version.ParseSemantic(from)
	b, bErr := version.ParseSemantic(release)
	return aErr == nil && bErr == nil && a.LessThan(b) && (b.Major() > a.Major() || b.Minor() <= a.Minor()+1)
}

// architectureOf names the release image's architecture as the update service does.
func architectureOf(snapshot *cluster.Snapshot) string {
	status := snapshot.ClusterVersion().Status
	// Before the field, only this message told.
	saysMulti := func(c configv1.ClusterOperatorStatusCondition) bool {
		return c.Type == "ReleaseAccepted" && strings.Contains(strings.ToLower(c.Message), `architecture="multi"`)
	}
	if status.Desired.Architecture == configv1.ClusterVersionArchitectureMulti || slices.ContainsFunc(status.Conditions, saysMulti) {
		return "multi"
	}
	for _, node := range cluster.Nodes.All(snapshot) {
		if node.Status.NodeInfo.Architecture != "" {
			return node.Status.NodeInfo.Architecture
		}
	}
	return "amd64"
}

func (d *data) updates(ctx context.Context, from, architecture string, asked func(string) bool, judge *judge) *cluster.GraphData {
	found := &cluster.GraphData{ObjectMeta: metav1.ObjectMeta{Name: from}, HasChannels: len(d.releases) > 0}
	for _, listed := range d.releases {
		if release, only, _ := strings.Cut(listed, "+"); asked(release) && (only == "" || only == architecture) {
			found.Releases = append(found.Releases, release)
		}
	}
	found.Releases = slices.Compact(slices.Sorted(slices.Values(found.Releases)))
	for _, edge := range d.edges {
		switch to, declared := edge.target(from, architecture); {
		case !declared || !asked(to):
		case len(edge.MatchingRules) == 0:
			found.Removed = append(found.Removed, to)
		default:
			risk := cluster.Risk{To: to, Name: edge.Name, URL: edge.URL, Message: edge.Message, FixedIn: edge.FixedIn}
			judge.evaluate(ctx, &risk, edge.MatchingRules)
			found.Risks = append(found.Risks, risk)
		}
	}
	return found
}

// judge evaluates matching rules, and asks each query once.
type judge struct {
	run evidence.Run
	// saved is what a snapshot holds of an earlier evaluation, or nil.
	saved   *cluster.GraphData
	answers map[string]answer
	querier *alerts.Querier
	// unreachable spares the other queries the wait.
	unreachable error
}

type answer struct {
	applies bool
	err     error
}

// evaluate lets the first rule decide that can be evaluated.
func (j *judge) evaluate(ctx context.Context, risk *cluster.Risk, rules []rule) {
	risk.Rules = fmt.Sprintf("%.6x", sha256.Sum256(fmt.Appendf(nil, "%q", rules)))
	if j.saved != nil {
		if i := slices.IndexFunc(j.saved.Risks, func(saved cluster.Risk) bool { return saved.Rules == risk.Rules }); i >= 0 {
			risk.Applies, risk.Failure = j.saved.Risks[i].Applies, j.saved.Risks[i].Failure
			return
		}
	}
	var failures []string
	for _, rule := range rules {
		result := answer{err: fmt.Errorf("a rule has the unknown type %.40q", rule.Type)}
		switch rule.Type {
		case "Always":
			result = answer{applies: true}
		case "PromQL":
			var known bool
			if result, known = j.answers[rule.PromQL.PromQL]; !known {
				result.applies, result.err = j.ask(ctx, rule.PromQL.PromQL)
				j.answers[rule.PromQL.PromQL] = result
			}
		}
		if result.err == nil {
			risk.Applies = metav1.ConditionFalse
			if result.applies {
				risk.Applies = metav1.ConditionTrue
			}
			return
		}
		failures = append(failures, result.err.Error())
	}
	risk.Applies, risk.Failure = metav1.ConditionUnknown, strings.Join(slices.Compact(failures), "; ")
}

func (j *judge) ask(ctx context.Context, query string) (bool, error) {
	if j.querier == nil && j.unreachable == nil {
		j.querier, j.unreachable = j.connect(ctx)
	}
	if j.unreachable != nil {
		return false, j.unreachable
	}
	samples, err := j.querier.Query(ctx, query)
	switch {
	case alerts.Unreachable(err):
		j.unreachable = err
		return false, err
	case err != nil:
		return false, err
	case len(samples) != 1:
		return false, fmt.Errorf("its query gives %d series, and not one", len(samples))
	case samples[0].Value != 0 && samples[0].Value != 1:
		return false, fmt.Errorf("its query gives %v, and neither 0 nor 1", samples[0].Value)
	}
	return samples[0].Value == 1, nil
}

func (j *judge) connect(ctx context.Context) (*alerts.Querier, error) {
	if j.run.RESTConfig == nil {
		return nil, errors.New("a dump cannot answer its query; run against the cluster, or save that with `flightgate snapshot --graph-data`")
	}
	config, err := j.run.RESTConfig()
	if err != nil {
		return nil, err
	}
	return alerts.Connect(ctx, config)
}
