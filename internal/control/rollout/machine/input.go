package machine

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/control/gate"
)

// Input is everything that Next may know beside the state.
type Input struct {
	Request *Request
	Timing  Timing
	Now     time.Time
	// Cluster is the latest observation. With Interrupt it may be old or empty.
	Cluster *Cluster
	// Evaluation answers the Evaluate action of the previous plan, and is nil if that had none.
	Evaluation *Evaluation
	// Interrupt ends the run: a signal, or an action that has failed for good.
	Interrupt error
	// Superseded says that another run holds the Lease, so this one must write nothing.
	Superseded bool
}

// Request is one command.
type Request struct {
	gate.Actor
	// Reason is the value of --reason.
	Reason string
	DryRun bool

	Pools []string
	// To is the release of an upgrade, and Image its pull spec.
	To, Image           string
	HoldWorkers         bool
	AllowNotRecommended bool
	Judging             Judging
	Stepwise, Canary    bool
	Soak                time.Duration
	// Window, if set, is the value of --window, and WindowEnd when it runs out.
	Window    time.Duration
	WindowEnd time.Time
	// Given names the flags that were given, and Flags holds those words of the command that the record has no field for.
	Given, Flags []string
	// AcceptLost names the vanished nodes that are not to stop the rollout.
	AcceptLost []string
	// Overwrite lets an abort replace what somebody else has edited since.
	Abort, Overwrite bool
	// Edits lists the objects on record that somebody else has edited.
	Edits []Edit
	// CloseOnly closes the gates that a dead run left open, and rolls nothing.
	CloseOnly bool
	Change    Change

	// DeadRun names the run whose Lease ran out, if this one took it over.
	DeadRun string
}

// Edit is an object that somebody else has changed since the rollout wrote it.
type Edit struct {
	Object cluster.Ref
	// By is the field manager, or "".
	By string
}

func (e Edit) String() string {
	return e.Object.String() + " has been edited by " + cmp.Or(e.By, "somebody else") + " since this rollout applied it"
}

// Change is what the command applies and deletes, and what that would do.
type Change struct {
	change.Set
	Digest string
	// Objects are the manifests with the spec that the API server makes of them.
	Objects []*unstructured.Unstructured
	// Priors holds the objects that would change, as they are now.
	Priors []Prior
	// Reached names the pools that the objects go into, and Altered those that an object in Priors goes into.
	Reached, Altered []string
}

// Timing holds every wait of a rollout.
type Timing struct {
	// Poll is the longest time between observations, and CheckInterval the longest between runs of the checks.
	Poll, CheckInterval time.Duration
	// Settle is how long a blocker may take to clear by itself.
	Settle time.Duration
	// RenderQuiet is how long the rendered configs must stay the same, and RenderTimeout how long MCO may take to react.
	RenderQuiet, RenderTimeout time.Duration
	// RebootGrace is how long a node may be down on schedule.
	RebootGrace time.Duration
	// RebootTime is how long a reboot is expected to take.
	RebootTime time.Duration
	Deadline   time.Duration
	// Lease is how long a run that has stopped renewing its Lease keeps others out.
	Lease time.Duration
}

// RecheckInterval is the time between checks while something is expected to clear.
func (t Timing) RecheckInterval() time.Duration { return max(t.Poll, t.CheckInterval/4) }

// Evaluation is one run of the checks.
type Evaluation struct {
	// Report is nil if the checks could not run, as with a policy that does not parse. Err then says why.
	Report *checks.Report
	Err    error
	// Revisions holds what each pool was to roll when it was checked.
	Revisions map[string]gate.Revision
	// At is when the checks ended.
	At time.Time
}

func (e *Evaluation) passed() bool { return e.Report != nil && e.Report.Verdict == checks.Go }

func (e *Evaluation) summary() string {
	if e.Report == nil {
		return "the checks cannot run: " + e.Err.Error()
	}
	return gate.Summary(e.Report)
}

// Query says what the next observation must hold beside the pools, the nodes and the version.
type Query struct {
	// Pools are those whose rendering is to be compared with their sources. With none, nothing is.
	Pools []string
	// Objects must show in the rendered configs, and so must the objects that Live names, as the cluster has them.
	Objects []*unstructured.Unstructured
	Live    []cluster.Ref
	// Deleted must have left the rendered configs. Altered are the objects that the rollout has written.
	Deleted, Altered []cluster.Ref
	// Release is the one that the configs must be rendered for, if any.
	Release string
}

// Cluster is one observation.
type Cluster struct {
	// Pools are sorted by name.
	Pools   []Pool
	Version Version
	// Unpooled names the nodes that are in no pool.
	Unpooled []string
	// Compared says that the pools' Render fields answer a Query.
	Compared bool
}

// Pool is a MachineConfigPool.
type Pool struct {
	Name         string
	Gate         gate.Gate
	ControlPlane bool
	// Inherits names the other pools whose MachineConfigs this one selects.
	Inherits []string
	// Target is what the nodes are to run, and Sources names its MachineConfigs.
	Target  gate.Revision
	Sources []string
	// Completed is the last rendered config that all nodes ran, and CompletedSources names its MachineConfigs.
	Completed        string
	CompletedSources []string
	Nodes            []Node
	MaxUnavailable   int
	// Counted says that MCO's own status is current, and counts every node as updated.
	Counted bool
	// Layered pools boot an image that is built in the cluster. Building is set while one is being built.
	Layered, Building bool
	// SRIOV says that the SR-IOV operator manages one of the nodes.
	SRIOV  bool
	Render RenderState
}

// RenderState is empty when a pool's rendered config shows all that it should.
type RenderState struct {
	// Missing names something that MCO has yet to render, and Failure is MCO's word that it will not.
	Missing, Failure string
}

