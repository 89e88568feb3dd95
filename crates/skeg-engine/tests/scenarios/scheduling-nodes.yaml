name: a pod waits for room, and gets it when another goes
nodes: [{name: a, cpu: 2, memory: 1Gi}]
steps:
- apply: [{kind: Pod, metadata: {name: old}, spec: &big {containers: [{resources: {requests: {cpu: 1500m, memory: 600Mi}}}]}}]
- expect: [{name: old, where: {spec: {nodeName: $NS-a}}}]
- apply: [{kind: Pod, metadata: {name: new}, spec: *big}]
- expect:
  - {name: new, where: {status: {conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: "~1 Insufficient cpu, 1 Insufficient memory"}]}}}
  - {name: new, where: {status: {conditions: [{message: ~1 No preemption victims found for incoming pod}]}}}
  - {kind: Event, where: {reason: FailedScheduling, involvedObject: {name: new}, message: ~1 Insufficient cpu}}
- delete: {name: old}
- expect: [{name: new, where: {spec: {nodeName: $NS-a}, status: {conditions: [{type: PodScheduled, status: "True"}]}}}]
---
name: extended resources and the number of pods are limited
nodes: [{name: a, resources: {example.com/gpu: 1}}, {name: b, pods: 0, resources: {example.com/gpu: 1}}]
steps:
- apply: [{kind: Deployment, metadata: {name: web}, spec: {replicas: 3, template: {spec: {containers: [{resources: {limits: {example.com/gpu: 1}}}]}}}}]
- expect:
  - {count: 1, where: {spec: {nodeName: $NS-a}}}
  - {count: 2, where: {status: {conditions: [{message: "~1 Insufficient example.com/gpu, 1 Too many pods"}]}}}
---
name: an init container counts alone, a sidecar with the others, and pod-level requests in their place
nodes: [{name: a, cpu: 3}]
steps:
- apply:
  - {kind: Pod, metadata: {name: sidecar}, spec: {containers: [&two {resources: {requests: {cpu: 2}}}], initContainers: [{restartPolicy: Always, resources: {requests: {cpu: 2}}}]}}
  - {kind: Pod, metadata: {name: whole}, spec: {containers: [*two], resources: {requests: {cpu: 4}}}}
- expect:
  - {count: 2, where: {status: {conditions: [{message: ~1 Insufficient cpu}]}}}
  - {count: 0, where: {status: {conditions: [{message: ~No preemption victims}]}}}
- apply: [{kind: Pod, metadata: {name: init}, spec: {containers: [*two], initContainers: [*two]}}]
- expect: [{name: init, where: {spec: {nodeName: $NS-a}}}]
---
name: the overhead of a runtime class counts
nodes: [{name: a, cpu: 2}]
steps:
- apply:
  - {kind: RuntimeClass, metadata: {name: $NS}, handler: heavy, overhead: {podFixed: {cpu: 1}}}
  - {kind: Deployment, metadata: {name: web}, spec: {template: {spec: {runtimeClassName: $NS, containers: [{resources: {requests: {cpu: 1500m}}}]}}}}
- expect: [{where: {status: {conditions: [{message: ~1 Insufficient cpu}]}}}]
---
name: a cordoned node takes a pod once it is uncordoned
nodes: [{name: a, spec: {unschedulable: true}}]
steps:
- apply: [{kind: Pod, metadata: {name: web}}]
- expect: [{where: {status: {conditions: [{message: ~node(s) were unschedulable}]}}}]
- patch: {kind: Node, name: $NS-a, with: {spec: {unschedulable: false}}}
- expect: [{where: {spec: {nodeName: $NS-a}}}]
---
name: a taint keeps off the pods that do not tolerate it
nodes: [{name: a, spec: {taints: [{key: team, value: red, effect: NoSchedule}]}}]
steps:
- apply:
  - {kind: Pod, metadata: {name: blue}, spec: {tolerations: [{key: team, value: blue}]}}
  - {kind: Pod, metadata: {name: effect}, spec: {tolerations: [{key: team, value: red, effect: NoExecute}]}}
  - {kind: Pod, metadata: {name: red}, spec: {tolerations: [{key: team, value: red}]}}
  - {kind: Pod, metadata: {name: any}, spec: {tolerations: [{operator: Exists}]}}
