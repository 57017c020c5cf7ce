package cmd

import "example.com/flightgate/checks"

func platformChecks() []checks.Check { return nil }
