package dump

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"example.com/flightgate/cluster"
)

// layout is the tool that wrote a file, worded for messages.
type layout string

const (
	// loose files were saved by hand, and only their content says what they hold.
	loose         layout = ""
	mustGather    layout = "must-gather or inspect tree"
	insights      layout = "Insights archive"
	supportBundle layout = "support bundle"
	clusterInfo   layout = "cluster-info dump"
)

// extent says how much of its kind a file stands for.
type extent int

const (
	someObjects extent = iota
	wholeNamespace
	wholeKind
)

// place is what a file's path says about it.
type place struct {
	layout layout
	// root is the top folder of the bundle.
	root string
	// kind is empty for a loose file, and for a bundle's file that holds no known kind.
	kind      schema.GroupKind
	namespace string
	extent    extent
	// group and resource are set in a must-gather, also for a kind that is not known. single marks one object's own file.
	group, resource string
	single          bool
	// failed marks a collector's note that it could not list the kind.
	failed bool
}

func (at place) groupResource() string {
	return schema.GroupResource{Group: at.group, Resource: at.resource}.String()
}

// locate matches the end of a path, so that it also knows a part of a bundle that is named by itself.
func (c *catalog) locate(filePath string) place {
	parts := strings.Split(filePath, "/")
	for i, part := range parts[:len(parts)-1] {
		var at place
		switch below := parts[i+1:]; part {
		case "cluster-scoped-resources":
			at = c.inspectedResource("", below)
		case "namespaces":
			at = c.inspectedNamespace(below)
		case "cluster-resources":
			at = c.supportResource(below)
		case "config":
			at = cmp.Or(alertsPlace(parts[i:]), c.insightsResource(below))
		case "monitoring":
			at = alertsPlace(parts[i:])
		}
		if at.layout != loose {
			at.root = strings.Join(parts[:i], "/")
			return at
		}
	}
	return place{}
}

func (c *catalog) inspectedNamespace(parts []string) place {
	switch namespace := parts[0]; {
	case len(parts) == 2 && stem(parts[1]) == namespace && hasDataExtension(parts[1]):
		return place{layout: mustGather, kind: groupKind(cluster.Namespaces.Info())}
	case len(parts) == 4 && parts[1] == "pods" && stem(parts[3]) == parts[2]:
		return place{layout: mustGather, kind: groupKind(cluster.Pods.Info()), namespace: namespace}
	case len(parts) > 4 && parts[1] == "pods":
		// A container's logs.
		return place{layout: mustGather}
	default:
		return c.inspectedResource(namespace, parts[1:])
	}
}

// gatheredByType lists the namespaced kinds that a must-gather collects wherever they are.
var gatheredByType = []string{
	"machines", "machinehealthchecks", "machinesets", "controlplanemachinesets",
	"subscriptions", "clusterserviceversions", "installplans", "catalogsources", "operatorgroups",
}

// inspectedResource reads GROUP/RESOURCE.yaml, a list, and GROUP/RESOURCE/NAME.yaml, one object.
func (c *catalog) inspectedResource(namespace string, parts []string) place {
	if len(parts) < 2 || len(parts) > 3 || !isGroupFolder(parts[0]) {
		return place{}
	}
	group, resource := strings.TrimSuffix(strings.TrimPrefix(parts[0]+"/", "core/"), "/"), stem(parts[1])
	at := place{layout: mustGather, namespace: namespace, group: group, resource: resource, single: len(parts) == 3}
	if !hasDataExtension(parts[len(parts)-1]) {
		return at
	}
	at.kind = c.byResource(group, resource)
	switch {
	case namespace == "" && resource != "namespaces", slices.Contains(gatheredByType, resource):
		at.extent = wholeKind
	case namespace != "" && len(parts) == 2:
		at.extent = wholeNamespace
	}
	return at
}

func isGroupFolder(name string) bool {
	return strings.Contains(name, ".") || slices.Contains([]string{"core", "apps", "batch", "policy", "autoscaling", "extensions"}, name)
}

