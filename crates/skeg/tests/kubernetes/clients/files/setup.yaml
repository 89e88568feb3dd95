apiVersion: v1
kind: Namespace
metadata: {name: $NS, labels: {scenario: $NS}}
---
apiVersion: v1
kind: Node
metadata:
  name: $NS
  labels: {scenario: $NS, lab/fake: "true", kubernetes.io/hostname: $NS}
spec:
  taints: [{key: scenario, value: $NS, effect: NoSchedule}]
status:
  capacity: {cpu: "4", memory: 8Gi, pods: "110"}
  allocatable: {cpu: "4", memory: 8Gi, pods: "110"}
  conditions: [{type: Ready, status: "True"}]
