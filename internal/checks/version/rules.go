package version

import (
	"cmp"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/update"
	"example.com/flightgate/internal/mco/hostrule"
	"example.com/flightgate/internal/nodeconfig/pull"
)

var releaseFault = checks.Reason{
	Name: "ReleaseFault", Severity: checks.Warn,
	Doc: "A rule, built in or from the policy, knows this object to be in trouble on this upgrade, such as a workload with a short image name on 4.21.0 and 4.21.1. The rule sets the severity.",
	Fix: "Follow the rule's advice, and read its source.",
}

// rules applies those rules for single releases that are about API objects. The host check has the others.
func (v versionCheck) rules() {
	from := update.Current(v.Snapshot)
	if from == "" {
		return
	}
	for _, rule := range update.Rules(v.Settings) {
		if rule.For == nil {
			continue
		}
		if err := v.applyRule(rule, hostrule.Upgrade(from, v.Scope.To)); err != nil {
			v.Unknown(checks.Gap{Cause: fmt.Sprintf("the rule %s cannot be applied: %v", rule.ID, err)})
		}
	}
}

func (v versionCheck) applyRule(rule checks.HostRule, variables map[string]any) error {
	releases, err := hostrule.CompileReleases(rule.Releases)
	if err != nil {
		return err
	}
	if applies, err := releases.Holds(v.Context, variables); !applies {
		return err
	}
	when, err := hostrule.CompileWhenObject(rule.When)
	if err != nil {
		return err
	}
	switch coverage := v.Snapshot.Coverage(rule.For); {
	case coverage.Whole() || rule.Namespace != "" && coverage.Covers(rule.Namespace):
	case checks.Severity(rule.Severity) == checks.Block:
		v.Need(rule.For)
	default:
		v.Note(fmt.Sprintf("The rule %s did not see all %s.", rule.ID, rule.For.Info().Resource))
	}
	variables["searchRegistries"] = v.searchRegistries()
	narrowed, reported := cluster.KindInfo{OnlyNamespace: rule.Namespace, OnlyName: rule.Name}, map[cluster.Ref]bool{}
	for _, object := range v.Snapshot.Objects(rule.For) {
		ref := cluster.Ref{Kind: rule.For.Info().Kind, Namespace: object.GetNamespace(), Name: object.GetName()}
		if pod, ok := object.(*corev1.Pod); ok {
			ref = v.Snapshot.Workload(pod)
		}
		if reported[ref] || !narrowed.Admits(object.GetNamespace(), object.GetName()) {
			continue
		}
		if variables["object"], err = fieldsOf(object); err != nil {
			return err
		}
		holds, names, err := when.Finds(v.Context, variables)
		if err != nil {
			return fmt.Errorf("%s: %w", ref, err)
		}
		if !holds {
			continue
		}
		reported[ref] = true
		message := ref.String() + ": " + rule.Message
		if len(names) > 0 {
			message += ": " + checks.List(names)
		}
		v.Report(releaseFault, checks.Finding{
			Object: ref, Identity: rule.ID + "\x00" + ref.String(), Severity: checks.Severity(rule.Severity), Message: message + " (rule " + rule.ID + ")",
			Fix: checks.Advise(cmp.Or(rule.Fix, releaseFault.Fix), checks.Advise("See "+rule.Source)),
		})
	}
	return nil
}

func fieldsOf(object cluster.Object) (map[string]any, error) {
	if untyped, ok := object.(runtime.Unstructured); ok {
		return maps.Clone(untyped.UnstructuredContent()), nil
	}
	return runtime.DefaultUnstructuredConverter.ToUnstructured(object)
}

// searchRegistries is the longest list among the pools' configs. It is empty where none is known.
func (v versionCheck) searchRegistries() []string {
	longest := []string{}
	for _, pool := range v.Snapshot.Pools() {
		if rendered := cluster.MachineConfigs.Get(v.Snapshot, "", pool.Target()); rendered != nil && len(pool.Nodes) > 0 {
			if files, err := pull.RegistriesOf(rendered); err == nil && len(files.Resolver().Search()) > len(longest) {
				longest = files.Resolver().Search()
			}
		}
	}
	return longest
}
