kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Pod
metadata: {namespace: db, name: edb-1, labels: {k8s.enterprisedb.io/cluster: edb, k8s.enterprisedb.io/instanceRole: primary}, ownerReferences: [{apiVersion: postgresql.k8s.enterprisedb.io/v1, kind: Cluster, name: edb}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: db, name: edb-2, labels: {k8s.enterprisedb.io/cluster: edb, k8s.enterprisedb.io/instanceRole: replica}, ownerReferences: [{apiVersion: postgresql.k8s.enterprisedb.io/v1, kind: Cluster, name: edb}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: db, name: edb-primary}
spec: {minAvailable: 1, selector: {matchLabels: {k8s.enterprisedb.io/cluster: edb, k8s.enterprisedb.io/instanceRole: primary}}}
---
kind: Pod
metadata: {namespace: db, name: ibm-1, labels: {pg.ibm.com/cluster: ibm, pg.ibm.com/instanceRole: primary}, ownerReferences: [{apiVersion: pg.ibm.com/v1, kind: Cluster, name: ibm}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: db, name: ibm-2, labels: {pg.ibm.com/cluster: ibm, pg.ibm.com/instanceRole: replica}, ownerReferences: [{apiVersion: pg.ibm.com/v1, kind: Cluster, name: ibm}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: db, name: ibm-primary}
spec: {minAvailable: 1, selector: {matchLabels: {pg.ibm.com/cluster: ibm, pg.ibm.com/instanceRole: primary}}}
---
kind: Pod
metadata: {namespace: db, name: unlisted-1, labels: {example.com/cluster: unlisted, example.com/instanceRole: primary}, ownerReferences: [{apiVersion: postgresql.example.com/v1, kind: Cluster, name: unlisted}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: db, name: unlisted-2, labels: {example.com/cluster: unlisted, example.com/instanceRole: replica}, ownerReferences: [{apiVersion: postgresql.example.com/v1, kind: Cluster, name: unlisted}]}
spec: {nodeName: worker-1}
---
kind: PodDisruptionBudget
metadata: {namespace: db, name: unlisted-primary}
spec: {minAvailable: 1, selector: {matchLabels: {example.com/cluster: unlisted, example.com/instanceRole: primary}}}
---
kind: Pod # want: block OperatorHolds "EDB Postgres .* alone-primary.*oc patch clusters.postgresql.k8s.enterprisedb.io alone .*"instances":2"
metadata: {namespace: db, name: alone-1, labels: {k8s.enterprisedb.io/cluster: alone, k8s.enterprisedb.io/instanceRole: primary}, ownerReferences: [{apiVersion: postgresql.k8s.enterprisedb.io/v1, kind: Cluster, name: alone}]}
spec: {nodeName: worker-0}
---
kind: PodDisruptionBudget
metadata: {namespace: db, name: alone-primary}
spec: {minAvailable: 1, selector: {matchLabels: {k8s.enterprisedb.io/cluster: alone, k8s.enterprisedb.io/instanceRole: primary}}}
---
# A standby would be on the same node.
kind: Pod # want: block OperatorHolds ""enablePDB":false"
metadata: {namespace: db, name: pinned-1, labels: {k8s.enterprisedb.io/cluster: pinned, k8s.enterprisedb.io/instanceRole: primary}, ownerReferences: [{apiVersion: postgresql.k8s.enterprisedb.io/v1, kind: Cluster, name: pinned}]}
spec: {nodeName: worker-0, nodeSelector: {kubernetes.io/hostname: worker-0}}
---
kind: PodDisruptionBudget
metadata: {namespace: db, name: pinned-primary}
spec: {minAvailable: 1, selector: {matchLabels: {k8s.enterprisedb.io/cluster: pinned, k8s.enterprisedb.io/instanceRole: primary}}}
