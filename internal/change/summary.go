package change

import (
	"cmp"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/redact"
)

// Summary is what a change would do to the pools, as a report has it.
type Summary struct {
	Objects []ObjectSummary `json:"objects,omitempty"`
	// Pools lists the pools whose rendered config would differ.
	Pools []PoolSummary `json:"pools"`
	// Unjudged lists the other parts of the files that can touch a node, and Skipped the rest.
	Unjudged []Unjudged `json:"unjudged,omitempty"`
	Skipped  []Skipped  `json:"skipped,omitempty"`
}

// ObjectSummary is one object of a change.
type ObjectSummary struct {
	Object   cluster.Ref `json:"object"`
	Location *Location   `json:"location,omitempty"`
	Deleted  bool        `json:"deleted,omitempty"`
	// Pools names the pools that select it.
	Pools []string `json:"pools,omitempty"`
}

// PoolSummary is the difference between a pool's rendered config and its next.
type PoolSummary struct {
	Name   string `json:"name"`
	Nodes  int    `json:"nodes"`
	Drain  bool   `json:"drain"`
	Reboot bool   `json:"reboot"`
	// Assumed says why Drain and Reboot are the worst case and not worked out.
	Assumed         string  `json:"assumed,omitempty"`
	Files           []Entry `json:"files"`
	Units           []Entry `json:"units"`
	KernelArguments []Entry `json:"kernelArguments,omitempty"`
	Extensions      []Entry `json:"extensions,omitempty"`
	// Keys lists SSH keys and passwords, by user and digest.
	Keys []Entry `json:"keys,omitempty"`
	// Others lists any other field of the MachineConfig, such as kernelType.
	Others []Entry `json:"others,omitempty"`
}

// Entry is one thing that differs.
type Entry struct {
	Name string `json:"name"`
	// Action is "added", "changed" or "removed".
	Action string `json:"action"`
	// Diff holds the hunks of a unified diff, if that was asked for. Withheld says why they are not shown.
	Diff     string `json:"diff,omitempty"`
	Withheld string `json:"withheld,omitempty"`
}

// Summarize describes a prediction, or with none the configs that are rendered and pending. The snapshot has it applied.
func Summarize(snapshot *cluster.Snapshot, prediction *Prediction, withDiffs bool) *Summary {
	change := &Summary{Pools: []PoolSummary{}}
	if prediction != nil {
		for _, object := range prediction.Objects {
			change.Objects = append(change.Objects, ObjectSummary{Object: object.Ref(), Location: object.Location(), Pools: object.Pools})
		}
		for _, object := range prediction.Deleted {
			change.Objects = append(change.Objects, ObjectSummary{Object: object.Ref(), Deleted: true, Pools: object.Before})
		}
	}
	var texts *differ
	if withDiffs {
		texts = &differ{}
	}
	for _, pool := range snapshot.Pools() {
		to := cluster.MachineConfigs.Get(snapshot, "", pool.Target())
		var from *mcfgv1.MachineConfig
		var outcome Pool
		if prediction != nil {
			outcome = *cmp.Or(prediction.Pool(pool.Name), &outcome)
		}
		pending := pool.Pending()
		if outcome.Rendered != nil {
			from = outcome.Current
		} else if len(pending) > 0 && (prediction == nil || outcome.Starts) {
			from = cluster.MachineConfigs.Get(snapshot, "", cluster.ConfigOf(pending[len(pending)-1]).Current)
		}
		if from == nil || to == nil || from == to {
			continue
		}
		summary := poolSummary(snapshot, pool, from, to, texts)
		if outcome.Starts && outcome.Rendered == nil {
			summary.Nodes = len(pending)
		}
		if outcome.Rebuilt {
			summary.Others = append(summary.Others, Entry{Name: "the layered OS image", Action: nodeconfig.Changed})
		}
		change.Pools = append(change.Pools, summary)
	}
	return change
}

func poolSummary(snapshot *cluster.Snapshot, pool *cluster.Pool, from, to *mcfgv1.MachineConfig, texts *differ) PoolSummary {
	diff := nodeconfig.Diff(from, to)
	change := PoolSummary{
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
		change.Others = append(change.Others, Entry{Name: name, Action: nodeconfig.Changed})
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
	if texts != nil {
		change.addDiffs(texts, nodeconfig.Of(from), nodeconfig.Of(to))
	}
	return change
}

func (c *PoolSummary) addDiffs(texts *differ, from, to *nodeconfig.Config) {
	for i := range c.Files {
		file := &c.Files[i]
		file.Diff, file.Withheld = texts.file(from.File(file.Name), to.File(file.Name))
	}
	for i := range c.Units {
		unit := &c.Units[i]
		unit.Diff, unit.Withheld = texts.unit(from.Unit(unit.Name), to.Unit(unit.Name))
	}
}

func entries(differing []nodeconfig.Entry) []Entry {
	list := make([]Entry, len(differing))
	for i, entry := range differing {
		list[i] = Entry{Name: entry.Name, Action: entry.Action}
	}
	return list
}

// argumentEntries lists an argument whose secret is replaced as one that changed.
func argumentEntries(differing []nodeconfig.Entry) (list []Entry) {
	redacted := redact.Value(entries(differing))
	slices.SortStableFunc(redacted, func(a, b Entry) int { return cmp.Compare(a.Name, b.Name) })
	for _, entry := range redacted {
		if last := len(list) - 1; last < 0 || list[last].Name != entry.Name {
			list = append(list, entry)
		} else if list[last].Action != entry.Action {
			list[last].Action = nodeconfig.Changed
		}
	}
	return list
}
