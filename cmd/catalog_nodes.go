package cmd

import "example.com/flightgate/checks"

func nodeChecks() []checks.Check { return nil }
