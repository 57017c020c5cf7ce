package machineconfig

import (
	"fmt"
	"regexp"
	"strconv"

	configv1 "github.com/openshift/api/config/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
)

var mirrorSetRefused = checks.Reason{
	Name: "MirrorSetRefused", Severity: checks.Block,
	Doc: "A mirror set names a registry wrongly, or two give one source different policies. MCO then renders no mirror set, and says so nowhere. A conflict that the cluster already has warns, unless this rollout needs the mirror sets rendered.",
	Fix: "Correct the mirror set.",
}

// A scope is a host, with a port and a repository path if it has them. Only a source can be a wildcard domain.
var (
	hostLabel     = `[[:alnum:]]([[:alnum:]-]*[[:alnum:]])?`
	registryScope = regexp.MustCompile(`^` + hostLabel + `(\.` + hostLabel + `)*(:\d+)?(/[a-z\d]+(([._]|__|-+)[a-z\d]+)*)*$`)
	wildcardScope = regexp.MustCompile(`^\*(\.` + hostLabel + `)+$`)
)

func checkMirrorSet(o *object) {
	set, _ := change.MirrorSetOf(o.Typed)
	for i, rule := range set.Rules {
		refuse := func(why string, fields ...string) {
			o.reportAt(append([]string{"spec", set.Field, strconv.Itoa(i)}, fields...), problem{reason: mirrorSetRefused, message: why})
		}
		const form = "is not a registry or a repository, with no scheme, tag or digest"
		if !registryScope.MatchString(rule.Source) && !wildcardScope.MatchString(rule.Source) {
			refuse(fmt.Sprintf("the source %q %s", rule.Source, form), "source")
		}
		if rule.Policy != configv1.AllowContactingSource && rule.Policy != configv1.NeverContactSource {
			refuse("mirrorSourcePolicy must be AllowContactingSource or NeverContactSource", "mirrorSourcePolicy")
		}
		for k, mirror := range rule.Mirrors {
			if !registryScope.MatchString(mirror) {
				refuse(fmt.Sprintf("the mirror %q %s", mirror, form), "mirrors", strconv.Itoa(k))
			} else if mirror == rule.Source && rule.Policy == configv1.NeverContactSource {
				refuse(fmt.Sprintf("%s is its own mirror, and yet must never be contacted", mirror), "mirrors", strconv.Itoa(k))
			}
		}
	}
}

// checkMirrorConflicts blames the later set, and the change's sets come last.
func checkMirrorConflicts(c configCheck) {
	if !c.offline {
		for _, kind := range change.MirrorSetKinds() {
			c.Need(kind)
		}
	}
	sets := change.MirrorSets(c.Snapshot)
	proposed := map[cluster.Ref]*change.Object{}
	if c.Prediction != nil {
		sets = c.Prediction.MirrorSets
		for _, object := range c.Prediction.Objects {
			if set, ok := change.MirrorSetOf(object.Typed); ok {
				proposed[cluster.Ref{Kind: set.Kind, Name: set.Name}] = object
			}
		}
	}
	type claim struct {
		by     cluster.Ref
		policy configv1.MirrorSourcePolicy
	}
	first := map[string]claim{}
	for _, set := range sets {
		ref := cluster.Ref{Kind: set.Kind, Name: set.Name}
		for i, rule := range set.Rules {
			earlier, claimed := first[rule.Source]
			if !claimed {
				first[rule.Source] = claim{ref, rule.Policy}
			}
			if !claimed || earlier.policy == rule.Policy {
				continue
			}
			at, f := place{object: ref}, problem{
				reason: mirrorSetRefused, about: rule.Source, advice: "Give " + rule.Source + " the same mirrorSourcePolicy in both.",
				message: fmt.Sprintf("it gives %s the policy %s, and %s gives it %s, so MCO renders no change of any mirror set",
					rule.Source, rule.Policy, earlier.by, earlier.policy),
			}
			if object := proposed[ref]; object != nil {
				at = placeIn(object, "spec", set.Field, strconv.Itoa(i), "mirrorSourcePolicy")
			}
			if len(proposed) == 0 && (c.Scope.To == "" || c.Scope.Phase != checks.Pre) {
				f.severity = checks.Warn
			}
			c.report(at, f)
		}
	}
}
