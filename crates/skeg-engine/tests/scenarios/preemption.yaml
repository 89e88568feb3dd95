name: a pod preempts no more than it needs, and the least important first
nodes: [{name: a, cpu: 3}]
steps:
- apply:
  - {kind: PriorityClass, metadata: {name: $NS-mid}, value: 10}
  - {kind: PriorityClass, metadata: {name: $NS-high}, value: 100}
  - {kind: Pod, metadata: {name: idle}}
  - {kind: Pod, metadata: {name: low}, spec: {containers: &one [{resources: {requests: {cpu: 1500m}}}]}}
  - {kind: Pod, metadata: {name: mid}, spec: {containers: *one, priorityClassName: $NS-mid}}
- expect: [{count: 3, where: {status: {phase: Running}}}]
- apply: [{kind: Pod, metadata: {name: high}, spec: {containers: *one, priorityClassName: $NS-high}}]
- expect:
  - {name: low, count: 0}
  - {count: 3, where: {spec: {nodeName: $NS-a}}}
  - {kind: Event, where: {reason: Preempted, involvedObject: {name: low}, message: ~on node $NS-a}}
---
name: a victim is marked, and the pod is nominated to its node
nodes: [{name: a, pods: 1}]
steps:
- apply:
  - {kind: PriorityClass, metadata: {name: $NS}, value: 100}
  - {kind: Pod, metadata: {name: low, finalizers: [example.com/hold]}}
- expect: [{where: {status: {phase: Running}}}]
- apply: [{kind: Pod, metadata: {name: high}, spec: {priorityClassName: $NS}}]
- expect:
  - {name: low, where: {metadata: {deletionTimestamp: ~T}, status: {conditions: [{type: DisruptionTarget, status: "True", reason: PreemptionByScheduler}]}}}
  - {kind: Event, where: {reason: FailedScheduling, involvedObject: {name: high}, message: ~1 Too many pods}}
- patch: {name: low, with: {metadata: {finalizers: null}}}
- expect: [{name: high, where: {spec: {nodeName: $NS-a}}}]
---
name: preemption picks the node whose victims matter least
nodes: [{name: a, pods: 1}, {name: b, pods: 1}, {name: c, pods: 1}]
steps:
- apply:
  - {kind: PriorityClass, metadata: {name: $NS-mid}, value: 10}
  - {kind: PriorityClass, metadata: {name: $NS-high}, value: 100}
  - {kind: Pod, metadata: {name: a}, spec: {nodeName: $NS-a, priorityClassName: $NS-mid}}
  - {kind: Pod, metadata: {name: b}, spec: {nodeName: $NS-b}}
  - {kind: Pod, metadata: {name: c}, spec: {nodeName: $NS-c, priorityClassName: $NS-mid}}
- expect: [{count: 3, where: {status: {phase: Running}}}]
- apply: [{kind: Pod, metadata: {name: high}, spec: {priorityClassName: $NS-high}}]
- expect: [{name: high, where: {spec: {nodeName: $NS-b}}}]
---
name: a disruption budget spares a pod while there is another choice
nodes: [{name: a, pods: 1}, {name: b, pods: 1}]
steps:
- apply:
  - {kind: PriorityClass, metadata: {name: $NS-mid}, value: 10}
  - {kind: PriorityClass, metadata: {name: $NS-high}, value: 100}
  - {kind: PodDisruptionBudget, metadata: {name: db}, spec: {minAvailable: 1, selector: {matchLabels: {app: db}}}}
  - {kind: Pod, metadata: {name: db, labels: {app: db}}, spec: {nodeName: $NS-a}}
  - {kind: Pod, metadata: {name: mid}, spec: {nodeName: $NS-b, priorityClassName: $NS-mid}}
- expect: [{count: 2, where: {status: {phase: Running}}}]
- apply: [{kind: Pod, metadata: {name: first}, spec: {priorityClassName: $NS-high}}]
- expect: [{name: first, where: {spec: {nodeName: $NS-b}}}]
- apply: [{kind: Pod, metadata: {name: second}, spec: {priorityClassName: $NS-high}}]
- expect: [{name: second, where: {spec: {nodeName: $NS-a}}}]
---
name: preemption frees a port and ends anti-affinity
nodes: [{name: a}]
steps:
- apply:
  - {kind: PriorityClass, metadata: {name: $NS}, value: 100}
  - {kind: Pod, metadata: {name: bystander}}
  - kind: Pod
    metadata: {name: rival, labels: {app: web}}
    spec:
      containers: &port [{ports: [{containerPort: 80, hostPort: 80}]}]
      affinity: &alone {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}}
- expect: [{count: 2, where: {status: {phase: Running}}}]
- apply: [{kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: *port, affinity: *alone, priorityClassName: $NS}}]
- expect: [{count: 2}, {name: bystander}, {name: web, where: {spec: {nodeName: $NS-a}}}]
---
name: a pod that never preempts still goes first
nodes: [{name: a, pods: 1}]
steps:
- apply:
  - {kind: PriorityClass, metadata: {name: $NS}, value: 100, preemptionPolicy: Never}
  - {kind: Pod, metadata: {name: holder}}
- expect: [{where: {status: {phase: Running}}}]
- apply: [{kind: Pod, metadata: {name: early}}, {kind: Pod, metadata: {name: polite}, spec: {priorityClassName: $NS}}]
- stays: [{name: polite, where: {status: {conditions: [{message: "~preemption: not eligible due to preemptionPolicy=Never."}]}}}]
- delete: {name: holder}
- expect: [{name: polite, where: {spec: {nodeName: $NS-a}}}]
