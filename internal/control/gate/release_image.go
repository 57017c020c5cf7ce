package gate

import (
	"regexp"
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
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
// A bare digest is looked for beside the cluster's own release.
func (v *View) ReleaseImage(release, given string) string {
	if v.ClusterVersion() == nil || release == "" {
		return ""
	}
	status := v.ClusterVersion().Status
	if strings.HasPrefix(given, "sha256:") {
		repository, _, _ := strings.Cut(status.Desired.Image, "@")
		return repository + "@" + given
	}
	if given != "" {
		return given
	}
	known := slices.Concat(status.AvailableUpdates, []configv1.Release{status.Desired})
	for _, update := range status.ConditionalUpdates {
		known = append(known, update.Release)
	}
	if i := slices.IndexFunc(known, func(r configv1.Release) bool { return r.Version == release }); i >= 0 {
		return known[i].Image
	}
	return ""
}
