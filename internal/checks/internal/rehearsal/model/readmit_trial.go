package model

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	resourcehelper "k8s.io/component-helpers/resource"
	psaapi "k8s.io/pod-security-admission/api"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/admission"
	"example.com/flightgate/internal/checks/internal/update"
)

// noteUntried says what only a trial could have told of a pod. That is a gap if one was asked for and not answered.
func (a admitter) noteUntried(p *newPod, request admission.Request, undecided bool) {
	flag := "--trial"
	switch {
	case a.Harmless || p.info.Health == Missing:
		return
	case p.Creator == "" || p.template == nil && p.info.Owner.Template != nil:
		// No trial can stand in for its controller.
		flag = ""
	case a.Snapshot.Coverage(cluster.Trials).State == cluster.Partial:
		a.Pass.Need(cluster.Trials)
		return
	}
	unchecked := func(subject string) {
		if flag == "" {
			subject = "admission of operators' pods"
		}
		// Every cluster has guard pods and catalogues, and a caveat that nothing lifts would never leave the headline.
		if flag != "" || !cluster.PlatformNamespace(p.Pod.Namespace) {
			a.Pass.Caveat(checks.Caveat{Subject: subject, Flag: flag})
		}
	}
	if a.policies.Webhook(request, func(*admission.Webhook) bool { return true }) != nil {
		unchecked("webhooks' answers")
	}
	if undecided {
		unchecked("admission policies")
	}
}

// takeTrial makes a pod what the API server sent back, in place of what the imitation made of it.
func (a admitter) takeTrial(p *newPod) {
	if p.trial == nil || p.trial.Spec == nil {
		return
	}
	answer, base := p.trial.Spec, p.info.NextClass.Pod
	if from := admission.SCCOf(p.info.Pod); p.trial.SCC != "" && p.trial.SCC != from {
		a.noteSCC(p, admission.Choice{SCC: p.trial.SCC, Pod: &corev1.Pod{Spec: *answer}})
	}
	pod := *base
	spec := &pod.Spec
	spec.NodeSelector, spec.Affinity, spec.Tolerations, spec.TopologySpreadConstraints = answer.NodeSelector, answer.Affinity, answer.Tolerations, answer.TopologySpreadConstraints
	spec.Priority, spec.PreemptionPolicy, spec.SchedulerName = answer.Priority, answer.PreemptionPolicy, answer.SchedulerName
	spec.Overhead, spec.Resources, spec.SecurityContext = answer.Overhead, answer.Resources, answer.SecurityContext
	spec.InitContainers, spec.Containers = answered(spec.InitContainers, answer.InitContainers), answered(spec.Containers, answer.Containers)
	if p.Pod = &pod; equality.Semantic.DeepEqual(spec, &base.Spec) {
		p.Pod = base
	}
	requests := func(pod *corev1.Pod) corev1.ResourceList {
		return resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{})
	}
	switch {
	case p.narrowed != nil:
	case len(spec.NodeSelector) > 0 && !maps.Equal(spec.NodeSelector, base.Spec.NodeSelector):
		p.narrowed = &Obstacle{Why: "In a dry run it came back with the node selector " + labels.Set(spec.NodeSelector).String()}
	case !maps.EqualFunc(requests(p.Pod), requests(base), equalQuantities):
		p.narrowed = &Obstacle{Why: "In a dry run it came back with other requests than the running pod has"}
	}
}

// answered keeps of each container what a trial does not record.
func answered(known, answers []corev1.Container) (containers []corev1.Container) {
	for _, answer := range answers {
		container := answer
		if i := slices.IndexFunc(known, func(c corev1.Container) bool { return c.Name == answer.Name }); i >= 0 {
			container = known[i]
			container.Resources, container.Ports, container.SecurityContext = answer.Resources, answer.Ports, answer.SecurityContext
		}
		containers = append(containers, container)
	}
	return containers
}

var (
	namedWebhook = regexp.MustCompile(`(?:admission|failed calling) webhook "([^"]+)"`)
	namedPolicy  = regexp.MustCompile(`ValidatingAdmissionPolicy '([^']+)'`)
)

// afterTrial lets the API server's answer overrule the imitation's, of which it keeps the fix.
func (a admitter) afterTrial(p *newPod, class *EquivalenceClass) *Obstacle {
	imitated := class.Refusal
	if p.trial == nil {
		return imitated
	}
	if p.trial.Refusal == "" {
		return a.refusedByTarget(class)
	}
	owner, message := p.info.Owner, p.trial.Refusal
	obstacle := &Obstacle{Object: owner.Ref, Advice: "Fix what refuses its pods", Command: checks.CommandOn("edit", owner.Workload.Ref)}
	switch hook, policy := namedWebhook.FindStringSubmatch(message), namedPolicy.FindStringSubmatch(message); {
	case hook != nil:
		configuration := cmp.Or(a.policies.ConfigurationOf(hook[1]), cluster.Ref{Kind: "webhook", Name: hook[1]})
		obstacle = complying(owner, configuration)
		if strings.HasPrefix(hook[0], "failed") {
			obstacle.Advice, obstacle.Command = "Bring the webhook's backend up", checks.Command("oc", "describe", "validatingwebhookconfigurations,mutatingwebhookconfigurations")
			if configuration.Kind != "webhook" {
				obstacle.Command = checks.CommandOn("describe", configuration)
			}
			if a.Pass.Scope.Underway {
				obstacle.Doubt = "its backend may be on its way back"
			}
		}
	case policy != nil:
		obstacle = complying(owner, cluster.Ref{Kind: cluster.AdmissionPolicies.Info().Kind, Name: policy[1]})
	case imitated != nil:
		obstacle = &Obstacle{Object: imitated.Object}
		fixes := imitated.Fixes()
		for i := range fixes {
			fixes[i].Edit = owner.untried(fixes[i].Edit)
		}
		obstacle.SetFixes(fixes)
	}
	obstacle.Cause, obstacle.Why = ReplacementRefused, "the API server refused the replacement in a dry run: "+shortened(message)
	return obstacle
}

// refusedByTarget is what today's API server cannot tell of a pod that it admits: that the next release's Pod Security will not.
func (a admitter) refusedByTarget(class *EquivalenceClass) *Obstacle {
	current := update.Kubernetes(update.Current(a.Snapshot))
	if class.Refusal == nil || current == nil || !a.Pass.Scope.BeforeUpgrade() {
		return nil
	}
	today := *a.Model
	today.serverVersion = psaapi.MajorMinorVersion(1, int(current.Minor()))
	obstacle := a.breaksPodSecurity(class)
	if obstacle == nil || today.breaksPodSecurity(class) != nil {
		return nil
	}
	obstacle.Cause, obstacle.Why = ReplacementRefused, "the replacement will be refused: "+obstacle.Why
	return obstacle
}

// untried makes an edit also drop the owner's trial, which it puts out of date.
func (o *Owner) untried(edit Edit) Edit {
	if edit == nil {
		return nil
	}
	return func(fork *cluster.Builder) {
		edit(fork)
		fork.Remove(cluster.Trials, o.Ref.Namespace, cluster.TrialName(o.Ref))
	}
}
