package cmd

import (
	"encoding/json"

	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
)

// outputFlags say where the report goes.
type outputFlags struct {
	format string
}

func (o *outputFlags) addFlags(flags *pflag.FlagSet) {
	flags.StringVarP(&o.format, "output", "o", "json", "Format on standard output")
}

func (o *outputFlags) validate() error { return nil }

func (o *outputFlags) write(a *app, report *checks.Report) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetIndent("", "  ")
	return incomplete(encoder.Encode(report))
}
