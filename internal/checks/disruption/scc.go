package disruption

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal"
)

var sccChanges = checks.Reason{
	Name: "SCCChanges", Severity: checks.Warn,
	Doc: "A pod's replacement gets another SecurityContextConstraints (SCC) object than the running pod did, so it runs as another user or with other rights. " +
		"Before an upgrade this covers all of the platform's pods. It is `info` when the two set the same values.",
	Fix: "Name the SCC in the pods' annotation openshift.io/required-scc, take the priority off a site's own SCC, or restore the grant.",
}

// reportSCCChanges has a finding for each of the users' workloads. One SCC can catch dozens of the platform's, which share one.
func reportSCCChanges(pass *checks.Pass, result *rehearsal.Result) {
	var groups [][]rehearsal.SCCChange
	platform := map[string]int{}
	for _, change := range result.SCCChanges {
		if cluster.PlatformNamespace(change.Pod.Namespace) && change.To != "" && len(change.Differences) > 0 {
			if i, known := platform[change.To]; known {
				groups[i] = append(groups[i], change)
				continue
			}
			platform[change.To] = len(groups)
		}
		groups = append(groups, []rehearsal.SCCChange{change})
	}
	for _, group := range groups {
		// The one that may not start at all goes first.
		at := max(0, slices.IndexFunc(group, func(change rehearsal.SCCChange) bool { return change.NeedsUser }))
		group[0], group[at] = group[at], group[0]
		first := group[0]
		finding := checks.Finding{
			Severity: result.Severity(checks.Warn), Object: first.Workload, Identity: first.Workload.String(),
			Message: sccMessage(group), Fix: sccFix(pass.Snapshot, first),
		}
		if first.To != "" {
			finding.Related = []cluster.Ref{{Kind: cluster.SCCs.Info().Kind, Name: first.To}}
			if len(first.Differences) == 0 {
				finding.Severity = checks.Info
			}
		}
		pass.Report(sccChanges, finding)
	}
}

func sccMessage(group []rehearsal.SCCChange) string {
	first := group[0]
	if first.To == "" {
		return fmt.Sprintf("the upgrade replaces the pods of %s, and new ones will be refused: %s", first.Workload, first.Refusal)
	}
	message := fmt.Sprintf("a new pod of %s gets the SCC %s instead of %s, which ", first.Workload, first.To, first.From)
	if len(first.Differences) == 0 {
		return message + "sets the same values"
	}
	message += "changes its " + checks.List(first.Differences)
	if first.NeedsUser {
		message += ". It has runAsNonRoot, so it starts only if its image names a user by a number other than 0"
	}
	var others []string
	for _, change := range group[1:] {
		others = append(others, change.Workload.Path())
	}
	if len(others) > 0 {
		message += ". That SCC also takes " + checks.List(others)
	}
	return message
}

// shippedSCCs are OpenShift's own, which must not be edited.
var shippedSCCs = []string{"anyuid", "hostaccess", "hostmount-anyuid", "hostnetwork", "nonroot", "privileged", "restricted", "node-exporter", "machine-api-termination-handler"}

func sccFix(s *cluster.Snapshot, change rehearsal.SCCChange) string {
	next := cluster.SCCs.Get(s, "", change.To)
	family, _, _ := strings.Cut(change.To, "-v")
	switch {
	case change.Regrant != "":
		return checks.Advise(fmt.Sprintf("See that it runs without %s. Or, unless that was withdrawn on purpose, grant it again", change.From), change.Regrant)
	case change.To == "" || cluster.SCCs.Get(s, "", change.From) == nil:
		return checks.Advise("Compare the SCCs with those that the running pod was admitted by", checks.Command("oc", "get", "scc"))
	case !cluster.PlatformNamespace(change.Pod.Namespace) && slices.Contains([]string{"Deployment", "StatefulSet", "DeploymentConfig"}, change.Workload.Kind):
		patch := fmt.Sprintf(`{"spec":{"template":{"metadata":{"annotations":{"openshift.io/required-scc":%q}}}}}`, change.From)
		return checks.Advise("Keep its pods on "+change.From+", if that still admits them (this restarts them)", checks.CommandOn("patch", change.Workload, "--type=merge", "-p", patch))
	case next != nil && ptr.Deref(next.Priority, 0) > 0 && !slices.Contains(shippedSCCs, family):
		return checks.Advise("Have the pods that need "+change.To+" name it in the annotation openshift.io/required-scc. Then take its priority off",
			checks.CommandOn("patch", cluster.SCCs.Ref(next), "--type=merge", "-p", `{"priority":null}`))
	}
	return checks.Advise("Find out who granted "+change.To+" or changed it", checks.Command("oc", "adm", "policy", "who-can", "use", "scc", change.To, "-n", change.Pod.Namespace))
}
