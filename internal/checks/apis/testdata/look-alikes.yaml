# run: pre --to 4.22.0
# status: pass
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
---
kind: APIRequestCount
metadata: {name: platform.v1beta1.k8s.io}
status:
  removedInRelease: "1.35"
  requestCount: 950
  last24h:
  - byNode:
    - byUser:
      - {username: "system:kube-controller-manager", userAgent: kube-controller-manager/v1.34, requestCount: 900}
      - {username: "system:serviceaccount:kube-system:generic-garbage-collector", userAgent: gc/v1, requestCount: 50}
---
kind: APIRequestCount
metadata: {name: unused.v1beta1.k8s.io}
status:
  removedInRelease: "1.35"
  requestCount: 0
---
kind: APIRequestCount
metadata: {name: later.v1beta1.k8s.io}
status:
  removedInRelease: "1.36"
  requestCount: 40
  last24h:
  - byNode:
    - byUser:
      - {username: "system:serviceaccount:shop:deployer", userAgent: helm/v3.2, requestCount: 40}
---
kind: APIRequestCount
metadata: {name: gone.v1beta1.k8s.io}
status:
  removedInRelease: "1.34"
  requestCount: 40
  last24h:
  - byNode:
    - byUser:
      - {username: "system:serviceaccount:shop:deployer", userAgent: helm/v3.2, requestCount: 40}
---
kind: APIRequestCount
metadata: {name: pods.v1}
status:
  requestCount: 40
  last24h:
  - byNode:
    - byUser:
      - {username: "system:serviceaccount:shop:deployer", userAgent: helm/v3.2, requestCount: 40}
