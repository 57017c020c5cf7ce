package machineconfig

import (
	"fmt"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
)

var unitBeforeExtension = checks.Reason{
	Name: "UnitBeforeExtension", Severity: checks.Block,
	Doc: "The change enables or disables a unit of an extension that the nodes do not have yet. The daemon does that before it installs extensions, and the first node degrades. From 4.20.8 it passes over the unit, which stays disabled, and the check warns.",
	Fix: "Roll out the extension first, and the unit in a second change.",
}

func checkExtensionUnits(u *update) {
	for _, name := range nodeconfig.Names(u.diff.Units) {
		unit, extension := u.is.Unit(name), mco.ExtensionOf(name)
		if extension == "" || unit == nil || unit.Enabled == nil || slices.Contains(u.from.Spec.Extensions, extension) || !u.runsCoreOS() {
			continue
		}
		was := u.was.Unit(name)
		if own, _ := orderedParts(u.is, name); own != nil || was != nil && was.Enabled != nil || !*unit.Enabled && u.release.SkipsAbsentUnits() {
			continue
		}
		verb := map[bool]string{true: "enables", false: "disables"}[*unit.Enabled]
		f := problem{reason: unitBeforeExtension, about: name}
		switch {
		case u.offline && !u.setsWithItsExtension(name, extension):
			continue
		case slices.Contains(u.to.Spec.Extensions, extension):
			f.message = fmt.Sprintf("it %s %s before the same update installs its extension %s", verb, name, extension)
		case !*unit.Enabled:
			continue
		default:
			f.message = fmt.Sprintf("it enables %s, and the pool does not have its extension %s", name, extension)
		}
		if u.release.SkipsAbsentUnits() {
			f.severity, f.message = checks.Warn, f.message+", so the unit would stay disabled"
		} else {
			f.message += ", so the first node would degrade"
		}
		// The nodes may have the package: from an earlier version of the files, or from an image of the site's own.
		if u.offline || u.layered() {
			f.severity, f.message = checks.Warn, f.message+" unless the package is there already"
		}
		u.report(u.unitAt(name, func(source *nodeconfig.Unit) []string {
			if source.Enabled == nil {
				return nil
			}
			return []string{"enabled"}
		}), f)
	}
}

func (u *update) setsWithItsExtension(unit, extension string) bool {
	return slices.ContainsFunc(u.sources, func(source *mcfgv1.MachineConfig) bool {
		own := nodeconfig.Of(source).Unit(unit)
		return own != nil && own.Enabled != nil && slices.Contains(source.Spec.Extensions, extension)
	})
}

// layered reports whether the pool boots an image of the site's own.
func (u *update) layered() bool {
	return u.pool != nil && u.pool.TargetImage() != "" || slices.ContainsFunc(u.sources, func(source *mcfgv1.MachineConfig) bool {
		return source.Spec.OSImageURL != "" && !mco.GeneratedByMCO(source)
	})
}
