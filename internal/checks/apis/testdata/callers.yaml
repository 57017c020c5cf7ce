# run: pre --to 4.22.0
kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.5}
  history: [{state: Completed, version: 4.21.5}]
---
kind: APIRequestCount
metadata: {name: widgets.v1beta1.a.k8s.io} # want: block RemovedAPIInUse "hours by system:serviceaccount:shop:deployer .helm/v3.2, 40 requests.\n"
status:
  removedInRelease: "1.35"
  requestCount: 940
  last24h:
  - byNode:
    - byUser:
      - {username: "system:kube-controller-manager", userAgent: kube-controller-manager/v1.34, requestCount: 900}
      - {username: "system:serviceaccount:shop:deployer", userAgent: helm/v3.2, requestCount: 40}
---
kind: APIRequestCount
metadata: {name: widgets.v1beta1.b.k8s.io} # want: warn RemovedAPIInUse "alice"
status:
  removedInRelease: "1.35"
  requestCount: 2
  last24h:
  - byNode:
    - byUser:
      - {username: "alice", userAgent: oc/4.21.0, requestCount: 2}
---
kind: APIRequestCount
metadata: {name: widgets.v1beta1.c.k8s.io} # want: block RemovedAPIInUse "not recorded"
status:
  removedInRelease: "1.35"
  requestCount: 7
---
kind: APIRequestCount
metadata: {name: widgets.v1beta1.d.k8s.io} # want: block RemovedAPIInUse "deployer"
status:
  removedInRelease: "1.35"
  requestCount: 40
  currentHour:
    byNode:
    - byUser:
      - {username: "system:serviceaccount:shop:deployer", userAgent: helm/v3.2, requestCount: 40}
