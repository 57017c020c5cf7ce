package model

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/cluster"
)

// namespaceScope holds the namespaces in which an affinity term looks for pods. Terms that say the same share one.
type namespaceScope struct {
	key string
	// names is sorted. The name "" stands for all.
	names []string
	// covered is set when all of their pods were collected.
	covered bool
}

func (l *linker) scopeOf(class *EquivalenceClass, term corev1.PodAffinityTerm) *namespaceScope {
	selector, names := selectorOf(term.NamespaceSelector, nil, nil, nil), term.Namespaces
	switch {
	case selector.Empty():
		names = []string{metav1.NamespaceAll}
	case term.NamespaceSelector == nil && len(names) == 0:
		names = []string{class.Namespace}
	}
	key := fmt.Sprint(names, term.NamespaceSelector != nil, selector)
	if l.scopes[key] != nil {
		return l.scopes[key]
	}
	names = slices.Clone(names)
	if term.NamespaceSelector != nil && !selector.Empty() {
		l.model.Pass.Need(cluster.Namespaces)
		for _, namespace := range cluster.Namespaces.All(l.model.Snapshot) {
			if selector.Matches(labels.Set(namespace.Labels)) {
				names = append(names, namespace.Name)
			}
		}
	}
	slices.Sort(names)
	uncovered := slices.ContainsFunc(names, func(name string) bool { return !l.model.covered(cluster.Pods, name) })
	l.scopes[key] = &namespaceScope{key: key, names: slices.Compact(names), covered: !uncovered}
	return l.scopes[key]
}

func (l *linker) matching(scope *namespaceScope, selector labels.Selector) []*EquivalenceClass {
	if len(scope.names) == 1 {
		return l.index.matching(scope.names[0], selector)
	}
	return slices.DeleteFunc(l.index.matching(metav1.NamespaceAll, selector), func(class *EquivalenceClass) bool {
		_, within := slices.BinarySearch(scope.names, class.Namespace)
		return !within
	})
}
