name: a rollout replaces every pod and keeps the old set
nodes: [{name: a}]
steps:
- apply: [{kind: Deployment, metadata: {name: web}, spec: {replicas: 3}}]
- expect:
  - kind: Deployment
    where:
      metadata: {annotations: {deployment.kubernetes.io/revision: "1"}}
      status: {availableReplicas: 3, conditions: [{reason: NewReplicaSetAvailable}, {type: Available, status: "True"}]}
- apply: [{kind: Deployment, metadata: {name: web}, spec: {replicas: 3, template: {spec: {containers: [{image: "app:2"}]}}}}]
- expect:
  - {kind: Pod, count: 3}
  - {kind: Pod, count: 3, where: {spec: {containers: [{image: "app:2"}]}}}
  - {kind: ReplicaSet, count: 1, where: {spec: {replicas: 0}}}
  - {kind: Deployment, where: {metadata: {generation: 2}, status: {updatedReplicas: 3, observedGeneration: 2}}}
---
name: the surge rounds up and the unavailable rounds down, and a scale is shared in proportion
nodes: [{name: a}]
steps:
- apply: [{kind: Deployment, metadata: {name: web}, spec: {replicas: 10}}]
- expect: [{kind: Deployment, where: {status: {availableReplicas: 10}}}]
- patch: {kind: Deployment, name: web, with: {spec: {template: {spec: {containers: [{name: main, image: never-ready}]}}}}}
- stays: [{kind: Deployment, where: {status: {replicas: 13, updatedReplicas: 5, availableReplicas: 8}}}]
- patch: {kind: Deployment, name: web, with: {spec: {replicas: 20}}}
- stays: [{kind: ReplicaSet, where: {spec: {replicas: 15}}}, {kind: ReplicaSet, where: {spec: {replicas: 10}}}]
- patch: {kind: Deployment, name: web, with: {spec: {replicas: 4}}}
- stays: [{kind: ReplicaSet, where: {spec: {replicas: 3}}}, {kind: ReplicaSet, where: {spec: {replicas: 2}}}]
---
name: when both limits round to zero one pod may be unavailable
nodes: [{name: a}]
steps:
- apply: [{kind: Deployment, metadata: {name: web}, spec: {replicas: 2, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 10%}}}}]
- expect: [{kind: Deployment, where: {status: {availableReplicas: 2}}}]
- patch: {kind: Deployment, name: web, with: {spec: {template: {spec: {containers: [{name: main, image: never-ready}]}}}}}
- stays: [{kind: Deployment, where: {status: {replicas: 2, updatedReplicas: 1, availableReplicas: 1}}}]
---
name: Recreate takes every old pod down, even for a version that never gets ready
nodes: [{name: a}]
steps:
- apply: [{kind: Deployment, metadata: {name: web}, spec: {replicas: 2, strategy: {type: Recreate}}}]
- expect: [{kind: Deployment, where: {status: {availableReplicas: 2}}}]
- patch: {kind: Deployment, name: web, with: {spec: {template: {spec: {containers: [{name: main, image: never-ready}]}}}}}
- stays: [{kind: Deployment, where: {status: {replicas: 2, updatedReplicas: 2, availableReplicas: null}}}]
---
name: a paused Deployment scales but does not roll
nodes: [{name: a}]
steps:
- apply: [{kind: Deployment, metadata: {name: web}}]
- expect: [{kind: Deployment, where: {status: {availableReplicas: 1}}}]
- patch: {kind: Deployment, name: web, with: {spec: {paused: true, replicas: 2, template: {metadata: {labels: {v: "2"}}}}}}
- stays:
  - {kind: ReplicaSet, count: 1}
  - {kind: Deployment, where: {status: {availableReplicas: 2, conditions: [{reason: DeploymentPaused, status: Unknown}]}}}
- patch: {kind: Deployment, name: web, with: {spec: {paused: false}}}
- expect: [{kind: Deployment, where: {status: {replicas: 2, updatedReplicas: 2, conditions: [{reason: NewReplicaSetAvailable}]}}}]
---
name: a ready pod is not available before minReadySeconds
nodes: [{name: a}]
steps:
- apply: [{kind: Deployment, metadata: {name: web}, spec: {minReadySeconds: 15}}]
- stays: [{kind: Deployment, where: {status: {readyReplicas: 1, availableReplicas: null}}}]
- expect: [{kind: Deployment, where: {status: {availableReplicas: 1}}}]
---
name: a rollout that does not move passes its deadline
nodes: [{name: a}]
steps:
- apply: [{kind: Deployment, metadata: {name: web}, spec: {progressDeadlineSeconds: 3, template: {spec: {containers: [{image: never-ready}]}}}}]
- expect: [{kind: Deployment, where: {status: {conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]}}}]
---
name: going back reuses a set under a new revision, and history is limited
nodes: [{name: a}]
steps:
- apply: [{kind: Deployment, metadata: {name: web}, spec: {revisionHistoryLimit: 1}}]
- expect: [{kind: Deployment, where: {status: {availableReplicas: 1}}}]
- patch: {kind: Deployment, name: web, with: {spec: {template: {metadata: {labels: {v: "2"}}}}}}
- expect: [{kind: Pod, count: 1}, {kind: Pod, where: {metadata: {labels: {v: "2"}}}}]
- patch: {kind: Deployment, name: web, with: {spec: {template: {metadata: {labels: {v: null}}}}}}
- expect:
  - {kind: ReplicaSet, count: 2}
  - {kind: ReplicaSet, where: {metadata: {annotations: {deployment.kubernetes.io/revision: "3"}}, status: {readyReplicas: 1}}}
- patch: {kind: Deployment, name: web, with: {spec: {template: {metadata: {labels: {v: "4"}}}}}}
- expect:
  - {kind: ReplicaSet, count: 2}
  - {kind: ReplicaSet, count: 0, where: {metadata: {labels: {v: "2"}}}}
---
name: a refused pod shows on the Deployment, and comes once it is allowed
nodes: [{name: a}]
steps:
- apply: [{kind: Deployment, metadata: {name: web}, spec: {template: {spec: {serviceAccountName: later}}}}]
- expect: [{kind: Deployment, where: {status: {conditions: [{type: ReplicaFailure, message: '~serviceaccount "later" not found'}]}}}]
- apply: [{kind: ServiceAccount, metadata: {name: later}}]
- expect: [{kind: Deployment, where: {status: {availableReplicas: 1}}}]
