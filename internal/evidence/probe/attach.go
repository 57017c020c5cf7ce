package probe

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
)

// maxAge is how long before a snapshot facts may have been gathered.
const maxAge = 24 * time.Hour

const gatherAgain = "run `flightgate probe` on the node and add its output to --node-facts, or use --probe"

// AnotherBoot is why a node that has rebooted since its facts were gathered is unanswered.
const AnotherBoot = "its facts are from another boot"

// ByNode holds facts by the name of their Node.
type ByNode map[string]*cluster.Facts

// Match assigns gathered facts to the snapshot's nodes, and lists the names that fit none.
// If a node has two sets of facts, the newer is used. Facts that are out of date leave their node unanswered.
func Match(snapshot *cluster.Snapshot, gathered []*cluster.Facts) (matched ByNode, strangers []string) {
	matched = ByNode{}
	byAge := func(a, b *cluster.Facts) int { return a.ProbedAt.Compare(b.ProbedAt.Time) }
	for _, facts := range slices.SortedStableFunc(slices.Values(gathered), byAge) {
		node := nodeOf(snapshot, facts)
		switch {
		case node == nil:
			strangers = append(strangers, facts.Name)
		case facts.Unanswered != "":
			matched[node.Name] = unanswered(node.Name, facts.Unanswered, gatherAgain)
		case facts.BootID != "" && node.Status.NodeInfo.BootID != "" && facts.BootID != node.Status.NodeInfo.BootID:
			matched[node.Name] = unanswered(node.Name, AnotherBoot, gatherAgain)
		case !facts.ProbedAt.IsZero() && snapshot.Age(facts.ProbedAt.Time) > maxAge:
			matched[node.Name] = unanswered(node.Name, fmt.Sprintf("its facts are from %s, more than a day ago", facts.ProbedAt.UTC().Format(time.RFC3339)), gatherAgain)
		default:
			renamed := *facts
			renamed.Name, renamed.Namespace = node.Name, ""
			// When a file was gathered is not known, only that it was not in the future.
			noteClock(&renamed, time.Time{}, slices.MaxFunc([]time.Time{time.Now(), snapshot.Time}, time.Time.Compare))
			matched[node.Name] = &renamed
		}
	}
	return matched, strangers
}

// nodeOf allows for a host whose own name is not its Node's, as on most clouds.
func nodeOf(snapshot *cluster.Snapshot, facts *cluster.Facts) *corev1.Node {
	if node := cluster.Nodes.Get(snapshot, "", facts.Name); node != nil {
		return node
	}
	for _, fits := range []func(*corev1.Node) bool{
		func(node *corev1.Node) bool { return facts.BootID != "" && node.Status.NodeInfo.BootID == facts.BootID },
		func(node *corev1.Node) bool {
			return slices.ContainsFunc(node.Status.Addresses, func(a corev1.NodeAddress) bool { return strings.EqualFold(a.Address, facts.Name) })
		},
		func(node *corev1.Node) bool { return strings.HasPrefix(node.Name, strings.ToLower(facts.Name)+".") },
	} {
		candidates := slices.DeleteFunc(slices.Clone(cluster.Nodes.All(snapshot)), func(node *corev1.Node) bool { return !fits(node) })
		if len(candidates) == 1 {
			return candidates[0]
		}
	}
	return nil
}

// Lacking returns those of the nodes of which nothing is known.
func (f ByNode) Lacking(nodes []*corev1.Node) []*corev1.Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(node *corev1.Node) bool { return f[node.Name] != nil && f[node.Name].Unanswered == "" })
}

// Attach returns the snapshot with the facts in it. Each of the wanted nodes that has none is marked unanswered.
func (f ByNode) Attach(snapshot *cluster.Snapshot, wanted []*corev1.Node) *cluster.Snapshot {
	builder := snapshot.Fork()
	builder.Cover(cluster.NodeFacts, cluster.Coverage{State: cluster.Complete})
	for _, node := range wanted {
		if f[node.Name] == nil {
			builder.Add(cluster.NodeFacts, unanswered(node.Name, "--node-facts holds nothing for it", gatherAgain))
		}
	}
	usual := f.usualWinners()
	for _, facts := range f {
		builder.Add(cluster.NodeFacts, nameDeletedFiles(facts, usual))
	}
	return builder.Build(snapshot.Source, snapshot.Time)
}

// place is a directory as one program reads it.
type place struct{ reader, dir string }

// usualWinners returns the file that wins in each directory on most nodes.
func (f ByNode) usualWinners() map[place]string {
	type candidate struct {
		place
		file string
	}
	votes, usual := map[candidate]int{}, map[place]string{}
	for _, node := range slices.Sorted(maps.Keys(f)) {
		for _, dir := range f[node].CNI {
			if dir.Winner == "" {
				continue
			}
			here := candidate{place{dir.Reader, dir.Path}, dir.Winner}
			if votes[here]++; votes[here] > votes[candidate{here.place, usual[here.place]}] {
				usual[here.place] = here.file
			}
		}
	}
	return usual
}

// nameDeletedFiles says which file an empty directory lacks, where the node could not tell but its peers can.
func nameDeletedFiles(facts *cluster.Facts, usual map[place]string) *cluster.Facts {
	named := *facts
	named.CNI = slices.Clone(facts.CNI)
	for i := range named.CNI {
		dir := &named.CNI[i]
		file := cluster.CNIFile{Name: usual[place{dir.Reader, dir.Path}], Fault: cluster.CNIMissing}
		if dir.Fault == cluster.CNIMissing && len(dir.Files) == 0 && file.Name != "" {
			file.Detail = dir.PathOf(file) + " is missing"
			dir.Files, dir.Detail = []cluster.CNIFile{file}, file.Detail
		}
	}
	return &named
}

// noteClock records by how much a node's own time of probing lies outside the span in which it was probed.
func noteClock(facts *cluster.Facts, earliest, latest time.Time) {
	if facts.Host == nil || facts.ProbedAt.IsZero() {
		return
	}
	host := *facts.Host
	if facts.ProbedAt.After(latest) {
		host.ClockAheadSeconds = int64(facts.ProbedAt.Sub(latest).Seconds())
	} else if facts.ProbedAt.Time.Before(earliest) {
		host.ClockAheadSeconds = int64(facts.ProbedAt.Sub(earliest).Seconds())
	}
	facts.Host = &host
}
