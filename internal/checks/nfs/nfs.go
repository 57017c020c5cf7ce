// Package nfs asks whether each NFS server inside the cluster outlives its clients.
package nfs

import (
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal"
)

var (
	serverGone = checks.Reason{
		Name: "ServerGone", Severity: checks.Block,
		Doc: "A volume names a server inside the cluster that no longer exists or has no ready pod. Its clients cannot unmount, so their nodes cannot drain. " +
			"It warns when no client is on a rolling node.",
		Fix: "Bring the server back at that address, or delete the volume and force-unmount it on its clients' nodes.",
	}
	podAddress = checks.Reason{
		Name: "ServerByPodAddress", Severity: checks.Block,
		Doc: "A volume is mounted by its server pod's own address, directly or through a headless Service. The drain changes that address, and the mounts hang for good.",
		Fix: "Put a ClusterIP Service in front of the server and make the volume again with the Service's address.",
	}
	besideClient = checks.Reason{
		Name: "ServerBesideClient", Severity: checks.Block,
		Doc: "A server cannot leave a node that it shares with a client. The drain stops both at once, the client cannot unmount, and the server cannot return until the drain ends. " +
			"It warns when an earlier drain may put a client there.",
		Fix: "Stop the client or move it to another node before the rollout, and keep it off the server's node.",
	}
	serverLost = checks.Reason{
		Name: "ServerLost", Severity: checks.Block,
		Doc: "The drain removes a server that nothing brings back, while it has clients.",
		Fix: "Give the server a controller and a place to run, or stop its clients first.",
	}
	recyclerOutlives = checks.Reason{
		Name: "RecyclerOutlivesServer", Severity: checks.Block,
		Doc: "A volume with the Recycle policy is released, or about to be, and its server is gone or will be. The recycler pod hangs on the mount.",
		Fix: "Turn the volume to Retain, and delete its recycler pod.",
	}
	serverInterrupted = checks.Reason{
		Name: "ServerInterrupted", Severity: checks.Warn,
		Doc: "A server moves or reboots with its node. Its clients hang until it is back.",
		Fix: "Stop the clients for the rollout if they cannot tolerate the pause.",
	}
	serverSilent = checks.Reason{
		Name: "ServerSilent", Severity: checks.Block,
		Doc: "The probe found a mount whose server does not answer that node. A hard mount then hangs the drain; a soft one warns.",
		Fix: "Bring the server or the route to it back, or force-unmount the export on the node.",
	}
)

// Check is the `nfs` check.
var Check = checks.Check{
	ID:       "nfs",
	Category: "workloads",
	Question: "Will every NFS server outlive its clients and recyclers?",
	Doc: `Traces each NFS volume (in-tree, csi-driver-nfs, or inline in a pod) through a Service, a DNS name or a pod's or node's
address to its server, and follows server and clients through the rehearsal.

A server outside the cluster is fine, and no address is ever dialled from here: only ` + "`--probe`" + ` or ` + "`--node-facts`" + ` can show
that one does not answer. An address counts as inside when an object has it, or when it lies in OpenShift's pod or
service network or in a node's podCIDR.`,
	Reasons:  []checks.Reason{serverGone, podAddress, besideClient, serverLost, recyclerOutlives, serverInterrupted, serverSilent},
	Requires: []cluster.Kind{cluster.Nodes, cluster.Pods, cluster.PersistentVolumes},
	Uses:     slices.Concat([]cluster.Kind{cluster.Services, cluster.EndpointSlices, cluster.Networks, cluster.NodeFacts}, rehearsal.Kinds),
	Run:      run,
}

func run(pass *checks.Pass) error {
	shares := findShares(pass.Snapshot)
	reportSilentServers(pass, shares)
	if len(shares) == 0 {
		return nil
	}
	resolver := newResolver(pass)
	var nfsCheck *nfsCheck
	for _, s := range shares {
		server, inside := resolver.resolve(s.address, s)
		if !inside {
			continue
		}
		if nfsCheck == nil {
			result, err := rehearsal.Rollout.Get(pass)
			if err != nil {
				return err
			}
			nfsCheck = newJudge(pass, result)
		}
		nfsCheck.examine(s, server)
	}
	return nil
}
