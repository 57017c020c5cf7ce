// Package update tells the platform checks what kind of update is being judged, and how far along it is.
package update

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/version"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/redact"
)

// ManifestsUnchecked is the caveat of an upgrade whose release's manifests were not given.
var ManifestsUnchecked = checks.Caveat{Subject: "manifests", Flag: "--release-manifests"}

// Target is the release that a cluster upgrade goes to, or "" when only pools roll. A post-flight has it from its baseline.
func Target(pass *checks.Pass) string {
	if pass.Scope.To == "" && pass.Baseline != nil && pass.Scope.Phase == checks.Post {
		return pass.Baseline.To
	}
	return pass.Scope.To
}

// Current is the release that the cluster runs or is moving to, or "".
func Current(snapshot *cluster.Snapshot) string {
	if v := snapshot.ClusterVersion(); v != nil && v.Status.Desired.Version != "" {
		return v.Status.Desired.Version
	}
	return snapshot.Version()
}

// Ahead reports whether a cluster upgrade has yet to be accepted. The CVO looks at its preconditions only then.
func Ahead(pass *checks.Pass) bool {
	return pass.Scope.Phase == checks.Pre && pass.Scope.To != "" && pass.Scope.To != Current(pass.Snapshot)
}

// MinorAhead is Ahead for an upgrade to a later minor or major release. Where the current release is not known, any may be.
func MinorAhead(pass *checks.Pass) bool {
	if !Ahead(pass) {
		return false
	}
	from, to := Minor(Current(pass.Snapshot)), Minor(pass.Scope.To)
	if from == nil {
		pass.Need(cluster.ClusterVersions)
	}
	return from == nil || to == nil || from.LessThan(to)
}

// Minor is the major and minor of a version, or nil when it has none.
func Minor(text string) *version.Version {
	parsed, err := version.ParseGeneric(text)
	if err != nil {
		return nil
	}
	return version.MajorMinor(parsed.Major(), parsed.Minor())
}

// Kubernetes gives the Kubernetes of an OpenShift release: 4.21 has 1.34, and 5.0 has the same as 4.23. It is nil for any other.
func Kubernetes(release string) *version.Version {
	minor := Minor(release)
	switch {
	case minor == nil:
	case minor.Major() == 4:
		return version.MajorMinor(1, minor.Minor()+13)
	case minor.Major() == 5:
		return version.MajorMinor(1, minor.Minor()+36)
	}
	return nil
}

// Patience is the grace period in which a fault counts as transient. It is longer while nodes reboot on schedule.
type Patience struct {
	snapshot *cluster.Snapshot
	limit    time.Duration
}

// PatienceOf works out the grace period of a run.
func PatienceOf(pass *checks.Pass) Patience {
	snapshot, settings := pass.Snapshot, pass.Settings
	rebooting := func(node *corev1.Node) bool {
		ready := cluster.NodeCondition(node, corev1.NodeReady)
		return pass.OnSchedule(node) || cluster.NodeReady(node) && snapshot.Age(ready.LastTransitionTime.Time) <= settings.NotReadyGrace
	}
	switch {
	case mco.Installing(snapshot.ClusterVersion()):
		// A cluster that never finished installing gets no grace period.
		return Patience{snapshot, -1}
	case pass.Scope.Underway && mco.UpgradeInProgress(snapshot.ClusterVersion()),
		(pass.Scope.Underway || pass.Scope.Phase == checks.Post) && slices.ContainsFunc(cluster.Nodes.All(snapshot), rebooting):
		return Patience{snapshot, max(settings.RebootGrace, settings.NotReadyGrace)}
	}
	return Patience{snapshot, settings.NotReadyGrace}
}

// Covers reports whether a fault that began at a time is still young enough.
func (p Patience) Covers(since time.Time) bool {
	return !since.IsZero() && p.snapshot.Age(since) <= p.limit
}

// BrokenByRollout reports whether a run has a baseline in which a check had no such finding about an object.
func BrokenByRollout(pass *checks.Pass, check, reason string, object cluster.Ref) bool {
	if pass.Baseline == nil {
		return false
	}
	before := pass.Baseline.Result(check)
	return before != nil && before.Skipped == "" && len(before.Gaps) == 0 &&
		!slices.ContainsFunc(before.Findings, func(f checks.Finding) bool { return f.Reason == reason && f.Object == object })
}

// For is " for 12m", or "" when the start is not known.
func For(snapshot *cluster.Snapshot, since time.Time) string {
	if since.IsZero() {
		return ""
	}
	return " for " + checks.Duration(snapshot.Age(since))
}

// Because is " (Reason): message" on one line of bounded length, leaving out what is empty.
func Because(reason, message string) string {
	const most = 400
	var text string
	if reason != "" {
		text = " (" + reason + ")"
	}
	if runes := []rune(strings.Join(strings.Fields(redact.Text(message)), " ")); len(runes) > most {
		text += ": " + string(runes[:most]) + "..."
	} else if len(runes) > 0 {
		text += ": " + string(runes)
	}
	return text
}
