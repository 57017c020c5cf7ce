package change

import (
	"cmp"
	"reflect"

	configv1 "github.com/openshift/api/config/v1"
)

var (
	apiServers = configResource[configv1.APIServer]("apiservers", "APIServer", "apiservers").Reading("spec.tlsSecurityProfile")

	apiServerKind = judgedAs(apiServers, &controller{render: (*predictor).renderTLS}, Kind{
		Effect: "change the kubelet's TLS settings on every node", Gate: howToGate + " No gate holds the API servers, which restart at once.", Ambiguous: true, sole: true,
	})
)

const metricsProxyPod = "/etc/kubernetes/manifests/criometricsproxy.yaml"

func (p *predictor) renderTLS(objects []*Object) {
	const field = "spec.tlsSecurityProfile"
	was, is, by := settingsOf(p, apiServers, objects)
	if by == nil {
		return
	}
	from, to := tlsSpecOf(was.Spec.TLSSecurityProfile), tlsSpecOf(is.Spec.TLSSecurityProfile)
	if to == nil {
		by.remark(Refused, field+".type", "Write Old, Intermediate or Modern, or Custom with its settings.", "it names no TLS profile that exists")
		return
	}
	// Before 4.17 only a KubeletConfig gives the kubelet a profile.
	if reflect.DeepEqual(from, to) || !p.Release.Since(17) {
		return
	}
	by.noteDropped("tlsSecurityProfile", true)
	p.alter(by, metricsProxyPod, to, everywhere)
	p.alterKubelet(by, field, to, func(string) bool { return true })
}

// tlsSpecOf is nil for a profile that is not valid.
func tlsSpecOf(profile *configv1.TLSSecurityProfile) *configv1.TLSProfileSpec {
	profile = cmp.Or(profile, &configv1.TLSSecurityProfile{})
	if profile.Type == configv1.TLSProfileCustomType && profile.Custom != nil {
		return &profile.Custom.TLSProfileSpec
	}
	return configv1.TLSProfiles[cmp.Or(profile.Type, configv1.TLSProfileIntermediateType)]
}
