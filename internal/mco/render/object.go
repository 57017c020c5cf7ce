package render

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	operatorv1alpha1 "github.com/openshift/api/operator/v1alpha1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	strictjson "sigs.k8s.io/json"

	"example.com/flightgate/internal/mco/ignition"
)

// Object is a manifest, decoded, with what it comes to.
type Object struct {
	Manifest
	// Typed is a *MachineConfig, *KubeletConfig, *ContainerRuntimeConfig or one of the three kinds of mirror set.
	// It is nil if the API server would refuse the object, and Problems then says why.
	Typed metav1.Object
	// Problems lists fields of the wrong type, which are fatal, and unknown ones. Their paths start at the object.
	Problems []ignition.Problem
	// Configs names the MachineConfigs that carry the object: itself, or those that MCO generates from it.
	Configs []string
	// Pools names the pools that select one of those.
	Pools []string
}

func newTyped(kind string) metav1.Object {
	switch kind {
	case "MachineConfig":
		return &mcfgv1.MachineConfig{}
	case "KubeletConfig":
		return &mcfgv1.KubeletConfig{}
	case "ContainerRuntimeConfig":
		return &mcfgv1.ContainerRuntimeConfig{}
	case "ImageDigestMirrorSet":
		return &configv1.ImageDigestMirrorSet{}
	case "ImageTagMirrorSet":
		return &configv1.ImageTagMirrorSet{}
	case "ImageContentSourcePolicy":
		return &operatorv1alpha1.ImageContentSourcePolicy{}
	}
	return nil
}

func decode(manifest Manifest) *Object {
	object := &Object{Manifest: manifest}
	typed := newTyped(manifest.GetKind())
	if typed == nil {
		object.Problems = []ignition.Problem{{Path: []string{"kind"}, Message: "MCO renders nothing from this kind", Fatal: true}}
		return object
	}
	text, err := json.Marshal(manifest.Object)
	if err == nil {
		object.Problems, err = DecodeStrictly(text, typed)
	}
	if err != nil {
		object.Problems = []ignition.Problem{TypeProblem(err)}
		return object
	}
	if config, ok := typed.(*mcfgv1.MachineConfig); ok {
		ignition.Seal(config)
	}
	object.Typed = typed
	return object
}

var pathSeparators = regexp.MustCompile(`[.\[\]]+`)

// DecodeStrictly decodes JSON as the API server does, and returns the keys that the type does not have.
func DecodeStrictly(text []byte, into any) (unknown []ignition.Problem, err error) {
	complaints, err := strictjson.UnmarshalStrict(text, into, strictjson.DisallowUnknownFields)
	for _, complaint := range complaints {
		if field, ok := errors.AsType[strictjson.FieldError](complaint); ok {
			unknown = append(unknown, ignition.Problem{Path: pathSeparators.Split(field.FieldPath(), -1), Message: "unknown key"})
		}
	}
	return unknown, err
}

// TypeProblem says which field a decoder stumbled on.
func TypeProblem(err error) ignition.Problem {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return ignition.Problem{Message: err.Error(), Fatal: true}
	}
	found, _, _ := strings.Cut(mismatch.Value, " ")
	wanted := strings.TrimRight(mismatch.Type.Kind().String(), "0123456789")
	if name, renamed := map[string]string{"slice": "list", "struct": "mapping", "map": "mapping", "int": "whole number", "uint": "whole number"}[wanted]; renamed {
		wanted = name
	}
	if name, renamed := map[string]string{"array": "list", "object": "mapping"}[found]; renamed {
		found = name
	}
	return ignition.Problem{Path: strings.Split(mismatch.Field, "."), Message: fmt.Sprintf("it is a %s, and must be a %s", found, wanted), Fatal: true}
}
