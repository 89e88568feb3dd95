name: it adopts pods that match, and deletes the least useful first
nodes: [{name: a}]
steps:
- apply:
  - {kind: Pod, metadata: {name: dear, labels: {app: web}, annotations: {controller.kubernetes.io/pod-deletion-cost: "5"}}}
  - {kind: Pod, metadata: {name: cheap, labels: {app: web}}}
  - {kind: Pod, metadata: {name: unready, labels: {app: web}}, spec: {containers: [{image: never-ready}]}}
  - {kind: Pod, metadata: {name: unplaced, labels: {app: web}}, spec: {nodeSelector: {pool: none}}}
- expect: [{kind: Pod, count: 3, where: {status: {phase: Running}}}]
- apply: [{kind: ReplicaSet, metadata: {name: web}, spec: {replicas: 4}}]
- expect: [{kind: ReplicaSet, where: {status: {replicas: 4, readyReplicas: 2}}}, {kind: Pod, count: 4}]
- patch: {kind: ReplicaSet, name: web, with: {spec: {replicas: 3}}}
- expect: [{kind: Pod, count: 3}, {kind: Pod, name: unplaced, count: 0}]
- patch: {kind: ReplicaSet, name: web, with: {spec: {replicas: 2}}}
- expect: [{kind: Pod, count: 2}, {kind: Pod, name: unready, count: 0}]
- patch: {kind: ReplicaSet, name: web, with: {spec: {replicas: 1}}}
- expect: [{kind: Pod, count: 1}, {kind: Pod, name: dear}]
---
name: a Deployment thins out the most crowded node first
nodes: [{name: a}]
steps:
- apply: [{kind: Deployment, metadata: {name: web}, spec: {replicas: 2}}]
- expect: [{kind: Deployment, where: {status: {availableReplicas: 2}}}]
- patch: {kind: Node, name: $NS-a, with: {spec: {unschedulable: true}}}
- apply: [{kind: Node, metadata: {name: $NS-b, labels: {lab/fake: "true", scenario: $NS}}, status: {allocatable: {pods: 9}, capacity: {pods: 9}}}]
- patch: {kind: Deployment, name: web, with: {spec: {replicas: 3}}}
- expect: [{kind: Deployment, where: {status: {availableReplicas: 3}}}]
- patch: {kind: Deployment, name: web, with: {spec: {replicas: 2}}}
- expect: [{kind: Pod, count: 2}, {kind: Pod, count: 1, where: {spec: {nodeName: $NS-b}}}]
---
name: a pod whose labels change is let go and replaced
nodes: [{name: a}]
steps:
- apply: [{kind: ReplicationController, metadata: {name: web}}]
- expect: [{kind: ReplicationController, where: {status: {readyReplicas: 1}}}]
- patch: {kind: Pod, where: {metadata: {labels: {app: web}}}, with: {metadata: {labels: {app: debug}}}}
- expect: [{kind: Pod, count: 2}, {kind: Pod, count: 1, where: {metadata: {ownerReferences: null}}}]
