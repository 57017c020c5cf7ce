package admission

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/flightgate/cluster"
)

func TestPolicies(t *testing.T) {
	const (
		pods                = `{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}`
		never               = `validations: [{expression: "false", message: never}]`
		admitted, undecided = "admitted", "undecided"
	)
	wants := func(expression string) string { return `validations: [{expression: "` + expression + `"}]` }
	for _, test := range []struct{ policy, binding, want string }{
		{policy: wants("object.metadata.labels.app == 'web' && request.operation == 'CREATE' && oldObject == null"), want: admitted},
		{policy: wants("object.spec.containers.all(c, quantity(c.resources.limits.memory).isLessThan(quantity('1Gi')))"), want: "it does not meet object.spec"},
		{policy: wants("object.metadata.labels.team != ''"), want: "no such key: team"},
		{policy: "failurePolicy: Ignore, " + wants("object.metadata.labels.team != ''"), want: admitted},
		{policy: wants("object.spec.volumes.all(v, !has(v.hostPath))"), want: admitted},
		{policy: wants("namespaceObject.metadata.name != 'shop'"), want: "it does not meet"},
		{policy: wants("'system:serviceaccounts:kube-system' in request.userInfo.groups"), want: admitted},
		{policy: `validations: [{expression: "false", messageExpression: "'not ' + object.metadata.labels.app"}]`, want: "not web"},
		{policy: `variables: [{name: a, expression: object.spec.containers}, {name: b, expression: "variables.a.map(c, c.image)"}], ` + wants("variables.b.all(i, i.startsWith('mirror/'))"), want: "it does not meet"},
		{policy: `variables: [{name: a, expression: object.spec.absent}], ` + wants("variables.a == 1"), want: "no such key: absent"},
		{policy: `variables: [{name: a, expression: object.spec.absent}], ` + wants("true || variables.a == 1"), want: admitted},

		{policy: wants("object.spec.containers.all(c, has(c.env))"), want: undecided},
		{policy: wants("object.spec.containers.all(c, c.?command.orValue([]).size() > 0)"), want: undecided},
		{policy: `variables: [{name: a, expression: "object.spec.containers + []"}], ` + wants("variables.a.all(c, 'args' in c)"), want: undecided},
		{policy: `variables: [{name: a, expression: "has(object.spec.containers[0].env)"}], ` + wants("variables.a"), want: undecided},
		{policy: wants("authorizer.group('').resource('pods').check('get').allowed()"), want: undecided},
		{policy: "paramKind: {apiVersion: v1, kind: ConfigMap}, " + never, want: undecided},

		{policy: `matchConditions: [{expression: "params.x"}, {expression: "request.namespace != 'shop'"}], ` + never, want: admitted},
		{policy: `matchConditions: [{expression: "object.spec.absent"}], ` + never, want: "a match condition fails"},
		{policy: never, binding: "validationActions: [Warn, Audit]", want: admitted},
		{policy: never, binding: "validationActions: [Deny], matchResources: {objectSelector: {matchLabels: {app: db}}}", want: admitted},
		{policy: never, binding: "validationActions: [Deny], matchResources: {excludeResourceRules: [" + pods + "]}", want: admitted},
		{policy: never, binding: `validationActions: [Deny], matchResources: {resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [UPDATE], resources: ["*"]}]}`, want: admitted},
		{policy: never, binding: "validationActions: [Deny], matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}}", want: "never"},
	} {
		policies := NewPolicies(snapshotOf(t, map[cluster.Kind]string{
			cluster.AdmissionPolicies:       "{metadata: {name: p}, spec: {matchConstraints: {resourceRules: [" + pods + "]}, " + test.policy + "}}",
			cluster.AdmissionPolicyBindings: "{spec: {policyName: p, " + cmp.Or(test.binding, "validationActions: [Deny]") + "}}",
		}))
		denial, open := policies.Deny(requestFor(t, "{metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: hub/app, resources: {limits: {memory: 2Gi}}}]}}"))
		got := admitted
		if denial != nil {
			got = denial.Message
		} else if open {
			got = undecided
		}
		assert.Contains(t, got, test.want, test)
	}
}