// supportResource reads KIND.json, KIND/NAMESPACE.json and KIND-errors.json, also below custom-resources.
func (c *catalog) supportResource(parts []string) place {
	custom := parts[0] == "custom-resources" && len(parts) > 1
	if custom {
		parts = parts[1:]
	}
	at := place{layout: supportBundle}
	if len(parts) > 2 || !hasDataExtension(parts[len(parts)-1]) {
		return at
	}
	word, failed := strings.CutSuffix(stem(parts[0]), "-errors")
	at.kind, at.failed, at.extent = c.byWord(word), failed, wholeKind
	if len(parts) == 2 {
		at.namespace, at.failed = strings.CutSuffix(stem(parts[1]), "-errors")
		// A custom kind is listed across namespaces, and gets a file only where it has objects.
		if !custom {
			at.extent = wholeNamespace
		}
	}
	return at
}

// insightsFolders maps the paths below config/ to their kinds. The operator samples the kinds that are not whole.
var insightsFolders = map[string]struct {
	kind   cluster.Kind
	extent extent
}{
	"version":                           {cluster.ClusterVersions, wholeKind},
	"infrastructure":                    {cluster.Infrastructures, wholeKind},
	"network":                           {cluster.Networks, wholeKind},
	"node/*":                            {cluster.Nodes, wholeKind},
	"clusteroperator/*":                 {cluster.ClusterOperators, wholeKind},
	"machineconfigpools/*":              {cluster.MachineConfigPools, wholeKind},
	"machines/*/*":                      {cluster.Machines, wholeKind},
	"machinehealthchecks/*/*":           {cluster.MachineHealthChecks, wholeKind},
	"storage/storageclasses/*":          {cluster.StorageClasses, wholeKind},
	"validatingwebhookconfigurations/*": {cluster.ValidatingWebhooks, wholeKind},
	"mutatingwebhookconfigurations/*":   {cluster.MutatingWebhooks, wholeKind},
	"machineconfigs/*":                  {cluster.MachineConfigs, someObjects},
	"persistentvolumes/*":               {cluster.PersistentVolumes, someObjects},
	"pdbs/*":                            {cluster.Budgets, someObjects},
	"pdbs/*/*":                          {cluster.Budgets, someObjects},
	"pod/*/*":                           {cluster.Pods, someObjects},
}

func (c *catalog) insightsResource(parts []string) place {
	below := strings.Join(parts, "/")
	extension := strings.ToLower(path.Ext(below))
	if extension == ".yaml" || extension == ".yml" || extension == ".log" {
		return place{}
	}
	for pattern, folder := range insightsFolders {
		if matched, _ := path.Match(pattern, strings.TrimSuffix(below, ".json")); matched {
			return place{layout: insights, kind: groupKind(folder.kind.Info()), extent: folder.extent}
		}
	}
	// The checks declare these two kinds.
	if len(parts) == 2 && (parts[0] == "kubeletconfigs" || parts[0] == "containerruntimeconfigs") {
		return place{layout: insights, kind: c.byResource(cluster.MachineConfigs.Info().Group, parts[0]), extent: wholeKind}
	}
	return place{}
}

// barrenFolders hold logs, node files and housekeeping, never the API's objects.
var barrenFolders = []string{
	"audit_logs", "host_service_logs", "network_logs", "static-pods", "etcd_info", "pod_network_connectivity_check",
	"ingress_controllers", "host-collectors", "machine_config_ondisk", "__MACOSX", ".git",
}

// barren reports whether a path within a folder or an archive is not worth opening.
func barren(relative string) bool {
	name := trimExtension(path.Base(relative), compressionExtensions...)
	if strings.HasPrefix(name, "._") || name == "logs.txt" || name == "event-filter.html" || slices.Contains([]string{".log", ".logs"}, path.Ext(name)) {
		return true
	}
	return slices.ContainsFunc(strings.Split(relative, "/"), func(part string) bool { return slices.Contains(barrenFolders, part) })
}
