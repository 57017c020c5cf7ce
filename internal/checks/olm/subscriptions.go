package olm

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/update"
)

// subscription leaves out spec.config, whose environment can hold credentials.
type subscription struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		Package         string `json:"name,omitempty"`
		Channel         string `json:"channel,omitempty"`
		Source          string `json:"source,omitempty"`
		SourceNamespace string `json:"sourceNamespace,omitempty"`
	} `json:"spec"`
	Status struct {
		CurrentCSV     string    `json:"currentCSV,omitempty"`
		InstalledCSV   string    `json:"installedCSV,omitempty"`
		InstallPlanRef reference `json:"installPlanRef,omitzero"`
		CatalogHealth  []struct {
			CatalogSourceRef reference `json:"catalogSourceRef"`
			Healthy          bool      `json:"healthy"`
		} `json:"catalogHealth,omitempty"`
		Conditions []condition `json:"conditions,omitempty"`
	} `json:"status"`
}

type reference struct {
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
}

type condition struct {
	Type               string      `json:"type"`
	Status             string      `json:"status"`
	Reason             string      `json:"reason,omitempty"`
	Message            string      `json:"message,omitempty"`
	LastTransitionTime metav1.Time `json:"lastTransitionTime,omitzero"`
}

type catalog struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		Image string `json:"image,omitempty"`
	} `json:"spec"`
	Status struct {
		ConnectionState struct {
			LastObservedState string `json:"lastObservedState,omitempty"`
		} `json:"connectionState"`
	} `json:"status"`
}

// With either annotation, a catalog's image follows the cluster's release.
const managedBy, imageTemplate = "operatorframework.io/managed-by", "olm.catalogImageTemplate"

var (
	subscriptions = cluster.Typed[subscription](cluster.KindInfo{
		ID: "subscriptions/olm", Group: "operators.coreos.com", Version: "v1alpha1", Kind: "Subscription", Resource: "subscriptions", Namespaced: true,
	}).Reading("spec", "status")
	catalogs = cluster.Typed[catalog](cluster.KindInfo{
		ID: "catalogsources/olm", Group: "operators.coreos.com", Version: "v1alpha1", Kind: "CatalogSource", Resource: "catalogsources", Namespaced: true,
	}).Reading("metadata.annotations."+managedBy, "metadata.annotations."+imageTemplate, "spec", "status")

	// releaseTag is how the index images of OpenShift's releases are tagged. A site's own v4.2 is more likely its own version.
	releaseTag = regexp.MustCompile(`:v(4\.[1-9][0-9]|5\.[0-9]+)(?:-[\w.-]+)?(?:@.*)?$`)
)

var (
	awaitsApproval = checks.Reason{
		Name: "ApprovalPending", Severity: checks.Warn,
		Doc: "Before an upgrade, an operator's update waits for a manual approval, so it meets the new release in its older version.",
		Fix: "Read the InstallPlan, and approve it if the target needs that version.",
	}
	catalogUnhealthy = checks.Reason{
		Name: "CatalogUnhealthy", Severity: checks.Warn,
		Doc: "Before an upgrade, a catalog that a Subscription uses does not answer or is gone, so its operators cannot be updated.",
		Fix: "Look at the CatalogSource and its pod, or point the Subscriptions at another catalog.",
	}
	catalogBehind = checks.Reason{
		Name: "CatalogBehind", Severity: checks.Warn,
		Doc: "A catalog that a Subscription uses has the image of a release before the target, and does not follow the cluster.",
		Fix: "Mirror the target's catalog, and change the CatalogSource's image once the upgrade has completed.",
	}
	unresolved = checks.Reason{
		Name: "SubscriptionUnresolved", Severity: checks.Warn,
		Doc: "Before an upgrade, OLM cannot resolve a Subscription, as when the catalog lacks its channel. No operator of its namespace is then updated.",
		Fix: "Choose a channel that the catalog has, or do what the message says.",
	}
)

func (s *subscription) holds(kind string) (condition, bool) {
	for _, c := range s.Status.Conditions {
		if c.Type == kind && c.Status == "True" {
			return c, true
		}
	}
	return condition{}, false
}

func (s *subscription) source() cluster.Ref {
	return cluster.Ref{Kind: catalogs.Info().Kind, Namespace: cmp.Or(s.Spec.SourceNamespace, s.Namespace), Name: s.Spec.Source}
}

// sourceUnhealthy looks past the condition, which is true for any catalog that the namespace can see.
func (s *subscription) sourceUnhealthy(patience update.Patience) (condition, bool) {
	c, holds := s.holds("CatalogSourcesUnhealthy")
	for _, health := range s.Status.CatalogHealth {
		if health.Healthy && health.CatalogSourceRef == (reference{s.source().Namespace, s.Spec.Source}) {
			holds = false
		}
	}
	return c, holds && !patience.Covers(c.LastTransitionTime.Time)
}

