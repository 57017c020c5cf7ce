package gate

import (
	"regexp"

	"example.com/flightgate/internal/nodeconfig/pull"
)

var byDigest = regexp.MustCompile(`^([A-Za-z0-9._:/-]+@)?sha256:[0-9a-f]{64}$`)

// ValidateImage refuses a value of --to-image that does not pin a release: a tag can move after the check.
func ValidateImage(image string) error {
	if image != "" && !byDigest.MatchString(image) {
		return UsageErrorf("--to-image %q: want a digest, as sha256:... or REPOSITORY@sha256:...", image)
	}
	return nil
}

// ReleaseImage is the pull spec of a release: the given one, else the one that the cluster is offered, else "".
func (v *View) ReleaseImage(release, given string) string {
	return pull.ReleaseImage(v.ClusterVersion(), release, given)
}
