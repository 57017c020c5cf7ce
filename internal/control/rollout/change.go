package rollout

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/yaml"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/plaintext"
)

const (
	mcoGroup  = "machineconfiguration.openshift.io"
	roleLabel = mcoGroup + "/role"
)

// resources lists the kinds that MCO turns into a rendered config.
var resources = map[string]schema.GroupVersionResource{
	"MachineConfig":            {Group: mcoGroup, Version: "v1", Resource: "machineconfigs"},
	"KubeletConfig":            {Group: mcoGroup, Version: "v1", Resource: "kubeletconfigs"},
	"ContainerRuntimeConfig":   {Group: mcoGroup, Version: "v1", Resource: "containerruntimeconfigs"},
	"ImageDigestMirrorSet":     {Group: "config.openshift.io", Version: "v1", Resource: "imagedigestmirrorsets"},
	"ImageTagMirrorSet":        {Group: "config.openshift.io", Version: "v1", Resource: "imagetagmirrorsets"},
	"ImageContentSourcePolicy": {Group: "operator.openshift.io", Version: "v1alpha1", Resource: "imagecontentsourcepolicies"},
}

// generators are the kinds that select pools by label, and say in their status whether MCO took them.
var generators = []string{"KubeletConfig", "ContainerRuntimeConfig"}

// Change is the objects of the -f files, by kind and name.
type Change []manifest

type manifest struct {
	*unstructured.Unstructured
	file string
}

func refOf(object *unstructured.Unstructured) cluster.Ref {
	return cluster.Ref{Kind: object.GetKind(), Name: object.GetName()}
}

// ReadChange reads files, the YAML and JSON files of folders, and for "-" standard input.
func ReadChange(paths []string, stdin io.Reader) (Change, error) {
	var change Change
	for _, path := range paths {
		before := len(change)
		if err := change.readPath(path, stdin); err != nil {
			return nil, fmt.Errorf("-f %w", err)
		}
		if len(change) == before {
			return nil, fmt.Errorf("-f %s: it holds no object", path)
		}
	}
	slices.SortStableFunc(change, func(a, b manifest) int {
		return strings.Compare(refOf(a.Unstructured).String(), refOf(b.Unstructured).String())
	})
	for i := 1; i < len(change); i++ {
		if ref := refOf(change[i].Unstructured); ref == refOf(change[i-1].Unstructured) {
			return nil, fmt.Errorf("-f %s: %s is also in %s", change[i].file, ref, change[i-1].file)
		}
	}
	return change, nil
}

func (c *Change) readPath(path string, stdin io.Reader) error {
	if path == "-" {
		return c.read("standard input", stdin)
	}
	files := []string{path}
	if entries, err := os.ReadDir(path); err == nil {
		files = nil
		for _, entry := range entries {
			if slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(entry.Name())) && !strings.HasPrefix(entry.Name(), "kustomization.") {
				files = append(files, filepath.Join(path, entry.Name()))
			}
		}
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return fmt.Errorf("%s: %w", file, errors.Unwrap(err))
		}
		if err := c.read(file, bytes.NewReader(text)); err != nil {
			return err
		}
	}
	return nil
}

func (c *Change) read(file string, from io.Reader) error {
	for decoder := yaml.NewYAMLOrJSONDecoder(plaintext.Decode(bufio.NewReader(from)), 4096); ; {
		var raw runtime.RawExtension
		err := decoder.Decode(&raw)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil && len(raw.Raw) > 0 {
			object := &unstructured.Unstructured{}
			if isButane(raw.Raw) {
				return fmt.Errorf("%s is a Butane config: turn it into a MachineConfig with `butane`", file)
			}
			if err = object.UnmarshalJSON(raw.Raw); err != nil {
				// The decoder's own error quotes the document, which may hold a node's secrets.
				return fmt.Errorf("%s: a document is not an object with an apiVersion and a kind", file)
			}
			err = c.add(file, object)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
}

func isButane(document []byte) bool {
	var head struct{ Kind, Variant string }
	return json.Unmarshal(document, &head) == nil && head.Kind == "" && head.Variant != ""
}

func (c *Change) add(file string, object *unstructured.Unstructured) error {
	if object.IsList() {
		return object.EachListItem(func(item runtime.Object) error { return c.add(file, item.(*unstructured.Unstructured)) })
	}
	resource, known := resources[object.GetKind()]
	switch {
	case !known:
		return fmt.Errorf("%s is no change to nodes: want MachineConfigs, KubeletConfigs, ContainerRuntimeConfigs or mirror sets", refOf(object))
	case object.GetAPIVersion() != resource.GroupVersion().String():
		return fmt.Errorf("%s has apiVersion %q: want %s", refOf(object), object.GetAPIVersion(), resource.GroupVersion())
	case object.GetName() == "":
		return fmt.Errorf("a %s has no name", object.GetKind())
	}
	// What `oc get` adds must not be written back.
	delete(object.Object, "status")
	metadata, _ := object.Object["metadata"].(map[string]any)
	for _, field := range []string{"namespace", "uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"} {
		delete(metadata, field)
	}
	*c = append(*c, manifest{object, file})
	return nil
}

// digest is the same for the same objects, however they are spread over files.
func (c Change) digest() string {
	if len(c) == 0 {
		return ""
	}
	sum := sha256.New()
	for _, object := range c {
		_ = json.NewEncoder(sum).Encode(object.Object) // It was decoded from JSON.
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// reach names the pools whose rendered config an object goes into.
func reach(object *unstructured.Unstructured, pools []*cluster.Pool) []string {
	var reached []string
	for _, pool := range pools {
		if reaches(object, pool, pools) {
			reached = append(reached, pool.Name)
		}
	}
	return reached
}

func reaches(object *unstructured.Unstructured, pool *cluster.Pool, pools []*cluster.Pool) bool {
	takes := func(set map[string]string) bool { return mco.Selects(pool.Config.Spec.MachineConfigSelector, set) }
	if object.GetKind() == "MachineConfig" {
		return takes(object.GetLabels())
	}
	if !slices.Contains(generators, object.GetKind()) {
		return true
	}
	var selector metav1.LabelSelector
	raw, _, _ := unstructured.NestedMap(object.Object, "spec", "machineConfigPoolSelector")
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(raw, &selector) // A malformed one selects nothing.
	// MCO makes a MachineConfig in the role of each selected pool, and custom pools inherit the worker's.
	return slices.ContainsFunc(pools, func(selected *cluster.Pool) bool {
		return mco.Selects(&selector, selected.Config.Labels) && takes(map[string]string{roleLabel: selected.Name})
	})
}
