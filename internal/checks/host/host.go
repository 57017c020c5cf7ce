// Package host judges what the probe saw of each node's disk, operating system and hardware.
package host

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
)

// Check is the host check.
var Check = checks.Check{
	ID:       "host",
	Category: "nodes",
	Question: "Is each node's own disk, OS and hardware fit for this update?",
	Doc: `The check needs ` + "`--probe` or `--node-facts`" + `. Without them it only warns of what the cluster's monitoring shows: the clock, and before an upgrade the room in /boot and /sysroot. It judges:

- drift from the node's current config, by the machine-config daemon's own rules;
- what the pending change, or one given with ` + "`-f`" + `, will meet on the disk, in the kernel and on the PCI bus;
- local changes to the OS, and room for a new one;
- whether the node will boot and join again;
- on masters before an upgrade, the age of etcd's backup, if the policy says where backups are;
- rules for the faults of single releases, built in and from the policy.

These are fine: files that MCO does not manage, and the three that it does not validate; more kernel arguments than the config has;
the packages of an extension or a kernel type; a rollback deployment; a ` + "`noauto`" + ` mount; a program that may fail or that the change
brings; and whatever a node shows while MCO is updating it on schedule.`,
	Reasons: []checks.Reason{
		fileDrift, argumentDrift, imageDrift, configDiffers,
		pathBlocked, ownerMissing, programMissing, runtimeMissing, unitMissing, moduleMissing, pciDeviceMissing,
		layered, staged, selinuxChanged, forceFile, noRoom,
		cpuTooOld, deviceAbsent, hostnameChanges, certificateExpires, clockOff,
		backupOld, releaseFault,
	},
	Uses:  []cluster.Kind{cluster.Nodes, cluster.MachineConfigs, cluster.NodeFacts, cluster.NodeMetrics},
	Probe: newPlan,
	Run:   run,
}

// mostOfAKind bounds the findings of one reason on one node. A disk that was wiped differs in every file.
const mostOfAKind = 10

// hostCheck is one run.
type hostCheck struct {
	*checks.Pass
	rules []rule
	// needs is by the names of the current and the target config.
	needs map[[2]string]*nodeconfig.HostNeeds
	// blind lists the nodes that share each gap, and nodesOf those that share each note.
	blind   map[checks.Gap][]string
	nodesOf map[string][]string
	// devicesJudged is by pool.
	devicesJudged map[string]bool
}

// nodeCheck judges one node.
type nodeCheck struct {
	*hostCheck
	node  *corev1.Node
	pool  *cluster.Pool
	facts *cluster.HostFacts
	// probed is the whole document.
	probed *cluster.Facts
	// change is nil when none is known to be pending.
	change   *nodeconfig.HostNeeds
	reported map[string]int
}

func run(pass *checks.Pass) error {
	c := &hostCheck{Pass: pass, needs: map[[2]string]*nodeconfig.HostNeeds{}, blind: map[checks.Gap][]string{}, nodesOf: map[string][]string{}}
	c.checkMetrics()
	all := cluster.NodeFacts.All(pass.Snapshot)
	if !slices.ContainsFunc(all, func(facts *cluster.Facts) bool { return facts.Host != nil || facts.Unanswered != "" }) {
		pass.Caveat(nodestate.DisksNotProbed)
		if pass.Scope.BeforeUpgrade() && !pass.Scope.Underway && pass.Settings.EtcdBackups != "" {
			pass.Note("No backup of etcd was looked for: add --probe.")
		}
		if len(all) == 0 {
			pass.Skip(nodestate.NotProbed)
		} else {
			pass.Skip("the node facts are of an earlier flightgate, which did not read the host: gather them again")
		}
		return nil
	}
	pass.Need(cluster.Nodes)
	c.devicesJudged = map[string]bool{}
	c.chooseRules()
	for _, probed := range all {
		node := cluster.Nodes.Get(pass.Snapshot, "", probed.Name)
		if node == nil || pass.OnSchedule(node) {
			continue
		}
		n := &nodeCheck{hostCheck: c, node: node, pool: pass.Snapshot.PoolOf(node.Name), facts: probed.Host, probed: probed, reported: map[string]int{}}
		switch {
		case probed.Unanswered != "":
			n.unknown(probed.Unanswered, probed.Remedy)
		case probed.Host == nil:
			pass.Caveat(nodestate.DisksNotProbed)
			n.note("Not judged, since their facts are of an earlier flightgate")
		default:
			n.check()
		}
	}
	c.checkBackups()
	c.conclude()
	return nil
}

