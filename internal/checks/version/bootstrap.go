package version

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
)

var bootstrapMarker = cluster.Typed[corev1.ConfigMap](cluster.KindInfo{
	ID: "configmaps/bootstrap", Version: "v1", Kind: "ConfigMap", Resource: "configmaps",
	Namespaced: true, OnlyNamespace: "kube-system", OnlyName: "bootstrap",
})

// bootstrap looks for the installer's mark that bootstrapping ended. A hosted cluster never had a bootstrap machine.
func (v versionCheck) bootstrap() {
	if v.Snapshot.Hosted() || mco.Installing(v.version) {
		return
	}
	ref := cluster.Ref{Kind: "ConfigMap", Namespace: "kube-system", Name: "bootstrap"}
	state, command := "does not exist", checks.CommandOn("create", ref, "--from-literal=status=complete")
	if marker := bootstrapMarker.Get(v.Snapshot, ref.Namespace, ref.Name); marker != nil {
		if marker.Data["status"] == "complete" {
			return
		}
		state = fmt.Sprintf("has the status %q", marker.Data["status"])
		command = checks.CommandOn("patch", ref, "--type=merge", "-p", `{"data":{"status":"complete"}}`)
	} else if coverage := v.Snapshot.Coverage(bootstrapMarker); !coverage.Covers(ref.Namespace) {
		// Its absence only warns, so not to see it is no gap.
		v.Caveat(checks.Caveat{Subject: "the end of bootstrapping"})
		v.Note("The ConfigMap kube-system/bootstrap could not be read: " + coverage.Cause + ".")
		return
	} else if cluster.Namespaces.Get(v.Snapshot, "", ref.Namespace) == nil {
		// Every cluster has that namespace, so a dump without it says nothing of its content.
		v.Note("The namespace kube-system was not collected, so its ConfigMap bootstrap was not looked for.")
		return
	}
	v.Report(bootstrapIncomplete, checks.Finding{
		Object:  ref,
		Message: fmt.Sprintf("the ConfigMap kube-system/bootstrap %s, so the API server operators of %s may wait for an installation that ended long ago", state, v.Scope.To),
		Fix:     checks.Advise(bootstrapIncomplete.Fix, command),
	})
}
