name: a budget lets pods go only while enough are ready
nodes: [{name: a}]
steps:
- apply:
  - {kind: Pod, metadata: {name: one, labels: {app: web}}, spec: {nodeName: $NS-a}}
  - {kind: Pod, metadata: {name: two, labels: {app: web}}, spec: {nodeName: $NS-a}}
  - {kind: Pod, metadata: {name: unready, labels: {app: web}}, spec: {nodeName: $NS-a, containers: [{image: never-ready}]}}
  - {kind: Pod, metadata: {name: pending, labels: {app: web}}, spec: {schedulingGates: [{name: hold}]}}
  - {kind: PodDisruptionBudget, metadata: {name: web}, spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}}
- stays:
  - kind: PodDisruptionBudget
    where:
      status:
        {expectedPods: 4, currentHealthy: 2, desiredHealthy: 1, disruptionsAllowed: 1, conditions: [{type: DisruptionAllowed, reason: SufficientPods}]}
- evict: {name: one}
- expect: [{kind: PodDisruptionBudget, where: {status: {expectedPods: 3, disruptionsAllowed: 0, conditions: [{status: "False", reason: InsufficientPods}]}}}]
- evict: {name: two}
  refused: Cannot evict pod as it would violate the pod's disruption budget.
- evict: {name: pending}
- evict: {name: unready}
- expect: [{count: 1}]
---
name: a budget counts shares of a workload's scale, rounded up
nodes: [{name: a}]
steps:
- apply:
  - {kind: Deployment, metadata: {name: web}, spec: {replicas: 3, template: {spec: {nodeName: $NS-a}}}}
  - {kind: PodDisruptionBudget, metadata: {name: least}, spec: {minAvailable: 50%, selector: {matchLabels: {app: web}}}}
  - {kind: PodDisruptionBudget, metadata: {name: most}, spec: {maxUnavailable: 50%, selector: {}}}
- expect:
  - {kind: PodDisruptionBudget, name: least, where: {status: {expectedPods: 3, desiredHealthy: 2, disruptionsAllowed: 1}}}
  - {kind: PodDisruptionBudget, name: most, where: {status: {expectedPods: 3, desiredHealthy: 1, disruptionsAllowed: 2}}}
- evict: {where: {status: {phase: Running}}}
  refused: This pod has more than one PodDisruptionBudget
---
name: an unready pod of a broken budget goes only if the budget says so
nodes: [{name: a}]
steps:
- apply:
  - {kind: Pod, metadata: {name: app, finalizers: [example.com/hold]}, spec: {nodeName: $NS-a, containers: [{image: never-ready}]}}
  - {kind: PodDisruptionBudget, metadata: {name: all}, spec: {minAvailable: 1, selector: {}}}
- expect: [{where: {status: {phase: Running}}}, {kind: PodDisruptionBudget, where: {status: {expectedPods: 1}}}]
- evict: {name: app}
  refused: Cannot evict pod
- patch: {kind: PodDisruptionBudget, name: all, with: {spec: {unhealthyPodEvictionPolicy: AlwaysAllow}}}
- evict: {name: app}
- expect: [{where: {metadata: {deletionTimestamp: ~T}, status: {conditions: [{type: DisruptionTarget, reason: EvictionByEvictionAPI}]}}}]
- patch: {name: app, with: {metadata: {finalizers: null}}}
---
name: a budget cannot scale a controller that has no scale
nodes: [{name: a}]
steps:
- apply:
  - {kind: Job, metadata: {name: work}, spec: {template: {spec: {nodeName: $NS-a}}}}
  - {kind: PodDisruptionBudget, metadata: {name: all}, spec: {maxUnavailable: 1, selector: {}}}
- expect:
  - kind: PodDisruptionBudget
    where: {status: {disruptionsAllowed: 0, conditions: [{reason: SyncFailed, message: jobs.batch does not implement the scale subresource}]}}
---
name: a NoExecute taint removes each pod when its toleration runs out
nodes: [{name: a}]
steps:
- apply:
  - {kind: Pod, metadata: {name: intolerant}, spec: {nodeName: $NS-a}}
  - {kind: Pod, metadata: {name: brief}, spec: {nodeName: $NS-a, tolerations: [{key: repair, operator: Exists, effect: NoExecute, tolerationSeconds: 10}]}}
  - {kind: Pod, metadata: {name: tolerant}, spec: {nodeName: $NS-a, tolerations: [{key: repair, operator: Exists}]}}
- expect: [{count: 3, where: {status: {phase: Running}}}]
- patch: {kind: Node, name: $NS-a, with: {spec: {taints: [{key: repair, effect: NoExecute}]}}}
- stays: [{name: intolerant, count: 0}, {name: brief}]
- stays: [{name: brief, count: 0}, {name: tolerant}]
---
name: a pod stays if the taint goes in time
nodes: [{name: a}]
steps:
- apply: [{kind: Pod, metadata: {name: app}, spec: {nodeName: $NS-a, tolerations: [{key: repair, operator: Exists, effect: NoExecute, tolerationSeconds: 5}]}}]
- patch: {kind: Node, name: $NS-a, with: {spec: {taints: [{key: repair, effect: NoExecute}]}}}
- stays: [{name: app}]
- patch: {kind: Node, name: $NS-a, with: {spec: {taints: null}}}
- stays: [{name: app}]
---
name: a node's taints follow its cordon and its conditions
nodes: [{name: a, spec: {unschedulable: true}}]
steps:
- expect: [{kind: Node, where: {spec: {taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]}}}]
- patch: {kind: Node, name: $NS-a, with: {spec: {unschedulable: false}}}
- expect: [{kind: Node, where: {spec: {taints: null}}}]
- patch: {kind: Node, name: $NS-a, subresource: status, with: {status: {conditions: [{type: Ready, status: "True"}, {type: DiskPressure, status: "True"}]}}}
- expect: [{kind: Node, where: {spec: {taints: [{key: node.kubernetes.io/disk-pressure, effect: NoSchedule}]}}}]
---
name: the pods of a deleted node are removed
nodes: [{name: a}]
steps:
- apply: [{kind: Pod, metadata: {name: app, finalizers: [example.com/hold]}, spec: {nodeName: $NS-a}}]
- expect: [{where: {status: {phase: Running}}}]
- delete: {kind: Node, name: $NS-a}
- stays: [{where: {status: {phase: Running}}}]
- expect: [{where: {metadata: {deletionTimestamp: ~T}, status: {phase: Failed, conditions: [{reason: DeletionByPodGC}]}}}]
- patch: {name: app, with: {metadata: {finalizers: null}}}
- expect: [{count: 0}]
