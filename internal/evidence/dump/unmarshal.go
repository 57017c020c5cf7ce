package dump

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/intstr"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
)

// unmarshal reads one object as the API server held it, whichever tools it has been through since.
func unmarshal(text []byte, kind cluster.Kind, apiVersion string, replicas *evidence.Replicas) (cluster.Object, error) {
	if kind == cluster.Kind(cluster.Pods) {
		// A pod that does not parse gets the second tries below.
		if pod, err := replicas.Decode(jsonPods{}, text); err == nil {
			return pod, nil
		}
	}
	object, err := evidence.DecodeJSON(kind, text)
	if _, badTime := errors.AsType[*time.ParseError](err); badTime {
		text = evidence.StandardTimes(text)
		object, err = evidence.DecodeJSON(kind, text)
	}
	if err != nil {
		// This decoder also takes a number or a boolean for a string, as in a label whose quotes were lost.
		if object = kind.New(); !json.Valid(text) || yaml.Unmarshal(text, object) != nil {
			return nil, err
		}
	}
	switch object := object.(type) {
	case *unstructured.Unstructured:
		delete(object.Object, savedAsField)
	case *policyv1.PodDisruptionBudget:
		return object, restoreBudget(&object.Spec, apiVersion)
	}
	return object, nil
}

// jsonPods is an evidence.PodFormat.
type jsonPods struct{}

func (jsonPods) Unmarshal(text []byte, pod *corev1.Pod) error { return kubejson.Unmarshal(text, pod) }

func (jsonPods) Split(pod, common, own []byte) (_, _ []byte, ok bool) {
	var spec []byte
	for key, value := range members(pod) {
		if string(key) == `"spec"` && value[0] == '{' {
			spec = value
			break
		}
	}
	if spec == nil {
		return common, own, false
	}
	start := offsetIn(pod, spec)
	own = append(own, pod[:start+1]...)
	copied := 0
	for key, value := range members(spec) {
		switch string(key) {
		case `"nodeName"`, `"hostname"`, `"affinity"`:
			if copied > 0 {
				own = append(own, ',')
			}
			own = append(append(append(own, key...), ':'), value...)
			// The key and the punctuation stay, so that a problem in them shows as a difference.
			common = append(common, spec[copied:offsetIn(spec, value)]...)
			copied = offsetIn(spec, value) + len(value)
		}
	}
	return append(common, spec[copied:]...), append(own, pod[start+len(spec)-1:]...), true
}

func restoreBudget(spec *policyv1.PodDisruptionBudgetSpec, apiVersion string) error {
	// In policy/v1beta1 an empty selector matches no pod. In v1 it matches all, and no selector matches none.
	selector := spec.Selector
	if apiVersion == "policy/v1beta1" && selector != nil && len(selector.MatchLabels)+len(selector.MatchExpressions) == 0 {
		spec.Selector = nil
	}
	// The API server takes no string but a percentage.
	for _, count := range []*intstr.IntOrString{spec.MinAvailable, spec.MaxUnavailable} {
		if count == nil || count.Type == intstr.Int || strings.HasSuffix(count.StrVal, "%") {
			continue
		}
		if *count = intstr.Parse(count.StrVal); count.Type != intstr.Int {
			return fmt.Errorf("%.40q is neither a count nor a percentage", count.StrVal)
		}
	}
	return nil
}
