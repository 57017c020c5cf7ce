package cmd

import (
	"encoding/json"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"example.com/flightgate/checks"
)

// version is stamped in by the Makefile.
var version = "dev"

func newVersionCommand() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:   "version",
		Short: "Print flightgate's version",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			platform := runtime.GOOS + "/" + runtime.GOARCH
			switch format {
			case "text":
				_, err := fmt.Fprintf(command.OutOrStdout(), "flightgate %s (%s, %s)\n", version, runtime.Version(), platform)
				return incomplete(err)
			case "json":
				return incomplete(json.NewEncoder(command.OutOrStdout()).Encode(map[string]string{
					"apiVersion": checks.APIVersion, "kind": "Version", "version": version, "go": runtime.Version(), "platform": platform,
				}))
			}
			return fmt.Errorf("--output %q: want text or json", format)
		},
	}
	command.Flags().StringVarP(&format, "output", "o", "text", "Format: text or json")
	return command
}
