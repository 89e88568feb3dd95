name: a claim is provisioned, and kept while a pod uses it
nodes: [{name: a}]
steps:
- apply: [{kind: Pod, metadata: {name: db}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}]
- expect: [{where: {status: {conditions: [{message: '~nodes are available: persistentvolumeclaim "data" not found.'}]}}}]
- apply: [{kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
- expect:
  - {where: {spec: {nodeName: $NS-a}}}
  - {kind: PersistentVolumeClaim, where: {spec: {volumeName: ~pvc-}, status: {phase: Bound, capacity: {storage: 1Gi}}}}
- delete: {kind: PersistentVolumeClaim, name: data}
- apply: [{kind: Pod, metadata: {name: late}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}]
- stays: [{name: late, where: {status: {conditions: [{message: '~persistentvolumeclaim "data" is being deleted'}]}}}]
- delete: {name: db}
- expect: [{kind: PersistentVolumeClaim, count: 0}]
---
name: a claim of a class that does not exist holds its pod back
nodes: [{name: a}]
steps:
- apply:
  - {kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: absent, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
- expect: [{kind: Event, where: {reason: ProvisioningFailed, message: 'storageclass.storage.k8s.io "absent" not found'}}]
- apply: [{kind: Pod, metadata: {name: db}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}]
- expect: [{where: {status: {conditions: [{message: ~pod has unbound immediate PersistentVolumeClaims}]}}}]
---
name: a claim takes the smallest volume that will do, and releases it
steps:
- apply:
  - {kind: PersistentVolume, metadata: {name: $NS-large}, spec: {<<: &disk {storageClassName: $NS, accessModes: [ReadWriteOnce], hostPath: {path: /data}}, capacity: {storage: 9Gi}}}
  - {kind: PersistentVolume, metadata: {name: $NS-right}, spec: {<<: *disk, capacity: {storage: 3Gi}}}
  - {kind: PersistentVolume, metadata: {name: $NS-small}, spec: {<<: *disk, capacity: {storage: 1Gi}}}
  - {kind: PersistentVolume, metadata: {name: $NS-block}, spec: {<<: *disk, capacity: {storage: 2Gi}, volumeMode: Block}}
  - {kind: PersistentVolume, metadata: {name: $NS-other}, spec: {<<: *disk, capacity: {storage: 2Gi}, claimRef: {namespace: $NS, name: other}}}
- expect: [{kind: PersistentVolume, count: 5, where: {spec: {storageClassName: $NS}, status: {phase: Available}}}]
- apply:
  - {kind: PersistentVolumeClaim, metadata: {name: data}, spec: &claim {storageClassName: $NS, accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}}
  - {kind: PersistentVolumeClaim, metadata: {name: other}, spec: *claim}
  - {kind: PersistentVolumeClaim, metadata: {name: named}, spec: {<<: *claim, volumeName: $NS-small}}
- expect:
  - {kind: PersistentVolumeClaim, name: data, where: {spec: {volumeName: $NS-right}, status: {phase: Bound, capacity: {storage: 3Gi}}}}
  - {kind: PersistentVolumeClaim, name: other, where: {spec: {volumeName: $NS-other}, status: {phase: Bound}}}
  - {kind: Event, where: {reason: VolumeMismatch, message: ~requested PV is too small}}
- delete: {kind: PersistentVolumeClaim, name: data}
- expect: [{kind: PersistentVolume, name: $NS-right, where: {status: {phase: Released}}}]
- delete: {kind: PersistentVolume, name: $NS-other}
- stays: [{kind: PersistentVolume, name: $NS-other}]
- delete: {kind: PersistentVolumeClaim, name: other}
- expect: [{kind: PersistentVolume, name: $NS-other, count: 0}]
---
name: a pod follows the node affinity and the zone of its volumes
nodes: [{name: a, labels: {topology.kubernetes.io/zone: z1, rack: r1}}, {name: b, labels: {topology.kubernetes.io/zone: z2}}]
steps:
- apply:
  - kind: PersistentVolume
    metadata: {name: $NS-rack}
    spec:
      <<: &disk {storageClassName: $NS, accessModes: [ReadWriteOnce], hostPath: {path: /data}, capacity: {storage: 1Gi}}
      nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: In, values: [r1]}]}]}}
  - {kind: PersistentVolume, metadata: {name: $NS-zone, labels: {topology.kubernetes.io/zone: z2__z3}}, spec: *disk}
  - {kind: PersistentVolumeClaim, metadata: {name: rack}, spec: {<<: &claim {storageClassName: $NS, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}, volumeName: $NS-rack}}
  - {kind: PersistentVolumeClaim, metadata: {name: zone}, spec: {<<: *claim, volumeName: $NS-zone}}
