package change

import (
	"strings"

	configv1 "github.com/openshift/api/config/v1"

	"example.com/flightgate/cluster"
)

var (
	proxies = configResource[configv1.Proxy]("proxies", "Proxy", "proxies").Reading("spec.{httpProxy,httpsProxy,noProxy,trustedCA}")

	proxyKind = judgedAs(proxies, &controller{render: (*predictor).renderProxy}, Kind{
		Effect: "change the environment of the kubelet and CRI-O on every node", Gate: howToGate + " No gate holds the other operators, which restart at once.", Ambiguous: true, sole: true,
	})
)

const (
	proxyEnvironment = "/etc/mco/proxy.env"
	trustBundle      = "/etc/pki/ca-trust/source/anchors/openshift-config-user-ca-bundle.crt"
)

func (p *predictor) renderProxy(objects []*Object) {
	was, is, by := settingsOf(p, proxies, objects)
	if by == nil {
		return
	}
	// A snapshot keeps no login, so the two are compared without.
	is = is.DeepCopy()
	cluster.Trim(is)
	changes, unsure := false, ""
	for _, field := range []struct{ name, was, is string }{
		{"httpProxy", was.Spec.HTTPProxy, is.Spec.HTTPProxy}, {"httpsProxy", was.Spec.HTTPSProxy, is.Spec.HTTPSProxy}, {"noProxy", was.Spec.NoProxy, is.Spec.NoProxy},
	} {
		by.noteDropped(field.name, field.was != "")
		changes = changes || field.was != field.is
		if strings.HasPrefix(field.is, "@") && by.sets("spec", field.name) {
			unsure = field.name
		}
	}
	if !changes && unsure != "" {
		by.remark(Assumed, "spec."+unsure, "If it is the same, leave the object out of the change with --base or --since.", "its password is not compared with the cluster's, and is judged as new")
	}
	if changes || unsure != "" {
		p.alter(by, proxyEnvironment, is.Spec, everywhere)
	}
	// MCO trusts user-ca-bundle whether or not the proxy names it.
	extra := func(proxy *configv1.Proxy) string {
		if name := proxy.Spec.TrustedCA.Name; name != "user-ca-bundle" {
			return name
		}
		return ""
	}
	if extra(was) != extra(is) {
		by.noteDropped("trustedCA", true)
		p.alter(by, trustBundle, extra(is), everywhere)
	}
}
