package mco

import (
	"regexp"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
)

// The annotations that say which release, and which build of MCO, made a MachineConfig.
const (
	ReleaseAnnotation    = AnnotationPrefix + "release-image-version"
	ControllerAnnotation = AnnotationPrefix + "generated-by-controller-version"
)

var releaseConfigs = regexp.MustCompile(`^(0[01]-(master|worker|arbiter)(-kubelet|-container-runtime)?$|9[78]-.*-generated-|00-override-.*-generated-)`)

// FromRelease reports whether MCO makes a MachineConfig from the release alone.
func FromRelease(config *mcfgv1.MachineConfig) bool { return releaseConfigs.MatchString(config.Name) }

// GeneratedByMCO reports whether MCO made a MachineConfig, from the release or from an administrator's object.
func GeneratedByMCO(config *mcfgv1.MachineConfig) bool {
	return config.Annotations[ControllerAnnotation] != ""
}
