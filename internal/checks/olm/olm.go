// Package olm checks the operators that the Operator Lifecycle Manager installed.
package olm

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/version"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/update"
	"example.com/flightgate/internal/rolloutplan"
)

// copiedLabel marks the copy of a ClusterServiceVersion that OLM puts in every namespace that the operator watches.
const copiedLabel = "olm.copiedFrom"

// serviceVersion holds the few fields of a ClusterServiceVersion that the check reads. A whole one can take megabytes.
type serviceVersion struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Status struct {
		Phase              string      `json:"phase,omitempty"`
		Reason             string      `json:"reason,omitempty"`
		Message            string      `json:"message,omitempty"`
		LastTransitionTime metav1.Time `json:"lastTransitionTime,omitzero"`
	} `json:"status"`
}

var serviceVersions = cluster.Typed[serviceVersion](cluster.KindInfo{
	ID: "clusterserviceversions/installed", Group: "operators.coreos.com", Version: "v1alpha1",
	Kind: "ClusterServiceVersion", Resource: "clusterserviceversions", Namespaced: true, LabelSelector: "!" + copiedLabel,
}).Reading("metadata.annotations.operatorframework.io/properties", "metadata.annotations.olm.properties", "status")

var (
	failed = checks.Reason{
		Name: "OperatorFailed", Severity: checks.Warn,
		Doc: "An installed operator's ClusterServiceVersion is Failed. That stalls no rollout, so it blocks only where the baseline shows that the rollout broke it.",
		Fix: "Fix what its status names, or uninstall the operator.",
	}
	unsettled = checks.Reason{
		Name: "OperatorPending", Severity: checks.Warn,
		Doc: "An operator has been installing or waiting for its requirements for longer than `notReadyGrace`.",
		Fix: "Provide what its status says is missing, or uninstall the operator.",
	}
	maxExceeded = checks.Reason{
		Name: "MaxVersionExceeded", Severity: checks.Block,
		Doc: "An operator's `olm.maxOpenShiftVersion` is below the target of a minor update, or cannot be parsed. Before any other rollout this is `info`.",
		Fix: "Update the operator to a release that supports the target, through its Subscription.",
	}
	betweenHops = checks.Reason{
		Name: "UpdateBetweenHops", Severity: checks.Warn,
		Doc: "On an EUS path, an operator's `olm.maxOpenShiftVersion` allows the first hop and stops the second.",
		Fix: "Update the operator through its Subscription, at the latest once the first hop has completed.",
	}
)

// Check asks whether the installed operators are healthy and allow the update.
var Check = checks.Check{
	ID: "olm", Category: "platform",
	Question: "Are the installed operators healthy, and do they support the target release?",
	Doc: `Reads each ClusterServiceVersion once, leaving out the copies in other namespaces. One that is being replaced or deleted is
not a fault. Before an upgrade it also reads the Subscriptions and the catalogs that they use, which only warn.
ClusterExtensions are not read: their limit shows as Upgradeable=False in ` + "`operators`" + `.`,
	Reasons:  []checks.Reason{failed, unsettled, maxExceeded, betweenHops, awaitsApproval, catalogUnhealthy, catalogBehind, unresolved},
	Requires: []cluster.Kind{serviceVersions},
	Uses:     []cluster.Kind{cluster.ClusterVersions, cluster.Nodes, subscriptions, catalogs},
	Omits: func(scope checks.Scope, _ bool) []cluster.Kind {
		if scope.BeforeUpgrade() {
			return nil
		}
		return []cluster.Kind{subscriptions, catalogs}
	},
	Run: run,
}

func run(pass *checks.Pass) error {
	if pass.Snapshot.Lacks(serviceVersions) {
		pass.Skip("the cluster has no " + serviceVersions.Info().Resource)
	}
	patience := update.PatienceOf(pass)
	if update.Ahead(pass) && !pass.Scope.Underway {
		reportSubscriptions(pass, patience)
	}
	for _, operator := range serviceVersions.All(pass.Snapshot) {
		if _, copied := operator.Labels[copiedLabel]; copied || operator.Status.Reason == "Copied" {
			continue
		}
		reportPhase(pass, patience, operator)
		if pass.Scope.Phase == checks.Pre && !pass.Scope.Underway {
			reportLimit(pass, operator)
		}
	}
	return nil
}

