package version

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	utilversion "k8s.io/apimachinery/pkg/util/version"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/checks/internal/update"
)

var (
	notReachable = checks.Reason{
		Name: "NoUpdatePath", Severity: checks.Block,
		Doc: "The target's own metadata does not list the cluster's release among those from which it can be reached, and no update service offers it.",
		Fix: "Go through a release that the target lists, or take a later target.",
	}
	storedVersionDropped = checks.Reason{
		Name: "StoredVersionDropped", Severity: checks.Block,
		Doc: "A CRD of the target drops a version that is still in its `status.storedVersions`. The API server refuses that CRD, and the CVO tries it for ever.",
		Fix: "Write each object again, which stores it in the present version, and then take the old version out of storedVersions.",
	}
	configRefused = checks.Reason{
		Name: "ConfigRefused", Severity: checks.Block,
		Doc: "The target's schema refuses the spec of an object of config.openshift.io. It blocks if a required field is absent, or the target is before 4.17. Otherwise it warns, since the API server lets a field stay that a write does not change.",
		Fix: "Correct the field before the upgrade.",
	}
	manifestRefused = checks.Reason{
		Name: "ManifestRefused", Severity: checks.Block,
		Doc: "With `--trial`, the API server refused an object of the target in a dry run. It warns where the target's own API server or CRDs may accept it.",
		Fix: "Let the CVO's service account through the webhook, policy or quota that refuses it, or correct the live object.",
	}
	quotaInTheWay = checks.Reason{
		Name: "QuotaInTheWay", Severity: checks.Block,
		Doc: "A ResourceQuota refuses the next pod of one of the target's workloads: it wants limits that the pod lacks, or has no room for it beside the old one.",
		Fix: "Take the quota out of the platform's namespace, or raise it.",
	}
)

// manifestKinds are read only before an upgrade. With --release-manifests they are read whatever this check omits.
func manifestKinds() []cluster.Kind { return []cluster.Kind{cluster.CRDs, change.FeatureGates()} }

// manifests judges the release's own manifests, or as much of them as the probe has read.
func (v versionCheck) manifests() {
	release := cluster.Releases.Get(v.Snapshot, "", v.Scope.To)
	if release == nil {
		v.Caveat(update.ManifestsUnchecked)
		for _, other := range cluster.Releases.All(v.Snapshot) {
			v.Unknown(checks.Gap{
				Kind: cluster.Releases.Info().ID, Cause: fmt.Sprintf("the manifests are those of %s, and the target is %s", other.Name, v.Scope.To),
				Remedy: checks.Advise("Extract those of the target with `oc adm release extract --to`, and name that folder with --release-manifests."),
			})
		}
		if outline := v.probedOutline(); outline != nil {
			v.Note("The probe read the release's CRDs and the releases that lead to it. Its schemas and other objects take --release-manifests.")
			v.outline(outline)
		}
		return
	}
	v.Need(cluster.Releases)
	v.Need(cluster.CRDs)
	v.outline(&release.ReleaseOutline)
	v.schemas(release)
	v.quotas(release)
	for _, object := range release.Objects {
		if object.Refusal == "" || object.Object.Kind == cluster.CRDs.Info().Kind && len(v.dropped(object.Object.Name, &release.ReleaseOutline)) > 0 {
			continue
		}
		finding := checks.Finding{Object: object.Object, Message: fmt.Sprintf("the API server refuses %s as %s has it: %s", object.Object, v.Scope.To, object.Refusal)}
		if object.Doubtful {
			finding.Severity = checks.Warn
		}
		v.Report(manifestRefused, finding)
	}
}

func (v versionCheck) probedOutline() *cluster.ReleaseOutline {
	for _, facts := range cluster.NodeFacts.All(v.Snapshot) {
		if images := facts.Images; images != nil && images.Release != nil && images.Release.Version == v.Scope.To && images.Survey != nil && images.Survey.Release != nil {
			return images.Survey.Release
		}
	}
	return nil
}

func (v versionCheck) outline(outline *cluster.ReleaseOutline) {
	v.previous(outline.Previous)
	for _, name := range slices.Sorted(maps.Keys(outline.Versions)) {
		if dropped := v.dropped(name, outline); len(dropped) > 0 {
			crd := cluster.CRDs.Get(v.Snapshot, "", name)
			v.Report(storedVersionDropped, checks.Finding{
				Object: cluster.CRDs.Ref(crd), Fix: migration(crd, dropped),
				Message: fmt.Sprintf("%s drops %s of %s, in which objects may still be stored, so the API server will refuse the CRD", v.Scope.To, checks.List(dropped), name),
			})
		}
	}
}

