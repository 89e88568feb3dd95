name: the node with the most room left wins
nodes: [{name: a, cpu: 2, memory: 2Gi}, {name: b, cpu: 8, memory: 8Gi}, {name: c, cpu: 4, memory: 4Gi}]
steps:
- apply: [{kind: Pod, metadata: {name: web}, spec: {containers: [{resources: {requests: {cpu: 1, memory: 1Gi}}}]}}]
- expect: [{where: {spec: {nodeName: $NS-b}}}]
---
name: an even use of CPU and memory outweighs a little more room
nodes: [{name: a, cpu: 1, memory: 10Gi}, {name: b, cpu: 1600m, memory: 1600Mi}]
steps:
- apply: [{kind: Pod, metadata: {name: web}, spec: {containers: [{resources: {requests: {cpu: 900m, memory: 900Mi}}}]}}]
- expect: [{where: {spec: {nodeName: $NS-b}}}]
---
name: preferred node affinity outweighs room, and a soft taint outweighs both
nodes:
- {name: a, cpu: 16}
- {name: b, cpu: 2, labels: {disk: ssd}}
- {name: c, cpu: 16, labels: {disk: ssd}, spec: {taints: [{key: spare, effect: PreferNoSchedule}]}}
steps:
- apply:
  - kind: Pod
    metadata: {name: web}
    spec:
      containers: [{resources: {requests: {cpu: 1}}}]
      affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: disk, operator: Exists}]}}]}}
- expect: [{where: {spec: {nodeName: $NS-b}}}]
---
name: a node that has the image outweighs one with more room
nodes: [{name: a, cpu: 16}, {name: b}]
steps:
- patch: {kind: Node, name: $NS-b, subresource: status, with: {status: {images: [{names: ["example.com/$NS:1"], sizeBytes: 900000000000}]}}}
- stays: [{count: 0}]
- apply: [{kind: Pod, metadata: {name: web}, spec: {containers: [{image: "example.com/$NS:1", resources: {requests: {cpu: 1}}}]}}]
- expect: [{where: {spec: {nodeName: $NS-b}}}]
---
name: the pods of a workload spread by default, even to a node with less room
nodes: [{name: a, cpu: 64, memory: 64Gi}, {name: b, cpu: 2, memory: 2Gi}]
steps:
- apply: [{kind: Deployment, metadata: {name: web}, spec: {replicas: 4, template: {spec: {containers: [{resources: {requests: {cpu: 100m, memory: 100Mi}}}]}}}}]
- expect: [{count: 2, where: {spec: {nodeName: $NS-a}}}, {count: 2, where: {spec: {nodeName: $NS-b}}}]
---
name: a soft spread constraint is followed, and given up when it must be
nodes: [{name: a, cpu: 64, labels: {rack: r1}}, {name: b, pods: 1, labels: {rack: r2}}, {name: c, cpu: 64}]
steps:
- apply:
  - kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 4
      template: {spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: rack, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: web}}}]}}
- expect: [{count: 3, where: {spec: {nodeName: $NS-a}}}, {count: 1, where: {spec: {nodeName: $NS-b}}}]
---
name: preferred pod affinity draws and repels, from either side
nodes: [{name: a, cpu: 64, memory: 64Gi}, {name: b}]
steps:
- apply:
  - kind: Pod
    metadata: {name: cache, labels: {app: cache}}
    spec:
      nodeName: $NS-b
      affinity: {podAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 5, podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: wanted}}}}]}}
  - {kind: Pod, metadata: {name: noisy, labels: {app: noisy}}, spec: {nodeName: $NS-a}}
  - {kind: Pod, metadata: {name: wanted, labels: {app: wanted}}}
  - kind: Pod
    metadata: {name: quiet}
    spec:
      affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 5, podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: noisy}}}}]}}
- expect: [{count: 3, where: {spec: {nodeName: $NS-b}}}]
