name: ordered pods wait for the one before, and parallel ones do not
nodes: [{name: a}]
steps:
- apply:
  - {kind: StatefulSet, metadata: {name: ordered}, spec: {replicas: 3, template: &stuck {spec: {containers: [{image: never-ready}]}}}}
  - {kind: StatefulSet, metadata: {name: parallel}, spec: {replicas: 3, ordinals: {start: 5}, podManagementPolicy: Parallel, template: *stuck}}
- stays: [{kind: Pod, count: 4}, {kind: Pod, name: ordered-0}, {kind: Pod, name: parallel-7, where: {spec: {hostname: parallel-7}}}]
---
name: an update starts at the highest pod, and a bad one stays stuck after going back
nodes: [{name: a}]
steps:
- apply: [&good {kind: StatefulSet, metadata: {name: db}, spec: {replicas: 3}}]
- expect: [{kind: StatefulSet, where: {status: {availableReplicas: 3, updatedReplicas: 3}}}]
- apply: [{kind: StatefulSet, metadata: {name: db}, spec: {replicas: 3, template: {spec: {containers: [{image: never-ready}]}}}}]
- stays:
  - {kind: StatefulSet, where: {status: {readyReplicas: 2, currentReplicas: 2, updatedReplicas: 1}}}
  - &stuck {kind: Pod, name: db-2, where: {spec: {containers: [{image: never-ready}]}}}
- apply: [*good]
- stays: [*stuck, {kind: ControllerRevision, count: 2}, {kind: ControllerRevision, where: {revision: 3}}]
- delete: {kind: Pod, name: db-2}
- expect: [{kind: StatefulSet, where: {status: {availableReplicas: 3, updatedReplicas: 3}}}]
---
name: pods below the partition keep their revision, even when they are made again
nodes: [{name: a}]
steps:
- apply: [{kind: StatefulSet, metadata: {name: db}, spec: {replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}}}]
- expect: [{kind: StatefulSet, where: {status: {availableReplicas: 3}}}]
- patch: {kind: StatefulSet, name: db, with: {spec: {template: {metadata: {labels: {v: "2"}}}}}}
- expect: [{kind: StatefulSet, where: {status: {observedGeneration: 2, availableReplicas: 3, updatedReplicas: 1}}}]
- delete: {kind: Pod, name: db-0}
- stays: [{kind: Pod, count: 3}, {kind: Pod, count: 1, where: {metadata: {labels: {v: "2"}}}}]
---
name: OnDelete updates only what is deleted
nodes: [{name: a}]
steps:
- apply: [{kind: StatefulSet, metadata: {name: db}, spec: {replicas: 2, updateStrategy: {type: OnDelete}}}]
- expect: [{kind: StatefulSet, where: {status: {availableReplicas: 2}}}]
- patch: {kind: StatefulSet, name: db, with: {spec: {template: {metadata: {labels: {v: "2"}}}}}}
- stays: [{kind: Pod, count: 0, where: {metadata: {labels: {v: "2"}}}}]
- delete: {kind: Pod, name: db-0}
- stays: [{kind: Pod, count: 1, where: {metadata: {labels: {v: "2"}}}}]
---
name: claims outlive their pods unless the policy says otherwise
nodes: [{name: a}]
steps:
- apply:
  - kind: StatefulSet
    metadata: {name: keep}
    spec: &spec
      replicas: 2
      volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
  - kind: StatefulSet
    metadata: {name: drop}
    spec: {<<: *spec, persistentVolumeClaimRetentionPolicy: {whenScaled: Delete, whenDeleted: Delete}}
- expect: [{kind: StatefulSet, count: 2, where: {status: {availableReplicas: 2}}}, {kind: PersistentVolumeClaim, count: 4}]
- patch: {kind: StatefulSet, name: keep, with: {spec: {replicas: 1}}}
- patch: {kind: StatefulSet, name: drop, with: {spec: {replicas: 1}}}
- expect: [{kind: Pod, count: 2}, {kind: PersistentVolumeClaim, count: 3}, {kind: PersistentVolumeClaim, name: data-keep-1}]
- delete: {kind: StatefulSet, name: keep}
- delete: {kind: StatefulSet, name: drop}
- expect: [{kind: Pod, count: 0}, {kind: PersistentVolumeClaim, count: 2}]
