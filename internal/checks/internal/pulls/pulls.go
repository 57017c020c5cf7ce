// Package pulls holds what the check images and the rehearsal must judge alike about pulling an image.
package pulls

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// otherLogin matches the registries for which the kubelet has a login that is not in the node's pull secret: the cluster's
// own, and those of the clouds' credential providers.
var otherLogin = regexp.MustCompile(`^(localhost|(default-route-openshift-)?image-registry\.[^/]+|[^/]+\.dkr\.ecr[^/]+|[^/]+\.azurecr\.[a-z]+|([^/]+\.)?gcr\.io|[^/]+\.pkg\.dev)/`)

// OfPod lists the containers whose image a node would pull with its own pull secret alone. A release's images are not among them.
func OfPod(pod *corev1.Pod) (containers []*corev1.Container) {
	if !LacksOwnSecret(pod) {
		return nil
	}
	for _, list := range [][]corev1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		for i := range list {
			image := list[i].Image
			if image != "" && list[i].ImagePullPolicy != corev1.PullNever && !cluster.OfRelease(image) && !otherLogin.MatchString(image) {
				containers = append(containers, &list[i])
			}
		}
	}
	return containers
}

// LacksOwnSecret leaves out the secret for the cluster's own registry, which OpenShift gives to every pod.
func LacksOwnSecret(pod *corev1.Pod) bool {
	return !slices.ContainsFunc(pod.Spec.ImagePullSecrets, func(secret corev1.LocalObjectReference) bool { return !strings.Contains(secret.Name, "-dockercfg-") })
}

// Known is false for a fault that says nothing of the image, and for one of a newer probe.
func Known(fault cluster.PullFault) bool {
	return slices.Contains([]cluster.PullFault{
		cluster.PullDNS, cluster.PullUnreachable, cluster.PullProxy, cluster.PullTLS,
		cluster.PullUnauthorized, cluster.PullNotFound, cluster.PullBlocked, cluster.PullBlobHost,
		cluster.PullRejected, cluster.PullUnsigned, cluster.PullBadSignature,
	}, fault)
}

// Decisive picks the failure to act on. Behind mirrors the source is not expected to answer,
// and a mirror that says "not found" is one that the node can otherwise use.
func Decisive(all []cluster.PullFailure) cluster.PullFailure {
	rank := func(f cluster.PullFailure) int {
		switch {
		case !Known(f.Fault):
			return 0
		case f.Mirror && f.Fault == cluster.PullNotFound:
			return 1
		case f.Fault != cluster.PullBlocked:
			return 2
		}
		return 3
	}
	return slices.MinFunc(all, func(a, b cluster.PullFailure) int { return rank(a) - rank(b) })
}

// Explain says what each repository answered.
func Explain(all []cluster.PullFailure) string {
	var clauses []string
	for _, f := range all {
		place := f.Repository
		if f.Mirror {
			place = "mirror " + place
		}
		clauses = append(clauses, nodestate.Join(place, f.Detail))
	}
	return strings.Join(clauses, "; ")
}

// cures lists the files that the probe takes from the node even when the update changes them, since they can hold passwords.
var cures = []struct {
	path, setting string
	faults        []cluster.PullFault
}{
	{"/var/lib/kubelet/config.json", "pull secret", []cluster.PullFault{cluster.PullUnauthorized}},
	{"/etc/mco/proxy.env", "proxy", []cluster.PullFault{cluster.PullDNS, cluster.PullUnreachable, cluster.PullProxy, cluster.PullBlobHost}},
	{"/etc/pki/ca-trust/source/anchors/", "trusted authorities", []cluster.PullFault{cluster.PullTLS}},
	{"/etc/docker/certs.d/", "trusted authorities", []cluster.PullFault{cluster.PullTLS}},
	{"/etc/containers/certs.d/", "trusted authorities", []cluster.PullFault{cluster.PullTLS}},
}

// CuredBy maps each fault that a change of these files may cure to the setting that they hold.
func CuredBy(changed []string) map[cluster.PullFault]string {
	curable := map[cluster.PullFault]string{}
	for _, cure := range cures {
		if slices.ContainsFunc(changed, func(path string) bool { return strings.HasPrefix(path, cure.path) }) {
			for _, fault := range cure.faults {
				curable[fault] = cure.setting
			}
		}
	}
	return curable
}
