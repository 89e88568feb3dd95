name: a field that its only manager drops is removed, or gets its default
steps:
- apply: [{kind: Deployment, metadata: {name: web, labels: {a: b}}, spec: {replicas: 0, minReadySeconds: 5}}]
- apply: [{kind: Deployment, metadata: {name: web}}]
- expect: [{kind: Deployment, where: {metadata: {labels: null}, spec: {replicas: 1, minReadySeconds: null}}}]
---
name: a shared field stays until its last manager drops it
steps:
- apply: [{kind: ConfigMap, metadata: {name: c}, data: {a: x, b: x}}]
- {apply: [{kind: ConfigMap, metadata: {name: c}, data: {a: x}}], manager: other}
- apply: [{kind: ConfigMap, metadata: {name: c}}]
- expect: [{kind: ConfigMap, name: c, where: {data: {a: x, b: null}}}]
- {apply: [{kind: ConfigMap, metadata: {name: c}}], manager: other}
- expect: [{kind: ConfigMap, name: c, where: {data: null, metadata: {managedFields: null}}}]
---
name: another manager's field is changed only by force
steps:
- apply: [{kind: ConfigMap, metadata: {name: c}, data: {a: x, b: x}}]
- apply: [{kind: ConfigMap, metadata: {name: c}, data: {a: z, b: z}}]
  manager: other
  refused: "Apply failed with 2 conflicts: conflicts with \"scenario\":\n- .data.a\n- .data.b"
- {apply: [{kind: ConfigMap, metadata: {name: c}, data: {a: z}}], manager: other, force: true}
- apply: [{kind: ConfigMap, metadata: {name: c}, data: {b: x}}]
- expect: [{kind: ConfigMap, name: c, where: {data: {a: z, b: x}}}]
---
name: a patch takes a field with no conflict
steps:
- apply: [{kind: ConfigMap, metadata: {name: c}, data: {a: x}}]
- patch: {kind: ConfigMap, name: c, with: {data: {a: z}}}
- apply: [{kind: ConfigMap, metadata: {name: c}, data: {a: x}}]
  refused: 'Apply failed with 1 conflict: conflict with "patch" using v1: .data.a'
---
name: the fields of an object with no record are not free to take
steps:
- apply: [{kind: ConfigMap, metadata: {name: c}, data: {a: x}}]
- patch: {kind: ConfigMap, name: c, with: {metadata: {managedFields: [{}]}}}
- expect: [{kind: ConfigMap, name: c, where: {metadata: {managedFields: null}}}]
- apply: [{kind: ConfigMap, metadata: {name: c}, data: {a: z}}]
  refused: 'conflict with "before-first-apply" using v1: .data.a'
---
name: list items are told apart by their keys, defaults included
steps:
- apply: [{kind: Service, metadata: {name: s}, spec: {ports: [{name: a, port: 53}]}}]
- {apply: [{kind: Service, metadata: {name: s}, spec: {ports: [{name: b, port: 53, protocol: UDP}]}}], manager: other}
- expect: [{kind: Service, where: {spec: {ports: [{name: a, protocol: TCP}, {name: b, protocol: UDP}]}}}]
- apply: [{kind: Service, metadata: {name: s}, spec: {ports: [{name: c, port: 53, protocol: TCP}]}}]
  manager: other
  refused: '.spec.ports[port=53,protocol="TCP"].name'
- apply: [{kind: Service, metadata: {name: s}, spec: {ports: [{name: a, port: 53}, {name: c, port: 53}]}}]
  refused: '.spec.ports: duplicate entries for key [port=53,protocol="TCP"]'
---
name: a strategy that the server filled in stands in the way of another
steps:
- apply: [{kind: Deployment, metadata: {name: web}, spec: {replicas: 0}}]
- apply: [{kind: Deployment, metadata: {name: web}, spec: {replicas: 0, strategy: {type: Recreate}}}]
  refused: spec.strategy.rollingUpdate
---
name: kubectl alone inherits what a client-side apply set, unless it has changed since
steps:
- apply:
  - kind: ConfigMap
    metadata:
      name: c
      annotations:
        kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","kind":"ConfigMap","data":{"a":"x","b":"old"}}'
    data: {a: x, b: x, c: x}
- {apply: [{kind: ConfigMap, metadata: {name: c}, data: {a: z}}], manager: other, refused: .data.a}
- apply: [{kind: ConfigMap, metadata: {name: c}, data: {a: z, b: z, c: z}}]
  manager: kubectl
  refused: "Apply failed with 2 conflicts: conflicts with \"scenario\":\n- .data.b\n- .data.c"
- {apply: [{kind: ConfigMap, metadata: {name: c}, data: {a: z}}], manager: kubectl}
- expect:
  - kind: ConfigMap
    name: c
    where:
      metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: '~"data":{"a":"z"},"kind":"ConfigMap"'}}
      data: {a: z, b: x, c: x}
