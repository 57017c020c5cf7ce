package mco

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
)

// Release is a minor release of OpenShift. MCO's rules were read from the tip of each release's branch.
type Release struct {
	// minor counts as in 4.x. 5.0 is built from the same source as 4.23.
	minor int
	OKD   bool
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
	}
	return release
}

// Since reports whether the release is 4.minor or later.
func (r Release) Since(minor int) bool { return r.minor >= minor }

// String is "4.21".
func (r Release) String() string { return fmt.Sprintf("4.%d", r.minor) }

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
func (r Release) SkipsAbsentUnits() bool { return r.Since(20) }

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
