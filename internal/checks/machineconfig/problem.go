package machineconfig

import (
	"fmt"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
)

// configCheck is what every rule gets.
type configCheck struct {
	*checks.Pass
	release mco.Release
	// offline is set under lint, where the pools are made up and their configs empty.
	offline bool
}

// place is where a problem is written.
type place struct {
	object cluster.Ref
	// location is nil for an object that is in the cluster.
	location *change.Location
	// stock marks one of the release's own MachineConfigs.
	stock bool
	// proposed marks an object of the change.
	proposed bool
}

// problem is a finding before it has a place.
type problem struct {
	reason checks.Reason
	// severity and advice default to the reason's.
	severity checks.Severity
	advice   string
	// about tells the problems of one object and reason apart, such as a file's path.
	about   string
	message string
}

// report names no pool, so that a problem which several pools inherit is one finding.
func (c configCheck) report(at place, f problem) {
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
	c.Report(f.reason, finding)
}

// object is one object of a change.
type object struct {
	configCheck
	*change.Object
}

func (c configCheck) checkObjects() {
	for _, proposed := range c.Prediction.Objects {
		for _, rule := range objectRules {
			rule(&object{c, proposed})
		}
	}
	c.reportRemarks()
}

func placeIn(proposed *change.Object, path ...string) place {
	return place{
		object: proposed.Ref(), proposed: true,
		location: proposed.Location(path...),
	}
}

// reportAt reports a problem in one of the object's fields.
func (o *object) reportAt(path []string, f problem) {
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
func (c configCheck) needEvidence() {
	c.Need(cluster.MachineConfigs)
	for _, proposed := range slices.Concat(c.Prediction.Objects, c.Prediction.Deleted) {
		for _, kind := range proposed.Inputs() {
			c.Need(kind)
		}
	}
	for _, pool := range c.Prediction.Pools {
		if pool.Current == nil || nodeconfig.Of(pool.Current).Unreadable {
			c.Unknown(checks.Gap{
				Cause:  fmt.Sprintf("the rendered config of pool %s is absent or cannot be read, so the change cannot be compared with it", pool.Name),
				Remedy: checks.CommandOn("describe", cluster.Ref{Kind: "MachineConfigPool", Name: pool.Name}),
			})
		}
	}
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
