package cmd

import "github.com/spf13/cobra"

func remediateCommands(*app) []*cobra.Command { return nil }
