package admission

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/flightgate/cluster"
)

const restricted = `{metadata: {name: restricted-v2}, groups: ["system:authenticated"], runAsUser: {type: MustRunAsRange}, seLinuxContext: {type: MustRunAs},` +
	` fsGroup: {type: MustRunAs}, allowPrivilegeEscalation: false, allowedCapabilities: [NET_BIND_SERVICE], requiredDropCapabilities: [ALL],` +
	` seccompProfiles: [runtime/default], volumes: [configMap, downwardAPI, persistentVolumeClaim]}` + "\n"

func TestWhatAnSCCForbids(t *testing.T) {
	sccs := NewSCCs(snapshotOf(t, map[cluster.Kind]string{cluster.SCCs: restricted}))
	for spec, forbidden := range map[string]string{
		`securityContext: {runAsUser: 1099, fsGroup: 1000, seLinuxOptions: {level: "s0:c0,c26"}}, containers: [{}], volumes: [{downwardAPI: {}}]`: "",
		`containers: [{securityContext: {capabilities: {add: [NET_BIND_SERVICE]}, seccompProfile: {type: RuntimeDefault}}}]`:                      "",
		`securityContext: {runAsUser: 0}, containers: [{securityContext: {runAsUser: 1000}}]`:                                                     "",

		`securityContext: {runAsUser: 1100}, containers: [{}]`:                "runAsUser 1100",
		`initContainers: [{securityContext: {runAsUser: 0}}]`:                 "runAsUser 0",
		`securityContext: {fsGroup: 1001}`:                                    "fsGroup 1001",
		`securityContext: {seLinuxOptions: {type: spc_t}}`:                    "the SELinux label spc_t",
		`securityContext: {seccompProfile: {type: Unconfined}}`:               "the seccomp profile Unconfined",
		`securityContext: {sysctls: [{name: kernel.msgmax}]}`:                 "the sysctl kernel.msgmax",
		`containers: [{securityContext: {privileged: true}}]`:                 "a privileged container",
		`containers: [{securityContext: {allowPrivilegeEscalation: true}}]`:   "privilege escalation",
		`containers: [{securityContext: {capabilities: {add: [NET_ADMIN]}}}]`: "the capability NET_ADMIN",
		`containers: [{ports: [{containerPort: 80, hostPort: 80}]}]`:          "host ports",
		`hostNetwork: true`:                "hostNetwork",
		`volumes: [{hostPath: {path: /}}]`: "hostPath volumes",
		`volumes: [{persistentVolumeClaim: {}}, {nfs: {server: a, path: /a}}]`: "nfs volumes",
	} {
		request := requestFor(t, "spec: {"+spec+"}")
		choice := sccs.Choose(request, "", request.Pod, false)
		if forbidden == "" {
			assert.Equal(t, "restricted-v2", choice.SCC, "%s: %s", spec, choice.Refusal)
		} else {
			assert.Contains(t, choice.Refusal, "(restricted-v2 forbids "+forbidden+")", spec)
		}
	}
}

func TestSCCsAreTriedByPriorityThenStrictnessThenName(t *testing.T) {
	var names []string
	for _, scc := range inOrder(cluster.SCCs.All(snapshotOf(t, map[cluster.Kind]string{cluster.SCCs: restricted + `{metadata: {name: a-privileged}, allowPrivilegedContainer: true}
		{metadata: {name: b-host}, volumes: [hostPath]}
		{metadata: {name: c-nonroot}, runAsUser: {type: MustRunAsNonRoot}, seLinuxContext: {type: MustRunAs}, volumes: [csi]}
		{metadata: {name: restricted}, runAsUser: {type: MustRunAsRange}, seLinuxContext: {type: MustRunAs}, volumes: [csi], requiredDropCapabilities: [KILL]}
		{metadata: {name: x}, priority: 1, allowPrivilegedContainer: true}
		{metadata: {name: z}, priority: 1, allowPrivilegedContainer: true}`}))) {
		names = append(names, scc.Name)
	}
	assert.Equal(t, []string{"x", "z", "restricted-v2", "restricted", "c-nonroot", "b-host", "a-privileged"}, names)
}

