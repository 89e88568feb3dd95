name: deleting an owner deletes all below it
nodes: [{name: a}]
steps:
- apply: [{kind: Deployment, metadata: {name: web}, spec: {replicas: 2}}]
- expect: [{kind: Pod, count: 2}]
- delete: {kind: Deployment, name: web}
- expect: [{kind: ReplicaSet, count: 0}, {kind: Pod, count: 0}]
---
name: a foreground deletion waits for the last dependent
nodes: [{name: a}]
steps:
- apply: [{kind: Deployment, metadata: {name: web}, spec: {template: {metadata: {finalizers: [example.com/hold]}}}}]
- expect: [{kind: Pod, count: 1}]
- delete: {kind: Deployment, name: web, propagation: Foreground}
- stays:
  - {kind: Deployment, where: {metadata: {finalizers: [foregroundDeletion]}}}
  - {kind: Pod, where: {metadata: {deletionTimestamp: ~T}}}
- patch: {kind: Pod, with: {metadata: {finalizers: null}}}
- expect: [{kind: Deployment, count: 0}, {kind: ReplicaSet, count: 0}, {kind: Pod, count: 0}]
---
name: an orphaned set runs on, and is adopted again
nodes: [{name: a}]
steps:
- apply: [{kind: Deployment, metadata: {name: web}}]
- expect: [{kind: Pod, count: 1}]
- delete: {kind: Deployment, name: web, propagation: Orphan}
- stays: [{kind: Deployment, count: 0}, {kind: ReplicaSet, where: {metadata: {ownerReferences: null}}}, {kind: Pod, count: 1}]
- apply: [{kind: Deployment, metadata: {name: web}}]
- expect: [{kind: ReplicaSet, count: 1}, {kind: ReplicaSet, where: {metadata: {ownerReferences: [{name: web}]}}}]
---
name: an object whose owner never existed is deleted
steps:
- apply: [{kind: Secret, metadata: {name: stray, ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: none, uid: "1"}]}}]
- expect: [{kind: Secret, count: 0}]
