package change

import (
	"cmp"
	"slices"

	configv1 "github.com/openshift/api/config/v1"

	"example.com/flightgate/internal/mco"
)

var (
	nodeConfigs = configResource[configv1.Node]("nodeconfigs", "Node", "nodes").Reading("spec")

	nodeConfigKind = judgedAs(nodeConfigs, &controller{render: (*predictor).renderNodeConfig}, Kind{
		Effect: "change the kubelet's config and the kernel's arguments", Gate: howToGate, Ambiguous: true, sole: true,
	})
)

// latencyProfiles is in the order in which a cluster must pass through them.
var latencyProfiles = []configv1.WorkerLatencyProfileType{configv1.DefaultUpdateDefaultReaction, configv1.MediumUpdateAverageReaction, configv1.LowUpdateSlowReaction}

var cgroupArguments = map[configv1.CgroupMode][]string{
	"v1": {"systemd.unified_cgroup_hierarchy=0", "systemd.legacy_systemd_cgroup_controller=1"},
	"v2": {"systemd.unified_cgroup_hierarchy=1", `cgroup_no_v1="all"`},
}

func (p *predictor) renderNodeConfig(objects []*Object) {
	was, is, by := settingsOf(p, nodeConfigs, objects)
	if by == nil {
		return
	}
	p.setLatency(by, was.Spec.WorkerLatencyProfile, is.Spec.WorkerLatencyProfile)
	// MCO writes the mode into the object itself, so a file that leaves it out says nothing of it.
	if mode := is.Spec.CgroupMode; mode != "" && mode != was.Spec.CgroupMode {
		p.setCgroupMode(by, mode)
	}
}

func (p *predictor) setLatency(by *Object, was, is configv1.WorkerLatencyProfileType) {
	const field = "spec.workerLatencyProfile"
	by.noteDropped("workerLatencyProfile", was != "")
	from, to := slices.Index(latencyProfiles, cmp.Or(was, latencyProfiles[0])), slices.Index(latencyProfiles, cmp.Or(is, latencyProfiles[0]))
	switch {
	case from == to:
	case to < 0:
		by.remark(Refused, field, "Write Default, MediumUpdateAverageReaction or LowUpdateSlowReaction.", "there is no latency profile %q", is)
	case from >= 0 && max(from-to, to-from) > 1 && nodeConfigs.Get(p.snapshot, "", soleName) != nil && !by.Deleted:
		by.remark(Refused, field, "Roll out MediumUpdateAverageReaction first.", "MCO skips a step from the latency profile %s straight to %s", latencyProfiles[from], latencyProfiles[to])
	default:
		p.alterKubelet(by, field, latencyProfiles[to], func(pool string) bool { return pool == mco.WorkerPool })
	}
}

func (p *predictor) setCgroupMode(by *Object, mode configv1.CgroupMode) {
	wanted := cgroupArguments[mode]
	if wanted == nil || mode == "v1" && p.Release.Since(19) {
		// With no cluster, the files may be for an older release than the usual one.
		sort := Refused
		if wanted != nil && p.alone {
			sort = NoEffect
		}
		by.remark(sort, "spec.cgroupMode", "Write v2.", "OpenShift %s has no cgroup mode %q", p.Release, mode)
		return
	}
	for _, pool := range p.pools {
		if !slices.Contains(builtInPools, pool.Name) {
			continue
		}
		name := "97-" + pool.Name + "-generated-kubelet"
		config, running := p.after[name].DeepCopy(), p.before[pool.Spec.Configuration.Name]
		if running != nil && slices.Contains(running.Spec.KernelArguments, wanted[0]) {
			continue
		}
		if config == nil {
			config = p.generated(name, pool, nil)
		}
		all := slices.Concat(cgroupArguments["v1"], cgroupArguments["v2"], []string{"psi=0", "psi=1"})
		config.Spec.KernelArguments = append(without(config.Spec.KernelArguments, func(argument string) bool { return slices.Contains(all, argument) }), wanted...)
		p.replace(by, config)
	}
}