- expect: [{kind: PersistentVolumeClaim, count: 2, where: {status: {phase: Bound}}}]
- apply:
  - {kind: Pod, metadata: {name: rack}, spec: {volumes: [&rack {name: rack, persistentVolumeClaim: {claimName: rack}}]}}
  - {kind: Pod, metadata: {name: zone}, spec: {volumes: [&zone {name: zone, persistentVolumeClaim: {claimName: zone}}]}}
  - {kind: Pod, metadata: {name: both}, spec: {volumes: [*rack, *zone]}}
- expect:
  - {name: rack, where: {spec: {nodeName: $NS-a}}}
  - {name: zone, where: {spec: {nodeName: $NS-b}}}
  - {name: both, where: {status: {conditions: [{message: "~1 node(s) didn't match PersistentVolume's node affinity, 1 node(s) had no available volume zone"}]}}}
---
name: a claim that waits for its pod takes a volume on the pod's node
nodes: [{name: a, cpu: 64}, {name: b}]
steps:
- apply:
  - {kind: StorageClass, metadata: {name: $NS}, provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer}
  - kind: PersistentVolume
    metadata: {name: $NS}
    spec:
      storageClassName: $NS
      accessModes: [ReadWriteOnce]
      capacity: {storage: 1Gi}
      local: {path: /data}
      nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [$NS-b]}]}]}}
  - {kind: PersistentVolumeClaim, metadata: {name: one}, spec: &claim {storageClassName: $NS, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  - {kind: PersistentVolumeClaim, metadata: {name: two}, spec: *claim}
- stays: [{kind: PersistentVolumeClaim, count: 2, where: {status: {phase: Pending}}}]
- apply: [{kind: Pod, metadata: {name: one}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: one}}]}}]
- expect: [{where: {spec: {nodeName: $NS-b}}}, {kind: PersistentVolumeClaim, name: one, where: {spec: {volumeName: $NS}}}]
- apply: [{kind: Pod, metadata: {name: two}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: two}}]}}]
- expect: [{name: two, where: {status: {conditions: [{message: "~2 node(s) didn't find available persistent volumes to bind"}]}}}]
---
name: a provisioner is given a node that its class allows
nodes: [{name: a, cpu: 64, labels: {rack: r1}}, {name: b, labels: {rack: r2}}]
steps:
- apply:
  - kind: StorageClass
    metadata: {name: $NS}
    provisioner: example.com/disks
    volumeBindingMode: WaitForFirstConsumer
    allowedTopologies: [{matchLabelExpressions: [{key: rack, values: [r2]}]}]
  - {kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: $NS, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  - {kind: Pod, metadata: {name: db}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}
- expect: [{kind: PersistentVolumeClaim, where: {metadata: {annotations: {volume.kubernetes.io/selected-node: $NS-b}}}}]
---
name: a ReadWriteOncePod claim serves one pod at a time
nodes: [{name: a}]
steps:
- apply:
  - {kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1Gi}}}}
  - {kind: Pod, metadata: {name: one}, spec: &user {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}
- expect: [{where: {spec: {nodeName: $NS-a}}}]
- apply: [{kind: Pod, metadata: {name: two}, spec: *user}]
- expect: [{name: two, where: {status: {conditions: [{message: ~ReadWriteOncePod access mode already in-use by another pod}]}}}]
- delete: {name: one}
- expect: [{name: two, where: {spec: {nodeName: $NS-a}}}]
---
name: a node attaches no more volumes than its driver allows
nodes: [{name: a}]
steps:
- apply:
  - {kind: CSINode, metadata: {name: $NS-a}, spec: {drivers: [{name: disks.example.com, nodeID: a, allocatable: {count: 1}}]}}
  - {kind: PersistentVolume, metadata: {name: $NS-1}, spec: {<<: &disk {storageClassName: $NS, accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}}, csi: {driver: disks.example.com, volumeHandle: $NS-1}}}
  - {kind: PersistentVolume, metadata: {name: $NS-2}, spec: {<<: *disk, csi: {driver: disks.example.com, volumeHandle: $NS-2}}}
  - {kind: PersistentVolumeClaim, metadata: {name: one}, spec: &claim {storageClassName: $NS, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  - {kind: PersistentVolumeClaim, metadata: {name: two}, spec: *claim}
  - {kind: Deployment, metadata: {name: one}, spec: {replicas: 2, template: {spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: one}}]}}}}
- expect: [{count: 2, where: {spec: {nodeName: $NS-a}}}]
- apply: [{kind: Pod, metadata: {name: two}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: two}}]}}]
- expect: [{name: two, where: {status: {conditions: [{message: ~1 node(s) exceed max volume count}]}}}]
---
name: an ephemeral volume has a claim for as long as its pod
nodes: [{name: a}]
steps:
- apply:
  - kind: Pod
    metadata: {name: job}
    spec: {volumes: [{name: scratch, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}]}
- expect:
  - {where: {spec: {nodeName: $NS-a}}}
  - {kind: PersistentVolumeClaim, name: job-scratch, where: {metadata: {ownerReferences: [{kind: Pod, name: job}]}, status: {phase: Bound}}}
- delete: {name: job}
- expect: [{kind: PersistentVolumeClaim, count: 0}]
