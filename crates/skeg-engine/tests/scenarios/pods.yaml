name: a bound pod turns ready, and goes when it is deleted
nodes: [{name: a}]
steps:
- apply:
  - {kind: Pod, metadata: {name: good}, spec: {nodeName: $NS-a, containers: [{readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 1}}]}}
  - {kind: Pod, metadata: {name: bad}, spec: {nodeName: $NS-a, containers: [{image: example.com/never-ready:1}]}}
- stays:
  - {name: good, where: {status: {phase: Running, conditions: [{type: Ready, status: "True"}]}}}
  - {name: bad, where: {status: {phase: Running, conditions: [{type: Ready, status: "False"}]}}}
- delete: {name: good}
- delete: {name: bad}
- expect: [{kind: Pod, count: 0}]
---
name: a pod waits for the ConfigMaps, Secrets and keys of its environment
kubelet: true
steps:
- apply:
  - kind: Pod
    metadata: {name: app}
    spec:
      nodeName: lab-node
      containers:
      - envFrom: [{secretRef: {name: db}}, {secretRef: {name: extra, optional: true}}]
        env: [{name: URL, valueFrom: {configMapKeyRef: {name: settings, key: url}}}]
- expect:
  - where:
      status:
        phase: Pending
        containerStatuses: [{state: {waiting: {reason: CreateContainerConfigError, message: secret "db" not found}}}]
