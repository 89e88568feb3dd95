name: a quota counts pods and their resources, and gets them back
nodes: [{name: a, resources: {nvidia.com/gpu: "2"}}]
steps:
- apply:
  - {kind: Pod, metadata: {name: first}, spec: {nodeName: $NS-a, containers: [{resources: {limits: {cpu: 600m, nvidia.com/gpu: 1}}}]}}
  - {kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: 2, requests.cpu: 1, limits.cpu: 4, requests.nvidia.com/gpu: 1}}}
- expect:
  - kind: ResourceQuota
    where: {status: {hard: {pods: "2"}, used: {pods: "1", requests.cpu: 600m, limits.cpu: 600m, requests.nvidia.com/gpu: "1"}}}
- apply: [{kind: Pod, metadata: {name: second}, spec: {initContainers: [{}], containers: [{resources: {requests: {cpu: 1m}}}]}}]
  refused: 'pods "second" is forbidden: failed quota: team: must specify limits.cpu for: init,main; requests.cpu for: init'
- apply: [{kind: Pod, metadata: {name: second}, spec: {containers: [{resources: {limits: {cpu: 600m, nvidia.com/gpu: 1}}}]}}]
  refused: >-
    exceeded quota: team, requested: requests.cpu=600m,requests.nvidia.com/gpu=1, used:
    requests.cpu=600m,requests.nvidia.com/gpu=1, limited: requests.cpu=1,requests.nvidia.com/gpu=1
- expect: [{name: first, where: {status: {phase: Running}}}]
- patch: {name: first, subresource: status, with: {status: {phase: Succeeded}}}
- expect: [{kind: ResourceQuota, where: {status: {used: {pods: "0", requests.cpu: "0"}}}}]
- apply: [{kind: Pod, metadata: {name: second}, spec: {containers: [{resources: {limits: {cpu: 600m, nvidia.com/gpu: 1}}}]}}]
---
name: a workload that a quota holds back carries on when there is room
steps:
- apply: [{kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: 2}}}]
- expect: [{kind: ResourceQuota, where: {status: {used: {pods: "0"}}}}]
- apply: [{kind: ReplicaSet, metadata: {name: web}, spec: {replicas: 3}}]
- stays:
  - {count: 2}
  - {kind: Event, where: {reason: FailedCreate, message: "~exceeded quota: team, requested: pods=1, used: pods=2, limited: pods=2"}}
- patch: {kind: ResourceQuota, name: team, with: {spec: {hard: {pods: 3}}}}
- expect: [{count: 3}]
---
name: a terminating pod still counts
kubelet: true
steps:
- apply:
  - {kind: Pod, metadata: {name: old}, spec: {nodeName: lab-node, terminationGracePeriodSeconds: 8}}
  - {kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: 1}}}
- expect: [{where: {status: {phase: Running}}}, {kind: ResourceQuota, where: {status: {used: {pods: "1"}}}}]
- delete: {name: old}
- stays: [{kind: ResourceQuota, where: {status: {used: {pods: "1"}}}}]
- expect: [{kind: ResourceQuota, where: {status: {used: {pods: "0"}}}}]
---
name: a quota counts objects, storage and node ports
steps:
- apply:
  - kind: ResourceQuota
    metadata: {name: team}
    spec: {hard: {count/deployments.apps: 0, secrets: 1, services.nodeports: 1, standard.storageclass.storage.k8s.io/requests.storage: 3Gi}}
- expect: [{kind: ResourceQuota, where: {status: {used: {secrets: "0"}}}}]
- apply: [{kind: Deployment, metadata: {name: web}}]
  refused: "exceeded quota: team, requested: count/deployments.apps=1, used: count/deployments.apps=0, limited: count/deployments.apps=0"
- apply: [{kind: Secret, metadata: {name: a}}, {kind: Secret, metadata: {name: b}}]
  refused: 'secrets "b" is forbidden: exceeded quota: team, requested: secrets=1'
- apply: [{kind: Service, metadata: {name: web}, spec: {type: NodePort, ports: [{name: a, port: 80}, {name: b, port: 81}]}}]
  refused: "requested: services.nodeports=2"
- apply:
  - {kind: PersistentVolumeClaim, metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}}
  - {kind: PersistentVolumeClaim, metadata: {name: b}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}}
  refused: "used: standard.storageclass.storage.k8s.io/requests.storage=2Gi"
---
name: a quota with scopes counts only the pods in them
steps:
- apply:
  - {kind: ResourceQuota, metadata: {name: idle}, spec: {hard: {pods: 0}, scopes: [BestEffort, NotTerminating]}}
  - kind: ResourceQuota
    metadata: {name: vital}
    spec: {hard: {pods: 0}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [system-node-critical]}]}}
- expect: [{kind: ResourceQuota, count: 2, where: {status: {used: {pods: "0"}}}}]
- apply: [{kind: Pod, metadata: {name: app}}]
  refused: "exceeded quota: idle"
- apply: [{kind: Pod, metadata: {name: app}, spec: {activeDeadlineSeconds: 600, priorityClassName: system-node-critical}}]
  refused: "exceeded quota: vital"
- apply:
  - {kind: Pod, metadata: {name: brief}, spec: {activeDeadlineSeconds: 600}}
  - {kind: Pod, metadata: {name: sized}, spec: {containers: [{resources: {requests: {cpu: 1m}}}]}}