func reportPhase(pass *checks.Pass, patience update.Patience, operator *serviceVersion) {
	status, ref := operator.Status, serviceVersions.Ref(operator)
	young := patience.Covers(status.LastTransitionTime.Time)
	finding := checks.Finding{
		Object: ref, Fix: checks.CommandOn("describe", ref),
		Message: fmt.Sprintf("operator %s has been %s%s%s", ref.Path(), status.Phase,
			update.For(pass.Snapshot, status.LastTransitionTime.Time), update.Because(status.Reason, status.Message)),
	}
	switch status.Phase {
	case "Failed":
		if young && pass.Scope.Underway {
			return
		}
		if !young && update.BrokenByRollout(pass, "olm", failed.Name, ref) {
			finding.Severity = checks.Block
		}
		pass.Report(failed, finding)
	case "Pending", "InstallReady", "Installing", "Unknown":
		if !young {
			pass.Report(unsettled, finding)
		}
	}
}

func reportLimit(pass *checks.Pass, operator *serviceVersion) {
	declared, found := maxVersion(operator)
	if !found {
		return
	}
	ref, limit := serviceVersions.Ref(operator), minorOf(declared)
	if parsed, err := version.ParseGeneric(declared); err == nil && parsed.Patch() > 0 {
		limit = nil
	}
	finding := checks.Finding{
		Object:  ref,
		Message: fmt.Sprintf("operator %s supports OpenShift up to %s", ref.Path(), declared),
		Fix: checks.Advise("Move its Subscription to a channel with a later release, and approve the InstallPlan:",
			checks.Command("oc", "get", "subscriptions.operators.coreos.com,installplans", "-n", ref.Namespace)),
	}
	if limit == nil {
		finding.Message = fmt.Sprintf("operator %s has the invalid maxOpenShiftVersion %q", ref.Path(), declared)
	}
	current, hops := minorOf(update.Current(pass.Snapshot)), update.Hops(pass)
	stopped := slices.IndexFunc(hops, func(hop string) bool {
		target := minorOf(hop)
		return limit == nil || target != nil && limit.LessThan(target) || current != nil && current.AtLeast(limit)
	})
	reason := maxExceeded
	switch minor := update.MinorAhead(pass); {
	case minor && stopped >= 0:
		finding.Message += ", which stops the update to " + hops[stopped]
		pass.BeforeHop(hops[stopped], rolloutplan.HopStep{Action: rolloutplan.UpdateOperator, Name: ref.Path()})
		if stopped > 0 {
			reason = betweenHops
			finding.Message += ", though not the hop to " + hops[0]
		}
	case !minor && (limit == nil || current != nil && current.AtLeast(limit)):
		finding.Severity = checks.Info
		finding.Message += ", which will stop the next minor update, though not this rollout"
	default:
		return
	}
	pass.Report(reason, finding)
}

// minorOf takes 4.23 for 5.0, as OLM does.
func minorOf(text string) *version.Version {
	minor := update.Minor(text)
	if minor != nil && minor.EqualTo(version.MajorMinor(4, 23)) {
		return version.MajorMinor(5, 0)
	}
	return minor
}

type property struct {
	Type string
	// Value stays as written, because 4.10 is often a JSON number.
	Value json.RawMessage
}

// maxVersion looks in the properties that OLM projects from the bundle, and then in those that the author wrote.
func maxVersion(operator *serviceVersion) (string, bool) {
	var projected struct{ Properties []property }
	var written []property
	// An annotation that is absent or malformed declares nothing.
	_ = json.Unmarshal([]byte(operator.Annotations["operatorframework.io/properties"]), &projected)
	_ = json.Unmarshal([]byte(operator.Annotations["olm.properties"]), &written)
	for _, properties := range [][]property{projected.Properties, written} {
		var limits []string
		for _, p := range properties {
			if p.Type == "olm.maxOpenShiftVersion" {
				limits = append(limits, strings.Trim(string(p.Value), `"`))
			}
		}
		// Two limits make no version, and OLM calls them invalid.
		if len(limits) > 1 {
			return "both " + strings.Join(limits, " and "), true
		} else if len(limits) == 1 {
			return limits[0], true
		}
	}
	return "", false
}
