package model

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/version"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/admission"
)

// AdmissionKinds lists what readmit reads.
var AdmissionKinds = slices.Concat(admission.SCCKinds, admission.PolicyKinds,
	[]cluster.Kind{cluster.Schedulers, cluster.ClusterResourceQuotas, cluster.MutatingWebhooks, cluster.Trials})

// admitter passes replacements through admission as it is today, which may not be as it was for the running pods.
type admitter struct {
	*Model
	sccs     *admission.SCCs
	policies *admission.Policies
	// samples holds, for each owner, a class that was made from a running pod. noted marks the workloads in SCCChanges.
	samples map[*Owner]*EquivalenceClass
	noted   map[*Workload]bool
}

// newPod is one replacement on its way through admission. Its Pod is the model's until a step changes it.
type newPod struct {
	admission.Request
	info *PodInfo
	// template is nil if what the controller sends is not known.
	template *corev1.PodTemplateSpec
	// trial is nil if none was made.
	trial    *cluster.Trial
	narrowed *Obstacle
}

// readmit gives each pod that will move the NextClass that admission would make of it.
func (m *Model) readmit() {
	a := admitter{m, admission.NewSCCs(m.Snapshot), admission.NewPolicies(m.Snapshot), map[*Owner]*EquivalenceClass{}, map[*Workload]bool{}}
	admitted, upgraded := map[*EquivalenceClass]*EquivalenceClass{}, map[*Owner]bool{}
	for _, info := range m.Pods {
		select {
		case <-m.Pass.Context.Done():
			// No simulation will run.
			return
		default:
		}
		switch {
		case admitted[info.NextClass] != nil || info.Health == Finished || cluster.MirrorPod(info.Pod):
		case !m.Undrained && info.Owner.Replaces != ReplaceNever && (info.Node == nil || info.Rolls() && !info.SkipsDrain):
			admitted[info.NextClass] = a.nextClass(info)
		case m.Pass.Scope.BeforeUpgrade() && cluster.PlatformNamespace(info.Namespace) && !upgraded[info.Owner]:
			upgraded[info.Owner] = true
			a.upgrade(info)
		}
	}
	for _, info := range m.Pods {
		info.NextClass = cmp.Or(admitted[info.NextClass], info.NextClass)
		if info.Health == Missing {
			info.Class = info.NextClass
		}
	}
}

// begin returns nil for a pod whose namespace was not collected.
func (a admitter) begin(info *PodInfo) *newPod {
	namespace := cluster.Namespaces.Get(a.Snapshot, "", info.Namespace)
	if namespace == nil && !a.covered(cluster.Namespaces, "") {
		return nil
	}
	o := info.Owner
	p := &newPod{info: info, template: o.Template, Request: admission.Request{
		Pod: info.NextClass.Pod, Namespace: cmp.Or(namespace, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: info.Namespace}}),
		Creator: cluster.PodCreator(metav1.GetControllerOfNoCopy(info.Pod)),
	}}
	if set := cluster.DaemonSets.Get(a.Snapshot, o.Ref.Namespace, o.Ref.Name); set != nil && o.Ref.Kind == "DaemonSet" {
		p.template = &set.Spec.Template
	}
	if info.Health == Missing {
		p.Creator = cluster.PodCreator(&metav1.OwnerReference{Kind: o.Ref.Kind})
	}
	if set := o.StatefulSet; set != nil && o.partitioned(info) && set.Status.CurrentRevision != set.Status.UpdateRevision {
		// It comes back from an older template.
		p.template = nil
	} else {
		p.trial = cluster.Trials.Get(a.Snapshot, o.Ref.Namespace, cluster.TrialName(o.Ref))
	}
	return p
}

