package admission

import (
	"cmp"
	"slices"

	securityv1 "github.com/openshift/api/security/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"example.com/flightgate/cluster"
)

// grants says who may use an SCC.
type grants struct {
	snapshot *cluster.Snapshot
	// within holds, for each namespace and for "", the rules that are bound to each user and group there.
	within map[string]map[subject][]rbacv1.PolicyRule
}

type subject struct {
	name  string
	group bool
}

// allow reports whether a service account's user may use an SCC in a namespace. A snapshot holds no rule about anything else.
func (g *grants) allow(user, namespace string, scc *securityv1.SecurityContextConstraints) bool {
	covers := func(rule rbacv1.PolicyRule) bool {
		return len(rule.ResourceNames) == 0 || slices.Contains(rule.ResourceNames, scc.Name)
	}
	bound := func(who subject) bool {
		return slices.ContainsFunc(g.in("")[who], covers) || slices.ContainsFunc(g.in(namespace)[who], covers)
	}
	return slices.Contains(scc.Users, user) || bound(subject{name: user}) ||
		slices.ContainsFunc(groupsOf(user), func(group string) bool { return slices.Contains(scc.Groups, group) || bound(subject{group, true}) })
}

func (g *grants) in(namespace string) map[subject][]rbacv1.PolicyRule {
	bound, known := g.within[namespace]
	if known {
		return bound
	}
	add := func(role rbacv1.RoleRef, subjects []rbacv1.Subject) {
		rules := g.rulesOf(role, namespace)
		if len(rules) == 0 {
			return
		}
		if bound == nil {
			bound = map[subject][]rbacv1.PolicyRule{}
		}
		for _, named := range subjects {
			who := subject{named.Name, named.Kind == rbacv1.GroupKind}
			if named.Kind == rbacv1.ServiceAccountKind {
				who.name = accountPrefix + cmp.Or(named.Namespace, namespace) + ":" + named.Name
			}
			bound[who] = append(bound[who], rules...)
		}
	}
	if namespace == "" {
		for _, binding := range cluster.ClusterRoleBindings.All(g.snapshot) {
			add(binding.RoleRef, binding.Subjects)
		}
	}
	for _, binding := range cluster.RoleBindings.In(g.snapshot, namespace) {
		add(binding.RoleRef, binding.Subjects)
	}
	g.within[namespace] = bound
	return bound
}

func (g *grants) rulesOf(ref rbacv1.RoleRef, namespace string) []rbacv1.PolicyRule {
	if ref.Kind == "Role" {
		return cmp.Or(cluster.Roles.Get(g.snapshot, namespace, ref.Name), &rbacv1.Role{}).Rules
	}
	return cmp.Or(cluster.ClusterRoles.Get(g.snapshot, "", ref.Name), &rbacv1.ClusterRole{}).Rules
}
