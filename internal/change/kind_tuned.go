package change

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
)

var (
	// tuningController stands for the Node Tuning Operator, which puts the kernel arguments of a pool's TuneD profile in a MachineConfig.
	tuningController = &controller{render: (*predictor).tune}

	tuneds = cluster.Typed[tuned](cluster.KindInfo{
		ID: "tuneds", Group: "tuned.openshift.io", Version: "v1", Kind: "Tuned", Resource: "tuneds", Namespaced: true, OnlyNamespace: "openshift-cluster-node-tuning-operator",
	}).Reading("spec")

	tunedKind = judgedAs(tuneds, tuningController, Kind{
		Effect: "retune the kernel, or reboot a pool with other arguments", Gate: howToGate + laterArguments, Ambiguous: true, partial: true, reads: []cluster.Kind{performanceProfiles},
	})
)

const (
	laterArguments = " Its kernel arguments are rendered last, so wait for the MachineConfig 50-nto-POOL. No gate holds TuneD's other settings."
	// performancePrefix starts the name of a PerformanceProfile's TuneD profile, which it recommends with performancePriority.
	performancePrefix   = "openshift-node-performance-"
	performancePriority = 20
)

// stockProfiles are the operator's own, which every node runs unless told otherwise.
var stockProfiles = []string{"openshift", "openshift-node", "openshift-control-plane"}

type tuned struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Profile []struct {
			Name string `json:"name"`
			Data string `json:"data"`
		} `json:"profile,omitempty"`
		Recommend []recommendation `json:"recommend,omitempty"`
	} `json:"spec"`
}

type recommendation struct {
	Profile             string            `json:"profile"`
	Priority            *uint64           `json:"priority,omitempty"`
	Match               []labelMatch      `json:"match,omitempty"`
	MachineConfigLabels map[string]string `json:"machineConfigLabels,omitempty"`
}

type labelMatch struct {
	Label string       `json:"label"`
	Value *string      `json:"value,omitempty"`
	Type  string       `json:"type,omitempty"`
	Match []labelMatch `json:"match,omitempty"`
}

// matches takes a pod's label for absent. The node may be nil.
func matches(rules []labelMatch, node *corev1.Node) bool {
	return len(rules) == 0 || node != nil && slices.ContainsFunc(rules, func(rule labelMatch) bool {
		value, labelled := node.Labels[rule.Label]
		return rule.Type != "pod" && labelled && ptr.Deref(rule.Value, value) == value && matches(rule.Match, node)
	})
}

// tuning is every TuneD profile of a cluster, and the rules that choose among them.
type tuning struct {
	profiles  map[string]tunedProfile
	recommend []recommendation
}

// tunedProfile holds the profiles that one includes, and the options of its [bootloader] that give arguments, in order.
type tunedProfile struct {
	includes []string
	options  [][2]string
}

func tuningOf(objects []*tuned, profiles []*performanceProfile) tuning {
	t := tuning{profiles: map[string]tunedProfile{}}
	for _, object := range objects {
		// The profile that it is made of speaks for it.
		if slices.ContainsFunc(object.OwnerReferences, func(owner metav1.OwnerReference) bool { return owner.Kind == performanceProfiles.Info().Kind }) {
			continue
		}
		for _, profile := range object.Spec.Profile {
			t.profiles[profile.Name] = readTunedProfile(profile.Data)
		}
		t.recommend = append(t.recommend, object.Spec.Recommend...)
	}
	for _, profile := range profiles {
		name := performancePrefix + profile.Name
		t.profiles[name] = tunedProfile{options: [][2]string{{"cmdline of " + name, strings.Join(profile.arguments(), " ")}}}
		t.recommend = append(t.recommend, recommendation{Profile: name, Priority: new(uint64(performancePriority)), MachineConfigLabels: profile.configLabels()})
	}
	slices.SortStableFunc(t.recommend, func(a, b recommendation) int {
		return cmp.Compare(ptr.Deref(a.Priority, math.MaxUint64), ptr.Deref(b.Priority, math.MaxUint64))
	})
	return t
}

func readTunedProfile(data string) (profile tunedProfile) {
	section := ""
	for line := range strings.Lines(data) {
		key, value, _ := strings.Cut(line, "=")
		switch key, value = strings.TrimSpace(key), strings.Trim(strings.TrimSpace(value), `"`); {
		case strings.HasPrefix(key, "["):
			section = key
		case section == "[main]" && key == "include":
			profile.includes = strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ';' || r == ' ' })
		case section == "[bootloader]" && strings.HasPrefix(key, "cmdline"):
			profile.options = append(profile.options, [2]string{key, value})
		}
	}
	return profile
}

// argumentsOf returns a profile's arguments, and the profiles that it includes and that no object defines.
func (t tuning) argumentsOf(name string) (arguments, unknown []string) {
	var options [][2]string
	seen := map[string]bool{}
	var visit func(string)
	visit = func(name string) {
		name, optional := strings.CutPrefix(name, "-")
		profile, defined := t.profiles[name]
		if seen[name] {
			return
		}
		if seen[name] = true; !defined && !optional && !slices.Contains(stockProfiles, name) {
			unknown = append(unknown, name)
		}
		for _, included := range profile.includes {
			visit(included)
		}
		for _, option := range profile.options {
			options = append(without(options, func(earlier [2]string) bool { return earlier[0] == option[0] }), option)
		}
	}
	visit(name)
	for _, option := range options {
		if removed, removes := strings.CutPrefix(option[1], "-"); removes {
			arguments = without(arguments, func(argument string) bool { return slices.Contains(strings.Fields(removed), argument) })
		} else {
			arguments = append(arguments, strings.Fields(strings.TrimPrefix(option[1], "+"))...)
		}
	}
	return arguments, unknown
}

