package change

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig/nodefile"
	"example.com/flightgate/internal/nodeconfig/pull"
)

var (
	imagePolicies = configResource[configv1.ClusterImagePolicy]("clusterimagepolicies", "ClusterImagePolicy", "clusterimagepolicies").Reading("spec")

	imagePolicyKind = judgedAs(imagePolicies, registriesController, Kind{
		Effect: "change which images nodes accept", Gate: howToGate, Ambiguous: true, reads: append(MirrorSetKinds(), imageConfigs),
	})
)

const signatureStores = "/etc/containers/registries.d/sigstore-registries.yaml"

// objectsAfter returns the objects of a kind as they would be, by name.
func objectsAfter[T any](p *predictor, kind cluster.Of[T], objects []*Object) []*T {
	all := slices.Clone(kind.All(p.snapshot))
	for _, object := range objects {
		if object.kind.Resource != cluster.Kind(kind) {
			continue
		}
		all = without(all, func(held *T) bool { return kind.Ref(held).Name == object.GetName() })
		if !object.Deleted {
			all = append(all, any(object.Typed).(*T))
		}
	}
	slices.SortFunc(all, func(a, b *T) int { return cmp.Compare(kind.Ref(a).Name, kind.Ref(b).Name) })
	return all
}

// requirement is an entry of policy.json. Of a root of trust that is no key, only the certificate is written.
type requirement struct {
	Type     string            `json:"type"`
	KeyData  []byte            `json:"keyData,omitempty"`
	RekorKey []byte            `json:"rekorPublicKeyData,omitempty"`
	Identity nodefile.Identity `json:"signedIdentity,omitzero"`
}

// rootOf is the key or the certificate that a policy trusts, or nil if it lacks the one that its type asks for.
func rootOf(policy *configv1.ClusterImagePolicy) []byte {
	switch root := policy.Spec.Policy.RootOfTrust; {
	case root.PolicyType == configv1.PublicKeyRootOfTrust && root.PublicKey != nil:
		return root.PublicKey.KeyData
	case root.PolicyType == configv1.FulcioCAWithRekorRootOfTrust && root.FulcioCAWithRekor != nil:
		return root.FulcioCAWithRekor.FulcioCAData
	case root.PolicyType == configv1.PKIRootOfTrust && root.PKI != nil:
		return root.PKI.CertificateAuthorityRootsData
	}
	return nil
}

// signed maps each scope that needs a signature to its requirements.
func (s imageSettings) signed() map[string][]requirement {
	scopes := map[string][]requirement{}
	for _, policy := range s.policies {
		signed := requirement{Type: "sigstoreSigned", KeyData: rootOf(policy), Identity: pull.IdentityOf(policy)}
		if key := policy.Spec.Policy.RootOfTrust.PublicKey; key != nil {
			signed.RekorKey = key.RekorKeyData
		}
		for _, scope := range policy.Spec.Scopes {
			scopes[string(scope)] = append(scopes[string(scope)], signed)
		}
	}
	return scopes
}

func sameSigners(a, b imageSettings) bool {
	return slices.EqualFunc(a.policies, b.policies, func(a, b *configv1.ClusterImagePolicy) bool {
		return equality.Semantic.DeepEqual(a.Spec.Policy, b.Spec.Policy)
	})
}

// policy is policy.json, or nil where the release's own stays.
func (s imageSettings) policy() []byte {
	accept, reject := []requirement{{Type: "insecureAcceptAnything"}}, []requirement{{Type: "reject"}}
	lists, scopes, otherwise := s.lists(), s.signed(), accept
	for _, scope := range lists.allowed {
		if otherwise = reject; scopes[scope] == nil {
			scopes[scope] = accept
		}
	}
	for _, scope := range lists.rejected {
		otherwise, scopes[scope] = accept, reject
	}
	if len(scopes) == 0 {
		return nil
	}
	// The transport atomic takes no scope of more than three parts.
	atomic := maps.Clone(scopes)
	maps.DeleteFunc(atomic, func(scope string, _ []requirement) bool { return strings.Count(scope, "/") >= 3 })
	transports := map[string]any{"docker": scopes, "atomic": atomic, "docker-daemon": map[string]any{"": accept}}
	text, _ := json.MarshalIndent(map[string]any{"default": otherwise, "transports": transports}, "", "  ") // It holds only strings.
	return text
}

// signatureStores tells CRI-O to look for signatures beside the images of each scope and of its mirrors. It is nil with no policy.
func (s imageSettings) signatureStores() []byte {
	if len(s.policies) == 0 {
		return nil
	}
	file, _ := s.registries(usualRegistries)
	stores := map[string]any{}
	add := func(scope string) { stores[scope] = map[string]bool{"use-sigstore-attachments": true} }
	for scope := range s.signed() {
		add(scope)
		for _, table := range file.Registry {
			rest, plain := strings.CutPrefix(scope, table.Scope())
			if !plain {
				rest = ""
			}
			for _, mirror := range table.Mirror {
				if within(scope, table.Scope()) || within(table.Scope(), scope) {
					add(mirror.Location + rest)
				}
			}
		}
	}
	text, _ := yaml.Marshal(map[string]any{"docker": stores}) // It holds only strings and booleans.
	return text
}
