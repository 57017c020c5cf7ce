// Package teams says who answers for a namespace.
package teams

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// requesterAnnotation names the user who asked OpenShift for a project.
const requesterAnnotation = "openshift.io/requester"

// Team is who answers for some namespaces.
type Team struct {
	Name       string   `json:"name"`
	Namespaces []string `json:"namespaces"`
}

// Of lists, by name, the teams that namespaces name in a label, in an annotation, or as their requester.
func Of(namespaces []*corev1.Namespace, label, annotation string) []Team {
	owned := map[string][]string{}
	for _, namespace := range namespaces {
		name := cmp.Or(strings.TrimSpace(namespace.Labels[label]), strings.TrimSpace(namespace.Annotations[annotation]),
			strings.TrimSpace(namespace.Annotations[requesterAnnotation]))
		if name != "" {
			owned[name] = append(owned[name], namespace.Name)
		}
	}
	var teams []Team
	for _, name := range slices.Sorted(maps.Keys(owned)) {
		teams = append(teams, Team{Name: name, Namespaces: owned[name]})
	}
	return teams
}

// ByNamespace maps each namespace to its team. One that is absent is a team by itself.
func ByNamespace(teams []Team) map[string]string {
	names := map[string]string{}
	for _, team := range teams {
		for _, namespace := range team.Namespaces {
			names[namespace] = team.Name
		}
	}
	return names
}