- apply: [{kind: Secret, metadata: {name: db}}, {kind: ConfigMap, metadata: {name: settings}, data: {other: x}}]
- expect: [{where: {status: {containerStatuses: [{state: {waiting: {message: couldn't find key url in ConfigMap $NS/settings}}}]}}}]
- patch: {kind: ConfigMap, name: settings, with: {data: {url: x}}}
- expect:
  - where:
      status:
        phase: Running
        podIP: ~.
        qosClass: BestEffort
        containerStatuses: [{ready: true, started: true, restartCount: 0}]
        conditions:
        - {type: PodScheduled, status: "True"}
        - {type: PodReadyToStartContainers, status: "True"}
        - {type: Initialized, status: "True"}
        - {type: ContainersReady, status: "True"}
        - {type: Ready, status: "True"}
---
name: a pod waits for the ConfigMaps, Secrets and keys of its volumes
kubelet: true
steps:
- apply:
  - {kind: Secret, metadata: {name: tls}}
  - {kind: ConfigMap, metadata: {name: empty}}
  - kind: Pod
    metadata: {name: app}
    spec:
      nodeName: lab-node
      containers: [{volumeMounts: [{name: a, mountPath: /a}, {name: b, mountPath: /b}, {name: c, mountPath: /c}]}]
      volumes:
      - {name: a, configMap: {name: settings}}
      - {name: b, secret: {secretName: tls, items: [{key: crt, path: crt}]}}
      - {name: c, projected: {sources: [{configMap: {name: empty, items: [{key: url, path: url}]}}]}}
- expect:
  - {kind: Event, where: {reason: FailedMount, message: 'MountVolume.SetUp failed for volume "a" : configmap "settings" not found'}}
  - {kind: Event, where: {message: 'MountVolume.SetUp failed for volume "b" : references non-existent secret key: crt'}}
  - {kind: Event, where: {message: 'MountVolume.SetUp failed for volume "c" : configmap references non-existent config key: url'}}
  - where:
      status:
        containerStatuses: [{state: {waiting: {reason: ContainerCreating}}}]
        conditions: [{type: PodReadyToStartContainers, status: "False"}]
- apply: [{kind: ConfigMap, metadata: {name: settings}}]
- patch: {kind: Secret, name: tls, with: {data: {crt: eA==}}}
- patch: {kind: ConfigMap, name: empty, with: {data: {url: x}}}
- expect: [{where: {status: {phase: Running}}}]
---
name: a volume that no container mounts holds nothing back
kubelet: true
steps:
- apply: [{kind: Pod, metadata: {name: app}, spec: {nodeName: lab-node, volumes: [{name: a, configMap: {name: absent}}]}}]
- expect: [{where: {status: {phase: Running}}}]
---
name: init containers run in turn, and a sidecar lasts as long as the work
kubelet: true
steps:
- apply:
  - kind: Pod
    metadata: {name: app}
    spec: {nodeName: lab-node, restartPolicy: Never, initContainers: [{name: proxy, restartPolicy: Always}, {name: migrate}]}
  - kind: Pod
    metadata: {name: held}
    spec: {nodeName: lab-node, initContainers: [{name: proxy, restartPolicy: Always}, {name: migrate, image: never-ready}]}
- stays:
  - name: held
    where:
      status:
        phase: Pending
        conditions: [{type: Initialized, status: "False", message: "containers with incomplete status: [migrate]"}]
        initContainerStatuses: [{name: proxy, started: true}, {name: migrate, ready: false, state: {running: {startedAt: ~T}}}]
        containerStatuses: [{state: {waiting: {reason: PodInitializing}}}]
- expect:
  - where:
      status:
        phase: Succeeded
        conditions: [{type: Ready, status: "False", reason: PodCompleted}]
        initContainerStatuses:
        - {name: proxy, state: {terminated: {exitCode: 137}}}
        - {name: migrate, ready: true, state: {terminated: {reason: Completed}}}
---
name: the restart policy decides what follows a crash
kubelet: true
steps:
- apply:
  - {kind: Pod, metadata: {name: always}, spec: {nodeName: lab-node, containers: [{image: crashes}]}}
  - {kind: Pod, metadata: {name: never}, spec: {nodeName: lab-node, restartPolicy: Never, containers: [{image: crashes}]}}
  - {kind: Pod, metadata: {name: done}, spec: {nodeName: lab-node, restartPolicy: OnFailure}}
  - {kind: Pod, metadata: {name: init}, spec: {nodeName: lab-node, initContainers: [{image: crashes}]}}
  - {kind: Pod, metadata: {name: init-never}, spec: {nodeName: lab-node, restartPolicy: Never, initContainers: [{image: crashes}]}}
- expect:
  - name: always
    where:
      status:
        phase: Running
        conditions: [{type: Ready, status: "False", message: "containers with unready status: [main]"}]
        containerStatuses:
        - restartCount: 1
          lastState: {terminated: {exitCode: 1, reason: Error}}
          state: {waiting: {reason: CrashLoopBackOff, message: ~back-off 10s restarting failed container=main pod=always_$NS}}
- expect:
  - {name: never, where: {status: {phase: Failed, conditions: [{type: Ready, reason: PodFailed}], containerStatuses: [{restartCount: 0}]}}}
  - {name: done, where: {status: {phase: Succeeded}}}
  - {name: init, where: {status: {phase: Pending, initContainerStatuses: [{restartCount: 2}]}}}
  - {name: init-never, where: {status: {phase: Failed}}}
---
name: an image that cannot be pulled keeps its pod pending
kubelet: true
steps:
- apply: [{kind: Pod, metadata: {name: app}, spec: {nodeName: lab-node, containers: [{image: absent}]}}]
- expect:
  - where:
      status:
        phase: Pending
        containerStatuses: [{state: {waiting: {reason: ImagePullBackOff, message: '~Back-off pulling image "absent": ErrImagePull: '}}}]
- patch: {name: app, with: {spec: {activeDeadlineSeconds: 1}}}
- expect: [{where: {status: {phase: Failed, reason: DeadlineExceeded}}}]
---
name: probes hold readiness back, and restart what fails them
kubelet: true
steps:
- apply:
  - kind: Pod
    metadata: {name: slow}
    spec: {nodeName: lab-node, containers: [{startupProbe: {exec: {command: [probe]}, initialDelaySeconds: 25, periodSeconds: 1}}]}
  - kind: Pod
    metadata: {name: unready}
    spec: {nodeName: lab-node, containers: [{image: never-ready, readinessProbe: {exec: {command: [probe]}, periodSeconds: 1}}]}
  - kind: Pod
    metadata: {name: dead}
    spec: {nodeName: lab-node, containers: [{image: never-ready, livenessProbe: {exec: {command: [probe]}, periodSeconds: 1}}]}
  - kind: Pod
    metadata: {name: stuck}
    spec: {nodeName: lab-node, containers: [{image: never-ready, startupProbe: {exec: {command: [probe]}, periodSeconds: 1}}]}
- stays: [{name: slow, where: {status: {phase: Running, containerStatuses: [{started: false, ready: false}]}}}]
- expect:
  - {name: slow, where: {status: {containerStatuses: [{started: true, ready: true}]}}}
  - {name: unready, where: {status: {containerStatuses: [{started: true, ready: false, restartCount: 0}]}}}
  - {name: dead, where: {status: {containerStatuses: [{lastState: {terminated: {exitCode: 137}}}]}}}
  - {name: stuck, where: {status: {containerStatuses: [{started: false, lastState: {terminated: {exitCode: 137}}}]}}}
  - {kind: Event, where: {reason: Unhealthy, message: "~Readiness probe failed:", involvedObject: {fieldPath: "spec.containers{main}"}}}
  - {kind: Event, where: {reason: Killing, message: "Container main failed liveness probe, will be restarted"}}
---
name: a readiness gate holds a pod back until its condition is true
kubelet: true
steps:
- apply: [{kind: Pod, metadata: {name: app}, spec: {nodeName: lab-node, readinessGates: [{conditionType: example.com/routed}]}}]
- stays:
  - where:
      status:
        conditions:
        - {type: ContainersReady, status: "True"}
        - type: Ready
          reason: ReadinessGatesNotReady
          message: corresponding condition of pod readiness gate "example.com/routed" does not exist.
- patch: {name: app, subresource: status, with: {status: {conditions: [{type: example.com/routed, status: "True"}]}}}
- expect: [{where: {status: {conditions: [{type: Ready, status: "True"}]}}}]
---
name: a deleted pod has its grace period, and ends before it goes
kubelet: true
steps:
- apply: [{kind: Pod, metadata: {name: app, finalizers: [example.com/hold]}, spec: {nodeName: lab-node, terminationGracePeriodSeconds: 8}}]
- expect: [{where: {status: {phase: Running}}}]
- delete: {name: app}
- stays: [{where: {metadata: {deletionGracePeriodSeconds: 8}, status: {phase: Running, conditions: [{type: Ready, status: "True"}]}}}]
- expect:
  - where:
      metadata: {deletionGracePeriodSeconds: 0}
      status: {phase: Failed, containerStatuses: [{state: {terminated: {exitCode: 137}}}]}
- patch: {name: app, with: {metadata: {finalizers: null}}}
- expect: [{count: 0}]
---
name: a pod that outlives its deadline fails
kubelet: true
steps:
- apply: [{kind: Pod, metadata: {name: app}, spec: {nodeName: lab-node, activeDeadlineSeconds: 5}}]
- expect: [{where: {status: {phase: Failed, reason: DeadlineExceeded, message: Pod was active on the node longer than the specified deadline}}}]
---
name: a node rejects a pod that was bound past the scheduler and does not fit
kubelet: true
steps:
- apply:
  - {kind: Pod, metadata: {name: large}, spec: {nodeName: lab-node, containers: [{resources: {requests: {cpu: 999}}}]}}
  - {kind: Pod, metadata: {name: astray}, spec: {nodeName: lab-node, nodeSelector: {disk: none}}}
  - {kind: Pod, metadata: {name: first}, spec: {nodeName: lab-node, containers: [{ports: [{containerPort: 80, hostPort: 31999}]}]}}
- expect: [{name: first, where: {status: {phase: Running}}}]
- apply: [{kind: Pod, metadata: {name: second}, spec: {nodeName: lab-node, containers: [{ports: [{containerPort: 80, hostPort: 31999}]}]}}]
- expect:
  - name: large
    where: {status: {phase: Failed, reason: OutOfcpu, message: "~Pod was rejected: Node didn't have enough resource: cpu, requested: 999000, used: "}}
  - name: astray
    where: {status: {reason: NodeAffinity, message: "Pod was rejected: Predicate NodeAffinity failed: node(s) didn't match Pod's node affinity/selector"}}
  - name: second
    where: {status: {reason: NodePorts, message: "Pod was rejected: Predicate NodePorts failed: node(s) didn't have free ports for the requested pod ports"}}
