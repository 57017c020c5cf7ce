package read

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"gopkg.in/yaml.v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/nodeconfig/content"
	"example.com/flightgate/internal/plaintext"
)

// The limits on a change. docs/reference/change.md states them.
const (
	// MaxSize bounds all its files about nodes together.
	MaxSize = 64 << 20
	// maxObjectSize is the API server's limit on a request, which is twice etcd's on an object.
	maxObjectSize = 3 << 20
	// Memory goes by the number of values, and not by the size of their text.
	maxDocumentValues = 250_000
	maxValues         = 2_000_000
	maxObjects        = 5_000
	// Bases that take each other twice can make a build of any size.
	maxBuildReads = 50_000
	// Ignition's merge, which MCO runs too, takes time by the product of a pool's configs and their entries.
	maxClusterObjects = 1_000
	maxRoleEntries    = 2_000
)

// limitError is input past a limit.
type limitError struct{ error }

var (
	errTooLarge       = fmt.Errorf("the change is larger than %d MB; a dump of the cluster goes to --from", MaxSize>>20)
	errTooManyObjects = fmt.Errorf("the change has more than %d objects that can touch a node; name one cluster's files at a time", maxObjects)
	errObjectTooLarge = limitError{fmt.Errorf("an object is larger than %d MB, and etcd stores at most 1.5 MB; deliver large files in an image", maxObjectSize>>20)}
	errDocumentDense  = limitError{fmt.Errorf("a document has more than %d lines and values; split it", maxDocumentValues)}
	errTooManyValues  = limitError{fmt.Errorf("the change has more than %d lines and values; name one cluster's files at a time", maxValues)}
)

func isLimit(err error) bool {
	_, is := errors.AsType[limitError](err)
	return is
}

var listKind = regexp.MustCompile(`kind["']?[ \t]*:[ \t]*["']?\w*List\b`)

// mayBeLarge is true for a List, whose items are measured one by one, and for a config that Butane will compress.
func (d *document) mayBeLarge() bool { return listKind.Match(d.text) || butaneVariant.Match(d.text) }

// admit refuses a document before it is parsed. Files about nodes have a budget of their own, which others cannot use up.
func (r *reader) admit(doc *document, aboutNodes bool) error {
	if len(doc.text) > maxObjectSize && !doc.mayBeLarge() {
		return errObjectTooLarge
	}
	return r.admitValues(doc.text, aboutNodes)
}

func (r *reader) admitValues(text []byte, aboutNodes bool) error {
	values := plaintext.CountValues(text)
	if values > maxDocumentValues {
		return errDocumentDense
	}
	if r.values[aboutNodes] += values; r.values[aboutNodes] > maxValues {
		return errTooManyValues
	}
	return nil
}

// admitForKustomize refuses a text that its parser, which has no limits, would choke on. What is no YAML is for it to refuse.
func (r *reader) admitForKustomize(text []byte) error {
	if plaintext.CountValues(text) > maxDocumentValues {
		return errDocumentDense
	}
	if !bytes.Contains(text, []byte("&")) || !bytes.Contains(text, []byte("*")) {
		return nil
	}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var root yaml.Node
		if decoder.Decode(&root) != nil {
			return nil
		}
		if measure(&root, 0, map[*yaml.Node]int{}).repeated > maxDocumentValues {
			return errObjectTooLarge
		}
	}
}

func (r *reader) admitChanges(changes [][]change.Manifest) error {
	unpacked := map[*unstructured.Unstructured]bool{}
	for _, manifests := range changes {
		if err := admitChange(manifests); err != nil {
			return r.asFlag(err)
		}
		for _, manifest := range manifests {
			if unpacked[manifest.Unstructured] {
				continue
			}
			unpacked[manifest.Unstructured] = true
			if err := r.admitPacked(manifest); err != nil {
				return r.asFlag(err)
			}
		}
	}
	return nil
}

// admitChange refuses one cluster's objects before they are rendered.
func admitChange(manifests []change.Manifest) error {
	if len(manifests) > maxClusterObjects {
		return fmt.Errorf("%s: the change has more than %d objects for one cluster; name one cluster's files at a time", manifests[maxClusterObjects].File, maxClusterObjects)
	}
	entries := map[string]int{}
	for _, manifest := range manifests {
		if manifest.GetKind() != "MachineConfig" {
			continue
		}
		role := manifest.GetLabels()[mcfgv1.MachineConfigRoleLabelKey]
		if entries[role] += countItems(manifest.Object["spec"]); entries[role] > maxRoleEntries {
			return fmt.Errorf("%s: the MachineConfigs of the role %q have more than %d files, units and other entries; deliver so many in an image",
				manifest.Location(), role, maxRoleEntries)
		}
	}
	return nil
}

// countItems counts the items of every list in a value.
func countItems(value any) (count int) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			count += 1 + countItems(item)
		}
	case map[string]any:
		for _, field := range value {
			count += countItems(field)
		}
	}
	return count
}

// admitPacked counts a MachineConfig's compressed files as what they unpack to.
func (r *reader) admitPacked(manifest change.Manifest) error {
	found, _, _ := unstructured.NestedFieldNoCopy(manifest.Object, "spec", "config", "storage", "files")
	files, _ := found.([]any)
	for _, entry := range files {
		fields, _ := entry.(map[string]any)
		path, _ := fields["path"].(string)
		source, _, _ := unstructured.NestedString(fields, "contents", "source")
		compression, _, _ := unstructured.NestedString(fields, "contents", "compression")
		if compression == "" {
			continue
		}
		// Any other error is a finding of the rules.
		unpacked, err := content.Read(content.File(source, compression))
		if r.room -= len(unpacked); errors.Is(err, content.ErrTooLarge) {
			// It was given up on, after about so much.
			r.room -= MaxSize / 4
		}
		if r.room < 0 {
			return fmt.Errorf("%s: with its files unpacked, %w", manifest.Location(), errTooLarge)
		}
		// The rules parse the configuration of the node's programs.
		if strings.HasPrefix(path, "/etc/") {
			if err := r.admitValues(unpacked, true); err != nil {
				return fmt.Errorf("%s: with %s unpacked, %w", manifest.Location(), path, err)
			}
		}
	}
	return nil
}
