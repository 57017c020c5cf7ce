package cmd

import "github.com/spf13/cobra"

func snapshotCommands(*app) []*cobra.Command { return nil }
