package dump

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/cluster"
)

// contents is everything that was read, grouped by how it was collected.
type contents struct {
	options Options
	kinds   *catalog
	records *records
	// objects is the snapshot before its coverage is known.
	objects *cluster.Snapshot
	// bundled files have a place in a layout, byHand were saved with `oc get`, and saved are flightgate's snapshots.
	bundled, byHand, saved []*file
	// layout is that of the first bundle, if there is one.
	layout layout
	// printed holds the files that the report's own command wrote.
	printed sets.Set[*file]
	// inspections holds each must-gather and inspect tree by its root.
	inspections map[string]*inspection
	// replaced holds the IDs of the kinds whose older objects gave way to a newer whole list.
	replaced sets.Set[string]
	// command collects what the dump lacks. It is the same for every kind, so remedy builds it once.
	command string
}

func newContents(options Options, collector *collector, records *records) *contents {
	e := &contents{options: options, kinds: collector.decoder.kinds, records: records, objects: collector.builder.Build("", time.Time{})}
	files := e.placeClusterInfo(collector.files)
	e.printed, e.replaced = e.printedFiles(files), sets.New[string]()
	for _, f := range files {
		switch root, inBundle := records.rootAbove(f.path); {
		case f.content.saved != nil:
			e.saved = append(e.saved, f)
		case f.place.layout != loose:
			e.bundled = append(e.bundled, f)
		case f.named || !inBundle || e.printed.Has(f):
			e.byHand = append(e.byHand, f)
		case root == path.Dir(f.path) && records.roots[root] == mustGather && f.content.problem == nil:
			// The file was added by hand. One in a deeper folder could be a collector's list of a single namespace.
			e.byHand = append(e.byHand, f)
		}
	}
	if len(e.bundled) > 0 {
		e.layout = e.bundled[0].place.layout
	}
	e.weighInspections()
	return e
}

// clusterInfoKinds is what `kubectl cluster-info dump` lists for each namespace, in its order.
var clusterInfoKinds = []string{"Event", "ReplicationController", "Service", "DaemonSet", "Deployment", "ReplicaSet", "Pod"}

// placeClusterInfo recognises `kubectl cluster-info dump`, whose paths alone do not tell it from files saved by hand.
func (e *contents) placeClusterInfo(files []*file) []*file {
	folders := sets.New[string]()
	for _, f := range files {
		if f.place.layout == loose && stem(f.path) == "replication-controllers" {
			folders.Insert(path.Dir(f.path))
			e.records.roots[path.Dir(path.Dir(f.path))] = clusterInfo
		}
	}
	var placed []*file
	for _, f := range files {
		folder, lists := path.Dir(f.path), f.content.typedLists
		switch {
		case f.place.layout != loose:
		case folders.Has(folder):
			f.place = place{layout: clusterInfo, kind: e.kinds.byWord(stem(f.path)), namespace: path.Base(folder), extent: wholeNamespace}
		case e.records.roots[folder] == clusterInfo && stem(f.path) == "nodes":
			f.place = place{layout: clusterInfo, kind: groupKind(cluster.Nodes.Info()), extent: wholeKind}
		case len(lists) > len(clusterInfoKinds) && lists[0] == "Node" && slices.Equal(lists[1:1+len(clusterInfoKinds)], clusterInfoKinds):
			placed = append(placed, e.unfoldClusterInfo(f)...)
			continue
		}
		placed = append(placed, f)
	}
	return placed
}

