package machineconfig

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
	"example.com/flightgate/internal/nodeconfig/pull"
)

var (
	releaseShutOut = checks.Reason{
		Name: "ReleaseShutOut", Severity: checks.Block,
		Doc: "policy.json rejects the release's own images, or registries.conf blocks them and every mirror. MCO renders that, and a node then starts no pod whose image it lacks, and takes no update. The policy goes by an image's own name, also where it is mirrored.",
		Fix: "Allow the release's repositories, or take them off the list of blocked ones.",
	}
	podsShutOut = checks.Reason{
		Name: "PodsShutOut", Severity: checks.Warn,
		Doc: "Running pods have images that the nodes could no longer pull. They run on, and do not start again where the image must be pulled.",
		Fix: "Allow their registries, or move the images first.",
	}
)

// checkImageAccess finds the images that a node can pull today, and not after the update.
func checkImageAccess(u *update) {
	files := slices.DeleteFunc(nodeconfig.Names(u.diff.Files), func(path string) bool { return path != nodefile.PolicyJSON && !nodefile.IsRegistriesFile(path) })
	if len(files) == 0 {
		return
	}
	was, is := pull.AccessOf(u.from), pull.AccessOf(u.to)
	placeOf := func(image string) place {
		if others := slices.DeleteFunc(slices.Clone(files), func(path string) bool { return path == nodefile.PolicyJSON }); !is.Rejects(image) && len(others) > 0 {
			return u.fileAt(others[0], "", "contents")
		}
		return u.fileAt(nodefile.PolicyJSON, "", "contents")
	}
	known := map[string]bool{}
	lost := func(image string) bool {
		if _, seen := known[image]; !seen {
			// With no cluster, a blocked registry may have a mirror in other files.
			known[image] = is.ShutsOut(image) && !was.ShutsOut(image) && (!u.offline || is.Rejects(image))
		}
		return known[image]
	}
	own := slices.DeleteFunc(u.releaseImages(), func(image string) bool { return !lost(image) })
	if len(own) > 0 && (!u.offline || !allowsOKD(u.is)) {
		repositories := sets.New[string]()
		for _, image := range own {
			repositories.Insert(pull.Repository(image))
		}
		list := checks.List(sets.List(repositories))
		u.report(placeOf(own[0]), problem{
			reason: releaseShutOut, about: "release", message: "the nodes could no longer pull the release's own images from " + list,
			advice: "Allow " + list + " under that name, also if it is mirrored, and block no scope around it.",
		})
	}
	if u.pool != nil {
		u.checkRunningPods(lost, placeOf)
	}
}

// allowsOKD reports whether a policy admits a scope of OKD's, which no cluster of OpenShift's would.
func allowsOKD(config *nodeconfig.Config) bool {
	policy := config.File(nodefile.PolicyJSON).Facts()
	return slices.ContainsFunc(policy.Scopes, func(scope string) bool {
		return strings.HasPrefix(scope, "quay.io/okd") && !slices.Contains(policy.Rejected, scope)
	})
}

// releaseImages lists one image of each repository that the release is known to use.
func (u *update) releaseImages() []string {
	if u.offline {
		return []string{pull.ComponentRepository}
	}
	images := []string{u.to.Spec.OSImageURL, nodeconfig.RuntimeOf(u.to).PauseImage}
	for _, version := range cluster.ClusterVersions.All(u.Snapshot) {
		images = append(images, version.Status.Desired.Image)
	}
	return slices.DeleteFunc(images, func(image string) bool { return pull.Repository(image) == "" })
}

func (u *update) checkRunningPods(lost func(string) bool, placeOf func(string) place) {
	if !u.Snapshot.Coverage(cluster.Pods).Whole() {
		u.Note("Not all pods were collected, so more may have images that the nodes could no longer pull.")
	}
	pods, images := sets.New[string](), sets.New[string]()
	for _, node := range u.pool.Nodes {
		for _, pod := range u.Snapshot.PodsOn(node.Name) {
			for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
				if pod.Status.Phase == corev1.PodRunning && lost(container.Image) {
					pods.Insert(pod.Namespace + "/" + pod.Name)
					images.Insert(container.Image)
				}
			}
		}
	}
	if len(pods) == 0 {
		return
	}
	// The platform's pods come last, since they say no more than the finding on the release.
	names := sets.List(pods)
	slices.SortStableFunc(names, func(a, b string) int { return platformRank(a) - platformRank(b) })
	u.report(placeOf(sets.List(images)[0]), problem{
		reason: podsShutOut, about: "pods of " + u.pool.Name,
		message: fmt.Sprintf("pool %s could no longer pull %s, in use by %s: %s", u.pool.Name, checks.List(sets.List(images)), checks.Count(len(names), "pod"), checks.List(names)),
	})
}

func platformRank(pod string) int {
	if strings.HasPrefix(pod, "openshift-") {
		return 1
	}
	return 0
}
