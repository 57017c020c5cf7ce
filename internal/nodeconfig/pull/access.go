package pull

import (
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
)

// The repositories of OpenShift's own images, which keep these names when they are mirrored.
const (
	ReleaseRepository   = "quay.io/openshift-release-dev/ocp-release"
	ComponentRepository = "quay.io/openshift-release-dev/ocp-v4.0-art-dev"
	OKDRepository       = "quay.io/okd/scos-content"
)

// Repository is an image's name without its tag or digest. It is "" for a name with no registry.
func Repository(image string) string {
	repository, _ := split(image)
	if names := new(Resolver).qualify(repository); len(names) > 0 {
		return names[0]
	}
	return ""
}

// Access says which images a rendered config lets a node pull.
type Access struct {
	resolver *Resolver
	policy   Policy
}

// AccessOf takes registries' files that cannot be read to block nothing.
func AccessOf(config *mcfgv1.MachineConfig) Access {
	registries, _ := RegistriesOf(config)
	return Access{registries.Resolver(), PolicyOf(config)}
}

// Rejects reports whether policy.json refuses an image. The policy goes by the image's own name, and not by a mirror's.
func (a Access) Rejects(image string) bool { return a.everyName(image, a.rejects) }

// ShutsOut reports whether a node cannot pull an image: the policy rejects it, or every place where it is looked for is blocked.
func (a Access) ShutsOut(image string) bool {
	return a.everyName(image, func(repository, suffix string) bool {
		return a.rejects(repository, suffix) || !slices.ContainsFunc(a.resolver.sourcesOf(repository+suffix), func(source Source) bool { return !source.Blocked })
	})
}

// everyName tries each name that a short one can stand for. One that stands for none cannot be pulled either.
func (a Access) everyName(image string, holds func(repository, suffix string) bool) bool {
	repository, suffix := split(image)
	return !slices.ContainsFunc(a.resolver.qualify(repository), func(name string) bool { return !holds(name, suffix) })
}

func (a Access) rejects(repository, suffix string) bool {
	rejected, _ := a.policy.Rule(repository + suffix)
	return rejected
}
