package cmd

import "github.com/spf13/cobra"

// finishRoot adds completion and the plugin name to the whole command tree.
func finishRoot(*app, *cobra.Command) {}
