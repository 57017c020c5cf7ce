package version

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/checks/internal/update"
	"example.com/flightgate/internal/rolloutplan"
)

var eusPath = checks.Reason{
	Name: "EUSPath", Severity: checks.Info,
	Doc: "With `--hold-workers`, the target is two minor releases ahead. The first hop is judged in full. " +
		"The cluster learns the second hop's update graph and acknowledgements only once it has taken the first.",
	Fix: "Take one hop at a time with `flightgate rollout --hold-workers`, which checks each.",
}

// path describes an EUS upgrade, and notes what its second hop is already known to need.
func (v versionCheck) path(first, last string) {
	var commands []string
	if channel := channelFor(v.version.Spec.Channel, last); channel != v.version.Spec.Channel {
		// Only an EUS channel is sure to hold the first hop too.
		before := last
		if strings.HasPrefix(channel, "eus-") {
			before = first
		}
		v.BeforeHop(before, rolloutplan.HopStep{Action: rolloutplan.SetChannel, Name: channel})
		if before == last {
			commands = append(commands, checks.Command("oc", "adm", "upgrade", "channel", channel))
		}
	}
	gates, _ := v.data(adminGates)
	acks, _ := v.data(adminAcks)
	for _, key := range slices.Sorted(maps.Keys(gates)) {
		if strings.HasPrefix(key, fmt.Sprintf("ack-%s-", update.Minor(first))) && acks[key] != "true" {
			v.BeforeHop(last, rolloutplan.HopStep{Action: rolloutplan.Acknowledge, Name: key})
		}
	}
	advice := "Take the first hop, then check the second:"
	commands = append(commands, checks.Command("flightgate", "pre", "--to", last, "--hold-workers"))
	if first == update.Minor(first).String() {
		advice = "Choose a release of " + first + " and take that hop with `flightgate rollout --hold-workers`. Then check the second:"
	} else {
		commands = slices.Insert(commands, 0, checks.Command("flightgate", "rollout", "--to", first, "--hold-workers"))
	}
	v.report(eusPath, checks.Finding{
		Message: fmt.Sprintf("the control plane goes from %s through %s to %s. Whether %[3]s is offered, and what acknowledgements it needs, shows only on %[2]s",
			update.Current(v.Snapshot), first, last),
		Fix: checks.Advise(advice, commands...),
	})
}
