package cmd

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/evaluate"
)

func isPolicyFile(location string) bool {
	return location != "" && location != "none" && !strings.HasPrefix(location, "configmap/")
}

// judging returns the flags that bear on a verdict, for a rollout's record. Call it after prepare.
func (e *evaluator) judging() machine.Judging {
	policy, facts := &e.Policy, &e.NodeFacts
	judging := machine.Judging{
		Config: policy.Source.Location, Strict: policy.Strict, Only: slices.Clone(policy.Only), Skip: slices.Clone(policy.Skip),
		GraphData: lastingPath(e.GraphData.Path),
		Probe:     facts.Probe, ProbeImage: facts.Pods.Image, ProbeNamespace: facts.Pods.Namespace, Trial: e.Trial.Wanted,
	}
	judging.ReleaseManifests = lastingPath(e.Release.Path)
	if isPolicyFile(judging.Config) {
		judging.Config = lastingPath(judging.Config)
		judging.Policy, judging.PolicyDigest = policy.Source.Copy()
	}
	for _, path := range facts.Paths {
		if path = lastingPath(path); path != "" {
			judging.NodeFacts = append(judging.NodeFacts, path)
		}
	}
	return judging
}

// useFlags puts a rollout's flags in the place of this run's.
func (e *evaluator) useFlags(ctx context.Context, judging machine.Judging) error {
	policy, facts, given := &e.Policy, &e.NodeFacts, e.judging()
	if judging.Config != given.Config || judging.PolicyDigest != given.PolicyDigest {
		policy.Source = evaluate.PolicySource{Location: judging.Config, AllowedPlugins: policy.Source.AllowedPlugins}
		if judging.PolicyDigest != "" {
			policy.Source.Restore(judging.Policy, judging.PolicyDigest)
		}
	}
	if judging.GraphData != given.GraphData {
		e.GraphData.Path = judging.GraphData
	}
	policy.Strict, policy.Only, policy.Skip = judging.Strict, judging.Only, judging.Skip
	facts.Probe, facts.Pods.Image, facts.Pods.Namespace, facts.Paths = judging.Probe, judging.ProbeImage, judging.ProbeNamespace, judging.NodeFacts
	e.Trial.Wanted = judging.Trial
	e.Release.Path = judging.ReleaseManifests
	runner := e.Runner
	if err := e.Reconfigure(ctx); err != nil {
		e.Runner = runner
		return fmt.Errorf("the rules that the rollout began with cannot be used here: %w", err)
	}
	e.app.logf("judging by the rules that the rollout began with")
	return nil
}
