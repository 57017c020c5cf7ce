# Two hundred files of 8 kB.
kind: Node
metadata:
  name: worker-0
  labels: {node-role.kubernetes.io/worker: "", kubernetes.io/arch: amd64}
  annotations: {machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: old}
---
kind: MachineConfigPool
metadata: {name: worker, labels: {pool: worker}}
spec:
  nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}
  machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker]}]}
  configuration: {name: old}
---
kind: MachineConfig
metadata: {name: old}
spec:
  config:
    ignition: {version: 3.4.0}
---
# proposed
kind: MachineConfig
metadata: {name: 50-site, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/0, contents: {source: &a "data:,aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}} # want: block TooLarge "1536"
      - {path: /etc/1, contents: {source: *a}}
      - {path: /etc/2, contents: {source: *a}}
      - {path: /etc/3, contents: {source: *a}}
      - {path: /etc/4, contents: {source: *a}}
      - {path: /etc/5, contents: {source: *a}}
      - {path: /etc/6, contents: {source: *a}}
      - {path: /etc/7, contents: {source: *a}}
      - {path: /etc/8, contents: {source: *a}}
      - {path: /etc/9, contents: {source: *a}}
      - {path: /etc/10, contents: {source: *a}}
      - {path: /etc/11, contents: {source: *a}}
      - {path: /etc/12, contents: {source: *a}}
      - {path: /etc/13, contents: {source: *a}}
      - {path: /etc/14, contents: {source: *a}}
      - {path: /etc/15, contents: {source: *a}}
      - {path: /etc/16, contents: {source: *a}}
      - {path: /etc/17, contents: {source: *a}}
      - {path: /etc/18, contents: {source: *a}}
      - {path: /etc/19, contents: {source: *a}}
      - {path: /etc/20, contents: {source: *a}}
      - {path: /etc/21, contents: {source: *a}}
      - {path: /etc/22, contents: {source: *a}}
      - {path: /etc/23, contents: {source: *a}}
      - {path: /etc/24, contents: {source: *a}}
      - {path: /etc/25, contents: {source: *a}}
      - {path: /etc/26, contents: {source: *a}}
      - {path: /etc/27, contents: {source: *a}}
      - {path: /etc/28, contents: {source: *a}}
      - {path: /etc/29, contents: {source: *a}}
      - {path: /etc/30, contents: {source: *a}}
      - {path: /etc/31, contents: {source: *a}}
      - {path: /etc/32, contents: {source: *a}}
      - {path: /etc/33, contents: {source: *a}}
      - {path: /etc/34, contents: {source: *a}}
      - {path: /etc/35, contents: {source: *a}}
      - {path: /etc/36, contents: {source: *a}}
      - {path: /etc/37, contents: {source: *a}}
      - {path: /etc/38, contents: {source: *a}}
      - {path: /etc/39, contents: {source: *a}}
      - {path: /etc/40, contents: {source: *a}}
      - {path: /etc/41, contents: {source: *a}}
      - {path: /etc/42, contents: {source: *a}}
      - {path: /etc/43, contents: {source: *a}}
      - {path: /etc/44, contents: {source: *a}}
      - {path: /etc/45, contents: {source: *a}}
      - {path: /etc/46, contents: {source: *a}}
      - {path: /etc/47, contents: {source: *a}}
      - {path: /etc/48, contents: {source: *a}}
      - {path: /etc/49, contents: {source: *a}}
      - {path: /etc/50, contents: {source: *a}}
      - {path: /etc/51, contents: {source: *a}}
      - {path: /etc/52, contents: {source: *a}}
      - {path: /etc/53, contents: {source: *a}}
      - {path: /etc/54, contents: {source: *a}}
      - {path: /etc/55, contents: {source: *a}}
      - {path: /etc/56, contents: {source: *a}}
      - {path: /etc/57, contents: {source: *a}}
      - {path: /etc/58, contents: {source: *a}}
      - {path: /etc/59, contents: {source: *a}}
      - {path: /etc/60, contents: {source: *a}}
      - {path: /etc/61, contents: {source: *a}}
      - {path: /etc/62, contents: {source: *a}}
      - {path: /etc/63, contents: {source: *a}}
      - {path: /etc/64, contents: {source: *a}}
      - {path: /etc/65, contents: {source: *a}}
      - {path: /etc/66, contents: {source: *a}}
      - {path: /etc/67, contents: {source: *a}}
      - {path: /etc/68, contents: {source: *a}}
      - {path: /etc/69, contents: {source: *a}}
      - {path: /etc/70, contents: {source: *a}}
      - {path: /etc/71, contents: {source: *a}}
      - {path: /etc/72, contents: {source: *a}}
      - {path: /etc/73, contents: {source: *a}}
      - {path: /etc/74, contents: {source: *a}}
      - {path: /etc/75, contents: {source: *a}}
      - {path: /etc/76, contents: {source: *a}}
      - {path: /etc/77, contents: {source: *a}}
      - {path: /etc/78, contents: {source: *a}}
      - {path: /etc/79, contents: {source: *a}}
      - {path: /etc/80, contents: {source: *a}}
      - {path: /etc/81, contents: {source: *a}}
      - {path: /etc/82, contents: {source: *a}}
      - {path: /etc/83, contents: {source: *a}}
      - {path: /etc/84, contents: {source: *a}}
      - {path: /etc/85, contents: {source: *a}}
      - {path: /etc/86, contents: {source: *a}}
      - {path: /etc/87, contents: {source: *a}}
      - {path: /etc/88, contents: {source: *a}}
      - {path: /etc/89, contents: {source: *a}}
      - {path: /etc/90, contents: {source: *a}}
      - {path: /etc/91, contents: {source: *a}}
      - {path: /etc/92, contents: {source: *a}}
      - {path: /etc/93, contents: {source: *a}}
      - {path: /etc/94, contents: {source: *a}}
      - {path: /etc/95, contents: {source: *a}}
      - {path: /etc/96, contents: {source: *a}}
      - {path: /etc/97, contents: {source: *a}}
      - {path: /etc/98, contents: {source: *a}}
      - {path: /etc/99, contents: {source: *a}}
      - {path: /etc/100, contents: {source: *a}}
      - {path: /etc/101, contents: {source: *a}}
      - {path: /etc/102, contents: {source: *a}}
      - {path: /etc/103, contents: {source: *a}}
      - {path: /etc/104, contents: {source: *a}}
      - {path: /etc/105, contents: {source: *a}}
      - {path: /etc/106, contents: {source: *a}}
      - {path: /etc/107, contents: {source: *a}}
      - {path: /etc/108, contents: {source: *a}}
      - {path: /etc/109, contents: {source: *a}}
      - {path: /etc/110, contents: {source: *a}}
      - {path: /etc/111, contents: {source: *a}}
      - {path: /etc/112, contents: {source: *a}}
      - {path: /etc/113, contents: {source: *a}}
      - {path: /etc/114, contents: {source: *a}}
      - {path: /etc/115, contents: {source: *a}}
      - {path: /etc/116, contents: {source: *a}}
      - {path: /etc/117, contents: {source: *a}}
      - {path: /etc/118, contents: {source: *a}}
      - {path: /etc/119, contents: {source: *a}}
      - {path: /etc/120, contents: {source: *a}}
      - {path: /etc/121, contents: {source: *a}}
      - {path: /etc/122, contents: {source: *a}}
      - {path: /etc/123, contents: {source: *a}}
      - {path: /etc/124, contents: {source: *a}}
      - {path: /etc/125, contents: {source: *a}}
      - {path: /etc/126, contents: {source: *a}}
      - {path: /etc/127, contents: {source: *a}}
      - {path: /etc/128, contents: {source: *a}}
      - {path: /etc/129, contents: {source: *a}}
      - {path: /etc/130, contents: {source: *a}}
      - {path: /etc/131, contents: {source: *a}}
      - {path: /etc/132, contents: {source: *a}}
      - {path: /etc/133, contents: {source: *a}}
      - {path: /etc/134, contents: {source: *a}}
      - {path: /etc/135, contents: {source: *a}}
      - {path: /etc/136, contents: {source: *a}}
      - {path: /etc/137, contents: {source: *a}}
      - {path: /etc/138, contents: {source: *a}}
      - {path: /etc/139, contents: {source: *a}}
      - {path: /etc/140, contents: {source: *a}}
      - {path: /etc/141, contents: {source: *a}}
      - {path: /etc/142, contents: {source: *a}}
      - {path: /etc/143, contents: {source: *a}}
      - {path: /etc/144, contents: {source: *a}}
      - {path: /etc/145, contents: {source: *a}}
      - {path: /etc/146, contents: {source: *a}}
      - {path: /etc/147, contents: {source: *a}}
      - {path: /etc/148, contents: {source: *a}}
      - {path: /etc/149, contents: {source: *a}}
      - {path: /etc/150, contents: {source: *a}}
      - {path: /etc/151, contents: {source: *a}}
      - {path: /etc/152, contents: {source: *a}}
      - {path: /etc/153, contents: {source: *a}}
      - {path: /etc/154, contents: {source: *a}}
      - {path: /etc/155, contents: {source: *a}}
      - {path: /etc/156, contents: {source: *a}}
      - {path: /etc/157, contents: {source: *a}}
      - {path: /etc/158, contents: {source: *a}}
      - {path: /etc/159, contents: {source: *a}}
      - {path: /etc/160, contents: {source: *a}}
      - {path: /etc/161, contents: {source: *a}}
      - {path: /etc/162, contents: {source: *a}}
      - {path: /etc/163, contents: {source: *a}}
      - {path: /etc/164, contents: {source: *a}}
      - {path: /etc/165, contents: {source: *a}}
      - {path: /etc/166, contents: {source: *a}}
      - {path: /etc/167, contents: {source: *a}}
      - {path: /etc/168, contents: {source: *a}}
      - {path: /etc/169, contents: {source: *a}}
      - {path: /etc/170, contents: {source: *a}}
      - {path: /etc/171, contents: {source: *a}}
      - {path: /etc/172, contents: {source: *a}}
      - {path: /etc/173, contents: {source: *a}}
      - {path: /etc/174, contents: {source: *a}}
      - {path: /etc/175, contents: {source: *a}}
      - {path: /etc/176, contents: {source: *a}}
      - {path: /etc/177, contents: {source: *a}}
      - {path: /etc/178, contents: {source: *a}}
      - {path: /etc/179, contents: {source: *a}}
      - {path: /etc/180, contents: {source: *a}}
      - {path: /etc/181, contents: {source: *a}}
      - {path: /etc/182, contents: {source: *a}}
      - {path: /etc/183, contents: {source: *a}}
      - {path: /etc/184, contents: {source: *a}}
      - {path: /etc/185, contents: {source: *a}}
      - {path: /etc/186, contents: {source: *a}}
      - {path: /etc/187, contents: {source: *a}}
      - {path: /etc/188, contents: {source: *a}}
      - {path: /etc/189, contents: {source: *a}}
      - {path: /etc/190, contents: {source: *a}}
      - {path: /etc/191, contents: {source: *a}}
      - {path: /etc/192, contents: {source: *a}}
      - {path: /etc/193, contents: {source: *a}}
      - {path: /etc/194, contents: {source: *a}}
      - {path: /etc/195, contents: {source: *a}}
      - {path: /etc/196, contents: {source: *a}}
      - {path: /etc/197, contents: {source: *a}}
      - {path: /etc/198, contents: {source: *a}}
      - {path: /etc/199, contents: {source: *a}}
