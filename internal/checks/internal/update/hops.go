package update

import (
	"k8s.io/apimachinery/pkg/util/version"

	"example.com/flightgate/checks"
)

// Hops lists the releases that an upgrade takes the control plane to. That is its target alone, except on an EUS path: from
// an even minor release to the next even one, with the workers held. The first hop is then the newest release in between
// that the cluster offers, a recommended one if there is any, or just the minor release if it offers none.
func Hops(pass *checks.Pass) []string {
	from, to := Minor(Current(pass.Snapshot)), Minor(pass.Scope.To)
	if !pass.Scope.HoldWorkers || !Ahead(pass) || from == nil || to == nil || from.Minor()%2 == 1 || !to.EqualTo(from.AddMinor(2)) {
		return []string{pass.Scope.To}
	}
	var recommended, conditional []string
	if cv := pass.Snapshot.ClusterVersion(); cv != nil {
		for _, release := range cv.Status.AvailableUpdates {
			recommended = append(recommended, release.Version)
		}
		for _, offer := range cv.Status.ConditionalUpdates {
			conditional = append(conditional, offer.Release.Version)
		}
	}
	between := version.MajorMinor(from.Major(), from.Minor()+1)
	for _, releases := range [][]string{recommended, conditional} {
		if newest := newestOf(between, releases); newest != nil {
			return []string{newest.String(), pass.Scope.To}
		}
	}
	return []string{between.String(), pass.Scope.To}
}

func newestOf(minor *version.Version, releases []string) (newest *version.Version) {
	for _, release := range releases {
		parsed, err := version.ParseSemantic(release)
		if err == nil && Minor(release).EqualTo(minor) && (newest == nil || newest.LessThan(parsed)) {
			newest = parsed
		}
	}
	return newest
}
