package change

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig/pull"
)

// imageRefusal is why MCO renders nothing of the Image config, the image policies and the mirror sets.
type imageRefusal struct {
	// policy names the one at fault, or is "" for the Image config.
	policy             string
	field, why, advice string
}

func (s imageSettings) refusal() *imageRefusal {
	const sources = "spec.registrySources."
	if len(s.AllowedRegistries) > 0 && len(s.BlockedRegistries) > 0 {
		return &imageRefusal{"", sources + "blockedRegistries", "the Image config has both allowedRegistries and blockedRegistries", "Keep one of the two lists."}
	}
	byField := map[string][]string{"allowedRegistries": s.AllowedRegistries, "blockedRegistries": s.BlockedRegistries, "insecureRegistries": s.InsecureRegistries}
	for _, field := range slices.Sorted(maps.Keys(byField)) {
		for i, scope := range byField[field] {
			domain, wildcard := strings.CutPrefix(scope, "*.")
			if scope == "" || strings.Contains(domain, "*") || wildcard && strings.ContainsAny(domain, "/@:") {
				return &imageRefusal{"", fmt.Sprint(sources, field, ".", i), fmt.Sprintf("%s has the entry %q", field, scope), "Write a registry, a repository, or a whole domain as *.example.com."}
			}
		}
	}
	lists := s.lists()
	if len(lists.allowed) > 1 && len(lists.rejected) > 0 {
		return &imageRefusal{"", sources + "blockedRegistries", "two entries of blockedRegistries cover " + s.release, "Keep one of them."}
	}
	if _, wildcard := s.registries(usualRegistries); wildcard != "" {
		return &imageRefusal{"", "spec.registrySources", "a blocked or insecure registry lies within the mirror source " + wildcard, "Give that registry a mirror of its own."}
	}
	for _, policy := range s.policies {
		for i, scope := range policy.Spec.Scopes {
			field, subject := fmt.Sprint("spec.scopes.", i), fmt.Sprintf("the scope %s of ClusterImagePolicy %s", scope, policy.Name)
			if len(lists.allowed) > 0 && !withinAny(string(scope), lists.allowed) {
				return &imageRefusal{policy.Name, field, subject + " is outside the allowed registries", "Add " + string(scope) + " to the Image config's allowedRegistries."}
			}
			if withinAny(string(scope), lists.rejected) {
				return &imageRefusal{policy.Name, field, subject + " is among the blocked registries", "Take the scope out of the policy, or out of blockedRegistries."}
			}
		}
	}
	return nil
}

func (p *predictor) checkImageSettings(objects []*Object, was, is imageSettings) {
	find := func(kind, name string) *Object {
		if i := slices.IndexFunc(objects, func(object *Object) bool { return object.Ref() == cluster.Ref{Kind: kind, Name: name} }); i >= 0 {
			return objects[i]
		}
		return nil
	}
	image := find(imageConfigs.Info().Kind, soleName)
	if refusal := is.refusal(); refusal != nil {
		by, field := cmp.Or(find(imagePolicies.Info().Kind, refusal.policy), image, objects[0]), refusal.field
		if refusal.policy != "" && by == image {
			field = "spec.registrySources"
		}
		by.remark(Refused, field, refusal.advice, "%s, so MCO renders no registry setting and no mirror set, and says so nowhere", refusal.why)
	}
	// With no cluster, the mirror may be in other files.
	if skipped := is.lists().skipped; image != nil && !p.alone && len(skipped) > 0 && !slices.Equal(skipped, was.lists().skipped) {
		image.remark(NoEffect, "spec.registrySources.blockedRegistries", "Block narrower scopes, or mirror the release.",
			"MCO does not block %s, since the release image comes from there and has no mirror", few(skipped))
	}
	for _, object := range objects {
		if policy, ok := object.Typed.(*configv1.ClusterImagePolicy); ok {
			p.checkImagePolicy(object, policy, is.release)
		}
	}
}

// releasePolicy is the one that the release itself ships.
const releasePolicy = "openshift"

func (p *predictor) checkImagePolicy(object *Object, policy *configv1.ClusterImagePolicy, release string) {
	if len(rootOf(policy)) == 0 {
		object.remark(Refused, "spec.policy.rootOfTrust", "Give it the section that its policyType names.", "the API server would refuse it: it has no key or certificate to trust")
	}
	for i, scope := range policy.Spec.Scopes {
		if policy.Name != releasePolicy && !sameSpec(p.snapshot, object) && (within(release, string(scope)) || within(pull.ComponentRepository, string(scope))) {
			object.remark(SideEffect, fmt.Sprint("spec.scopes.", i), "Narrow the scope, unless the release's images are signed with that key.",
				"the scope %s covers the release's own images, which the nodes would then take only with a signature of this policy's", scope)
		}
	}
}
