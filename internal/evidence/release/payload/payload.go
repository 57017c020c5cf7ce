// Package payload reads the manifests of a release, and selects them as the CVO does.
package payload

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig/pull"
)

const (
	// Metadata is the file that names the release and those before it.
	Metadata = "release-metadata"
	// MaxFile is several times what etcd stores of one object.
	MaxFile = 16 << 20

	annotationPrefix = "release.openshift.io/"
)

// Manifest is one object of a release.
type Manifest = unstructured.Unstructured

// Payload is the files of a release that have been added.
type Payload struct {
	Version  string
	Previous []string
	// Brief leaves out the CRDs' schemas, which are most of a release.
	Brief     bool
	manifests []*Manifest
}

// Reads reports whether the CVO reads a file of this name.
func Reads(name string) bool {
	return name == Metadata || slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name))
}

// Add reads one file. Its errors quote none of it.
func (p *Payload) Add(name string, content []byte) error {
	if len(content) > MaxFile {
		return fmt.Errorf("%s is larger than %d MiB", name, MaxFile>>20)
	}
	if name == Metadata {
		var metadata struct {
			Version  string
			Previous []string
		}
		if json.Unmarshal(content, &metadata) != nil || metadata.Version == "" {
			return fmt.Errorf("%s names no version", name)
		}
		p.Version, p.Previous = metadata.Version, metadata.Previous
		return nil
	}
	for decoder := yaml.NewYAMLOrJSONDecoder(bytes.NewReader(content), 1024); ; {
		var document json.RawMessage
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s is neither YAML nor JSON", name)
		}
		if len(document) == 0 || string(document) == "null" {
			continue
		}
		manifest := &Manifest{}
		if manifest.UnmarshalJSON(document) != nil || manifest.GetName() == "" {
			return fmt.Errorf("%s holds a document with no kind or no name", name)
		}
		if p.Brief {
			for _, version := range Versions(manifest) {
				delete(version, "schema")
			}
		}
		p.manifests = append(p.manifests, manifest)
	}
}

// Empty reports whether no manifest was added.
func (p *Payload) Empty() bool { return len(p.manifests) == 0 }

// Select returns the manifests that the CVO would apply or delete. A capability that the cluster does not know yet counts as enabled.
func (p *Payload) Select(selector pull.Selector) []*Manifest {
	profile := "include.release.openshift.io/self-managed-high-availability"
	if selector.Hosted {
		profile = "include.release.openshift.io/ibm-cloud-managed"
	}
	major, _, _ := strings.Cut(p.Version, ".")
	featureSet := cmp.Or(selector.FeatureSet, "Default")
	gates := p.gates(profile, featureSet, major)
	maps.Copy(gates, selector.Gates)
	return slices.DeleteFunc(slices.Clone(p.manifests), func(m *Manifest) bool {
		notes := m.GetAnnotations()
		unmet := func(gate string) bool {
			name, off := strings.CutPrefix(gate, "-")
			return gates[name] == off
		}
		disabled := func(capability string) bool { return slices.Contains(selector.Disabled, capability) }
		overridden := func(o configv1.ComponentOverride) bool {
			return o.Group == m.GroupVersionKind().Group && o.Kind == m.GetKind() && o.Name == m.GetName() && (m.GetNamespace() == "" || o.Namespace == m.GetNamespace())
		}
		return notes[profile] != "true" || selector.Hosted && notes["exclude.release.openshift.io/internal-openshift-hosted"] == "true" ||
			!isFor(notes, featureSet, major) || slices.ContainsFunc(items(notes[annotationPrefix+"feature-gate"]), unmet) ||
			slices.ContainsFunc(strings.Split(notes["capability.openshift.io/name"], "+"), disabled) || slices.ContainsFunc(selector.Unmanaged, overridden)
	})
}

func items(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }

func isFor(notes map[string]string, featureSet, major string) bool {
	if sets, limited := notes[annotationPrefix+"feature-set"]; limited && !slices.Contains(items(sets), featureSet) {
		return false
	}
	majors := items(notes[annotationPrefix+"major-version"])
	return slices.Contains(majors, major) || !slices.ContainsFunc(majors, func(m string) bool { return m == "-"+major || m[0] != '-' })
}

// gates returns the feature gates that the release enables. It has a FeatureGate for each profile and feature set.
func (p *Payload) gates(profile, featureSet, major string) map[string]bool {
	if featureSet == string(configv1.CustomNoUpgrade) {
		featureSet = "Default"
	}
	enabled := map[string]bool{}
	for _, m := range p.manifests {
		set, _, _ := unstructured.NestedString(m.Object, "spec", "featureSet")
		if m.GetKind() != "FeatureGate" || m.GetAnnotations()[profile] == "" || cmp.Or(set, "Default") != featureSet || !isFor(m.GetAnnotations(), featureSet, major) {
			continue
		}
		for _, details := range mapsAt(m.Object, "status", "featureGates") {
			for _, gate := range mapsAt(details, "enabled") {
				enabled[fmt.Sprint(gate["name"])] = true
			}
		}
	}
	return enabled
}

// mapsAt returns the objects of a list themselves, and no copies.
func mapsAt(object map[string]any, fields ...string) (found []map[string]any) {
	value, _, _ := unstructured.NestedFieldNoCopy(object, fields...)
	list, _ := value.([]any)
	for _, item := range list {
		if fields, ok := item.(map[string]any); ok {
			found = append(found, fields)
		}
	}
	return found
}

// Versions returns a CRD's versions, and nothing for any other manifest.
func Versions(m *Manifest) []map[string]any {
	if m.GetKind() != cluster.CRDs.Info().Kind {
		return nil
	}
	return mapsAt(m.Object, "spec", "versions")
}

// Deleted reports whether the CVO removes the object.
func Deleted(m *Manifest) bool { return m.GetAnnotations()[annotationPrefix+"delete"] == "true" }

// Updated reports whether the CVO changes the object where it exists.
func Updated(m *Manifest) bool {
	return !Deleted(m) && !strings.EqualFold(m.GetAnnotations()[annotationPrefix+"create-only"], "true")
}

// Outline sums up the selected manifests.
func (p *Payload) Outline(selected []*Manifest) cluster.ReleaseOutline {
	outline := cluster.ReleaseOutline{Previous: p.Previous}
	for _, m := range selected {
		if !Updated(m) {
			continue
		}
		for _, version := range Versions(m) {
			if outline.Versions == nil {
				outline.Versions = map[string][]string{}
			}
			outline.Versions[m.GetName()] = append(outline.Versions[m.GetName()], fmt.Sprint(version["name"]))
		}
	}
	return outline
}