// reportSubscriptions only warns: none of this stalls an upgrade.
func reportSubscriptions(pass *checks.Pass, patience update.Patience) {
	all := subscriptions.All(pass.Snapshot)
	if !pass.Snapshot.Coverage(subscriptions).Whole() || len(all) > 0 && !pass.Snapshot.Coverage(catalogs).Whole() {
		pass.Note("Not every Subscription and CatalogSource was read.")
	}
	var sources []cluster.Ref
	users := map[cluster.Ref][]*subscription{}
	for _, s := range all {
		if users[s.source()] = append(users[s.source()], s); len(users[s.source()]) == 1 {
			sources = append(sources, s.source())
		}
		reportApproval(pass, s)
		reportResolution(pass, patience, s)
	}
	for _, source := range sources {
		reportCatalog(pass, patience, source, users[source])
	}
}

func reportApproval(pass *checks.Pass, s *subscription) {
	pending, holds := s.holds("InstallPlanPending")
	// A plan is shared by the Subscriptions of a namespace, also by those that it leaves as they are.
	if !holds || pending.Reason != "RequiresApproval" || s.Status.CurrentCSV != "" && s.Status.CurrentCSV == s.Status.InstalledCSV {
		return
	}
	ref, show := subscriptions.Ref(s), []string{"oc", "get", "installplans", "-n", s.Namespace}
	if plan := s.Status.InstallPlanRef.Name; plan != "" && !strings.HasPrefix(plan, "-") {
		show = append(show, plan, "-o", "yaml")
	}
	pass.Report(awaitsApproval, checks.Finding{
		Object:  ref,
		Message: fmt.Sprintf("Subscription %s has been waiting%s for the approval of %s", ref.Path(), update.For(pass.Snapshot, pending.LastTransitionTime.Time), cmp.Or(s.Status.CurrentCSV, "an update")),
		Fix:     checks.Advise("If the target needs that version, set spec.approved in the plan. That updates every operator which it lists:", checks.Command(show...)),
	})
}

// reportResolution blames one Subscription, where OLM writes the failure into all of a namespace.
func reportResolution(pass *checks.Pass, patience update.Patience, s *subscription) {
	failure, holds := s.holds("ResolutionFailed")
	if !holds || patience.Covers(failure.LastTransitionTime.Time) {
		return
	}
	alike := slices.DeleteFunc(slices.Clone(subscriptions.In(pass.Snapshot, s.Namespace)), func(other *subscription) bool {
		theirs, fails := other.holds("ResolutionFailed")
		return !fails || theirs.Message != failure.Message
	})
	words := strings.Fields(strings.ReplaceAll(failure.Message, ",", " "))
	named := slices.IndexFunc(alike, func(other *subscription) bool { return slices.Contains(words, other.Name) })
	if alike[max(named, 0)] != s {
		return
	}
	ref := subscriptions.Ref(s)
	pass.Report(unresolved, checks.Finding{
		Object: ref, Causes: []checks.Cause{{Check: "olm", Reason: catalogUnhealthy.Name, Object: s.source()}},
		Message: fmt.Sprintf("Subscription %s cannot be resolved%s", ref.Path(), update.Because(failure.Reason, failure.Message)),
		Fix: checks.Advise("See which channels the catalogs have for its package:", checks.Command("oc", "get", "packagemanifests", "-n", s.Namespace,
			"--field-selector=metadata.name="+s.Spec.Package, "-o", "custom-columns=CATALOG:.status.catalogSource,CHANNELS:.status.channels[*].name")),
	})
}

func reportCatalog(pass *checks.Pass, patience update.Patience, ref cluster.Ref, users []*subscription) {
	var names []string
	var fault string
	for _, s := range users {
		names = append(names, subscriptions.Ref(s).Path())
		if c, unhealthy := s.sourceUnhealthy(patience); unhealthy {
			fault = update.Because(c.Reason, c.Message)
		}
	}
	source, about := catalogs.Get(pass.Snapshot, ref.Namespace, ref.Name), fmt.Sprintf("catalog %s, of %s,", ref.Path(), checks.List(names))
	if source != nil && source.Status.ConnectionState.LastObservedState == "TRANSIENT_FAILURE" && !patience.Covers(source.CreationTimestamp.Time) {
		fault = " (TRANSIENT_FAILURE)"
	}
	if fault != "" {
		pass.Report(catalogUnhealthy, checks.Finding{
			Object: ref, Message: about + " is unhealthy" + fault,
			Fix: checks.Advise(catalogUnhealthy.Fix, checks.Command("oc", "get", "catalogsources,pods", "-n", ref.Namespace)),
		})
	}
	if source == nil || source.Annotations[managedBy] == "marketplace-operator" || source.Annotations[imageTemplate] != "" {
		return
	}
	if tag, target := releaseTag.FindStringSubmatch(source.Spec.Image), minorOf(pass.Scope.To); tag != nil && target != nil {
		if pinned := minorOf(tag[1]); pinned != nil && pinned.LessThan(target) {
			pass.Report(catalogBehind, checks.Finding{
				Object: ref, Message: fmt.Sprintf("%s is pinned to %s, the catalog of %s, and the target is %s", about, source.Spec.Image, tag[1], pass.Scope.To),
			})
		}
	}
}
