package dump

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
)

// idleNamespaces are in every cluster and run nothing, so a collector visits them only when it visits all.
var idleNamespaces = []string{"kube-public", "kube-node-lease"}

// claim is how much of a kind some files vouch for.
type claim struct {
	whole bool
	// in lists the namespaces that are whole, and occupied those that have objects.
	in, occupied sets.Set[string]
	// cause says why it is not whole.
	cause string
}

func newClaim() claim { return claim{in: sets.New[string](), occupied: sets.New[string]()} }

// coverage says how complete a kind is, and what would complete it.
func (e *contents) coverage(kind cluster.Kind) cluster.Coverage {
	info := kind.Info()
	if evidence.IsSecret(info) {
		return evidence.SecretCoverage()
	}
	recorded, isRecorded := e.savedCoverage(kind)
	bundled := e.bundledClaim(info)
	byHand := e.handClaim(kind, bundled)
	held := len(e.objects.Objects(kind))
	in := bundled.in.Union(byHand.in).Insert(recorded.CompleteIn...)
	cause := cmp.Or(byHand.cause, bundled.cause)
	switch {
	case recorded.Whole() && (held == 0 || recorded.State == cluster.Complete):
		return recorded
	case e.replaced.Has(info.ID), bundled.whole, byHand.whole, info.OnlyName != "" && held > 0, in.Has(info.OnlyNamespace):
		return cluster.Coverage{State: cluster.Complete}
	case isRecorded && cause == "" && (held == 0 || recorded.State == cluster.Partial):
		return recorded
	case info.Gathered && held > 0 && cause != "":
		return cluster.Coverage{State: cluster.Partial, Cause: cause, Remedy: "# Run against the live cluster"}
	case info.Gathered:
		return cluster.Coverage{State: cluster.Missing, Cause: cmp.Or(cause, "the dump does not hold them")}
	case held > 0 || in.Len() > 0:
		return e.withRemedy(info, cluster.Coverage{State: cluster.Partial, CompleteIn: slices.Sorted(maps.Keys(in)), Cause: cmp.Or(cause, e.leftOut(info))})
	case cause != "":
	case e.records.notServed(info), strings.HasSuffix(info.Group, ".openshift.io") && e.plainKubernetes():
		return cluster.Coverage{State: cluster.NotServed}
	case e.options.Complete && len(e.saved) == 0:
		return cluster.Coverage{State: cluster.Complete}
	}
	return e.withRemedy(info, cluster.Coverage{State: cluster.Missing, Cause: cmp.Or(cause, e.absence())})
}

// bundledClaim is listedClaim, unless the other objects contradict it.
func (e *contents) bundledClaim(info cluster.KindInfo) claim {
	result := e.listedClaim(info)
	if doubt := e.doubt(info); result.whole && doubt != "" {
		result.whole, result.cause = false, doubt
	}
	return result
}

// listedClaim is what the bundles' files, and those that a finished must-gather lacks, say of a kind.
func (e *contents) listedClaim(info cluster.KindInfo) claim {
	kind, result := groupKind(info), newClaim()
	for root, in := range e.inspections {
		if in.foundNone(info) && !e.records.notServed(info) && slices.ContainsFunc(e.bundled, func(f *file) bool { return f.place.root == root }) {
			result.whole = true
		}
	}
	var broken []*file
	for _, f := range e.bundled {
		switch {
		case f.place.kind != kind:
			continue
		case f.content.problem != nil:
			broken = append(broken, f)
		case f.place.extent == wholeKind:
			result.whole = true
		case f.place.extent == wholeNamespace:
			result.in.Insert(f.place.namespace)
		}
		for namespace := range f.content.held[kind] {
			result.occupied.Insert(namespace)
		}
	}
	result.whole = result.whole || info.Namespaced && e.everyNamespace(result.in)
	for _, f := range broken {
		// The list of a namespace makes up for a broken copy of one of its objects.
		if f.place.extent == wholeKind || !result.in.Has(f.place.namespace) {
			result.whole, result.cause = false, cmp.Or(result.cause, problemOf(f))
		}
	}
	return result
}

// everyNamespace reports whether a collector that went namespace by namespace visited them all.
func (e *contents) everyNamespace(visited sets.Set[string]) bool {
	return visited.HasAll(idleNamespaces...) && visited.HasAll("default", "kube-system") &&
		!slices.ContainsFunc(e.objects.Objects(cluster.Namespaces), func(namespace cluster.Object) bool { return !visited.Has(namespace.GetName()) })
}

// handClaim treats a kind that was saved by hand as complete, unless something shows that it is not.
func (e *contents) handClaim(wanted cluster.Kind, bundled claim) claim {
	info := wanted.Info()
	kind, result := groupKind(info), newClaim()
	var unreadable string
	var printed bool
	for _, f := range e.byHand {
		switch {
		case f.content.problem == nil:
			if namespaces := f.content.held[kind]; namespaces != nil {
				result.whole, result.occupied = true, result.occupied.Union(namespaces)
				printed = printed || e.printed.Has(f) && f.request == ""
			}
		case !e.concerns(f, kind):
		case e.broken(f):
			result.cause = cmp.Or(result.cause, problemOf(f))
		default:
			unreadable = problemOf(f)
		}
	}
	if !result.whole {
		result.cause = cmp.Or(result.cause, unreadable)
		return result
	}
	result.occupied.Delete("")
	if result.cause == "" && !e.options.Complete && (!printed || !info.Namespaced || info.OnlyName != "") {
		result.cause = cmp.Or(e.doubt(info), e.narrowness(info, result.occupied, bundled.occupied))
		if info.OnlyName != "" && result.occupied.Len() <= 2 {
			// Such objects are saved by name, so an absent one may still exist in the cluster.
			return newClaim()
		}
	}
	result.whole = result.cause == ""
	if !slices.ContainsFunc(e.byHand, func(f *file) bool { return e.broken(f) && e.concerns(f, kind) }) {
		result.in = result.occupied
	}
	return result
}

func problemOf(f *file) string { return fmt.Sprintf("%s: %v", f.name, f.content.problem) }

// leftOut says why a bundle holds only some objects of a kind.
func (e *contents) leftOut(info cluster.KindInfo) string {
	switch {
	case e.layout == loose:
		return "the dump holds only some"
	case e.layout == insights:
		return "an Insights archive holds only a sample"
	case e.layout == mustGather && (info.Namespaced || info.Kind == "Namespace"):
		return "a must-gather holds only the namespaces that it inspected, by default the platform's and no user's"
	case e.layout == mustGather:
		return "only those that were inspected by name are there"
	}
	return fmt.Sprintf("the %s holds only some namespaces", e.layout)
}

func (e *contents) absence() string {
	switch {
	case len(e.saved) > 0:
		return "the snapshot was saved without them"
	case e.layout != loose:
		return fmt.Sprintf("the %s does not hold them", e.layout)
	}
	return "the dump holds none; if the cluster has none, say so with --complete"
}
