package admission

import (
	"slices"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"

	"example.com/flightgate/cluster"
)

// Webhook is one that is called when a pod is created. Any can refuse it, even one that fails open.
type Webhook struct {
	Name          string
	Configuration cluster.Ref
	Created       time.Time
	Mutating      bool

	selectors  selectors
	conditions []admissionv1.MatchCondition
}

func podWebhooks(s *cluster.Snapshot) (hooks []*Webhook) {
	for _, config := range cluster.MutatingWebhooks.All(s) {
		for _, hook := range config.Webhooks {
			if slices.ContainsFunc(hook.Rules, coversPods) {
				hooks = append(hooks, &Webhook{
					Name: hook.Name, Configuration: cluster.MutatingWebhooks.Ref(config), Created: config.CreationTimestamp.Time, Mutating: true,
					selectors: selectorsOf(hook.NamespaceSelector, hook.ObjectSelector), conditions: hook.MatchConditions,
				})
			}
		}
	}
	for _, config := range cluster.ValidatingWebhooks.All(s) {
		for _, hook := range config.Webhooks {
			if slices.ContainsFunc(hook.Rules, coversPods) {
				hooks = append(hooks, &Webhook{
					Name: hook.Name, Configuration: cluster.ValidatingWebhooks.Ref(config), Created: config.CreationTimestamp.Time,
					selectors: selectorsOf(hook.NamespaceSelector, hook.ObjectSelector), conditions: hook.MatchConditions,
				})
			}
		}
	}
	return hooks
}

// Webhook returns the first webhook of those wanted that may be called for a request, or nil.
func (p *Policies) Webhook(request Request, wanted func(*Webhook) bool) *Webhook {
	input := p.inputOf(request)
	for _, hook := range p.webhooks {
		if wanted(hook) && hook.selectors.match(request) && input.conditions(hook.conditions).truth != no {
			return hook
		}
	}
	return nil
}

// ConfigurationOf finds a webhook's configuration by the name that the API server's messages give. It is zero if there is none.
func (p *Policies) ConfigurationOf(name string) cluster.Ref {
	if i := slices.IndexFunc(p.webhooks, func(hook *Webhook) bool { return hook.Name == name }); i >= 0 {
		return p.webhooks[i].Configuration
	}
	return cluster.Ref{}
}
