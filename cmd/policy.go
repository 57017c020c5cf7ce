package cmd

import (
	"errors"

	"github.com/spf13/pflag"

	"example.com/flightgate/internal/evaluate"
	"example.com/flightgate/internal/policy"
)

func addPolicyFlags(flags *pflag.FlagSet, p *evaluate.Policy) {
	addConfigFlag(flags, p)
	flags.StringArrayVar(&p.Source.AllowedPlugins, "allow-plugin", nil, "Absolute `path` of a program that a policy in a ConfigMap may start; repeat for more")
	flags.StringSliceVar(&p.Only, "only", nil, "Run only these checks")
	flags.StringSliceVar(&p.Skip, "skip", nil, "Do not run these checks")
}

func addConfigFlag(flags *pflag.FlagSet, p *evaluate.Policy) {
	flags.StringVar(&p.Source.Location, "config", "", "The policy: a `file`, configmap/[NAMESPACE/]NAME, or none (default: a live cluster's ConfigMap "+policy.ConfigMapName+", if it has one)")
}

// refuseEmptyConfig keeps an unset variable in a script from selecting the default policy.
func refuseEmptyConfig(flags *pflag.FlagSet) error {
	if flags != nil && flags.Changed("config") && flags.Lookup("config").Value.String() == "" {
		return errors.New("--config is empty; name a file, or say none")
	}
	return nil
}
