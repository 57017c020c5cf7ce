kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: Node
metadata: {name: worker-2}
---
kind: Network
metadata: {name: cluster}
status: {clusterNetwork: [{cidr: 10.128.0.0/14}, {cidr: "fd01::/48"}], serviceNetwork: [172.30.0.0/16]}
---
kind: PersistentVolume # want: block RecyclerOutlivesServer # want: block ServerGone "recycler-for-share"
metadata: {name: share}
spec: {nfs: {server: "10.128.9.9", path: /}, persistentVolumeReclaimPolicy: Recycle, claimRef: {namespace: shop, name: share}}
status: {phase: Released}
---
kind: Pod
metadata: {namespace: openshift-infra, name: recycler-for-share}
spec: {nodeName: worker-1, volumes: [{name: vol, nfs: {server: "10.128.9.9", path: /}}]}
status: {phase: Pending}
