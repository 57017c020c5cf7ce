package dump

import (
	"fmt"
	"slices"
	"strings"

	"example.com/flightgate/cluster"
)

// remedy is the command that collects a kind. For a bundle that leaves namespaces out it collects all that lives in
// them, since the checks learn only from the pods what else they need, and a second request can cost a day.
func (e *evidence) remedy(info cluster.KindInfo) string {
	if e.layout == loose || e.layout == supportBundle || !inEveryNamespace(info) {
		return collectCommand(info)
	}
	var resources []string
	for _, kind := range e.options.Kinds {
		if inEveryNamespace(kind.Info()) {
			resources = append(resources, kind.Info().GroupVersionResource().GroupResource().String())
		}
	}
	slices.Sort(resources)
	return fmt.Sprintf("mkdir -p more && for kind in %s; do oc get $kind -A -o yaml > more/$kind.yaml; done  # and add --from more", strings.Join(resources, " "))
}

// inEveryNamespace reports whether a kind is one of Kubernetes' own that any namespace can hold, or Namespace itself.
func inEveryNamespace(info cluster.KindInfo) bool {
	builtIn := slices.ContainsFunc(cluster.BuiltIn(), func(kind cluster.Kind) bool { return kind.Info().ID == info.ID })
	return builtIn && (info.Namespaced || info.Kind == "Namespace") && !strings.HasSuffix(info.Group, ".openshift.io")
}

// collectCommand names its file for the kind, so that even an empty List says what there is none of.
func collectCommand(info cluster.KindInfo) string {
	resource := info.GroupVersionResource().GroupResource().String()
	command, file := "oc get "+resource, resource+".yaml"
	if info.OnlyName != "" {
		command, file = command+" "+info.OnlyName, info.OnlyName+".yaml"
	}
	if info.OnlyNamespace != "" {
		command += " -n " + info.OnlyNamespace
	} else if info.Namespaced {
		command += " -A"
	}
	return fmt.Sprintf("%s -o yaml > %s  # and add --from %s", command, file, file)
}
