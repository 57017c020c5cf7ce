package dump

import (
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/cluster"
)

// `oc adm inspect` writes a file for each object whether it was asked for the kind or for the object, and nothing for a
// kind that has no objects. So what a tree says of a kind depends on what was asked for.

// defaultImage is the first line of the version file that OpenShift's default gather script writes.
const defaultImage = "openshift/must-gather"

var (
	// alwaysGathered lists what the default gather script of every release asks for whole: by name, as the category
	// olm, or through the related objects of the machine-config and machine-api operators.
	alwaysGathered = sets.New(
		"clusterversions.config.openshift.io", "clusteroperators.config.openshift.io", "nodes",
		"certificatesigningrequests.certificates.k8s.io", "imagecontentsourcepolicies.operator.openshift.io",
		"persistentvolumes", "storageclasses.storage.k8s.io", "volumeattachments.storage.k8s.io",
		"csidrivers.storage.k8s.io", "csinodes.storage.k8s.io",
		"volumesnapshotclasses.snapshot.storage.k8s.io", "volumesnapshotcontents.snapshot.storage.k8s.io",
		"clusterserviceversions.operators.coreos.com", "subscriptions.operators.coreos.com", "installplans.operators.coreos.com",
		"catalogsources.operators.coreos.com", "operatorgroups.operators.coreos.com",
		"kubeletconfigs.machineconfiguration.openshift.io", "containerruntimeconfigs.machineconfiguration.openshift.io",
		"machines.machine.openshift.io", "machinesets.machine.openshift.io", "machinehealthchecks.machine.openshift.io",
	)
	// singletons have one object, so its file is the whole kind.
	singletons = []cluster.Kind{cluster.ClusterVersions, cluster.Infrastructures, cluster.Networks, cluster.MachineConfigurations}
	// neverEmpty kinds have objects wherever they are served. A dump without any has lost them.
	neverEmpty = []cluster.Kind{
		cluster.Nodes, cluster.Namespaces, cluster.ClusterVersions, cluster.ClusterOperators, cluster.Infrastructures,
		cluster.MachineConfigPools, cluster.MachineConfigs, cluster.APIRequestCounts,
	}
)

func among(kinds []cluster.Kind, kind schema.GroupKind) bool {
	return slices.ContainsFunc(kinds, func(listed cluster.Kind) bool { return groupKind(listed.Info()) == kind })
}

func resourceName(info cluster.KindInfo) string {
	return info.GroupVersionResource().GroupResource().String()
}

// inspection is one root of a must-gather or an inspect tree, and what is known of how it was made.
type inspection struct {
	// broad says that it is a must-gather of the platform, and finished that the default script ran to its end.
	broad, finished bool
	// listed holds the resources that its operators relate to as a whole, and named those of which they name objects.
	listed, named sets.Set[string]
	// resources counts the files of each resource.
	resources map[string]int
}

func (e *contents) inspectionAt(root string) *inspection {
	r := e.records
	in := &inspection{listed: sets.New[string](), named: sets.New[string](), resources: r.resources[root]}
	image, stated := r.images[root]
	_, wrapped := r.timestamps[path.Dir(root)]
	inspect := strings.HasPrefix(path.Base(root), "inspect")
	in.broad = image == defaultImage || !stated && !inspect && (wrapped || strings.Contains(root, "must-gather"))
	in.finished = image == defaultImage && r.ranToItsEnd(root)
	return in
}

// ranToItsEnd reports whether a default must-gather got past the kinds that it always asks for.
func (r *records) ranToItsEnd(root string) bool {
	has := func(resource string) bool { return r.resources[root][resource] > 0 }
	// Each inspect adds a line as it starts and one as it ends.
	lines := r.timestamps[root].lines
	if lines > 1 && lines%2 == 1 || !has("nodes") || !has("clusteroperators.config.openshift.io") {
		return false
	}
	// The script asks for storage after operators, CSRs and nodes.
	return has("csinodes.storage.k8s.io") || has("storageclasses.storage.k8s.io") || lines > 1 || r.timestamps[path.Dir(root)].lines > 1
}

// weighInspections decides which folders of single objects are whole kinds.
func (e *contents) weighInspections() {
	e.inspections = map[string]*inspection{}
	files := slices.DeleteFunc(slices.Clone(e.bundled), func(f *file) bool { return f.place.layout != mustGather })
	for _, f := range files {
		in := e.inspections[f.place.root]
		if in == nil {
			in = e.inspectionAt(f.place.root)
			e.inspections[f.place.root] = in
		}
		// Inspecting any one operator saves the list of all operators, but not the others' related objects.
		if !f.place.single {
			continue
		}
		// No operator names a built-in API's service, and the gather script of a recent release asks for all.
		if f.place.resource == "apiservices" && stem(f.path) == "v1.apps" {
			in.listed.Insert(f.place.groupResource())
		}
		for _, related := range f.content.related {
			resource := schema.GroupResource{Group: related.Group, Resource: strings.ToLower(related.Resource)}.String()
			if related.Name != "" {
				in.named.Insert(resource)
			} else if related.Namespace == "" {
				in.listed.Insert(resource)
			}
		}
	}
	for _, f := range files {
		if f.place.single && f.place.extent == wholeKind && !e.inspections[f.place.root].askedForAll(f.place) {
			f.place.extent = someObjects
		}
	}
}

// askedForAll reports whether an object's file was written because its whole kind was asked for.
func (in *inspection) askedForAll(at place) bool {
	resource := at.groupResource()
	switch {
	case in.listed.Has(resource), among(singletons, at.kind):
		return true
	case in.broad:
		return alwaysGathered.Has(resource) || !in.named.Has(resource)
	case at.kind == groupKind(cluster.Nodes.Info()), at.kind == groupKind(cluster.MachineConfigPools.Info()):
		// Each shows whether the other is whole: see doubt.
		both := in.resources["nodes"] > 0 && in.resources[resourceName(cluster.MachineConfigPools.Info())] > 0
		return both || in.resources[resource] > 1
	}
	return false
}

// foundNone reports whether a kind was asked for and left no file, so that the cluster had no such object.
func (in *inspection) foundNone(info cluster.KindInfo) bool {
	resource := resourceName(info)
	asked := alwaysGathered.Has(resource) || in.listed.Has(resource)
	return in.finished && asked && in.resources[resource] == 0 && !among(neverEmpty, groupKind(info))
}
