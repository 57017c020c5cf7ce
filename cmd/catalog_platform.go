package cmd

import (
	"example.com/flightgate/checks"
	"example.com/flightgate/checks/alerts"
	"example.com/flightgate/checks/apis"
	"example.com/flightgate/checks/machineconfig"
	"example.com/flightgate/checks/olm"
	"example.com/flightgate/checks/operators"
	versioncheck "example.com/flightgate/checks/version"
	"example.com/flightgate/checks/webhooks"
)

func platformChecks() []checks.Check {
	return []checks.Check{operators.Check, versioncheck.Check, webhooks.Check, machineconfig.Check, apis.Check, olm.Check, alerts.Check}
}
