package change

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig/nodefile"
	"example.com/flightgate/internal/nodeconfig/pull"
)

// The cluster's own Secret is never read, so the manifest's always counts as new.
var pullSecretKind = judgedAs(
	cluster.Typed[pullSecret](cluster.KindInfo{Version: "v1", Kind: "Secret", Resource: "secrets", Namespaced: true, OnlyNamespace: ConfigNamespace, OnlyName: "pull-secret"}),
	&controller{render: (*predictor).renderPullSecret},
	Kind{Effect: "replace every node's pull secret", Only: []string{"pull-secret"}, Gate: howToGate, Ambiguous: true, merged: true, decode: decodePullSecret, reads: MirrorSetKinds()},
)

// pullSecret holds no credential.
type pullSecret struct {
	corev1.Secret
	// scopes lists the registries and repositories that it logs in to.
	scopes []string
}

// decodePullSecret takes the content out of the object, so that nothing after it can show any.
func decodePullSecret(object *Object) {
	const key = corev1.DockerConfigJsonKey
	field := "stringData"
	text, found, _ := unstructured.NestedString(object.Object, field, key)
	readable := strings.HasPrefix(strings.TrimSpace(text), "{")
	if !found {
		field = "data"
		text, found, _ = unstructured.NestedString(object.Object, field, key)
		decoded, err := base64.StdEncoding.DecodeString(text)
		text, readable = string(decoded), err == nil && strings.HasPrefix(strings.TrimSpace(string(decoded)), "{")
	}
	secret := &pullSecret{}
	secret.Name, object.Typed = object.GetName(), secret
	object.Unstructured = named(nil, object.Ref()).Unstructured
	var config struct{ Auths map[string]struct{} }
	switch {
	case !found || !readable:
		object.remark(NotJudged, field, "Give flightgate the Secret as it is applied, or leave it out of the change.", "its %s is absent, encrypted or a placeholder", key)
	case json.Unmarshal([]byte(text), &config) != nil:
		object.remark(Refused, field, "Correct the JSON.", "its %s is not a valid Docker config", key)
	case len(config.Auths) == 0:
		object.remark(BreaksNodes, field, "Start from the cluster's pull secret, and add to that.", "it holds no credentials, and replaces those of every node")
	}
	for _, entry := range slices.Sorted(maps.Keys(config.Auths)) {
		// An entry that is a URL stands for its host.
		if _, rest, isURL := strings.Cut(entry, "://"); isURL {
			entry, _, _ = strings.Cut(rest, "/")
		}
		secret.scopes = append(secret.scopes, strings.TrimRight(entry, "/"))
	}
}

func (p *predictor) renderPullSecret(objects []*Object) {
	for _, object := range objects {
		if object.Deleted {
			object.remark(NotJudged, "metadata.name", "Keep the Secret.", "MCO renders the nodes' credentials from it")
			continue
		}
		p.alter(object, nodefile.PullSecret, "a new pull secret", everywhere)
		if scopes := object.Typed.(*pullSecret).scopes; len(scopes) > 0 && !p.alone {
			p.checkLogins(object, scopes)
		}
	}
}

// checkLogins looks for a login to one of the places where the nodes find the release's images.
func (p *predictor) checkLogins(object *Object, scopes []string) {
	var repositories []string
	for _, pool := range p.pools {
		if config := p.before[pool.Spec.Configuration.Name]; config != nil {
			repositories = append(repositories, pull.Repository(config.Spec.OSImageURL))
		}
	}
	for _, repository := range firstOfEach(repositories) {
		places := append(digestMirrorsOf(p.MirrorSets, repository), repository)
		if repository == "" || repository == pull.OKDRepository || slices.ContainsFunc(places, func(place string) bool { return withinAny(place, scopes) }) {
			continue
		}
		// Any other registry may ask for no login.
		sort := SideEffect
		if repository == pull.ComponentRepository && len(places) == 1 {
			sort = BreaksNodes
		}
		object.remark(sort, "data", "Start from the cluster's pull secret, and add to that.", "it has no login for %s, where the nodes pull their OS image", few(places))
	}
}
