package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	resourcehelper "k8s.io/component-helpers/resource"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// defaultedAnnotation is on a pod to which a LimitRange gave a default.
const defaultedAnnotation = "kubernetes.io/limit-ranger"

// breaksLimitRange judges a new pod as the LimitRanger does: today's defaults first, and then every bound.
func (m *Model) breaksLimitRange(class *EquivalenceClass) *Obstacle {
	ranges := cluster.LimitRanges.In(m.Snapshot, class.Namespace)
	if len(ranges) == 0 {
		return nil
	}
	pod := &corev1.Pod{Spec: corev1.PodSpec{
		InitContainers: class.Owner.asSubmitted(class.Spec.InitContainers, ranges), Containers: class.Owner.asSubmitted(class.Spec.Containers, ranges),
		Resources: class.Spec.Resources,
	}}
	for _, limits := range ranges {
		for i := range limits.Spec.Limits {
			if obstacle := breaksItem(class, pod, limits, i); obstacle != nil {
				if _, defaulted := class.Annotations[defaultedAnnotation]; defaulted && class.Owner.Template == nil {
					obstacle.Doubt = "that may be an earlier default, which a new pod would not get"
				}
				return obstacle
			}
		}
	}
	return nil
}

// asSubmitted returns containers with the resources that their template states, and the defaults that they would get now.
// One that a webhook has added or resized keeps what it runs with.
func (o *Owner) asSubmitted(running []corev1.Container, ranges []*corev1.LimitRange) []corev1.Container {
	var stated []corev1.Container
	if o.Template != nil {
		stated = slices.Concat(o.Template.Spec.InitContainers, o.Template.Spec.Containers)
	}
	containers := slices.Clone(running)
	for i := range containers {
		resources := containers[i].Resources
		at := slices.IndexFunc(stated, func(c corev1.Container) bool { return c.Name == containers[i].Name })
		if at >= 0 && equality.Semantic.DeepDerivative(stated[at].Resources, resources) {
			resources = stated[at].Resources
		}
		limits, requests := filled(resources.Limits), filled(resources.Requests, resources.Limits)
		for _, limitRange := range ranges {
			for _, item := range limitRange.Spec.Limits {
				if item.Type == corev1.LimitTypeContainer {
					limits, requests = filled(limits, item.Default, item.Max), filled(requests, item.DefaultRequest, item.Default, item.Max, item.Min)
				}
			}
		}
		containers[i].Resources = corev1.ResourceRequirements{Limits: limits, Requests: requests}
	}
	return containers
}

// filled takes each resource from the first list that has it.
func filled(lists ...corev1.ResourceList) corev1.ResourceList {
	all := corev1.ResourceList{}
	for _, list := range slices.Backward(lists) {
		maps.Copy(all, list)
	}
	return all
}

func breaksItem(class *EquivalenceClass, pod *corev1.Pod, limits *corev1.LimitRange, index int) *Obstacle {
	item, bounded := limits.Spec.Limits[index], []corev1.Container(nil)
	switch item.Type {
	case corev1.LimitTypeContainer:
		bounded = slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers)
	case corev1.LimitTypePod:
		options := resourcehelper.PodResourcesOptions{}
		bounded = []corev1.Container{{Resources: corev1.ResourceRequirements{Requests: resourcehelper.PodRequests(pod, options), Limits: resourcehelper.PodLimits(pod, options)}}}
	}
	for _, container := range bounded {
		who := "the pod"
		if item.Type == corev1.LimitTypeContainer {
			who = "container " + container.Name
		}
		why, over := outOfBounds(item, who, container.Resources)
		if why == "" {
			continue
		}
		ref, workload := cluster.LimitRanges.Ref(limits), class.Owner.Workload.Ref
		fixes := []Fix{{Advice: fmt.Sprintf("Give %s resources that the LimitRange allows", workload), Command: checks.CommandOn("edit", workload)}}
		if over != "" {
			fixes = slices.Insert(fixes, 0, raiseMaximum(limits, index, over, bounded))
		}
		obstacle := &Obstacle{Object: ref, Why: ref.String() + " " + why}
		obstacle.SetFixes(fixes)
		return obstacle
	}
	return nil
}

// outOfBounds says what a LimitRange objects to, or "". over names the resource if a higher maximum would do.
func outOfBounds(item corev1.LimitRangeItem, who string, has corev1.ResourceRequirements) (why string, over corev1.ResourceName) {
	for _, name := range slices.Sorted(maps.Keys(filled(item.Max, item.Min, item.MaxLimitRequestRatio, item.Default))) {
		request, limit := has.Requests[name], has.Limits[name]
		_, limited := has.Limits[name]
		most, capped := item.Max[name]
		least := item.Min[name]
		ratio, proportioned := item.MaxLimitRequestRatio[name]
		switch {
		case capped && !limited:
			return fmt.Sprintf("allows at most %s %s, and %s has no limit", &most, name, who), ""
		case capped && limit.Cmp(most) > 0:
			return fmt.Sprintf("allows at most %s %s, and %s has a limit of %s", &most, name, who, &limit), name
		case capped && request.Cmp(most) > 0:
			return fmt.Sprintf("allows at most %s %s, and %s requests %s", &most, name, who, &request), ""
		case item.Type == corev1.LimitTypeContainer && limited && request.Cmp(limit) > 0:
			return fmt.Sprintf("gives %s a limit of %s %s, which is below its request of %s", who, &limit, name, &request), ""
		case request.Cmp(least) < 0:
			return fmt.Sprintf("wants a request of at least %s %s, and %s requests %s", &least, name, who, &request), ""
		case proportioned && (request.IsZero() || limit.IsZero() || float64(thousandths(limit))/float64(thousandths(request))*1000 > float64(thousandths(ratio))):
			return fmt.Sprintf("wants a %s limit of at most %s times the request, and %s has %s and %s", name, &ratio, who, &limit, &request), ""
		}
	}
	return "", ""
}

func raiseMaximum(limits *corev1.LimitRange, index int, name corev1.ResourceName, bounded []corev1.Container) Fix {
	var needed resource.Quantity
	for _, container := range bounded {
		if limit := container.Resources.Limits[name]; limit.Cmp(needed) > 0 {
			needed = limit
		}
	}
	patch := fmt.Sprintf(`[{"op":"replace","path":"/spec/limits/%d/max/%s","value":"%s"}]`, index, jsonPointer.Replace(string(name)), &needed)
	return Fix{
		Advice: "Raise the maximum to what the pod runs with", Command: checks.CommandOn("patch", cluster.LimitRanges.Ref(limits), "--type=json", "-p", patch),
		Edit: Changing(cluster.LimitRanges, limits, func(l *corev1.LimitRange) { l.Spec.Limits[index].Max[name] = needed }),
	}
}

var jsonPointer = strings.NewReplacer("~", "~0", "/", "~1")
