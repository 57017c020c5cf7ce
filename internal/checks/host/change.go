package host

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig"
)

var (
	pathBlocked = checks.Reason{
		Name: "PathBlocked", Severity: checks.Block,
		Doc: "The change writes a file where this node has a directory, a parent that is no directory, or a read-only mount. The daemon fails after the drain.",
		Fix: "Choose another path, or move what is in the way.",
	}
	ownerMissing = checks.Reason{
		Name: "OwnerMissing", Severity: checks.Block,
		Doc: "The change gives a file to a user or a group that the node does not have. The daemon fails after the drain.",
		Fix: "Give the owner by its numeric id, or name one that the node has.",
	}
	programMissing = checks.Reason{
		Name: "ProgramMissing", Severity: checks.Warn,
		Doc: "A new or changed unit starts a program that neither the node nor the config has. It blocks for the kubelet, CRI-O and a unit that others require.",
		Fix: "Correct the path, or add the program to the MachineConfig.",
	}
	runtimeMissing = checks.Reason{
		Name: "RuntimeMissing", Severity: checks.Block,
		Doc: "The node lacks the binary of CRI-O's default runtime, so CRI-O will not start.",
		Fix: "Install the runtime on the node, or choose one that it has.",
	}
	unitMissing = checks.Reason{
		Name: "UnitMissing", Severity: checks.Block,
		Doc: "The change enables a unit that neither the node nor the config has. The daemon fails on it; from 4.20.8 it passes over it, and the check warns.",
		Fix: "Correct the unit's name, or give it contents.",
	}
)

func (n *nodeCheck) pendingChange() *nodeconfig.HostNeeds {
	current := cluster.ConfigOf(n.node).Current
	if n.pool == nil || current == "" || n.pool.Target() == "" || n.pool.Target() == current {
		return nil
	}
	update := [2]string{current, n.pool.Target()}
	if n.needs[update] == nil {
		from, to := cluster.MachineConfigs.Get(n.Snapshot, "", current), cluster.MachineConfigs.Get(n.Snapshot, "", n.pool.Target())
		if from == nil || to == nil {
			n.Need(cluster.MachineConfigs)
			n.note("The pending change was not judged where its rendered configs are not at hand")
			return nil
		}
		n.needs[update] = new(nodeconfig.HostNeedsOf(from, to))
	}
	return n.needs[update]
}

func (n *nodeCheck) checkChange() {
	if n.change == nil {
		return
	}
	var unseen []string
	// lacks is false also where the facts cannot tell, or where the new OS may bring the file.
	lacks := func(places []string, fits func(cluster.PathKind) bool) bool {
		var unknown []string
		for _, place := range places {
			kind := n.facts.KindOf(place)
			if fits(kind) || n.newOS() && n.facts.OSTree != nil && ofTheImage(place) {
				return false
			} else if kind == cluster.PathUnknown {
				unknown = append(unknown, place)
			}
		}
		unseen = append(unseen, unknown...)
		return len(places) > 0 && len(unknown) == 0
	}
	isProgram := func(kind cluster.PathKind) bool { return kind == cluster.PathProgram }
	isFile := func(kind cluster.PathKind) bool { return kind == cluster.PathFile || kind == cluster.PathProgram }

	for _, file := range n.change.Files {
		if !n.checkPath(path.Clean(file.Path)) {
			unseen = append(unseen, file.Path)
		}
		n.checkOwner(&file)
	}
	for _, program := range n.change.Programs {
		if lacks([]string{program.Path}, isProgram) {
			n.report(programMissing, checks.Finding{
				Identity: program.Unit + program.Path, Severity: blockIf(program.Vital),
				Message: fmt.Sprintf("%s starts %s, which is no program on this node", program.Unit, program.Path),
			})
		}
	}
	for _, unit := range n.change.Units {
		if lacks(nodeconfig.UnitPaths(unit), isFile) {
			n.report(unitMissing, checks.Finding{
				Identity: unit, Severity: blockIf(!n.release().SkipsAbsentUnits()),
				Message: fmt.Sprintf("the change enables %s, which this node does not have", unit),
			})
		}
	}
	underCRIO := !strings.HasPrefix(n.node.Status.NodeInfo.ContainerRuntimeVersion, "containerd:")
	if underCRIO && lacks(n.change.Runtime, isProgram) {
		n.report(runtimeMissing, checks.Finding{Message: fmt.Sprintf("CRI-O is to run containers with %s, which this node does not have", n.change.Runtime[0])})
	}
	if len(unseen) > 0 {
		command := []string{"flightgate", "probe"}
		for _, place := range unseen {
			command = append(command, "--path", place)
		}
		n.unknown("the facts do not say what the change will meet at "+checks.List(unseen), checks.Advise("Use --probe, or gather the facts again on the node with this:", checks.Command(command...)))
	}
}

func ofTheImage(name string) bool {
	return !strings.HasPrefix(name, "/usr/local/") && slices.Contains([]string{"usr", "bin", "sbin", "lib", "lib64"}, strings.Split(name, "/")[1])
}

// checkPath reports whether the facts could tell.
func (n *nodeCheck) checkPath(name string) bool {
	reached, kind := n.facts.Lookup(name)
	var obstacle string
	switch dir := path.Dir(reached); {
	case kind == cluster.PathUnknown:
		return false
	case kind == cluster.PathDirectory:
		obstacle = "it is a directory"
	case kind != cluster.PathAbsent && reached != name:
		obstacle = reached + " is not a directory"
	case n.facts.Directories[dir].ReadOnly:
		obstacle, reached = dir+" is read-only", dir
	default:
		return true
	}
	n.report(pathBlocked, checks.Finding{
		Identity: name, Message: fmt.Sprintf("%s cannot be written, since %s", name, obstacle), Fix: n.fix(pathBlocked.Fix, "ls", "-ld", reached),
	})
	return true
}

// checkOwner goes by the id where there is one, as the daemon does. The daemon writes files before it changes the OS.
func (n *nodeCheck) checkOwner(file *nodeconfig.File) {
	if len(n.facts.Users) == 0 {
		return
	}
	lacks := func(kind, name string) {
		n.report(ownerMissing, checks.Finding{
			Identity: file.Path + kind, Message: fmt.Sprintf("%s is to belong to the %s %s, which this node does not have", file.Path, kind, name),
		})
	}
	user, group := ptr.Deref(file.User.Name, ""), ptr.Deref(file.Group.Name, "")
	if _, exists := n.facts.Users[user]; file.User.ID == nil && user != "" && !exists {
		lacks("user", user)
	}
	if file.Group.ID == nil && group != "" && !slices.Contains(n.facts.Groups, group) {
		lacks("group", group)
	}
}