// tunedConfig is what the operator writes in one MachineConfig.
type tunedConfig struct {
	profile            string
	labels             map[string]string
	arguments, unknown []string
}

// tunedConfigs maps their names to them. A pool's first node stands for all, since the operator wants them alike.
func (p *predictor) tunedConfigs(t tuning, pools []*mcfgv1.MachineConfigPool) map[string]tunedConfig {
	configs := map[string]tunedConfig{}
	for _, pool := range pools {
		var node *corev1.Node
		if nodes := p.nodesOf(pool); len(nodes) > 0 {
			node = nodes[0]
		}
		for _, entry := range t.recommend {
			if (entry.Match != nil || entry.MachineConfigLabels == nil) && matches(entry.Match, node) {
				break
			}
			selects := func(pool *mcfgv1.MachineConfigPool) bool {
				return len(entry.MachineConfigLabels) > 0 && mco.Selects(pool.Spec.MachineConfigSelector, entry.MachineConfigLabels)
			}
			if selects(pool) {
				config := tunedConfig{profile: entry.Profile, labels: entry.MachineConfigLabels}
				config.arguments, config.unknown = t.argumentsOf(entry.Profile)
				configs[p.tunedConfigName(entry.MachineConfigLabels, pools[slices.IndexFunc(pools, selects)])] = config
				break
			}
		}
	}
	return configs
}

// tunedConfigName is that of the MachineConfig which has the labels today. A new one is named for the first pool that selects it.
func (p *predictor) tunedConfigName(labels map[string]string, first *mcfgv1.MachineConfigPool) string {
	const prefix = "50-nto-"
	for _, config := range cluster.MachineConfigs.All(p.snapshot) {
		if strings.HasPrefix(config.Name, prefix) && maps.Equal(config.Labels, labels) {
			return config.Name
		}
	}
	return prefix + first.Name
}

func (p *predictor) tune(objects []*Object) {
	var taken []*Object
	for _, object := range objects {
		if object.kind.Resource == cluster.Kind(performanceProfiles) {
			p.renderProfile(object)
		} else if object.Deleted || !sameSpec(p.snapshot, object) {
			object.remark(NotChecked, "spec.profile", "", "TuneD's live settings")
		}
		if !slices.ContainsFunc(object.Remarks, func(remark Remark) bool { return remark.Sort == Refused }) {
			taken = append(taken, object)
		}
	}
	after := tuningOf(objectsAfter(p, tuneds, taken), objectsAfter(p, performanceProfiles, taken))
	was := p.tunedConfigs(tuningOf(tuneds.All(p.snapshot), performanceProfiles.All(p.snapshot)), cluster.MachineConfigPools.All(p.snapshot))
	is := p.tunedConfigs(after, p.pools)
	for _, name := range slices.Sorted(maps.Keys(was)) {
		if _, stays := is[name]; !stays && len(taken) > 0 {
			p.remove(authorOf(was[name].profile, taken), name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(is)) {
		old, next := was[name], is[name]
		if len(taken) == 0 || slices.Equal(old.arguments, next.arguments) && slices.Equal(old.unknown, next.unknown) && (len(next.arguments) == 0 || maps.Equal(old.labels, next.labels)) {
			continue
		}
		by := authorOf(next.profile, taken)
		if !slices.Equal(old.unknown, next.unknown) && !p.alone {
			by.remark(NotJudged, "spec.profile", "Expect a reboot. "+howToGate, "the kernel arguments of TuneD's profile %s are not known", few(firstOfEach(slices.Concat(next.unknown, old.unknown))))
		}
		config := cmp.Or(p.before[name].DeepCopy(), &mcfgv1.MachineConfig{ObjectMeta: metav1.ObjectMeta{Name: name}})
		config.Labels, config.Spec.KernelArguments = next.labels, withArguments(nodeconfig.KernelArguments(config), old.arguments, next.arguments)
		p.put(by, config)
	}
	for _, object := range taken {
		if wanted, ok := object.Typed.(*tuned); ok {
			checkRecommendations(object, wanted, after)
		}
	}
}

// withArguments puts the new arguments in place of the old, and keeps those that TuneD has added.
func withArguments(held, old, next []string) []string {
	keys := map[string]bool{}
	for _, argument := range slices.Concat(old, next) {
		key, _, _ := strings.Cut(argument, "=")
		keys[key] = true
	}
	return append(without(held, func(argument string) bool {
		key, _, _ := strings.Cut(argument, "=")
		return keys[key]
	}), next...)
}

// authorOf returns the object that defines a TuneD profile, or else the first.
func authorOf(profile string, objects []*Object) *Object {
	for _, object := range objects {
		defines := profile == performancePrefix+object.GetName()
		if typed, ok := object.Typed.(*tuned); ok {
			defines = slices.ContainsFunc(typed.Spec.Recommend, func(entry recommendation) bool { return entry.Profile == profile })
		}
		if defines {
			return object
		}
	}
	return objects[0]
}

func checkRecommendations(object *Object, wanted *tuned, all tuning) {
	for _, entry := range wanted.Spec.Recommend {
		if entry.MachineConfigLabels == nil && len(all.profiles[entry.Profile].options) > 0 {
			object.remark(NoEffect, "spec.recommend", "Recommend the profile with machineConfigLabels.",
				"the kernel arguments of the profile %s reach no node, since only a MachineConfig can set them", entry.Profile)
		}
	}
}
