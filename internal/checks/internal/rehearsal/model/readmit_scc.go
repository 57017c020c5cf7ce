package model

import (
	"fmt"

	securityv1 "github.com/openshift/api/security/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/admission"
)

// SCCChange is a workload whose next pod does not get the SCC of the one that runs.
type SCCChange struct {
	Pod      *corev1.Pod
	Workload cluster.Ref
	// To is "" for a pod that an upgrade replaces and no drain moves, if it is refused. Refusal then says why.
	From, To, Refusal string
	// Differences and NeedsUser are those of admission.Differences.
	Differences []string
	NeedsUser   bool
	// Regrant is the command that gives From back, if the pod's account may no longer use it.
	Regrant string
}

// constrain chooses a pod's SCC.
func (a admitter) constrain(p *newPod) *Obstacle {
	running, owner := p.info.Pod, p.info.Owner
	if !admission.UnderSCCs(p.Namespace, running) || !a.sccs.KnownIn(running.Namespace) {
		return nil
	}
	if p.template == nil || p.Creator == "" {
		return a.constrainUnknown(p)
	}
	sent := p.Request
	sent.Pod = &corev1.Pod{ObjectMeta: p.template.ObjectMeta, Spec: p.template.Spec}
	sent.Pod.Namespace = running.Namespace
	if owner.Template != nil {
		sent.Pod = owner.podFromTemplate(running.Name)
	}
	injected := p.Pod
	if sample := a.samples[owner]; sample != nil && p.info.Health == Missing {
		running = sample.Pod
	}
	choice := a.sccs.Choose(sent, admission.SCCOf(running), injected, injected.UID != "" && a.policies.Webhook(p.Request, mutating) != nil)
	if choice.Pod == nil {
		return refusedBySCCs(p, choice)
	}
	if from := admission.SCCOf(running); from != "" && from != choice.SCC {
		if p.trial == nil || p.trial.Refusal == "" && p.trial.Spec == nil {
			a.noteSCC(p, choice)
		}
		p.Pod = admission.Secured(p.Pod, &choice.Pod.Spec)
	}
	return nil
}

// constrainUnknown is for an operator's pod. The operator's own account may have any grant, and is not known.
func (a admitter) constrainUnknown(p *newPod) *Obstacle {
	from := admission.SCCOf(p.Pod)
	ownGrant := p.Pod.Annotations["security.openshift.io/validated-scc-subject-type"] == "serviceaccount"
	if from == "" || !ownGrant && cluster.SCCs.Get(a.Snapshot, "", from) != nil {
		return nil
	}
	choice := a.sccs.Choose(p.Request, from, p.Pod, false)
	if choice.Pod != nil {
		return nil
	}
	obstacle := refusedBySCCs(p, choice)
	obstacle.Doubt = "the account that creates it may have an SCC of its own"
	return obstacle
}

func refusedBySCCs(p *newPod, choice admission.Choice) *Obstacle {
	workload, account := p.info.Owner.Workload.Ref, admission.AccountOf(p.Pod)
	obstacle := &Obstacle{
		Object: account, Why: choice.Refusal, Command: checks.CommandOn("edit", workload),
		Advice: fmt.Sprintf("Make the pods of %s fit an SCC that they may use (this restarts them), or grant them one that they fit", workload),
	}
	if scc := choice.Revoked; scc != nil {
		obstacle.Advice = fmt.Sprintf("Make the pods of %s do without %s. Or, unless it was withdrawn on purpose, grant it again", workload, scc.Name)
		obstacle.Command = granting(scc.Name, account)
		obstacle.Edit = Changing(cluster.SCCs, scc, func(scc *securityv1.SecurityContextConstraints) {
			scc.Users = append(scc.Users, admission.UserOf(account))
		})
	}
	return obstacle
}

func granting(scc string, account cluster.Ref) string {
	return checks.Command("oc", "adm", "policy", "add-scc-to-user", scc, "-z", account.Name, "-n", account.Namespace)
}

func (a admitter) noteSCC(p *newPod, choice admission.Choice) {
	running, workload := p.info.Pod, p.info.Owner.Workload
	if a.noted[workload] || admission.SCCOf(running) == "" {
		return
	}
	a.noted[workload] = true
	change := SCCChange{Pod: running, Workload: workload.Ref, From: admission.SCCOf(running), To: choice.SCC, Refusal: choice.Refusal}
	if choice.Pod != nil {
		change.Differences, change.NeedsUser = admission.Differences(&a.sccs.AsAdmitted(p.Namespace, running).Spec, &choice.Pod.Spec)
	}
	if a.sccs.Revoked(p.Request, change.From) {
		change.Regrant = granting(change.From, admission.AccountOf(p.Pod))
	}
	a.SCCChanges = append(a.SCCChanges, change)
}

// upgrade judges a pod of the platform that no drain moves. The new release replaces it all the same.
func (a admitter) upgrade(info *PodInfo) {
	p := a.begin(info)
	if p == nil || p.template == nil || info.Owner.Ref.Kind == "Job" {
		return
	}
	refusal := a.constrain(p)
	a.takeTrial(p)
	switch {
	case p.trial != nil && p.trial.Refusal != "":
		a.noteSCC(p, admission.Choice{Refusal: shortened(p.trial.Refusal)})
	case p.trial == nil && refusal != nil:
		a.noteSCC(p, admission.Choice{Refusal: refusal.Why})
	}
}
