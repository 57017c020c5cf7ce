package rehearsal

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
)

// shapeIndex finds the shapes that a selector matches. The namespace "" stands for all, and the empty label for any.
type shapeIndex map[namespacedLabel][]*shape

type namespacedLabel struct {
	namespace string
	label
}

func newShapeIndex(shapes []*shape) shapeIndex {
	index := shapeIndex{}
	for _, s := range shapes {
		for _, namespace := range []string{s.Namespace, metav1.NamespaceAll} {
			whole := namespacedLabel{namespace: namespace}
			index[whole] = append(index[whole], s)
			for key, value := range s.Labels {
				entry := namespacedLabel{namespace, label{key, value}}
				index[entry] = append(index[entry], s)
			}
		}
	}
	return index
}

func (x shapeIndex) matching(namespace string, selector labels.Selector) []*shape {
	requirements, selectable := selector.Requirements()
	if !selectable {
		return nil
	}
	shortest := x[namespacedLabel{namespace: namespace}]
	for _, requirement := range requirements {
		values, operator := requirement.ValuesUnsorted(), requirement.Operator()
		if len(values) == 1 && (operator == selection.Equals || operator == selection.In) {
			if labelled := x[namespacedLabel{namespace, label{requirement.Key(), values[0]}}]; len(labelled) < len(shortest) {
				shortest = labelled
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(shortest), func(s *shape) bool { return !selector.Matches(labels.Set(s.Labels)) })
}

// selectorOf narrows a selector by a pod's own values for some label keys. A nil or malformed one matches nothing.
func selectorOf(spec *metav1.LabelSelector, own map[string]string, same, different []string) labels.Selector {
	selector, err := metav1.LabelSelectorAsSelector(spec)
	if err != nil {
		return labels.Nothing()
	}
	narrow := func(keys []string, operator selection.Operator) {
		for _, key := range keys {
			if value, labelled := own[key]; labelled {
				if requirement, err := labels.NewRequirement(key, operator, []string{value}); err == nil {
					selector = selector.Add(*requirement)
				}
			}
		}
	}
	narrow(same, selection.In)
	narrow(different, selection.NotIn)
	return selector
}
