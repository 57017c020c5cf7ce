package host

import (
	"fmt"
	"path"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
)

var (
	fileDrift = checks.Reason{
		Name: "FileDrift", Severity: checks.Block,
		Doc: "A file or a unit differs from the node's current config, so the daemon will degrade the node and not update it. It warns while the force file makes the daemon look away.",
		Fix: "Put it back. If the edit is wanted, make it again in a MachineConfig.",
	}
	argumentDrift = checks.Reason{
		Name: "KernelArgumentDrift", Severity: checks.Block,
		Doc: "The boot entry lacks a kernel argument of the node's current config, which degrades the node.",
		Fix: "Add the argument again, then drain the node and reboot it.",
	}
	imageDrift = checks.Reason{
		Name: "ImageDrift", Severity: checks.Block,
		Doc: "The node has booted another OS image than its current config names, which degrades it.",
		Fix: "Find out why, as after a rollback or an update that was not finalized. Creating /run/machine-config-daemon-force makes the daemon apply its config again and reboot.",
	}
	configDiffers = checks.Reason{
		Name: "ConfigDiffers", Severity: checks.Warn,
		Doc: "The config on the disk is not the one that the Node's annotation names. The daemon goes by the disk.",
		Fix: "If the facts are older than the node's last update, gather them again. Otherwise read the log of the node's machine-config daemon.",
	}
)

// restoreScript writes the file $0 with mode $1 from the daemon's copy of its config, and keeps the old one in /var/tmp.
const restoreScript = `set -eo pipefail; t=$(mktemp); s=$(jq -er --arg p "$0" "$2" ` + mco.CurrentConfigFile + `); d=${s#*,}; ` +
	`if [[ ${s%%,*} = *base64 ]]; then base64 -d <<<"$d"; else printf %b "${d//%/\\x}"; fi | UNPACK >"$t"; ` +
	`[ ! -e "$0" ] || cp -a "$0" "$(mktemp -d -p /var/tmp)"; [ ! -L "$0" ] || rm "$0"; mkdir -p "${0%/*}"; cat "$t" >"$0"; chmod "$1" "$0"; rm "$t"`

// sourceOfPath is jq for the data URL of the file, unit or drop-in at $p.
const sourceOfPath = `.spec.config | first((.storage.files[]? | select(.path == $p) | .contents.source // ","), ` +
	`(.systemd.units[]? | .name as $u | ., (.dropins[]? | .name = $u + ".d/" + .name) | select("/etc/systemd/system/" + .name == $p) | "base64," + (.contents // "" | @base64)))`

func (n *nodeCheck) checkDrift() {
	applied, annotated := n.facts.Config, cluster.ConfigOf(n.node).Current
	if applied == nil {
		switch {
		case annotated == "" || len(n.facts.Unread) > 0:
		case n.facts.OSTree != nil && n.pool != nil && n.pool.Config != nil:
			n.unknown("drift is not known, since "+mco.CurrentConfigFile+" is missing", checks.Advise("Save the node's current rendered config there as JSON, as the daemon does at each update."))
		default:
			n.note("Drift was not judged where the disk holds no config of the daemon's")
		}
		return
	}
	if annotated != "" && annotated != applied.Name {
		n.report(configDiffers, checks.Finding{Message: fmt.Sprintf("its disk holds %s, and its annotation names %s", applied.Name, annotated)})
	}
	severity := blockIf(!n.facts.ForceFile)
	for _, drift := range applied.Drift {
		if drift.Kind == cluster.DriftEnabled && !n.release().ComparesUnitState() {
			continue
		}
		message, fix := n.describe(drift)
		n.report(fileDrift, checks.Finding{Identity: drift.Path + string(drift.Kind), Severity: severity, Message: message, Fix: fix})
	}
	if missing := applied.MissingKernelArguments; len(missing) > 0 {
		command := []string{"rpm-ostree", "kargs"}
		for _, argument := range missing {
			command = append(command, "--append-if-missing="+argument)
		}
		n.report(argumentDrift, checks.Finding{
			Severity: severity, Fix: n.fix(argumentDrift.Fix, command...),
			Message: fmt.Sprintf("its boot entry lacks %s, which %s sets", checks.List(missing), applied.Name),
		})
	}
	if system := n.facts.OSTree; system != nil && system.Image != "" && applied.Image != "" && system.Image != applied.Image {
		n.report(imageDrift, checks.Finding{
			Severity: severity, Fix: n.fix(imageDrift.Fix, "rpm-ostree", "status"),
			Message: fmt.Sprintf("it has booted %s, and the daemon expects %s", system.Image, applied.Image),
		})
	}
}

func (n *nodeCheck) describe(drift cluster.Drift) (message, fix string) {
	config, unit := n.facts.Config.Name, path.Base(drift.Path)
	// A file that is packed by nature must stay so.
	unpack := "gzip -dcf"
	if strings.HasSuffix(drift.Path, "gz") {
		unpack = "cat"
	}
	restore := n.fix("This puts it back from the node's own copy of the config, and keeps the edited file in /var/tmp. If the edit is wanted, make it again in a MachineConfig.",
		"bash", "-c", strings.Replace(restoreScript, "UNPACK", unpack, 1), drift.Path, drift.Want, sourceOfPath)
	switch drift.Kind {
	case cluster.DriftMissing:
		return fmt.Sprintf("%s of %s is missing", drift.Path, config), restore
	case cluster.DriftType:
		return fmt.Sprintf("%s is a link or a directory, and %s has a file there", drift.Path, config), restore
	case cluster.DriftMode:
		return fmt.Sprintf("%s has mode %s, and %s gives it %s", drift.Path, drift.Have, config, drift.Want), n.fix(fileDrift.Fix, "chmod", drift.Want, drift.Path)
	case cluster.DriftMask:
		return fmt.Sprintf("%s is not masked, as it is in %s", drift.Path, config), n.fix(fileDrift.Fix, "ln", "-sfb", "/dev/null", drift.Path)
	case cluster.DriftEnabled:
		return fmt.Sprintf("%s is %s, and %s has it %s", drift.Path, drift.Have, config, drift.Want), n.fix(fileDrift.Fix, "systemctl", strings.TrimSuffix(drift.Want, "d"), unit)
	}
	return fmt.Sprintf("content mismatch: %s differs from %s", drift.Path, config), restore
}
