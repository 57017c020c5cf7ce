package machineconfig

import (
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/mco/nodefile"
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
		Doc: "One of CRI-O's files, registries.conf, the signature policy or the pull secret cannot be read. CRI-O does not start, or pulls no image.",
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

func judgeContent(u *update) {
	for file := range u.newFiles() {
		for _, flaw := range newFlaws(ignition.FileFacts(u.was.File(file.Path)).Flaws, ignition.FileFacts(file).Flaws, u.fileAt(file.Path, "").proposed) {
			if flaw.Kind == nodefile.Undecodable && u.invalidSource(file.Path) {
				continue
			}
			if flaw.Since > 0 && !u.release.Since(flaw.Since) {
				flaw.Kind, flaw.Problem = nodefile.Ignored, flaw.Problem+"; this release ignores it, and a later one will not start with it"
			}
			f := faultOf(file.Path, flaw)
			if flaw.Kind == nodefile.UnitRefused {
				f.severity = u.unitSeverity(nodefile.UnitOf(file.Path))
			}
			u.report(u.fileAt(file.Path, flaw.Key, "contents"), f)
		}
	}
}

// newFlaws leaves out what the nodes already live with. No node runs with a file that does not parse, so where the
// cluster's old and new file both fail to, a dump has masked them. Only a file of the change is then still at fault.
func newFlaws(before, after []nodefile.Flaw, proposed bool) []nodefile.Flaw {
	return slices.DeleteFunc(after, func(flaw nodefile.Flaw) bool {
		fatal := flaw.Key == "" && flaw.Kind != nodefile.Ignored
		return (!proposed || !fatal) && slices.ContainsFunc(before, func(old nodefile.Flaw) bool {
			return old.Kind == flaw.Kind && old.Key == flaw.Key && old.Problem == flaw.Problem
		})
	})
}

func faultOf(name string, flaw nodefile.Flaw) fault {
	consequence, known := consequences[flaw.Kind]
	if !known {
		consequence = consequences[nodefile.Ignored]
	}
	message := name + " " + flaw.Problem
	if flaw.Line > 0 {
		message += fmt.Sprintf(" (its line %d)", flaw.Line)
	}
	return fault{reason: consequence.reason, about: name + " " + flaw.Key + " " + flaw.Problem, message: message + consequence.text}
}
