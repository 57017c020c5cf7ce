package machineconfig

import (
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

var (
	undecodable = checks.Reason{
		Name: "Undecodable", Severity: checks.Block,
		Doc: "The daemon cannot get at a file's content: it is remote, or is not what its compression says. The first node degrades.",
		Fix: `Put the content in a data: URL. Say compression: gzip only for gzip data, and compression: "" when overriding a compressed file.`,
	}
	kubeletRefuses = checks.Reason{
		Name: "KubeletRefuses", Severity: checks.Block,
		Doc: "MCO passes the kubelet's configuration, and the kubelet will not start with it. The node never comes back.",
		Fix: "Correct the setting.",
	}
	runtimeRefuses = checks.Reason{
		Name: "RuntimeRefuses", Severity: checks.Block,
		Doc: "One of CRI-O's files, storage.conf, registries.conf, the signature policy or the pull secret cannot be read, or has a value that is refused. CRI-O does not start, or pulls no image.",
		Fix: "Correct the file.",
	}
	brokenCNI = checks.Reason{
		Name: "BrokenCNI", Severity: checks.Warn,
		Doc: "A CNI configuration file cannot be read, so the runtime skips it.",
		Fix: "Correct the file.",
	}
)

var consequences = map[nodefile.Kind]struct {
	reason checks.Reason
	text   string
}{
	nodefile.Undecodable:    {undecodable, ", so the first node would degrade"},
	nodefile.KubeletRefuses: {kubeletRefuses, ", so the kubelet would not start"},
	nodefile.RuntimeRefuses: {runtimeRefuses, ", so CRI-O would start no container"},
	nodefile.UnitRefused:    {unitRefused, ", so systemd would not start it"},
	nodefile.BrokenCNI:      {brokenCNI, ", so the runtime would skip it"},
	nodefile.Ignored:        {ignored, ""},
}

func checkContent(u *update) {
	for file := range u.newFiles() {
		if u.unreadKubeletDropIn(file.Path) && !slices.ContainsFunc(file.Facts().Problems, func(found nodefile.Problem) bool { return found.Kind == nodefile.Undecodable }) {
			continue
		}
		problems := newProblems(u.was.File(file.Path).Facts().Problems, file.Facts().Problems, u.fileAt(file.Path, "").proposed)
		for _, found := range minded(u.targetRelease(), problems) {
			if found.Kind == nodefile.Undecodable && u.invalidSource(file.Path) {
				continue
			}
			f := problemOf(file.Path, found)
			if found.Kind == nodefile.UnitRefused {
				f.severity = u.unitSeverity(nodefile.UnitOf(file.Path))
			}
			u.report(u.fileAt(file.Path, found.Key, "contents"), f)
		}
	}
}

// minded leaves out the problems that a release no longer has, and softens those that only a later one will.
func minded(release mco.Release, problems []nodefile.Problem) (left []nodefile.Problem) {
	for _, found := range problems {
		if found.Until > 0 && release.Since(found.Until) {
			continue
		}
		if !release.Since(found.Since) {
			found.Kind, found.Message = nodefile.Ignored, found.Message+"; this release ignores it, and a later one will not start with it"
		}
		left = append(left, found)
	}
	return left
}

// newProblems leaves out what the nodes already live with. No node runs with a file that does not parse, so where the
// cluster's old and new file both fail to, a dump has masked them. Only a file of the change is then still at problem.
func newProblems(before, after []nodefile.Problem, proposed bool) []nodefile.Problem {
	return slices.DeleteFunc(slices.Clone(after), func(found nodefile.Problem) bool {
		fatal := found.Key == "" && found.Kind != nodefile.Ignored
		return (!proposed || !fatal) && slices.ContainsFunc(before, func(old nodefile.Problem) bool {
			return old.Kind == found.Kind && old.Key == found.Key && old.Message == found.Message
		})
	})
}

func problemOf(name string, found nodefile.Problem) problem {
	consequence, known := consequences[found.Kind]
	if !known {
		consequence = consequences[nodefile.Ignored]
	}
	message := name + " " + found.Message
	if found.Line > 0 {
		message += fmt.Sprintf(" (its line %d)", found.Line)
	}
	return problem{reason: consequence.reason, about: name + " " + found.Key + " " + found.Message, message: message + consequence.text}
}
