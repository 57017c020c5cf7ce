package nfs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// reportSilentServers reads what the probe saw, if it ran. A node that gave no answer matters only if it has a client.
func reportSilentServers(pass *checks.Pass, shares []*share) {
	if len(cluster.NodeFacts.All(pass.Snapshot)) == 0 {
		pass.Caveat(nodestate.DisksNotProbed)
	}
	hasClient := map[string]bool{}
	for _, s := range shares {
		for _, c := range s.clients {
			hasClient[c.Spec.NodeName] = true
		}
	}
	for _, facts := range cluster.NodeFacts.All(pass.Snapshot) {
		if why := cmp.Or(facts.Unanswered, facts.NFSUnknown); why != "" && hasClient[facts.Name] {
			pass.Unknown(checks.Gap{Kind: cluster.NodeFacts.Info().ID, Cause: fmt.Sprintf("the NFS mounts of %s are not known: %s", facts.Name, why), Remedy: facts.Remedy})
		}
		for _, mount := range facts.NFS {
			if mount.State == cluster.NFSSilent {
				reportSilent(pass, facts.Name, mount)
			}
		}
	}
}

func reportSilent(pass *checks.Pass, node string, mount cluster.NFSMount) {
	finding := checks.Finding{
		Severity: pass.Touched(node, checks.Block), Node: node, Object: cluster.NodeRef(node), Identity: node + "\x00" + mount.Server + "\x00" + mount.Export,
		Message: fmt.Sprintf("%s has %s:%s mounted, and the server does not answer it: %s", node, mount.Server, mount.Export, mount.Detail),
		Fix: checks.Advise("Bring the server back. If it is gone for good",
			checks.Command(append([]string{"oc", "debug", "node/" + node, "--", "chroot", "/host", "umount", "-f", "-l", "--"}, mount.MountPoints...)...)),
	}
	if mount.Soft {
		finding.Severity = checks.Warn
	} else {
		finding.Stalls = []string{node}
	}
	for _, pod := range pass.Snapshot.PodsOn(node) {
		if slices.ContainsFunc(mount.MountPoints, func(path string) bool { return strings.Contains(path, "/pods/"+string(pod.UID)+"/") }) {
			finding.Related = append(finding.Related, cluster.Pods.Ref(pod))
			finding.Causes = append(finding.Causes, checks.Cause{Check: "nfs", Reason: serverGone.Name, Object: cluster.Pods.Ref(pod)})
		}
	}
	pass.Report(serverSilent, finding)
}
