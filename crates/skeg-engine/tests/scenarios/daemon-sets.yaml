name: it runs on cordoned nodes but not on tainted ones, and follows labels
nodes:
- {name: a, labels: {agent: "yes"}}
- {name: b, labels: {agent: "yes"}, spec: {unschedulable: true}}
- {name: c, labels: {agent: "yes"}, spec: {taints: [{key: spare, effect: NoSchedule}]}}
- {name: d}
steps:
- apply: [{kind: DaemonSet, metadata: {name: agent}, spec: {template: {spec: {nodeSelector: {agent: "yes"}}}}}]
- expect: [{kind: DaemonSet, where: {status: {desiredNumberScheduled: 2, numberAvailable: 2}}}, {kind: Pod, where: {spec: {nodeName: $NS-b}}}]
- patch: {kind: Node, name: $NS-d, with: {metadata: {labels: {agent: "yes"}}}}
- patch: {kind: Node, name: $NS-b, with: {metadata: {labels: {agent: null}}}}
- patch: {kind: Node, name: $NS-a, with: {spec: {taints: [{key: spare, effect: NoSchedule}]}}}
- expect:
  - {kind: DaemonSet, where: {status: {desiredNumberScheduled: 1, numberMisscheduled: 1}}}
  - {kind: Pod, count: 2}
  - {kind: Pod, where: {spec: {nodeName: $NS-d}}}
---
name: a bad version takes down as many as may be unavailable, and a good one finishes
nodes: [{name: a}, {name: b}, {name: c}]
steps:
- apply: [{kind: DaemonSet, metadata: {name: agent}, spec: {updateStrategy: {rollingUpdate: {maxUnavailable: 50%}}}}]
- expect: [{kind: DaemonSet, where: {status: {numberAvailable: 3}}}]
- patch: {kind: DaemonSet, name: agent, with: {spec: {template: {spec: {containers: [{name: main, image: never-ready}]}}}}}
- stays:
  - {kind: DaemonSet, where: {status: {numberAvailable: 1, updatedNumberScheduled: 2}}}
  - {kind: Pod, count: 2, where: {metadata: {labels: {pod-template-generation: "2"}}}}
- patch: {kind: DaemonSet, name: agent, with: {spec: {template: {spec: {containers: [{name: main, image: "app:3"}]}}}}}
- expect: [{kind: DaemonSet, where: {status: {numberAvailable: 3, updatedNumberScheduled: 3}}}]
---
name: a surge keeps the old pod until the new one is available
nodes: [{name: a}, {name: b}]
steps:
- apply: [{kind: DaemonSet, metadata: {name: agent}, spec: {updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}}}]
- stays: [{kind: DaemonSet, where: {status: {numberAvailable: 2}}}]
- patch: {kind: DaemonSet, name: agent, with: {spec: {template: {spec: {containers: [{name: main, image: never-ready}]}}}}}
- stays: [{kind: Pod, count: 3}, {kind: DaemonSet, where: {status: {numberAvailable: 2, updatedNumberScheduled: null}}}]
- patch: {kind: DaemonSet, name: agent, with: {spec: {template: {spec: {containers: [{name: main, image: "app:3"}]}}}}}
- expect: [{kind: Pod, count: 2}, {kind: DaemonSet, where: {status: {numberAvailable: 2, updatedNumberScheduled: 2}}}]
