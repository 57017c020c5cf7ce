package images

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/pulls"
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
	cause := pulls.Decisive(pull.Failures)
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
	if refusedAtSource && !slices.ContainsFunc(pods, pulls.LacksOwnSecret) {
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

// findMoving asks once, before the rollout. The rehearsal judges the answers.
func (p *Plan) findMoving() []string {
	if p.pass.Scope.Phase != checks.Pre || p.pass.Scope.Underway || p.pass.Snapshot.SingleNode() {
		return nil
	}
	images := map[string]bool{}
	for _, pod := range cluster.Pods.All(p.pass.Snapshot) {
		owner := metav1.GetControllerOfNoCopy(pod)
		stays := owner == nil || owner.Kind == "DaemonSet" || cluster.MirrorPod(pod) || pod.Labels["app.kubernetes.io/name"] == "flightgate"
		if !stays && pod.Status.Phase == corev1.PodRunning && p.pass.Rolls(pod.Spec.NodeName) {
			for _, container := range pulls.OfPod(pod) {
				images[container.Image] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(images))
}

// noteUntried says when a route has no answer for the image of a pod that will move.
func (c *imagesCheck) noteUntried(route []answer) {
	answered := map[string]bool{}
	for _, a := range route {
		if a.Survey == nil {
			continue
		}
		for _, image := range a.Survey.Pods {
			answered[image] = true
		}
		for _, pull := range a.Survey.Failed {
			answered[pull.Image] = len(pull.Failures) == 0 || pulls.Known(pulls.Decisive(pull.Failures).Fault)
		}
	}
	if untried := slices.DeleteFunc(slices.Clone(c.plan.moving()), func(image string) bool { return answered[image] }); len(untried) > 0 {
		c.Caveat(checks.Caveat{Subject: "some pods' images"})
		c.Note("No registry said whether these images of pods can still be pulled: " + checks.List(untried) + ".")
	}
}
