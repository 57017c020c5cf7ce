package checks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/redact"
)

// Change is what the objects of -f would do to the pools.
type Change struct {
	Objects []ChangeObject `json:"objects,omitempty"`
	// Pools lists the pools whose rendered config would differ.
	Pools []PoolChange `json:"pools"`
	// Unjudged lists the other parts of the files that can touch a node, and Skipped the rest.
	Unjudged []Unjudged `json:"unjudged,omitempty"`
	Skipped  []Skipped  `json:"skipped,omitempty"`
}

// Skipped is a file or an object that was not judged.
type Skipped struct {
	Name string `json:"name"`
	// Kind is set for an object of a kind that touches no node.
	Kind   string `json:"kind,omitempty"`
	Reason string `json:"reason"`
}

// ChangeObject is one object of a change.
type ChangeObject struct {
	Object   cluster.Ref `json:"object"`
	Location *Location   `json:"location,omitempty"`
	// Pools names the pools that select it.
	Pools []string `json:"pools,omitempty"`
}

// PoolChange is the difference between a pool's rendered config and its next.
type PoolChange struct {
	Name   string `json:"name"`
	Nodes  int    `json:"nodes"`
	Drain  bool   `json:"drain"`
	Reboot bool   `json:"reboot"`
	// Assumed says why Drain and Reboot are the worst case and not worked out.
	Assumed         string        `json:"assumed,omitempty"`
	Files           []ChangeEntry `json:"files"`
	Units           []ChangeEntry `json:"units"`
	KernelArguments []ChangeEntry `json:"kernelArguments,omitempty"`
	Extensions      []ChangeEntry `json:"extensions,omitempty"`
	// Keys lists SSH keys and passwords, by user and digest.
	Keys []ChangeEntry `json:"keys,omitempty"`
	// Others lists any other field of the MachineConfig, such as kernelType.
	Others []ChangeEntry `json:"others,omitempty"`
}

// ChangeEntry is one thing that differs.
type ChangeEntry struct {
	Name string `json:"name"`
	// Action is "added", "changed" or "removed".
	Action string `json:"action"`
	// Diff holds the hunks of a unified diff, if that was asked for. Withheld says why they are not shown.
	Diff     string `json:"diff,omitempty"`
	Withheld string `json:"withheld,omitempty"`
}

// Location is a place in a file of the user's.
type Location struct {
	File string `json:"file"`
	// Line and Column count from 1, and are 0 where they are not known.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
}

// String is "50-chrony.yaml:12", or the file alone.
func (l Location) String() string {
	if l.Line == 0 {
		return l.File
	}
	return fmt.Sprintf("%s:%d", l.File, l.Line)
}

// LocationOf finds a field of a manifest. See [cluster.Manifest.Locate].
func LocationOf(manifest cluster.Manifest, path ...string) *Location {
	if manifest.File == "" {
		return nil
	}
	line, column := manifest.Locate(path...)
	return &Location{File: manifest.File, Line: line, Column: column}
}

// failIfUnrendered keeps a change that could not be rendered from passing, whichever checks ran.
func failIfUnrendered(report *Report, snapshot *cluster.Snapshot) {
	if snapshot.Lacks(cluster.MachineConfigPools) {
		report.Fail(errors.New("the change was not judged, since the cluster has no MachineConfigPools; flightgate lint needs none"))
	}
	for _, kind := range []cluster.Kind{cluster.MachineConfigPools, cluster.MachineConfigs, cluster.ClusterVersions} {
		if coverage := snapshot.Coverage(kind); !coverage.Whole() && report.Verdict == Go {
			report.Fail(fmt.Errorf("the change cannot be rendered without all %s: %s", kind.Info().ID, coverage.Cause))
		}
	}
}