func TestWhoMayUseAnSCC(t *testing.T) {
	const role = `roleRef: {kind: ClusterRole, name: admin}`
	for _, test := range []struct {
		kind    cluster.Kind
		binding string
		granted bool
	}{
		{cluster.RoleBindings, `metadata: {namespace: shop}, subjects: [{kind: ServiceAccount, name: default}], ` + role, true},
		{cluster.RoleBindings, `metadata: {namespace: shop}, subjects: [{kind: User, name: "system:serviceaccount:shop:default"}], roleRef: {kind: Role, name: own}`, true},
		{cluster.ClusterRoleBindings, `subjects: [{kind: Group, name: "system:serviceaccounts:shop"}], ` + role, true},
		{cluster.ClusterRoleBindings, `subjects: [{kind: ServiceAccount, namespace: kube-system, name: replicaset-controller}], ` + role, true},
		{cluster.RoleBindings, `metadata: {namespace: blog}, subjects: [{kind: ServiceAccount, namespace: shop, name: default}], ` + role, false},
		{cluster.ClusterRoleBindings, `subjects: [{kind: Group, name: "system:serviceaccounts:blog"}], ` + role, false},
		{cluster.ClusterRoleBindings, `subjects: [{kind: Group, name: "system:authenticated"}], roleRef: {kind: ClusterRole, name: view}`, false},
	} {
		sccs := NewSCCs(snapshotOf(t, map[cluster.Kind]string{
			cluster.SCCs: restricted + `{metadata: {name: anyuid}, priority: 10}`, test.kind: "{" + test.binding + "}",
			cluster.Roles: `{metadata: {namespace: shop, name: own}, rules: [{apiGroups: [security.openshift.io], resources: [securitycontextconstraints], resourceNames: [anyuid], verbs: [use]}]}`,
			cluster.ClusterRoles: `{metadata: {name: admin}, rules: [{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}]}
				{metadata: {name: view}, rules: [{apiGroups: ["*"], resources: ["*"], verbs: [get]}]}`,
		}))
		request := requestFor(t, "spec: {containers: [{}]}")
		assert.Equal(t, test.granted, sccs.Choose(request, "", request.Pod, false).SCC == "anyuid", test.binding)
	}
}

func TestTheSCCIsChosenAgainAfterWebhooks(t *testing.T) {
	sccs := NewSCCs(snapshotOf(t, map[cluster.Kind]string{
		cluster.SCCs: restricted + `{metadata: {name: privileged}, groups: ["system:authenticated"], allowPrivilegedContainer: true, seccompProfiles: ["*"]}`,
	}))
	choose := func(sent, running string, rewritten bool) Choice {
		return sccs.Choose(requestFor(t, sent), "privileged", requestFor(t, running).Pod, rewritten)
	}
	const plain, asRoot = "spec: {containers: [{name: app}]}", "spec: {containers: [{name: app, securityContext: {runAsUser: 0}}]}"
	assert.Equal(t, "privileged", choose(plain, "spec: {containers: [{name: app}], initContainers: [{name: mesh, securityContext: {privileged: true}}]}", false).SCC)
	assert.Equal(t, "privileged", choose(plain, asRoot, true).SCC)
	assert.Equal(t, "restricted-v2", choose(plain, asRoot, false).SCC)
	assert.Equal(t, "privileged", choose("{metadata: {annotations: {openshift.io/required-scc: privileged}}, "+plain+"}", plain, false).SCC)
	assert.Equal(t, "its SCC gone does not exist", choose("{metadata: {annotations: {openshift.io/required-scc: gone}}, "+plain+"}", plain, false).Refusal)
}
