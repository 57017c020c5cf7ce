package mco

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
)

// Release is a minor release of OpenShift. MCO's rules were read from the tip of each release's branch.
type Release struct {
	// minor counts as in 4.x. 5.0 is built from the same source as 4.23.
	minor int
	// five marks a release that is named 5.x.
	five bool
	// patch counts only if patched is set. Without it, the release is the tip of its branch.
	patch   int
	patched bool
	OKD     bool
}

const (
	usualMinor  = 21
	firstOfFive = 23
)

// ReleaseOf reads a version such as 4.21.5. One that cannot be read counts as 4.21.
func ReleaseOf(text string) Release {
	release := Release{minor: usualMinor, OKD: strings.Contains(text, "okd")}
	if parsed, err := version.ParseGeneric(text); err == nil && parsed.Major() >= 4 {
		release.minor = int(parsed.Minor()) + firstOfFive*int(parsed.Major()-4)
		// OKD and the nightlies build from the tip, and always count 0.
		release.five, release.patch, release.patched = parsed.Major() > 4, int(parsed.Patch()), len(parsed.Components()) > 2 && !strings.Contains(text, "-")
	}
	return release
}

// Since reports whether the release is 4.minor or later.
func (r Release) Since(minor int) bool { return r.minor >= minor }

// sincePatch is for a change that was backported: it maps each minor to the first patch release that was built after it.
func (r Release) sincePatch(first map[int]int) bool {
	if patch, backported := first[r.minor]; backported {
		return !r.patched || r.patch >= patch
	}
	return r.minor > slices.Max(slices.Collect(maps.Keys(first)))
}

// String is "4.21" or "5.0".
func (r Release) String() string {
	if r.five {
		return fmt.Sprintf("5.%d", r.minor-firstOfFive)
	}
	return fmt.Sprintf("4.%d", r.minor)
}

// ComparesUnitState reports whether the daemon degrades a node on which a unit was enabled or disabled by hand.
func (r Release) ComparesUnitState() bool {
	return r.sincePatch(map[int]int{18: 36, 19: 26, 20: 16, 21: 3})
}

// NewestIgnition is the newest Ignition spec that MCO reads.
func (r Release) NewestIgnition() string {
	switch {
	case r.Since(19):
		return "3.5.0"
	case r.Since(13):
		return "3.4.0"
	}
	return "3.2.0"
}

// SkipsAbsentUnits reports whether the daemon passes over a unit that has no file, and does not fail to enable it.
func (r Release) SkipsAbsentUnits() bool { return r.sincePatch(map[int]int{20: 8}) }

// DefaultRuntime is the OCI runtime of a cluster that was installed with the release.
func (r Release) DefaultRuntime() string {
	if r.Since(18) {
		return "crun"
	}
	return "runc"
}

// KernelTypes lists the values of a MachineConfig's kernelType.
func (r Release) KernelTypes() []string {
	if r.Since(15) {
		return []string{"default", "realtime", "64k-pages"}
	}
	return []string{"default", "realtime"}
}

// Extensions lists the extensions of the operating system. It is nil where any package may be named.
func (r Release) Extensions() []string {
	if r.OKD && !r.Since(16) {
		return nil
	}
	names := []string{"kerberos", "kernel-devel", "sandboxed-containers", "usbguard"}
	for name, offered := range map[string]bool{"ipsec": r.Since(14), "wasm": r.Since(14) && !r.Since(22), "sysstat": r.Since(18), "two-node-ha": r.Since(19)} {
		if offered {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