func (a admitter) nextClass(info *PodInfo) *EquivalenceClass {
	class, p := info.NextClass, a.begin(info)
	if p == nil {
		return class
	}
	// The steps are in the API server's order, and each sees what those before it made of the pod.
	refusal := cmp.Or(a.selectNodes(p), a.constrain(p), a.validate(p))
	a.takeTrial(p)
	if p.Pod != class.Pod {
		class = a.newClass(info.Owner, p.Pod, true)
		class.Narrowed = p.narrowed
	}
	if refusal != nil && (class.Refusal == nil || class.Refusal == info.Owner.refusal && refusal.Doubt == "") {
		refusal.Cause, refusal.Why = ReplacementRefused, "the replacement will be refused: "+refusal.Why
		class.Refusal = refusal
	}
	class.Refusal = a.afterTrial(p, class)
	if info.Health != Missing && class.UID != "" {
		a.samples[info.Owner] = class
	}
	return class
}

func mutating(hook *admission.Webhook) bool { return hook.Mutating }

// validate applies the validating admission policies.
func (a admitter) validate(p *newPod) *Obstacle {
	request, owner := p.Request, p.info.Owner
	if sample := a.samples[owner]; sample != nil && p.info.Health == Missing {
		// A running pod shows what admission adds to the template.
		request.Pod = sample.Pod
	}
	pod := *request.Pod
	pod.Spec.NodeName, request.Pod = "", &pod
	if p.template != nil {
		pod.Spec.NodeName, pod.Labels = p.template.Spec.NodeName, labels.Merge(pod.Labels, p.template.Labels)
		if owner.Ref.Kind != "StatefulSet" && owner.Ref.Kind != "Job" && a.covered(cluster.MutatingWebhooks, "") && a.policies.Webhook(request, mutating) == nil {
			// Any other label was put on the running pod afterwards.
			pod.Labels = p.template.Labels
		}
	}
	denial, undecided := a.policies.Deny(request)
	if p.trial == nil {
		a.noteUntried(p, request, undecided)
	}
	if denial == nil {
		return nil
	}
	obstacle := complying(owner, denial.Policy)
	obstacle.Why = fmt.Sprintf("%s denies it: %s", denial.Policy, shortened(denial.Message))
	younger := func(hook *admission.Webhook) bool {
		return hook.Mutating && hook.Created.After(pod.CreationTimestamp.Time)
	}
	if pod.UID == "" {
		obstacle.Doubt = "only its template was judged, to which admission may add what the policy wants (--trial would tell)"
	} else if hook := a.policies.Webhook(request, younger); hook != nil {
		obstacle.Doubt = fmt.Sprintf("the webhook %s is newer than the pod, and may add what the policy wants (--trial would tell)", hook.Name)
	}
	return obstacle
}

// complying is the way past a site's own rule. To lift the rule would lift it for everybody.
func complying(o *Owner, rule cluster.Ref) *Obstacle {
	return &Obstacle{
		Object: rule, Command: checks.CommandOn("edit", o.Workload.Ref),
		Advice: fmt.Sprintf("Make the pods of %s comply (this restarts them), or have them exempted from %s", o.Workload.Ref, rule),
	}
}

func shortened(text string) string {
	const most = 300
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return text
}

// admissionKinds lists what could refuse or change a pod's replacement, unless the API server has answered for it.
func (m *Model) admissionKinds(info *PodInfo) []cluster.Kind {
	kinds := []cluster.Kind{cluster.ClusterResourceQuotas}
	if len(cluster.ClusterResourceQuotas.All(m.Snapshot)) > 0 {
		kinds = append(kinds, cluster.Namespaces, cluster.LimitRanges)
	}
	if trial := cluster.Trials.Get(m.Snapshot, info.Namespace, cluster.TrialName(info.Owner.Ref)); trial != nil && trial.Spec != nil {
		return kinds
	}
	// Before 4.17 there are no admission policies, and a dump cannot show that.
	if release, err := version.ParseGeneric(m.Snapshot.Version()); err != nil || release.AtLeast(version.MajorMinor(4, 17)) {
		kinds = append(kinds, admission.PolicyKinds...)
	}
	namespace := cmp.Or(cluster.Namespaces.Get(m.Snapshot, "", info.Namespace), &corev1.Namespace{})
	if admission.NodeSelectorOf(m.Snapshot, namespace).IsDefault() {
		kinds = append(kinds, cluster.Schedulers)
	}
	if admission.UnderSCCs(namespace, info.Pod) {
		kinds = append(kinds, admission.SCCKinds...)
	}
	return kinds
}