// Node is a member of a pool.
type Node struct {
	Name, UID string
	cluster.NodeConfig
	// Targeted nodes have been given the pool's target, and Pending ones have yet to reach it.
	Targeted, Pending bool
	// Ready has held its value since ReadySince. Unreachable says that the kubelet does not answer.
	Ready, Unreachable bool
	ReadySince         time.Time
	// Unready says why MCO would not choose the node, or is "".
	Unready string
	// Leaving nodes are being deleted, or have been cordoned or tainted for that by somebody other than MCO.
	Leaving bool
}

// Version is ClusterVersion.
type Version struct {
	Gate      gate.Gate
	ClusterID string
	// Current is the cluster's release, and Accepted the one that the CVO is working towards.
	Current, Accepted string
	// Requested and RequestedImage are spec.desiredUpdate. Unaccepted says that the CVO has not taken it.
	Requested, RequestedImage string
	Unaccepted                bool
	Upgrading, Failing        bool
	// Refusal is why the CVO does not take the request, and Progress what it says of the upgrade.
	Refusal, Progress string
}

// Pool returns the named pool, or nil.
func (c *Cluster) Pool(name string) *Pool {
	for i := range c.Pools {
		if c.Pools[i].Name == name {
			return &c.Pools[i]
		}
	}
	return nil
}

// Gate finds one gate. That of an object which is gone is released.
func (c *Cluster) Gate(ref cluster.Ref) gate.Gate {
	if ref == gate.Version && c.Version.Gate.Object == ref {
		return c.Version.Gate
	}
	if pool := c.Pool(ref.Name); pool != nil && ref != gate.Version {
		return pool.Gate
	}
	return gate.Gate{Object: ref, State: gate.Released}
}

// named returns those of the named pools that exist.
func (c *Cluster) named(names []string) []*Pool {
	pools := make([]*Pool, 0, len(names))
	for i := range c.Pools {
		if slices.Contains(names, c.Pools[i].Name) {
			pools = append(pools, &c.Pools[i])
		}
	}
	return pools
}

func (p *Pool) pending() bool { return p.Gate.PendingNodes > 0 }

func (p *Pool) pausedByOthers() bool { return p.Gate.Paused && !p.Gate.PausedByGate }

func (p *Pool) anyNode(is func(*Node) bool) bool {
	for i := range p.Nodes {
		if is(&p.Nodes[i]) {
			return true
		}
	}
	return false
}

func (p *Pool) nodesWhere(is func(*Node) bool) (nodes []*Node) {
	for i := range p.Nodes {
		if is(&p.Nodes[i]) {
			nodes = append(nodes, &p.Nodes[i])
		}
	}
	return nodes
}

func allForced(pools []*Pool) bool {
	return len(pools) > 0 && !slices.ContainsFunc(pools, func(pool *Pool) bool { return !pool.Gate.Forced() })
}

func namesOf(pools []*Pool) []string {
	names := make([]string, len(pools))
	for i, pool := range pools {
		names[i] = pool.Name
	}
	return names
}

func where(pools []*Pool, keep func(*Pool) bool) (kept []*Pool) {
	for _, pool := range pools {
		if keep(pool) {
			kept = append(kept, pool)
		}
	}
	return kept
}

func union(lists ...[]string) []string {
	joined := slices.Concat(lists...)
	slices.Sort(joined)
	return slices.Compact(joined)
}

func without(list, others []string) (rest []string) {
	for _, name := range list {
		if !slices.Contains(others, name) {
			rest = append(rest, name)
		}
	}
	return rest
}

func (r *Request) detail(reason string) gate.Detail {
	if r.Reason != "" {
		reason += "; " + r.Reason
	}
	return gate.Detail{Reason: reason}
}

// yielding is the run's actor once it is under way: whoever closes a gate meanwhile is not overruled.
func (r *Request) yielding() gate.Actor { return gate.Actor{Owner: r.Owner, Yields: true} }

func (r *Request) given(flags ...string) bool {
	return slices.ContainsFunc(flags, func(flag string) bool { return slices.Contains(r.Given, flag) })
}

func (in *Input) fresh(evaluation *Evaluation) bool {
	return evaluation != nil && in.Now.Sub(evaluation.At) <= Freshness
}

// hops reports whether the request takes the control plane to a release that it has not completed.
func (in *Input) hops() bool {
	version := &in.Cluster.Version
	return in.Request.To != "" && (version.Current != in.Request.To || version.Upgrading)
}

// overruled reports whether a person has forced every gate that the verdict would close.
func (in *Input) overruled(pools []*Pool) bool {
	if !in.hops() {
		return allForced(pools)
	}
	return in.Cluster.Version.Gate.Forced() && !slices.ContainsFunc(pools, func(pool *Pool) bool { return len(pool.Nodes) > 0 && !pool.Gate.Forced() })
}

// heldByOthers pools take nothing for now, and are left alone.
func (in *Input) heldByOthers(pool *Pool) bool {
	return pool.pausedByOthers() || !in.Request.yielding().MayOpen(pool.Gate)
}

// rollable leaves out the pools that somebody else has paused: they stay as they are.
func (c *Cluster) rollable(names []string) []string {
	return namesOf(where(c.named(names), func(pool *Pool) bool { return !pool.pausedByOthers() }))
}

func targets(pools []*Pool) map[string]string {
	rendered := make(map[string]string, len(pools))
	for _, pool := range pools {
		rendered[pool.Name] = pool.Target.Rendered
	}
	return rendered
}

func cloned[V any](from map[string]V) map[string]V {
	to := make(map[string]V, len(from))
	maps.Copy(to, from)
	return to
}

func (p *Pool) unrendered() bool { return p.Target.Rendered == "" }
