name: a pod gets its account, token, priority and tolerations
steps:
- apply: [{kind: Pod, metadata: {name: app}, spec: {containers: [{resources: {limits: {cpu: 1, memory: 1Gi}}}]}}]
- expect:
  - where:
      status: {qosClass: Guaranteed}
      spec:
        serviceAccountName: default
        preemptionPolicy: PreemptLowerPriority
        priority: 0
        containers:
        - resources: {requests: {cpu: "1", memory: 1Gi}}
          volumeMounts: [{name: ~kube-api-access-, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true}]
        volumes: [{projected: {defaultMode: 420, sources: [{serviceAccountToken: {path: token, expirationSeconds: 3607}}]}}]
        tolerations:
        - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
        - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
---
name: a pod's account must exist, and lends it its settings
steps:
- apply: [{kind: Pod, metadata: {name: app}, spec: {serviceAccountName: robot}}]
  refused: 'pods "app" is forbidden: error looking up service account $NS/robot: serviceaccount "robot" not found'
- apply:
  - {kind: ServiceAccount, metadata: {name: robot}, automountServiceAccountToken: false, imagePullSecrets: [{name: registry}]}
  - {kind: Pod, metadata: {name: app}, spec: {serviceAccountName: robot}}
- expect: [{where: {spec: {volumes: null, imagePullSecrets: [{name: registry}]}}}]
---
name: a limit range gives defaults, after a container's own limits
steps:
- apply:
  - {kind: LimitRange, metadata: {name: team}, spec: {limits: [{type: Container, max: {cpu: 2}, defaultRequest: {cpu: 500m}}]}}
  - {kind: Pod, metadata: {name: plain}, spec: {initContainers: [{}]}}
  - {kind: Pod, metadata: {name: limited}, spec: {containers: [{resources: {limits: {cpu: 1}}}]}}
- expect:
  - name: plain
    where:
      status: {qosClass: Burstable}
      spec:
        containers: [{resources: {requests: {cpu: 500m}, limits: {cpu: "2"}}}]
        initContainers: [{resources: {requests: {cpu: 500m}, limits: {cpu: "2"}}}]
  - {name: limited, where: {spec: {containers: [{resources: {requests: {cpu: "1"}, limits: {cpu: "1"}}}]}}}
- apply: [{kind: Pod, metadata: {name: over}, spec: {containers: [{resources: {requests: {cpu: 3}}}]}}]
  refused: 'Pod "over" is invalid: spec.containers[0].resources.requests'
- apply: [{kind: Pod, metadata: {name: over}, spec: {containers: [{resources: {limits: {cpu: 3}}}]}}]
  refused: "is forbidden: maximum cpu usage per Container is 2, but limit is 3"
---
name: a limit range bounds pods, ratios and claims
steps:
- apply:
  - kind: LimitRange
    metadata: {name: team}
    spec:
      limits:
      - {type: Pod, min: {cpu: 200m}, max: {cpu: 2}, maxLimitRequestRatio: {cpu: 2}}
      - {type: PersistentVolumeClaim, min: {storage: 1Gi}, max: {storage: 2Gi}}
- apply: [{kind: Pod, metadata: {name: app}}]
  refused: >-
    [minimum cpu usage per Pod is 200m.  No request is specified, maximum cpu usage per Pod is 2.  No limit is specified,
    cpu max limit to request ratio per Pod is 2, but no request is specified or request is 0]
- apply: [{kind: Pod, metadata: {name: app}, spec: {containers: [{resources: {requests: {cpu: 300m}, limits: {cpu: 2}}}]}}]
  refused: cpu max limit to request ratio per Pod is 2, but provided ratio is 6.666667
- apply: [{kind: Pod, metadata: {name: app}, spec: {containers: [{name: a, resources: {limits: {cpu: 2}}}, {resources: {limits: {cpu: 1}}}]}}]
  refused: maximum cpu usage per Pod is 2, but limit is 3
- apply: [{kind: Pod, metadata: {name: app}, spec: {containers: [{resources: {limits: {cpu: 100m}}}]}}]
  refused: minimum cpu usage per Pod is 200m, but request is 100m
- apply: [{kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 3Gi}}}}]
  refused: maximum storage usage per PersistentVolumeClaim is 2Gi, but request is 3Gi
---
name: a namespace enforces its level of Pod Security
steps:
- patch: {kind: Namespace, name: $NS, with: {metadata: {labels: {pod-security.kubernetes.io/enforce: baseline}}}}
- stays: [{kind: Namespace, name: $NS}]
- apply: [{kind: Pod, metadata: {name: root}, spec: {containers: [{securityContext: {privileged: true}}]}}]
  refused: 'pods "root" is forbidden: violates PodSecurity "baseline:latest": privileged ('
- apply: [{kind: Pod, metadata: {name: plain}}]
---
name: a pod takes its priority from its class
steps:
- apply: [{kind: Pod, metadata: {name: app}, spec: {priorityClassName: $NS}}]
  refused: no PriorityClass with name $NS was found
- apply: [{kind: PriorityClass, metadata: {name: $NS}, value: 7, preemptionPolicy: Never}]
- stays: [{kind: PriorityClass, name: $NS}]
- apply: [{kind: Pod, metadata: {name: app}, spec: {priorityClassName: $NS, priority: 8}}]
  refused: the integer value of priority (8) must not be provided in pod spec; priority admission controller computed 7 from the given PriorityClass name
- apply:
  - {kind: Pod, metadata: {name: app}, spec: {priorityClassName: $NS}}
  - {kind: Pod, metadata: {name: vital}, spec: {priorityClassName: system-node-critical}}
- expect: [{name: app, where: {spec: {priority: 7, preemptionPolicy: Never}}}, {name: vital, where: {spec: {priority: 2000001000}}}]
---
name: a pod takes overhead and scheduling from its runtime class
steps:
- apply: [{kind: Pod, metadata: {name: app}, spec: {runtimeClassName: $NS}}]
  refused: 'pod rejected: RuntimeClass "$NS" not found'
- apply: [{kind: Pod, metadata: {name: app}, spec: {overhead: {cpu: 1}}}]
  refused: "pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead"
- apply:
  - kind: RuntimeClass
    metadata: {name: $NS}
    handler: sandbox
    overhead: {podFixed: {cpu: 250m}}
    scheduling: {nodeSelector: {sandbox: "yes"}, tolerations: [{key: sandbox, operator: Exists}]}
- apply: [{kind: Pod, metadata: {name: app}, spec: {runtimeClassName: $NS, nodeSelector: {sandbox: "no"}}}]
  refused: "conflict: runtimeClass.scheduling.nodeSelector[sandbox] = yes; pod.spec.nodeSelector[sandbox] = no"
- apply: [{kind: Pod, metadata: {name: app}, spec: {runtimeClassName: $NS}}]
- expect: [{where: {spec: {overhead: {cpu: 250m}, nodeSelector: {sandbox: "yes"}, tolerations: [{key: sandbox}]}}}]
---
name: a claim gets the default class, and is protected
steps:
- apply:
  - {kind: PersistentVolumeClaim, metadata: {name: usual}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  - kind: PersistentVolumeClaim
    metadata: {name: classless}
    spec: {storageClassName: "", accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Pi}}}
- expect:
  - {kind: PersistentVolumeClaim, name: usual, where: {metadata: {finalizers: [kubernetes.io/pvc-protection]}, spec: {storageClassName: standard}}}
  - {kind: PersistentVolumeClaim, name: classless, where: {spec: {storageClassName: ""}}}
