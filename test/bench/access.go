package main

import (
	"fmt"
	"slices"
)

// What a new OpenShift cluster has, roughly.
const (
	platformNamespaces, configMapsPerPlatformNamespace = 70, 8
	rolesPerPlatformNamespace                          = 3
	clusterRoles, clusterRoleBindings                  = 600, 300
	// Every tenth team has been granted an SCC.
	grantedEvery = 10
)

var sccs = []string{
	"restricted-v2", "restricted", "nonroot-v2", "nonroot", "anyuid", "hostnetwork-v2", "hostnetwork", "hostmount-anyuid", "hostaccess",
	"machine-api-termination-handler", "node-exporter", "insights-runtime-extractor", "privileged",
}

// access returns the SCCs, RBAC, ConfigMaps and CSINodes of a cluster in use. Owner is the role that a binding grants.
func (c *cluster) access(namespaces []string) (all []object) {
	add := func(kind, namespace, self string, role name) {
		all = append(all, object{Self: name{kind, namespace, self}, Owner: role})
	}
	useOf := func(scc string) name { return name{"ClusterRole", "", "system:openshift:scc:" + scc} }
	for _, scc := range sccs {
		add("SecurityContextConstraints", "", scc, name{})
		add("ClusterRole", "", useOf(scc).Name, name{Name: scc})
	}
	add("ClusterRoleBinding", "", "everybody", useOf(sccs[0]))
	for i := range clusterRoles {
		role := name{"ClusterRole", "", fmt.Sprint("role-", i)}
		add(role.Kind, "", role.Name, name{})
		if i < clusterRoleBindings {
			add("ClusterRoleBinding", "", role.Name, role)
		}
	}
	namespaces = slices.Clone(namespaces)
	for i := range platformNamespaces {
		namespace := fmt.Sprint("openshift-part-", i)
		namespaces = append(namespaces, namespace)
		add("Namespace", "", namespace, name{})
		for j := range configMapsPerPlatformNamespace {
			add("ConfigMap", namespace, fmt.Sprint("config-", j), name{})
		}
		for j := range rolesPerPlatformNamespace {
			role := name{"Role", namespace, fmt.Sprint("role-", j)}
			add(role.Kind, namespace, role.Name, name{})
			add("RoleBinding", namespace, role.Name, role)
		}
	}
	for i, namespace := range namespaces {
		add("ConfigMap", namespace, "kube-root-ca.crt", name{})
		add("ConfigMap", namespace, "openshift-service-ca.crt", name{})
		for j, binding := range []string{"system:image-pullers", "system:image-builders", "system:deployers", "admin", "edit", "view"} {
			add("RoleBinding", namespace, binding, name{"ClusterRole", "", fmt.Sprint("role-", j)})
		}
		if i%grantedEvery == 0 {
			add("RoleBinding", namespace, "nonroot", useOf("nonroot-v2"))
		}
	}
	for _, w := range c.workloads {
		add("ConfigMap", w.Namespace, w.Name, name{})
	}
	for _, n := range c.nodes {
		add("CSINode", "", n.Name, name{})
	}
	return all
}
