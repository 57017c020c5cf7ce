// Package apis finds clients of the APIs that an upgrade removes.
package apis

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	apiserverv1 "github.com/openshift/api/apiserver/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/update"
)

var removedInUse = checks.Reason{
	Name: "RemovedAPIInUse", Severity: checks.Block,
	Doc: "The target no longer serves an API that clients called in the last 24 hours. It warns when the only callers are people at `oc`, `kubectl` or a browser.",
	Fix: "Move each caller to the API's successor, or update it. A call counts for 24 hours.",
}

// Check asks whether clients still call APIs that the target removes.
var Check = checks.Check{
	ID: "apis", Category: "platform",
	Question: "Do clients still call APIs that the target release removes?",
	Doc: `Reads APIRequestCounts before a minor update, and names the callers by user and user agent.

The platform's own controllers walk every API and are replaced by the update, so their calls do not count. The API server keeps
24 hours and its busiest callers only: a weekly job, or a manifest in Git, does not show.`,
	Reasons: []checks.Reason{removedInUse},
	Uses:    []cluster.Kind{cluster.APIRequestCounts, cluster.ClusterVersions},
	// The counts are bulky, and only an upgrade removes APIs.
	Omits: func(scope checks.Scope, _ bool) []cluster.Kind {
		if scope.BeforeUpgrade() {
			return nil
		}
		return []cluster.Kind{cluster.APIRequestCounts}
	},
	Run: run,
}

func run(pass *checks.Pass) error {
	if !update.MinorAhead(pass) {
		pass.Skip("only a minor update removes APIs")
		return nil
	}
	if pass.Need(cluster.APIRequestCounts) && pass.Snapshot.Coverage(cluster.APIRequestCounts).State == cluster.NotServed {
		pass.Skip("the cluster does not count API requests")
	}
	from, to := update.Kubernetes(update.Current(pass.Snapshot)), update.Kubernetes(pass.Scope.To)
	if to == nil {
		pass.Unknown(checks.Gap{Cause: "the Kubernetes version of " + pass.Scope.To + " is not known", Remedy: checks.Advise("Name an OpenShift release with --to.")})
		return nil
	}
	for _, api := range cluster.APIRequestCounts.All(pass.Snapshot) {
		removed := update.Minor(api.Status.RemovedInRelease)
		if removed != nil && to.AtLeast(removed) && (from == nil || from.LessThan(removed)) {
			reportCallers(pass, api)
		}
	}
	return nil
}

func reportCallers(pass *checks.Pass, api *apiserverv1.APIRequestCount) {
	calls, recorded := callsTo(api)
	callers := slices.SortedFunc(maps.Keys(calls), func(a, b caller) int {
		return cmp.Or(cmp.Compare(calls[b], calls[a]), cmp.Compare(a.user, b.user), cmp.Compare(a.agent, b.agent))
	})
	severity, names := checks.Warn, make([]string, len(callers))
	for i, c := range callers {
		names[i] = fmt.Sprintf("%s (%s, %s)", c.user, cmp.Or(c.agent, "no user agent"), checks.Count(int(calls[c]), "request"))
		if !c.interactive() {
			severity = checks.Block
		}
	}
	if !recorded && api.Status.RequestCount > 0 {
		severity, names = checks.Block, []string{fmt.Sprintf("clients that were not recorded (%s)", checks.Count(int(api.Status.RequestCount), "request"))}
	}
	if len(names) == 0 {
		return
	}
	ref := cluster.APIRequestCounts.Ref(api)
	pass.Report(removedInUse, checks.Finding{
		Object: ref, Severity: severity,
		Message: fmt.Sprintf("%s (Kubernetes %s) removes %s, which was called in the last 24 hours by %s", pass.Scope.To, api.Status.RemovedInRelease, api.Name, checks.List(names)),
		Fix: checks.Advise("Move these callers to the API's successor:", checks.CommandOn("get", ref, "-o",
			`jsonpath={range .status.last24h..byUser[*]}{.username}{"\t"}{.userAgent}{"\n"}{end}`)+" | sort -u"),
	})
}
