package cluster

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/redact"
)

// A new password in a MachineConfig reboots a pool. So in a saved snapshot its secrets become digests that can still be
// compared, with each other and with a change. All other secrets become one mark.

func redacted(object Object, digester *redact.Digester) Object {
	config, ok := object.(*mcfgv1.MachineConfig)
	if !ok {
		return redact.Value(object)
	}
	saved := *redact.Value(config)
	saved.Spec.KernelArguments = redact.Map(config.Spec.KernelArguments, digester.Text)
	if salted := ignition.Salted(ignition.Of(config), digester); salted != nil && salted.Form != ignition.Digests {
		saved.Spec.Config = ignition.Sealed(salted)
	}
	return &saved
}

// savedSalt is the salt of the snapshot's digests, or "" if it has none.
func (s *Snapshot) savedSalt() string {
	for _, config := range MachineConfigs.All(s) {
		if salt := cmp.Or(redact.SaltIn(strings.Join(config.Spec.KernelArguments, " ")), ignition.SaltOf(config)); salt != "" {
			return salt
		}
	}
	return ""
}

// salt is the same for all snapshots of a cluster, so that they can be read together.
func (s *Snapshot) salt() string {
	return cmp.Or(s.savedSalt(), redact.Salt(cmp.Or(s.ID(), rand.Text())))
}

// comparable gives a saved snapshot and a change one form for each secret that both have. The change's arguments get the
// snapshot's digests. Its files must keep their content, so the snapshot gets their plain digests back.
func (s *Snapshot) comparable(manifests []Manifest) (*Snapshot, []Manifest) {
	digester := &redact.Digester{Salt: s.savedSalt()}
	if digester.Salt == "" {
		return s, manifests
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
			var proposed mcfgv1.MachineConfig
			proposed.Spec.Config.Raw, _ = json.Marshal(content) // It was decoded from text.
			ignition.NoteSums(ignition.Of(&proposed), digester, sums)
		}
	}
	fork := s.Fork()
	for _, config := range MachineConfigs.All(s) {
		if plain := ignition.Unsalted(ignition.Of(config), sums); plain != nil {
			known := *config
			known.Spec.Config = ignition.Sealed(plain)
			fork.Adopt(MachineConfigs, &known)
		}
	}
	return fork.Build(s.Source, s.Time), copies
}