// changeOf describes a snapshot's prediction, or else the configs that are rendered and pending.
func changeOf(snapshot *cluster.Snapshot, withDiffs bool) *Change {
	change, prediction := &Change{Pools: []PoolChange{}}, snapshot.Prediction()
	if prediction != nil {
		for _, object := range prediction.Objects {
			ref := cluster.Ref{Kind: object.GetKind(), Name: object.GetName()}
			change.Objects = append(change.Objects, ChangeObject{Object: ref, Location: LocationOf(object.Manifest), Pools: object.Pools})
		}
	}
	var differ *ignition.Differ
	if withDiffs {
		differ = &ignition.Differ{}
	}
	for _, pool := range snapshot.Pools() {
		to := cluster.MachineConfigs.Get(snapshot, "", pool.Target())
		var from *mcfgv1.MachineConfig
		if pending := pool.Pending(); prediction == nil && len(pending) > 0 {
			from = cluster.MachineConfigs.Get(snapshot, "", cluster.ConfigOf(pending[len(pending)-1]).Current)
		} else if snapshot.Predicted(pool.Target()) {
			from = prediction.Pool(pool.Name).Current
		}
		if from != nil && to != nil && from != to {
			change.Pools = append(change.Pools, poolChange(snapshot, pool, from, to, differ))
		}
	}
	return change
}

func poolChange(snapshot *cluster.Snapshot, pool *cluster.Pool, from, to *mcfgv1.MachineConfig, differ *ignition.Differ) PoolChange {
	diff := mco.Diff(from, to)
	change := PoolChange{
		Name: pool.Name, Nodes: len(pool.Nodes), Files: entries(diff.Files), Units: entries(diff.Units),
		KernelArguments: argumentEntries(diff.KernelArguments), Extensions: entries(diff.Extensions), Keys: entries(diff.Keys),
	}
	others := slices.Clone(diff.Fixed)
	if from.Spec.OSImageURL != to.Spec.OSImageURL {
		others = append(others, "osImageURL: "+to.Spec.OSImageURL)
	}
	if kernel := cmp.Or(to.Spec.KernelType, "default"); kernel != cmp.Or(from.Spec.KernelType, "default") {
		others = append(others, "kernelType: "+kernel)
	}
	if len(diff.KernelArguments) == 0 && !slices.Equal(from.Spec.KernelArguments, to.Spec.KernelArguments) {
		others = append(others, "the order or the number of kernel arguments")
	}
	for _, name := range others {
		change.Others = append(change.Others, ChangeEntry{Name: name, Action: mco.Changed})
	}
	// A node that is still on an older config takes that step too.
	starts := []string{from.Name}
	for _, node := range pool.Pending() {
		if current := cluster.ConfigOf(node).Current; current != to.Name && !slices.Contains(starts, current) {
			starts = append(starts, current)
		}
	}
	for _, start := range starts {
		cost := snapshot.ConfigChange(start, to.Name)
		change.Drain, change.Reboot, change.Assumed = change.Drain || cost.Drain, change.Reboot || cost.Reboot, cmp.Or(change.Assumed, cost.Assumed)
	}
	if differ != nil {
		change.addDiffs(differ, ignition.Of(from), ignition.Of(to))
	}
	return change
}

func (c *PoolChange) addDiffs(differ *ignition.Differ, from, to *ignition.Config) {
	for i := range c.Files {
		file := &c.Files[i]
		file.Diff, file.Withheld = differ.File(from.File(file.Name), to.File(file.Name))
	}
	for i := range c.Units {
		unit := &c.Units[i]
		unit.Diff, unit.Withheld = differ.Unit(from.Unit(unit.Name), to.Unit(unit.Name))
	}
}

func entries(differing []mco.Entry) []ChangeEntry {
	list := make([]ChangeEntry, len(differing))
	for i, entry := range differing {
		list[i] = ChangeEntry{Name: entry.Name, Action: entry.Action}
	}
	return list
}

// argumentEntries lists an argument whose secret is replaced as one that changed.
func argumentEntries(differing []mco.Entry) (list []ChangeEntry) {
	redacted := redact.Value(entries(differing))
	slices.SortStableFunc(redacted, func(a, b ChangeEntry) int { return cmp.Compare(a.Name, b.Name) })
	for _, entry := range redacted {
		if last := len(list) - 1; last < 0 || list[last].Name != entry.Name {
			list = append(list, entry)
		} else if list[last].Action != entry.Action {
			list[last].Action = mco.Changed
		}
	}
	return list
}
