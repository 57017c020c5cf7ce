package machineconfig

import (
	"fmt"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/mco/render"
)

// judge is what every rule gets.
type judge struct {
	*checks.Pass
	release mco.Release
	// prediction is nil without -f.
	prediction *render.Prediction
	// offline is set under lint, where the pools are made up and their configs empty.
	offline bool
}

// place is where a fault is written.
type place struct {
	object cluster.Ref
	// location is nil for an object that is in the cluster.
	location *checks.Location
	// stock marks one of the release's own MachineConfigs.
	stock bool
	// proposed marks an object of the change.
	proposed bool
}

// fault is a finding before it has a place.
type fault struct {
	reason checks.Reason
	// severity and advice default to the reason's.
	severity checks.Severity
	advice   string
	// about tells the faults of one object and reason apart, such as a file's path.
	about   string
	message string
}

// report names no pool, so that a fault which several pools inherit is one finding.
func (j judge) report(at place, f fault) {
	if at.stock {
		return
	}
	finding := checks.Finding{
		Object: at.object, Location: at.location, Severity: f.severity, Message: f.message, Identity: at.object.String() + "\x00" + f.about,
	}
	if at.location != nil {
		finding.Message = at.location.String() + ": " + f.message
	}
	if f.advice == "" {
		f.advice = f.reason.Fix
	}
	switch {
	case at.proposed:
		finding.Fix = checks.Advise(f.advice)
	case at.object.Kind == "MachineConfigPool":
		finding.Fix = checks.Advise(f.advice+" These are the pool's MachineConfigs:", checks.CommandOn("get", at.object, "-o", "jsonpath={.spec.configuration.source[*].name}"))
	default:
		finding.Fix = checks.Advise(f.advice, checks.CommandOn("edit", at.object))
	}
	j.Report(f.reason, finding)
}

// object is one object of a change.
type object struct {
	judge
	*render.Object
}

func (j judge) judgeObjects() {
	for _, proposed := range j.prediction.Objects {
		for _, rule := range objectRules {
			rule(&object{j, proposed})
		}
	}
}

func placeIn(proposed *render.Object, path ...string) place {
	return place{
		object: cluster.Ref{Kind: proposed.GetKind(), Name: proposed.GetName()}, proposed: true,
		location: checks.LocationOf(proposed.Manifest, path...),
	}
}

// reportAt reports a fault in one of the object's fields.
func (o *object) reportAt(path []string, f fault) {
	if f.about == "" {
		f.about = strings.Join(path, ".")
	}
	o.report(placeIn(o.Object, path...), f)
}

// machineConfig returns the object if it is one, and otherwise nil.
func (o *object) machineConfig() *mcfgv1.MachineConfig {
	config, _ := o.Typed.(*mcfgv1.MachineConfig)
	return config
}

// needEvidence says what the prediction had to do without.
func (j judge) needEvidence() {
	j.Need(cluster.MachineConfigs)
	generates := false
	for _, proposed := range j.prediction.Objects {
		generates = generates || proposed.GetKind() != "MachineConfig"
		if proposed.GetKind() == "KubeletConfig" {
			j.Need(cluster.KubeletConfigs)
		}
	}
	for _, pool := range j.prediction.Pools {
		switch {
		case pool.Current == nil || ignition.Of(pool.Current).Unreadable:
			j.Unknown(checks.Gap{
				Cause:  fmt.Sprintf("the rendered config of pool %s is absent or cannot be read, so the change cannot be compared with it", pool.Name),
				Remedy: checks.CommandOn("describe", cluster.Ref{Kind: "MachineConfigPool", Name: pool.Name}),
			})
		case generates && slices.ContainsFunc(append(slices.Clone(pool.Sources), pool.Current), lacksContent):
			j.Note("The snapshot holds no file content, so the generated files were worked out from the release's usual ones.")
		}
	}
}

func lacksContent(config *mcfgv1.MachineConfig) bool {
	return ignition.Of(config).Form != ignition.Full
}

// field spells a path as it is written in prose: storage.files[0].mode.
func field(path []string) string {
	var text strings.Builder
	for _, step := range path {
		if strings.Trim(step, "0123456789") == "" {
			text.WriteString("[" + step + "]")
		} else {
			text.WriteString("." + step)
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

func inConfig(path ...string) []string { return append([]string{"spec", "config"}, path...) }
