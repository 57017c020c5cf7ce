package change

import (
	"encoding/json"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/redact"
)

// withComparableSecrets gives a saved snapshot and a change one form for each secret that both have. The change's arguments get the
// snapshot's digests, and the snapshot's configs get the plain digests of the change's files back.
func withComparableSecrets(snapshot *cluster.Snapshot, manifests []Manifest) (_ []Manifest, unsalted []*mcfgv1.MachineConfig) {
	configs := cluster.MachineConfigs.All(snapshot)
	digester := &redact.Digester{Salt: nodeconfig.SaltOf(configs)}
	if digester.Salt == "" {
		return manifests, nil
	}
	copies, sums := slices.Clone(manifests), map[string]string{}
	for i := range copies {
		copies[i].Unstructured = copies[i].DeepCopy()
		for _, path := range [][]string{{"spec", "kernelArguments"}, {"spec", "config", "kernelArguments"}, {"spec", "config", "storage", "filesystems"}} {
			if value, found, _ := unstructured.NestedFieldNoCopy(copies[i].Object, path...); found {
				_ = unstructured.SetNestedField(copies[i].Object, redact.Map(value, digester.Text), path...) // The path was just found.
			}
		}
		if content, found, _ := unstructured.NestedFieldNoCopy(copies[i].Object, "spec", "config"); found {
			raw, _ := json.Marshal(content) // It was decoded from text.
			nodeconfig.Parse(raw).NoteSums(digester, sums)
		}
	}
	for _, config := range configs {
		if plain, shares := nodeconfig.Of(config).Unsalted(sums); shares {
			known := *config
			known.Spec.Config = nodeconfig.Sealed(plain)
			unsalted = append(unsalted, &known)
		}
	}
	return copies, unsalted
}
