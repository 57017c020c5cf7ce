package images

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// checkPods reports the images of running pods that the pending registries.conf cuts off on a route.
func (c *imagesCheck) checkPods(route []answer) {
	c.Need(cluster.Pods)
	pods := c.plan.reroutedPods(route[0].need)
	untried := maps.Clone(pods)
	for _, a := range route {
		if a.Survey == nil {
			continue
		}
		for _, pull := range a.Survey.Failed {
			if pull.Name == "" && len(pull.Failures) > 0 && untried[pull.Image] != nil {
				c.checkPodImage(a, pull, pods[pull.Image])
			}
		}
		for _, image := range a.Survey.Pods {
			delete(untried, image)
		}
	}
	if len(untried) > 0 {
		c.gaps.add(route[0].node.Name, "no node with this route asked for "+checks.List(slices.Sorted(maps.Keys(untried))), checks.Advise(probeAgain))
	}
}

func (c *imagesCheck) checkPodImage(by answer, pull cluster.ImagePull, pods []*corev1.Pod) {
	cause := decisive(pull.Failures)
	if _, known := reasonOf[cause.Fault]; !known {
		c.undecided(by, cause)
		return
	}
	if !pull.Lost || c.lost[pull.Image] {
		return
	}
	c.lost[pull.Image] = true
	severity, why := by.need.excuse(pull, checks.Block)
	// CRI-O offers a pod's own secret to the image's registry, and not to its mirrors.
	refusedAtSource := slices.ContainsFunc(pull.Failures, func(f cluster.PullFailure) bool { return !f.Mirror && f.Fault == cluster.PullUnauthorized })
	if refusedAtSource && !slices.ContainsFunc(pods, lacksOwnSecret) {
		severity, why = checks.Warn, why+". The pods' own pull secret was not tried"
	}
	finding := checks.Finding{Object: cluster.Pods.Ref(pods[0]), Severity: severity, Identity: pull.Image}
	var names []string
	for i, pod := range pods {
		names = append(names, cluster.Pods.Ref(pod).Path())
		if i > 0 && i < maxRelated {
			finding.Related = append(finding.Related, cluster.Pods.Ref(pod))
		}
	}
	finding.Message = fmt.Sprintf("after the change, %s of %s can no longer be pulled: %s", pull.Image, checks.List(names), why)
	c.Report(podImageLost, finding)
}

// lacksOwnSecret leaves out the secret for the cluster's own registry, which OpenShift gives to every pod.
func lacksOwnSecret(pod *corev1.Pod) bool {
	return !slices.ContainsFunc(pod.Spec.ImagePullSecrets, func(secret corev1.LocalObjectReference) bool { return !strings.Contains(secret.Name, "-dockercfg-") })
}
