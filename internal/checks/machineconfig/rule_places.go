package machineconfig

import (
	"fmt"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
	"example.com/flightgate/internal/suggest"
)

var (
	notRead = checks.Reason{
		Name: "NotRead", Severity: checks.Warn,
		Doc: "A file is where nothing reads it: in another distribution's place, in a misspelt directory, with the wrong suffix, or among the kubelet's drop-ins before 4.21. It is quiet where a unit or a script names the file.",
		Fix: "Move the file to where its program reads it.",
	}
	notShipped = checks.Reason{
		Name: "NotShipped", Severity: checks.Warn,
		Doc: "A unit starts a program in /usr/local that no MachineConfig writes, and that no other unit or script names. With node facts, the check `host` judges a changed unit instead.",
		Fix: "Correct the path, or add the program to the MachineConfig.",
	}
)

func checkPlaces(u *update) {
	for file := range u.newFiles() {
		f := problem{reason: notRead, about: file.Path}
		if instead := nodefile.Misplaced(file.Path); instead != "" && u.runsCoreOS() && !mentionsOf(u.is)[file.Path] {
			f.message, f.advice = "nothing on CoreOS reads "+file.Path, "Put its settings in "+instead+"."
		} else if u.unreadKubeletDropIn(file.Path) {
			f.message = fmt.Sprintf("the kubelet reads %s only from 4.21, and this is %s", file.Path, u.targetRelease())
			f.advice = "Put its settings in a KubeletConfig."
		} else {
			continue
		}
		u.report(u.fileAt(file.Path, "", "path"), f)
	}
}

func mentionsOf(config *nodeconfig.Config) map[string]bool {
	mentions := map[string]bool{}
	note := func(facts nodefile.Facts) {
		for _, name := range facts.Mentions {
			mentions[name] = true
		}
	}
	for _, file := range config.Files {
		note(file.Facts())
	}
	for _, unit := range config.Units {
		for _, text := range unit.Texts() {
			note(text.Facts())
		}
	}
	return mentions
}

func checkShipped(u *update) {
	if len(u.diff.Files)+len(u.diff.Units) == 0 || !u.runsCoreOS() {
		return
	}
	programs := nodeconfig.Unshipped(u.is)
	if len(programs) == 0 {
		return
	}
	before, mentions := nodeconfig.Unshipped(u.was), mentionsOf(u.is)
	for _, program := range programs {
		removed := u.was.File(program.Path) != nil
		if slices.Contains(before, program) || !removed && (mentions[nodefile.LocalPath(program.Path)] || u.probed(program.Path) || u.offline && u.shippedElsewhere(program.Path)) {
			continue
		}
		f := problem{reason: notShipped, about: program.Unit + " " + program.Path, message: fmt.Sprintf("%s starts %s, which no MachineConfig writes", program.Unit, program.Path)}
		if removed {
			f.message, f.advice = fmt.Sprintf("%s starts %s, which the change removes", program.Unit, program.Path), "Keep the program, or remove the unit too."
		} else if meant := nearestProgram(u.is, program.Path); meant != "" {
			f.message += "; there is " + meant
		}
		u.report(u.wholeUnitAt(program.Unit), f)
	}
}

// probed reports whether node facts say what is at a path.
func (u *update) probed(name string) bool {
	return u.pool != nil && slices.ContainsFunc(u.pool.Nodes, func(node *corev1.Node) bool {
		facts := cluster.NodeFacts.Get(u.Snapshot, "", node.Name)
		return facts != nil && facts.Host != nil && facts.Host.KindOf(name) != cluster.PathUnknown
	})
}

// shippedElsewhere is for lint, whose pools have neither the release's files nor those of the workers.
func (u *update) shippedElsewhere(program string) bool {
	for _, config := range u.Prediction.Configs {
		if nodeconfig.Of(config).Writes(program) {
			return true
		}
	}
	return mco.ReleaseProgram(nodefile.LocalPath(program))
}

func nearestProgram(config *nodeconfig.Config, program string) string {
	paths := map[string]string{}
	var names []string
	for _, file := range config.Files {
		if file.Permissions()&0o111 != 0 || file.Facts().Script {
			paths[path.Base(file.Path)], names = file.Path, append(names, path.Base(file.Path))
		}
	}
	return paths[suggest.Close(path.Base(program), names)]
}
