name: anti-affinity allows one pod in each domain
nodes: [{name: a, labels: {rack: $NS-1}}, {name: b, labels: {rack: $NS-1}}, {name: c, labels: {rack: $NS-2}}]
steps:
- apply:
  - kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3
      template: {spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: rack, labelSelector: {matchLabels: {app: web}}}]}}}}
- expect:
  - {count: 1, where: {spec: {nodeName: $NS-c}}}
  - {count: 1, where: {status: {conditions: [{message: "~3 node(s) didn't match pod anti-affinity rules"}]}}}
- delete: {where: {spec: {nodeName: $NS-c}}}
- expect: [{count: 1, where: {spec: {nodeName: $NS-c}, metadata: {deletionTimestamp: null}}}]
---
name: the anti-affinity of a running pod binds newcomers
nodes: [{name: a}]
steps:
- apply:
  - kind: Pod
    metadata: {name: hermit}
    spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchExpressions: [{key: noisy, operator: Exists}]}}]}}}
- expect: [{where: {spec: {nodeName: $NS-a}}}]
- apply: [{kind: Pod, metadata: {name: web, labels: {noisy: very}}}]
- expect: [{where: {status: {conditions: [{message: "~1 node(s) didn't satisfy existing pods anti-affinity rules"}]}}}]
---
name: affinity waits for the pod that it needs
nodes: [{name: a}, {name: b}]
steps:
- apply:
  - kind: Pod
    metadata: {name: web}
    spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: cache}}}]}}}
- expect: [{where: {status: {conditions: [{message: "~2 node(s) didn't match pod affinity rules"}]}}}]
- apply: [{kind: Pod, metadata: {name: cache, labels: {app: cache}}, spec: {nodeName: $NS-b}}]
- expect: [{name: web, where: {spec: {nodeName: $NS-b}}}]
---
name: the first of the pods that want each other goes to any node with the label
nodes: [{name: a}, {name: b, labels: {rack: r1}}]
steps:
- apply:
  - kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3
      template: {spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: rack, labelSelector: {matchLabels: {app: web}}}]}}}}
- expect: [{count: 3, where: {spec: {nodeName: $NS-b}}}]
---
name: a term looks in its own namespace, or in those that it names or selects
nodes: [{name: a}]
steps:
- apply: [{kind: Pod, metadata: {name: db, labels: {app: db}}, spec: {nodeName: $NS-a}}]
- apply:
  - kind: Pod
    metadata: {name: named}
    spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{<<: &db {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: db}}}, namespaces: [default]}]}}}
  - kind: Pod
    metadata: {name: selected}
    spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{<<: *db, namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: $NS}}}]}}}
  - kind: Pod
    metadata: {name: unselected}
    spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{<<: *db, namespaceSelector: {matchLabels: {team: none}}}]}}}
- expect:
  - {count: 3, where: {spec: {nodeName: $NS-a}}}
  - {name: selected, where: {status: {conditions: [{message: "~1 node(s) didn't match pod anti-affinity rules"}]}}}
---
name: matchLabelKeys lets the pods of two revisions share a node
nodes: [{name: a}]
steps:
- apply:
  - kind: Deployment
    metadata: {name: web}
    spec:
      template: {spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [pod-template-hash]}]}}}}
- expect: [{where: {status: {phase: Running}}}]
- patch: {kind: Deployment, name: web, with: {spec: {template: {metadata: {labels: {version: "2"}}}}}}
- expect: [{count: 1}, {where: {metadata: {labels: {version: "2"}}, spec: {nodeName: $NS-a}}}]
---
name: spread holds pods back while one domain is full, and needs the label
nodes: [{name: a, labels: {rack: r1}}, {name: b, pods: 1, labels: {rack: r2}}, {name: c}]
steps:
- apply:
  - kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 5
      template: {spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: rack, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]}}
