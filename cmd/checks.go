package cmd

import "github.com/spf13/cobra"

func checksCommands(*app) []*cobra.Command { return nil }