// unfoldClusterInfo turns a dump that was printed as one stream into the files that it would have been in a folder.
func (e *contents) unfoldClusterInfo(stream *file) (files []*file) {
	add := func(at place) {
		at.layout = clusterInfo
		files = append(files, &file{name: stream.name, path: stream.path, place: at, content: stream.content})
	}
	add(place{kind: groupKind(cluster.Nodes.Info()), extent: wholeKind})
	namespaces := sets.New[string]()
	for _, held := range stream.content.held {
		namespaces = namespaces.Union(held)
	}
	// An empty list does not name its namespace. Two without pods are the ones that only --all-namespaces brings.
	if stream.content.emptyPodLists >= len(idleNamespaces) && namespaces.HasAll("default", "kube-system") {
		namespaces.Insert(idleNamespaces...)
	}
	for namespace := range namespaces.Delete("") {
		for _, kind := range clusterInfoKinds {
			add(place{kind: e.kinds.byWord(kind), namespace: namespace, extent: wholeNamespace})
		}
	}
	return files
}

// refusal says why the dump cannot be used at all, or returns nil.
func (e *contents) refusal() error {
	for _, f := range e.byHand {
		// With no telling which kind it held, no kind can be trusted.
		unplaced := len(e.kinds.namedIn(f.path)) == 0 && (len(f.content.held) == 0 || e.options.Complete)
		if e.broken(f) && unplaced && f.request == "" {
			return fmt.Errorf("%s: %w", f.name, f.content.problem)
		}
		if f.content.complaint != "" && e.options.Complete {
			return fmt.Errorf("--complete is refused: %s says that something was not listed: %.200q", f.name, f.content.complaint)
		}
	}
	if err := e.emptiness(); err != nil {
		return err
	}
	if e.options.Complete && e.layout != loose {
		return fmt.Errorf("--complete is refused: %s is a %s, which leaves objects out", sourceName(e.options), e.layout)
	}
	if e.options.Complete && len(cluster.Nodes.All(e.objects)) == 0 {
		return fmt.Errorf("--complete is refused: %s holds no Nodes, so it is not a whole cluster", sourceName(e.options))
	}
	return e.strangers()
}

// broken tells a file that was meant to hold objects from one that merely lies beside them, such as a note.
func (e *contents) broken(f *file) bool {
	problem := f.content.problem
	return problem != nil && (f.content.objects > 0 || hasDataExtension(f.path) && !errors.Is(problem, errForeign))
}

func (e *contents) emptiness() error {
	files := slices.Concat(e.bundled, e.byHand, e.saved)
	if slices.ContainsFunc(files, func(f *file) bool { return f.content.problem == nil }) {
		return nil
	}
	for _, f := range files {
		if !errors.Is(f.content.problem, errForeign) {
			return fmt.Errorf("%s: %w", f.name, f.content.problem)
		}
	}
	return fmt.Errorf("%s: %w that the checks read: want a must-gather, a support bundle, a snapshot, or files from `oc get ... -o yaml`",
		sourceName(e.options), errForeign)
}

// strangers detects a dump that mixes one cluster's nodes with another's pods, when no object carries a cluster ID.
func (e *contents) strangers() error {
	holder := func(kind cluster.Kind) *file {
		for _, f := range slices.Concat(e.byHand, e.bundled) {
			if f.content.held[groupKind(kind.Info())].Len() > 0 {
				return f
			}
		}
		return nil
	}
	nodes, pods := holder(cluster.Nodes), holder(cluster.Pods)
	if nodes == nil || pods == nil || nodes.name == pods.name || nodes.place.layout != loose && nodes.place.root == pods.place.root {
		return nil
	}
	hosts := sets.New[string]()
	for _, pod := range cluster.Pods.All(e.objects) {
		if cluster.Nodes.Get(e.objects, "", pod.Spec.NodeName) != nil {
			return nil
		}
		hosts.Insert(pod.Spec.NodeName)
	}
	if hosts.Delete("").Len() < 2 {
		return nil
	}
	return fmt.Errorf("%s and %s are from different clusters: no pod runs on any of the nodes", nodes.name, pods.name)
}

// concerns reports whether a file saved by hand holds a kind, or by its name should.
func (e *contents) concerns(f *file, kind schema.GroupKind) bool {
	return f.content.held[kind] != nil || slices.Contains(e.kinds.namedIn(f.path), kind)
}
