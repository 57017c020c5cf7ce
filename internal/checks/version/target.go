package version

import (
	"fmt"
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	utilversion "k8s.io/apimachinery/pkg/util/version"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/update"
)

func (v versionCheck) graphRetrieved() bool {
	return v.condition(configv1.RetrievedUpdates).Status == configv1.ConditionTrue
}

func (v versionCheck) graph() {
	condition := v.condition(configv1.RetrievedUpdates)
	if v.graphRetrieved() || condition.Status == "" && !update.Ahead(v.Pass) {
		return
	}
	v.report(graphUnreachable, checks.Finding{
		Message: "the update graph was not retrieved, so the target cannot be checked against it" + update.Because(condition.Reason, condition.Message),
		Fix:     showUpdates,
	})
}

// target holds the next hop against the update graph.
func (v versionCheck) target(to string) {
	status := v.version.Status
	var offered []string
	for _, release := range status.AvailableUpdates {
		offered = append(offered, release.Version)
	}
	if slices.Contains(offered, to) {
		// An offer can outlast the service that made it.
		if !v.graphRetrieved() && len(cluster.DeclaredRisks.All(v.Snapshot)) > 0 {
			v.declared(to)
		}
		return
	}
	i := slices.IndexFunc(status.ConditionalUpdates, func(u configv1.ConditionalUpdate) bool { return u.Release.Version == to })
	if i >= 0 {
		v.risks(status.ConditionalUpdates[i])
		return
	}
	if why := unsupported(update.Current(v.Snapshot), to); why != "" {
		v.report(unsupportedTarget, checks.Finding{Message: why, Fix: checks.Advise("Choose one of the releases on offer:", showUpdates)})
		return
	}
	if !v.graphRetrieved() {
		v.declared(to)
		return
	}
	finding := checks.Finding{
		Message: fmt.Sprintf("channel %q offers no update from %s to %s", v.version.Spec.Channel, update.Current(v.Snapshot), to),
		Fix:     checks.Advise("Choose one of the releases on offer:", showUpdates+" --include-not-recommended"),
		Causes:  []checks.Cause{{Check: "version", Reason: updateUnderway.Name}},
	}
	if len(offered) > 0 {
		finding.Message += "; it offers " + checks.List(offered)
	}
	channel := channelFor(v.version.Spec.Channel, to)
	if update.MinorAhead(v.Pass) && channel != v.version.Spec.Channel {
		finding.Fix = checks.Advise("Change to the target's channel, and check again:", checks.Command("oc", "adm", "upgrade", "channel", channel))
	}
	v.report(notOffered, finding)
}

// channelFor names the channel like the current one that holds a target. One that is not named after a minor release, as OKD's, stays.
func channelFor(current, target string) string {
	family, release, _ := strings.Cut(current, "-")
	minor := update.Minor(target)
	if minor == nil || update.Minor(release) == nil {
		return current
	}
	// Only even releases have an EUS channel, and it holds the odd release before.
	if family == "eus" && minor.Minor()%2 == 1 {
		minor = minor.AddMinor(1)
	}
	return family + "-" + minor.String()
}

// unsupported says why no update graph could offer a target, or returns "".
func unsupported(current, target string) string {
	from, fromErr := utilversion.ParseSemantic(current)
	to, toErr := utilversion.ParseSemantic(target)
	switch {
	case fromErr != nil || toErr != nil:
	case to.LessThan(from):
		return fmt.Sprintf("%s is older than the cluster's %s, and a downgrade is not supported", target, current)
	case to.Major() == from.Major() && to.Minor() > from.Minor()+1:
		return fmt.Sprintf("%s is more than one minor release ahead of %s; go through %d.%d first", target, current, from.Major(), from.Minor()+1)
	case from.Major() == 4 && to.Major() == 5 && from.Minor() < 22:
		return fmt.Sprintf("%s cannot be reached from %s; go through 4.22 first", target, current)
	case to.Major() > from.Major()+1 || to.Major() > from.Major() && to.Minor() > 0:
		return fmt.Sprintf("%s cannot be reached from %s in one update", target, current)
	}
	return ""
}

func (v versionCheck) risks(offer configv1.ConditionalUpdate) {
	if meta.IsStatusConditionTrue(offer.Conditions, "Recommended") {
		return
	}
	described := slices.Clone(offer.Risks)
	for _, risk := range v.version.Status.ConditionalUpdateRisks {
		if len(offer.Risks) == 0 && slices.Contains(offer.RiskNames, risk.Name) {
			described = append(described, risk)
		}
	}
	message := offer.Release.Version + " is supported but not recommended for this cluster"
	if recommended := meta.FindStatusCondition(offer.Conditions, "Recommended"); recommended != nil {
		message += update.Because(recommended.Reason, "")
	}
	for _, risk := range described {
		message += "; risk " + risk.Name + update.Because(risk.URL, risk.Message)
	}
	severity, advice := checks.Block, "Choose a recommended release, or read the risks and accept them with --allow-not-recommended:"
	if v.Scope.AllowNotRecommended {
		severity, advice = checks.Warn, "--allow-not-recommended accepts these risks. To read them:"
	}
	v.report(conditional, checks.Finding{Severity: severity, Message: message, Fix: checks.Advise(advice, showUpdates+" --include-not-recommended")})
}
