package payload

import (
	"fmt"

	configv1 "github.com/openshift/api/config/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"example.com/flightgate/internal/nodeconfig/nodefile"
	"example.com/flightgate/internal/nodeconfig/pull"
)

// Signers returns, by scope, the signatures that the ClusterImagePolicies among the manifests demand.
func Signers(selected []*Manifest) (map[string][]nodefile.Signer, error) {
	signers := map[string][]nodefile.Signer{}
	for _, m := range selected {
		if m.GetKind() != "ClusterImagePolicy" || Deleted(m) {
			continue
		}
		var policy configv1.ClusterImagePolicy
		if runtime.DefaultUnstructuredConverter.FromUnstructured(m.Object, &policy) != nil {
			return nil, fmt.Errorf("the ClusterImagePolicy %s is not valid", m.GetName())
		}
		signer := nodefile.Signer{Sigstore: true, Identity: pull.IdentityOf(&policy)}
		if key := policy.Spec.Policy.RootOfTrust.PublicKey; key != nil {
			signer.Keys, signer.Rekor = nodefile.PublicKeys(key.KeyData), len(key.RekorKeyData) > 0
		}
		for _, scope := range policy.Spec.Scopes {
			signers[string(scope)] = append(signers[string(scope)], signer)
		}
	}
	return signers, nil
}
