package change

import (
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"example.com/flightgate/internal/nodeconfig/nodefile"
)

var (
	featureGates = configResource[configv1.FeatureGate]("featuregates", "FeatureGate", "featuregates").Reading("spec")

	featureGateKind = judgedAs(featureGates, &controller{render: (*predictor).renderFeatures}, Kind{
		Effect: "change the kubelet's config on every node", Gate: howToGate + " No gate holds the other operators, which restart at once.", Ambiguous: true, sole: true,
	})
)

// LatencySensitive is a set of older releases.
var featureSets = []configv1.FeatureSet{"", "TechPreviewNoUpgrade", "DevPreviewNoUpgrade", "CustomNoUpgrade", "OKD", "LatencySensitive"}

func (p *predictor) renderFeatures(objects []*Object) {
	const field = "spec.featureSet"
	was, is, by := settingsOf(p, featureGates, objects)
	if by == nil || equality.Semantic.DeepEqual(was.Spec, is.Spec) {
		return
	}
	from, to := was.Spec.FeatureSet, is.Spec.FeatureSet
	final := func(set configv1.FeatureSet) bool { return strings.HasSuffix(string(set), "NoUpgrade") }
	switch {
	case !slices.Contains(featureSets, to):
		by.remark(Refused, field, "Write TechPreviewNoUpgrade or CustomNoUpgrade, or leave the field out.", "there is no feature set %q", to)
		return
	case from != to && (final(from) || from == "OKD" && to == ""):
		by.remark(Refused, field, "Write featureSet: "+string(from)+".", "the API server lets no cluster leave the feature set %s", from)
		return
	case from == to && to != configv1.CustomNoUpgrade:
		return
	case from != to && final(to) && !p.alone:
		by.remark(SideEffect, field, "Use it only on a cluster that you can install anew.", "the feature set %s cannot be taken back, and ends the cluster's upgrades to other minor releases", to)
	}
	p.alter(by, nodefile.KubeletConf, is.Spec, everywhere)
}