// previous leaves the last word to an update service, which can add an edge that the metadata lacks.
func (v versionCheck) previous(previous []string) {
	status, current := v.version.Status, update.Current(v.Snapshot)
	offered := slices.ContainsFunc(status.AvailableUpdates, func(r configv1.Release) bool { return r.Version == v.Scope.To }) ||
		slices.ContainsFunc(status.ConditionalUpdates, func(u configv1.ConditionalUpdate) bool { return u.Release.Version == v.Scope.To })
	if offered || current == "" || len(previous) == 0 || slices.Contains(previous, current) {
		return
	}
	message := fmt.Sprintf("%s does not list %s among the releases from which it can be reached", v.Scope.To, current)
	var nearest *utilversion.Version
	if from, err := utilversion.ParseSemantic(current); err == nil {
		for _, name := range previous {
			if listed, err := utilversion.ParseSemantic(name); err == nil && from.LessThan(listed) && (nearest == nil || listed.LessThan(nearest)) {
				nearest = listed
			}
		}
	}
	if nearest != nil {
		message += "; the next that it lists is " + nearest.String()
	}
	v.report(notReachable, checks.Finding{Message: message})
}

func (v versionCheck) dropped(name string, outline *cluster.ReleaseOutline) []string {
	crd, kept := cluster.CRDs.Get(v.Snapshot, "", name), outline.Versions[name]
	if crd == nil || kept == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(crd.Status.StoredVersions), func(version string) bool { return slices.Contains(kept, version) })
}

// migration forgets the old versions only once every object has been written again. An empty patch writes one, and changes nothing in it.
func migration(crd *cluster.CRD, dropped []string) string {
	var storage string
	for _, version := range crd.Spec.Versions {
		if version.Storage {
			storage = version.Name
		}
	}
	if storage == "" || slices.Contains(dropped, storage) || strings.HasPrefix(crd.Name, "-") {
		return checks.Advise("The cluster still writes that version, so it cannot be migrated here. Go through a release that has both versions, or if no object is needed, delete the CRD:",
			checks.CommandOn("get", cluster.CRDs.Ref(crd), "-o", "yaml"))
	}
	stored, _ := json.Marshal([]string{storage}) // Strings always encode.
	list := checks.Command("oc", "get", crd.Name, "-A", "-o", `jsonpath={range .items[*]}{.metadata.name} {.metadata.namespace}{"\n"}{end}`)
	rewrite := checks.Command("oc", "patch", crd.Name) + ` "$name" --namespace="$ns" --type=merge -p '{}'`
	forget := checks.CommandOn("patch", cluster.CRDs.Ref(crd), "--subresource=status", "--type=merge", "-p", `{"status":{"storedVersions":`+string(stored)+`}}`)
	// Each oc starts a line, where the report adds the flags that name the cluster.
	return checks.Advise("This stores each object again as "+storage+", and forgets the old versions only if all of that worked:",
		"objects=$(", list, `) && echo "$objects" | (while read -r name ns; do [ -z "$name" ] ||`, rewrite+" || exit", "done) &&", forget)
}

func (v versionCheck) schemas(release *cluster.Release) {
	if len(release.Unread) > 0 {
		v.Caveat(checks.Caveat{Subject: "some config objects"})
		v.Note("These of config.openshift.io could not be read, and were not held against the release's schemas: " + checks.List(release.Unread) + ".")
	}
	// Kubernetes 1.30 began to let an unchanged field stay.
	kubernetes := update.Kubernetes(v.Scope.To)
	ratchets := kubernetes == nil || kubernetes.AtLeast(utilversion.MajorMinor(1, 30))
	for _, violation := range release.Violations {
		finding := checks.Finding{
			Object: violation.Object, Identity: fmt.Sprint(violation.Object, violation.Field, violation.Rule),
			Message: fmt.Sprintf("by the schema of %s, %s of %s %s", v.Scope.To, violation.Field, violation.Object, violation.Rule),
			Fix:     checks.Advise(configRefused.Fix, checks.CommandOn("edit", cluster.Ref{Kind: violation.CRD, Namespace: violation.Object.Namespace, Name: violation.Object.Name})),
		}
		if ratchets && !violation.Absent {
			finding.Severity = checks.Warn
			finding.Message += ", so a write that changes it will be refused unless it mends it"
		}
		v.Report(configRefused, finding)
	}
}
