package version

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/update"
	"example.com/flightgate/internal/mco"
)

var risksNotChecked = checks.Caveat{Subject: "update risks", Flag: "--graph-data"}

// declared holds the next hop against the graph data, for a cluster that has no update service.
func (v versionCheck) declared(to string) {
	from := update.Current(v.Snapshot)
	data := cluster.DeclaredRisks.Get(v.Snapshot, "", from)
	switch minor := update.Minor(to); {
	case mco.ReleaseOf(from).OKD:
		// The graph data is not about OKD's releases.
		v.Caveat(checks.Caveat{Subject: risksNotChecked.Subject})
		return
	case v.Snapshot.Coverage(cluster.DeclaredRisks).State == cluster.Partial:
		v.Need(cluster.DeclaredRisks)
		return
	case data == nil:
		v.Caveat(risksNotChecked)
		return
	case minor != nil && minor.String() == to:
		v.Caveat(checks.Caveat{Subject: risksNotChecked.Subject})
		v.Note("Risks are declared for single releases. To see those of the hop to " + to + ", name one with --to.")
		return
	case slices.Contains(data.Removed, to):
		v.report(notOffered, checks.Finding{
			Message: fmt.Sprintf("the graph data withdraws the update from %s to %s for every cluster", from, to),
			Fix:     checks.Advise("Choose another release."),
		})
		return
	case !data.HasChannels:
		v.Note("The graph data lists no channels, so it may be older than " + to + " and lack its risks.")
	case !slices.Contains(data.Releases, to):
		v.Unknown(checks.Gap{
			Kind: cluster.DeclaredRisks.Info().ID, Cause: "no channel of the graph data lists " + to + ", so its risks are not known",
			Remedy: checks.Advise("Pass --graph-data a copy that is newer than the release"),
		})
	}
	var described, fixes []string
	for _, risk := range data.Risks {
		if risk.To != to || risk.Applies == metav1.ConditionFalse {
			continue
		}
		text := "risk " + risk.Name + update.Because(risk.URL, risk.Message)
		if risk.Applies != metav1.ConditionTrue {
			text += " [it could not be evaluated" + update.Because("", risk.Failure) + "]"
		}
		described = append(described, text)
		if risk.FixedIn != "" {
			fixes = append(fixes, checks.Advise(risk.Name+" is fixed in "+risk.FixedIn+"."))
		}
	}
	if len(described) == 0 {
		return
	}
	severity, advice := checks.Block, "Choose another release, or read the risks and accept them with --allow-not-recommended."
	if v.Scope.AllowNotRecommended {
		severity, advice = checks.Warn, "--allow-not-recommended accepts these risks."
	}
	v.report(conditional, checks.Finding{
		Severity: severity, Fix: checks.Advise(advice, fixes...),
		Message: to + " is supported but, by the graph data, not recommended for this cluster; " + strings.Join(described, "; "),
	})
}
