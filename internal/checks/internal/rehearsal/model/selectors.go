package model

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
)

// classIndex finds the classes that a selector matches. The namespace "" stands for all, and the empty label for any.
type classIndex map[namespacedLabel][]*EquivalenceClass

type namespacedLabel struct {
	namespace string
	label     label
}

func newClassIndex(classes []*EquivalenceClass) classIndex {
	index := classIndex{}
	for _, class := range classes {
		for _, namespace := range []string{class.Namespace, metav1.NamespaceAll} {
			whole := namespacedLabel{namespace: namespace}
			index[whole] = append(index[whole], class)
			for key, value := range class.Labels {
				entry := namespacedLabel{namespace, label{key, value}}
				index[entry] = append(index[entry], class)
			}
		}
	}
	return index
}

// matching returns the classes in no particular order.
func (index classIndex) matching(namespace string, selector labels.Selector) []*EquivalenceClass {
	requirements, selectable := selector.Requirements()
	if !selectable {
		return nil
	}
	shortest := [][]*EquivalenceClass{index[namespacedLabel{namespace: namespace}]}
	fewest := len(shortest[0])
	for _, requirement := range requirements {
		if operator := requirement.Operator(); operator != selection.Equals && operator != selection.In {
			continue
		}
		var lists [][]*EquivalenceClass
		length := 0
		for value := range requirement.Values() {
			labelled := index[namespacedLabel{namespace, label{requirement.Key(), value}}]
			lists, length = append(lists, labelled), length+len(labelled)
		}
		if length < fewest {
			shortest, fewest = lists, length
		}
	}
	return slices.DeleteFunc(slices.Concat(shortest...), func(class *EquivalenceClass) bool { return !selector.Matches(labels.Set(class.Labels)) })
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
				requirement, err := labels.NewRequirement(key, operator, []string{value})
				if err == nil {
					selector = selector.Add(*requirement)
				}
			}
		}
	}
	narrow(same, selection.In)
	narrow(different, selection.NotIn)
	return selector
}