- expect:
  - {count: 2, where: {spec: {nodeName: $NS-a}}}
  - count: 2
    where: {status: {conditions: [{message: "~1 node(s) didn't match pod topology spread constraints, 1 node(s) didn't match pod topology spread constraints (missing required label)"}]}}
---
name: with fewer domains than minDomains none takes more than the skew
nodes: [{name: a}, {name: b}]
steps:
- apply:
  - kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3
      template: {spec: {topologySpreadConstraints: [{maxSkew: 1, minDomains: 3, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]}}
- expect: [{count: 1, where: {status: {conditions: [{message: "~2 node(s) didn't match pod topology spread constraints"}]}}}]
---
name: spread counts a tainted node unless told to honour taints, and an unselected one only if told to ignore affinity
nodes:
- {name: a, labels: {pool: main, $NS-taints: one, $NS-pools: one}}
- {name: b, labels: {pool: main, $NS-taints: two}, spec: {taints: [{key: spare, effect: NoSchedule}]}}
- {name: c, labels: {$NS-pools: two}}
steps:
- apply:
  - kind: Deployment
    metadata: {name: plain}
    spec: {replicas: 2, template: {spec: {topologySpreadConstraints: [{<<: &hard {maxSkew: 1, whenUnsatisfiable: DoNotSchedule}, topologyKey: $NS-taints, labelSelector: {matchLabels: {app: plain}}}]}}}
  - kind: Deployment
    metadata: {name: honours}
    spec: {replicas: 2, template: {spec: {topologySpreadConstraints: [{<<: *hard, topologyKey: $NS-taints, nodeTaintsPolicy: Honor, labelSelector: {matchLabels: {app: honours}}}]}}}
  - kind: Deployment
    metadata: {name: selects}
    spec: {replicas: 2, template: {spec: {nodeSelector: {pool: main}, topologySpreadConstraints: [{<<: *hard, topologyKey: $NS-pools, labelSelector: {matchLabels: {app: selects}}}]}}}
  - kind: Deployment
    metadata: {name: ignores}
    spec: {replicas: 2, template: {spec: {nodeSelector: {pool: main}, topologySpreadConstraints: [{<<: *hard, topologyKey: $NS-pools, nodeAffinityPolicy: Ignore, labelSelector: {matchLabels: {app: ignores}}}]}}}
- stays:
  - {count: 1, where: {metadata: {labels: {app: plain}}, spec: {nodeName: $NS-a}}}
  - {count: 2, where: {metadata: {labels: {app: honours}}, spec: {nodeName: $NS-a}}}
  - {count: 2, where: {metadata: {labels: {app: selects}}, spec: {nodeName: $NS-a}}}
  - {count: 1, where: {metadata: {labels: {app: ignores}}, spec: {nodeName: $NS-a}}}
---
name: spread with matchLabelKeys counts only the pods that share those labels
nodes: [{name: a}, {name: b, pods: 0}]
steps:
- apply:
  - {kind: Pod, metadata: {name: old, labels: {app: web, version: "1"}}, spec: {nodeName: $NS-a}}
  - kind: Pod
    metadata: {name: new, labels: {app: web, version: "2"}}
    spec: &spread
      topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [version]}]
  - {kind: Pod, metadata: {name: same, labels: {app: web, version: "1"}}, spec: *spread}
- expect:
  - {name: new, where: {spec: {nodeName: $NS-a}}}
  - {name: same, where: {status: {conditions: [{message: "~1 node(s) didn't match pod topology spread constraints"}]}}}
---
name: a terminating pod does not count for spread
nodes: [{name: a}, {name: b, pods: 0}]
steps:
- apply: [{kind: Pod, metadata: {name: old, labels: {app: web}, finalizers: [example.com/hold]}}]
- expect: [{where: {status: {phase: Running}}}]
- delete: {name: old}
- apply:
  - kind: Pod
    metadata: {name: spread, labels: {app: web}}
    spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]}
- expect: [{name: spread, where: {spec: {nodeName: $NS-a}}}]
- patch: {name: old, with: {metadata: {finalizers: null}}}
