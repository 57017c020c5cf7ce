# The admission policy flightgate-records knows an account that rolls by the start of its name.
apiVersion: v1
kind: ServiceAccount
metadata: {name: flightgate-rollout-upgrade, namespace: flightgate}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: flightgate-rollout-upgrade-read}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: flightgate-read}
subjects: [{kind: ServiceAccount, name: flightgate-rollout-upgrade, namespace: flightgate}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: flightgate-rollout-upgrade-store, namespace: flightgate}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: flightgate-store}
subjects: [{kind: ServiceAccount, name: flightgate-rollout-upgrade, namespace: flightgate}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: flightgate-rollout-upgrade-gate}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: flightgate-gate}
subjects: [{kind: ServiceAccount, name: flightgate-rollout-upgrade, namespace: flightgate}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: flightgate-rollout-upgrade-rollout}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: flightgate-rollout}
subjects: [{kind: ServiceAccount, name: flightgate-rollout-upgrade, namespace: flightgate}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: flightgate-rollout-upgrade-rollout, namespace: flightgate}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: flightgate-rollout}
subjects: [{kind: ServiceAccount, name: flightgate-rollout-upgrade, namespace: flightgate}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: flightgate-rollout-upgrade-upgrade}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: flightgate-upgrade}
subjects: [{kind: ServiceAccount, name: flightgate-rollout-upgrade, namespace: flightgate}]
