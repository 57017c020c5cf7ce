package cmd

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/pflag"

	"example.com/flightgate/internal/evaluate"
	"example.com/flightgate/internal/evidence/live"
)

// evaluator binds an evaluate.Evaluator to flags. Every command that runs checks has one.
type evaluator struct {
	evaluate.Evaluator
	app    *app
	source sourceFlags
	flags  *pflag.FlagSet
}

func (e *evaluator) addFlags(flags *pflag.FlagSet) {
	e.addReadingFlags(flags)
	flags.BoolVar(&e.Policy.Strict, "strict", false, "Treat a warning as a no-go")
}

// addReadingFlags adds the flags that bear on what is read.
func (e *evaluator) addReadingFlags(flags *pflag.FlagSet) {
	e.flags = flags
	addPolicyFlags(flags, &e.Policy)
	flags.StringVar(&e.GraphData.Path, "graph-data", "", "The update service's graph data, as a folder or a tar archive, for the risks of an upgrade without that service")
	addNodeFactsFlags(flags, &e.NodeFacts)
	flags.BoolVar(&e.Trial.Wanted, "trial", false, "Ask the API server, by a dry run, whether it would admit each moving workload's next pod")
	flags.StringVar(&e.Release.Path, "release-manifests", "", "Check an upgrade against the target's manifests, which oc adm release extract wrote to this `folder`")
	flags.IntVar(&e.Trial.Rate, "trial-rate", 20, "Most dry runs of --trial in a second")
	markTuning(flags, "trial-rate")
	flags.DurationVar(&e.Timeout, "timeout", 5*time.Minute, "Longest time for reading the cluster and running the checks once")
}

// prepare validates the flags and reads the policy.
func (e *evaluator) prepare(ctx context.Context) error {
	if e.Timeout <= 0 {
		return fmt.Errorf("--timeout %s: want a positive duration, such as 5m", e.Timeout)
	}
	if err := e.source.validate(); err != nil {
		return err
	}
	if err := e.GraphData.Validate(); err != nil {
		return err
	}
	if err := refuseEmptyConfig(e.flags); err != nil {
		return err
	}
	e.Env, e.Source = e.app.env(), e.source.Source
	return e.Prepare(ctx)
}

// startWatching makes each read of the cluster after the first come from watches. Call it after prepare.
func (e *evaluator) startWatching() *live.Reader {
	e.Source.Watcher = live.NewWatcher(e.app.restConfig, e.app.logf)
	return e.Source.Watcher
}

func (a *app) env() evaluate.Env {
	return evaluate.Env{Catalog: a.catalog, PluginKinds: pluginKinds, Version: version, RESTConfig: a.restConfig, StateNamespace: a.stateNamespace, Stdin: a.stdin, Log: a.log}
}