- expect:
  - {count: 2, where: {status: {conditions: [{message: ~node(s) had untolerated taint(s)}]}}}
  - {name: red, where: {spec: {nodeName: $NS-a}}}
  - {name: any, where: {spec: {nodeName: $NS-a}}}
---
name: the node selector and one term of node affinity must hold
nodes: [{name: a, labels: {cores: "4", disk: ssd}}, {name: b, labels: {cores: "16"}}]
steps:
- apply:
  - kind: Pod
    metadata: {name: large}
    spec:
      affinity: &large
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions: [{key: disk, operator: In, values: [tape]}]
            - matchExpressions: [{key: cores, operator: Gt, values: ["8"]}]
  - {kind: Pod, metadata: {name: both}, spec: {affinity: *large, nodeSelector: {disk: ssd}}}
- expect:
  - {name: large, where: {spec: {nodeName: $NS-b}}}
  - {name: both, where: {status: {conditions: [{message: "~node(s) didn't match Pod's node affinity/selector"}]}}}
- patch: {kind: Node, name: $NS-b, with: {metadata: {labels: {disk: ssd}}}}
- expect: [{name: both, where: {spec: {nodeName: $NS-b}}}]
---
name: a pod that names its node is tried there alone
nodes: [{name: a, cpu: 1}, {name: b}]
steps:
- apply:
  - kind: Pod
    metadata: {name: pinned}
    spec:
      containers: [{resources: {requests: {cpu: 2}}}]
      affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [$NS-a]}]}]}}}
- expect:
  - {where: {status: {conditions: [{message: ~1 Insufficient cpu}]}}}
  - {where: {status: {conditions: [{message: "~node(s) didn't satisfy plugin(s) [NodeAffinity]"}]}}}
---
name: a host port serves one pod for each protocol and address
nodes: [{name: a}]
steps:
- apply:
  - {kind: Pod, metadata: {name: one}, spec: {containers: [{ports: [{containerPort: 80, hostPort: 80, hostIP: 127.0.0.1}]}]}}
  - {kind: Pod, metadata: {name: two}, spec: {containers: [{ports: [{containerPort: 80, hostPort: 80, hostIP: 127.0.0.2}]}]}}
  - {kind: Pod, metadata: {name: udp}, spec: {containers: [{ports: [{containerPort: 80, hostPort: 80, protocol: UDP}]}]}}
- expect: [{count: 3, where: {spec: {nodeName: $NS-a}}}]
- apply: [{kind: Pod, metadata: {name: all}, spec: {hostNetwork: true, containers: [{ports: [{containerPort: 80}]}]}}]
- expect: [{name: all, where: {status: {conditions: [{message: "~1 node(s) didn't have free ports for the requested pod ports"}]}}}]
- delete: {name: one}
- delete: {name: two}
- expect: [{name: all, where: {spec: {nodeName: $NS-a}}}]
---
name: a gated pod and that of another scheduler are left alone
nodes: [{name: a}]
steps:
- apply:
  - {kind: Pod, metadata: {name: gated}, spec: {schedulingGates: [{name: example.com/hold}]}}
  - {kind: Pod, metadata: {name: foreign}, spec: {schedulerName: other}}
- stays:
  - {name: gated, where: {spec: {nodeName: null}, status: {conditions: [{reason: SchedulingGated}]}}}
  - {name: foreign, where: {spec: {nodeName: null}, status: {conditions: null}}}
- patch: {name: gated, with: {spec: {schedulingGates: null}}}
- expect: [{name: gated, where: {spec: {nodeName: $NS-a}}}]
