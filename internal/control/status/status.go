// Package status says what a rollout is doing, whoever started it. It is a pure function of a snapshot. See docs/reference/status.md.
package status

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// Kind names the document. Its version is checks.APIVersion.
const Kind = "Status"

// State says in a word what a pool, or the whole cluster, is doing.
type State string

// The states, in order of precedence.
const (
	// Stalled: nothing will move on without help.
	Stalled State = "stalled"
	Rolling State = "rolling"
	// Paused: nodes have yet to update, and none is on its way.
	Paused State = "paused"
	// Unknown: the nodes or the pools could not be read.
	Unknown State = "unknown"
	Idle    State = "idle"
)

var precedence = []State{Stalled, Rolling, Paused, Unknown, Idle}

// Status is the cluster's rollout at one moment.
type Status struct {
	APIVersion string    `json:"apiVersion"`
	Kind       string    `json:"kind"`
	CapturedAt time.Time `json:"capturedAt"`
	State      State     `json:"state"`
	// Summary is the whole in one line.
	Summary string `json:"summary"`
	// Cluster is its name, if it has one.
	Cluster string `json:"cluster,omitempty"`
	// StalledSince is when it stopped moving, if anything dates that. Explain sets Causes.
	StalledSince time.Time `json:"stalledSince,omitzero"`
	Causes       []Cause   `json:"causes,omitempty"`
	// SecondsLeft leaves out the time that a pause will take, and is 0 in a stall.
	SecondsLeft int      `json:"secondsLeft"`
	Upgrade     *Upgrade `json:"upgrade,omitempty"`
	// Run is the `flightgate rollout` on record. A snapshot does not hold it, so the caller sets it.
	Run   *Run       `json:"rollout,omitempty"`
	Pools []Pool     `json:"pools"`
	Down  []Workload `json:"down"`
	// Gaps lists what could not be read.
	Gaps []checks.Gap `json:"gaps,omitempty"`
}

// Runner says whether a process is at work on the rollout on record.
type Runner string

// The states of a runner.
const (
	Alive Runner = "alive"
	// Stopped: it ended of its own accord, or on a signal.
	Stopped Runner = "stopped"
	// Dead: it no longer renews its Lease, and recorded no end.
	Dead Runner = "dead"
	// Unseen: its Lease could not be read.
	Unseen Runner = "unknown"
)

// Run is an unfinished `flightgate rollout`.
type Run struct {
	// Command resumes it. It is empty until the pre-flight has passed.
	Command string `json:"command,omitempty"`
	Step    string `json:"step"`
	Runner  Runner `json:"runner"`
	// Holder names the user and the host of a runner that is alive or dead.
	Holder string `json:"holder,omitempty"`
	// At is when the runner stopped, or last renewed its Lease.
	At     time.Time `json:"at,omitzero"`
	Reason string    `json:"reason,omitempty"`
}

// Kinds lists what Of reads, and more if that is given.
func Kinds(more ...cluster.Kind) []cluster.Kind {
	kinds := append(cluster.Essentials(), cluster.ClusterOperators, cluster.Pods, cluster.Budgets,
		cluster.Deployments, cluster.ReplicaSets, cluster.StatefulSets, cluster.DeploymentConfigs, cluster.ReplicationControllers)
	for _, kind := range more {
		if !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// Of says all but the times, which AddTimes adds.
func Of(snapshot *cluster.Snapshot, settings checks.Settings) *Status {
	s := &Status{
		APIVersion: checks.APIVersion, Kind: Kind, CapturedAt: snapshot.Time, State: Idle, Cluster: snapshot.Name(),
		Upgrade: upgradeOf(snapshot), Pools: []Pool{}, Down: DownIn(snapshot), Gaps: gapsOf(snapshot),
	}
	if !snapshot.Coverage(cluster.Nodes).Whole() || !snapshot.Coverage(cluster.MachineConfigPools).Whole() {
		s.State, s.Summary = Unknown, "the nodes or the pools could not be read"
		return s
	}
	if !snapshot.Coverage(cluster.ClusterVersions).Whole() {
		s.raise(Unknown)
	}
	last := signsIn(snapshot)
	for _, pool := range snapshot.Pools() {
		if len(pool.Nodes) > 0 {
			p := poolOf(snapshot, pool, settings, last, s.Upgrade != nil && s.Upgrade.beforeNodes)
			s.Pools, s.StalledSince = append(s.Pools, p), earliest(s.StalledSince, p.StalledSince)
			s.raise(p.State)
		}
	}
	if u := s.Upgrade; u != nil {
		s.raise(Rolling)
		nodesMove := slices.ContainsFunc(s.Pools, func(pool Pool) bool { return pool.State == Rolling })
		if since, stalled := u.stallOf(snapshot, settings, last, nodesMove); stalled {
			u.stalled, s.State, s.StalledSince = true, Stalled, earliest(s.StalledSince, since)
		}
	}
	s.nameChanges(snapshot)
	s.Summary = s.summary()
	return s
}

func (s *Status) raise(state State) {
	if slices.Index(precedence, state) < slices.Index(precedence, s.State) {
		s.State = state
	}
}

func (s *Status) summary() string {
	var parts []string
	if s.Upgrade != nil {
		parts = append(parts, "upgrading to "+s.Upgrade.To)
	}
	for _, pool := range s.Pools {
		if pool.State != Idle {
			parts = append(parts, fmt.Sprintf("%s: %d of %d updated", pool.Name, pool.Updated, pool.Total))
		}
	}
	if len(parts) == 0 {
		parts = append(parts, "no node is updating")
	}
	if len(s.Down) > 0 {
		parts = append(parts, checks.Count(len(s.Down), "workload")+" down")
	}
	return strings.Join(parts, "; ")
}

// SlowDrains names, for each drain that has lasted so long or has no date, the pod that holds it most firmly.
func (s *Status) SlowDrains(after time.Duration) []string {
	var lines []string
	for _, pool := range s.Pools {
		for _, node := range pool.Nodes {
			if len(node.Pods) == 0 || !node.CordonedAt.IsZero() && s.CapturedAt.Sub(node.CordonedAt) < after {
				continue
			}
			line := fmt.Sprintf("the drain of %s waits for pod %s: %s", node.Name, node.Pods[0].Pod.Path(), node.Pods[0].Message)
			if len(node.Pods) > 1 {
				line += fmt.Sprintf(" (and %s)", checks.Count(len(node.Pods)-1, "more pod"))
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func gapsOf(snapshot *cluster.Snapshot) []checks.Gap {
	var gaps []checks.Gap
	for _, kind := range Kinds() {
		coverage := snapshot.Coverage(kind)
		if !coverage.Whole() {
			gaps = append(gaps, checks.Gap{Kind: kind.Info().ID, Cause: coverage.Cause, Remedy: coverage.Remedy})
		}
	}
	return gaps
}