func (n *nodeCheck) check() {
	for _, what := range n.facts.Unread {
		n.unknown(what, "")
	}
	n.checkDrift()
	if n.Scope.Phase == checks.Pre && n.Rolls(n.node.Name) {
		n.change = n.pendingChange()
		n.checkChange()
		n.checkHardware()
		n.checkRoom()
		n.checkCPU()
		n.checkRules()
	}
	n.checkSystem()
	n.checkReturn()
}

// conclude gives one line to each gap and note, whatever the number of its nodes.
func (c *hostCheck) conclude() {
	gaps := slices.SortedFunc(maps.Keys(c.blind), func(a, b checks.Gap) int {
		return slices.Compare([]string{a.Cause, a.Remedy}, []string{b.Cause, b.Remedy})
	})
	for _, gap := range gaps {
		gap.Cause = checks.List(c.blind[gap]) + ": " + gap.Cause
		c.Unknown(gap)
	}
	for _, note := range slices.Sorted(maps.Keys(c.nodesOf)) {
		c.Note(note + ": " + checks.List(c.nodesOf[note]) + ".")
	}
}

func (n *nodeCheck) unknown(cause, remedy string) {
	if gap := (checks.Gap{Kind: cluster.NodeFacts.Info().ID, Cause: cause, Remedy: remedy}); n.Rolls(n.node.Name) {
		n.blind[gap] = append(n.blind[gap], n.node.Name)
	}
}

func (n *nodeCheck) note(text string) {
	if !slices.Contains(n.nodesOf[text], n.node.Name) {
		n.nodesOf[text] = append(n.nodesOf[text], n.node.Name)
	}
}

// report starts the message with the node's name. The finding's Identity tells it from others of its reason on the node.
func (n *nodeCheck) report(reason checks.Reason, finding checks.Finding) {
	name := n.node.Name
	if n.reported[reason.Name]++; n.reported[reason.Name] > mostOfAKind {
		n.note("There are more findings of " + reason.Name + " than are shown on")
		return
	}
	if finding.Severity == "" {
		finding.Severity = reason.Severity
	}
	finding.Node, finding.Object, finding.Severity = name, cluster.NodeRef(name), n.Touched(name, finding.Severity)
	finding.Identity, finding.Message = name+"\x00"+finding.Identity, name+": "+finding.Message
	n.Report(reason, finding)
}

// fix is advice above a command to run on the node.
func (n *nodeCheck) fix(advice string, program ...string) string {
	return checks.Advise(advice, nodestate.OnHost(n.node.Name, program...))
}

// newOS reports whether the node is known to get another OS image or other packages.
func (n *nodeCheck) newOS() bool {
	return n.Scope.Phase == checks.Pre && n.Scope.To != "" || n.change != nil && n.change.NewOS
}

// sameOS reports whether the node is known to keep its OS. With no change in sight, neither is known.
func (n *nodeCheck) sameOS() bool { return n.change != nil && !n.newOS() }

// release is the one whose daemon carries out the update.
func (c *hostCheck) release() mco.Release {
	release := mco.ReleaseOf(c.Snapshot.Version())
	if c.Scope.To != "" {
		okd := release.OKD
		release = mco.ReleaseOf(c.Scope.To)
		release.OKD = release.OKD || okd
	}
	return release
}

func blockIf(certain bool) checks.Severity {
	if certain {
		return checks.Block
	}
	return checks.Warn
}
