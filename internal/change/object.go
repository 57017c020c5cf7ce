package change

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	strictjson "sigs.k8s.io/json"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig"
)

// Object is a manifest, decoded, with what it comes to. Of a deleted one only the kind and the name are written.
type Object struct {
	Manifest
	Deleted bool
	// Typed is the object in its kind's type. It is nil if the API server would refuse it, and Problems then says why.
	Typed cluster.Object
	// Configs names the MachineConfigs that carry the object: itself, or those that MCO generates from it.
	Configs []string
	// Pools names the pools that select one of those, and Before those that it reaches today.
	Pools, Before []string
	// Remarks holds what the controller that takes the object would have to say of it.
	Remarks []Remark

	kind *Kind
	// edits names the MachineConfigs of others that it alters, such as the release's.
	edits []string
	// enters names the pools that it reaches through no MachineConfig, and leaves those that it takes nodes from.
	enters, leaves []string
	// unaltered marks an applied object that the cluster held already.
	unaltered bool
}

// Inputs lists the kinds without which the object's prediction is a guess.
func (o *Object) Inputs() []cluster.Kind {
	if o.kind == nil {
		return nil
	}
	return o.kind.Inputs()
}

func named(kind *Kind, ref cluster.Ref) *Object {
	object := &Object{Manifest: Manifest{Unstructured: &unstructured.Unstructured{}}, kind: kind}
	object.SetKind(ref.Kind)
	object.SetName(ref.Name)
	return object
}

func deleted(ref cluster.Ref) *Object {
	object := named(JudgedKindOf(ref, ""), ref)
	object.Deleted = true
	return object
}

// Decode adds to a manifest's problems its fields of the wrong type, which are fatal, and its unknown ones.
func Decode(manifest Manifest) *Object {
	object := &Object{Manifest: manifest, kind: JudgedKindOf(manifest.Ref(), manifest.GetAPIVersion())}
	add := func(problems ...nodeconfig.Problem) { object.Problems = slices.Concat(object.Problems, problems) }
	if object.kind == nil {
		add(nodeconfig.Problem{Path: []string{"kind"}, Message: "MCO renders nothing from this kind", Fatal: true})
		return object
	}
	if object.kind.decode != nil {
		object.kind.decode(object)
		return object
	}
	typed := object.kind.Resource.New()
	text, _ := json.Marshal(manifest.Object) // It was decoded from text.
	unknown, err := DecodeStrictly(text, typed)
	if err != nil {
		add(TypeProblem(err))
		return object
	}
	if !object.kind.partial {
		add(unknown...)
	}
	typed.SetNamespace(object.kind.Resource.Info().OnlyNamespace)
	// What the user wrote is Ignition, also if it looks like a snapshot's outline.
	if config, ok := typed.(*mcfgv1.MachineConfig); ok && len(config.Spec.Config.Raw) > 0 {
		config.Spec.Config = nodeconfig.Sealed(nodeconfig.Parse(config.Spec.Config.Raw))
	}
	object.Typed = typed
	return object
}

var pathSeparators = regexp.MustCompile(`[.\[\]]+`)

// DecodeStrictly decodes JSON as the API server does, and returns the keys that the type does not have.
func DecodeStrictly(text []byte, into any) (unknown []nodeconfig.Problem, err error) {
	complaints, err := strictjson.UnmarshalStrict(text, into, strictjson.DisallowUnknownFields)
	for _, complaint := range complaints {
		if field, ok := errors.AsType[strictjson.FieldError](complaint); ok {
			unknown = append(unknown, nodeconfig.Problem{Path: pathSeparators.Split(field.FieldPath(), -1), Message: "unknown key"})
		}
	}
	return unknown, err
}

// TypeProblem says which field a decoder stumbled on.
func TypeProblem(err error) nodeconfig.Problem {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return nodeconfig.Problem{Message: err.Error(), Fatal: true}
	}
	found, _, _ := strings.Cut(mismatch.Value, " ")
	wanted := strings.TrimRight(mismatch.Type.Kind().String(), "0123456789")
	if name, renamed := map[string]string{"slice": "list", "struct": "mapping", "map": "mapping", "int": "whole number", "uint": "whole number"}[wanted]; renamed {
		wanted = name
	}
	if name, renamed := map[string]string{"array": "list", "object": "mapping"}[found]; renamed {
		found = name
	}
	return nodeconfig.Problem{Path: strings.Split(mismatch.Field, "."), Message: fmt.Sprintf("it is a %s, and must be a %s", found, wanted), Fatal: true}
}
