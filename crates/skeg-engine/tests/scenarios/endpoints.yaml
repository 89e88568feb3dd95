name: a Service follows its pods, by the names of their ports
nodes: [{name: a, labels: {topology.kubernetes.io/zone: z1}}]
steps:
- apply: [{kind: Service, metadata: {name: web, labels: {team: x}}, spec: {selector: {app: web}, ports: [{name: http, port: 80, targetPort: main}]}}]
- expect:
  - {kind: Endpoints, name: web, where: {metadata: {labels: {team: x}}, subsets: null}}
  - {kind: EndpointSlice, count: 1, where: {metadata: {labels: {kubernetes.io/service-name: web, team: x}}}}
- apply:
  - {kind: Pod, metadata: {name: one, labels: {app: web}}, spec: {containers: [{ports: [{name: main, containerPort: 81}]}]}}
  - {kind: Pod, metadata: {name: two, labels: {app: web}}, spec: {containers: [{image: never-ready, readinessProbe: {exec: {command: [probe]}}, ports: [{name: main, containerPort: 82}]}]}}
- expect:
  - kind: Endpoints
    where:
      subsets:
      - {ports: [{name: http, port: 81}], addresses: [{nodeName: $NS-a, targetRef: {name: one}}], notReadyAddresses: null}
      - {ports: [{port: 82}], addresses: null, notReadyAddresses: [{targetRef: {name: two}}]}
  - {kind: EndpointSlice, count: 2}
  - {kind: EndpointSlice, where: {ports: [{port: 81}], endpoints: [{zone: z1, conditions: {ready: true, serving: true, terminating: false}}]}}
  - {kind: EndpointSlice, where: {ports: [{port: 82}], endpoints: [{conditions: {ready: false}}]}}
- patch: {kind: Service, with: {spec: {publishNotReadyAddresses: true}}}
- expect:
  - {kind: Endpoints, where: {subsets: [{addresses: [{targetRef: {name: two}}]}]}}
  - {kind: EndpointSlice, where: {endpoints: [{conditions: {ready: true, serving: false}}]}}
- patch: {kind: Pod, name: two, with: {metadata: {labels: {app: other}}}}
- expect: [{kind: EndpointSlice, count: 1}, {kind: Endpoints, count: 0, where: {subsets: [{ports: [{port: 82}]}]}}]
- delete: {kind: EndpointSlice}
- expect: [{kind: EndpointSlice, count: 1}]
- delete: {kind: Service}
- expect: [{kind: Endpoints, count: 0}, {kind: EndpointSlice, count: 0}]
---
name: a headless Service gives its pods' hostnames
nodes: [{name: a}]
steps:
- apply:
  - {kind: Service, metadata: {name: db}, spec: {clusterIP: None, selector: {app: db}}}
  - {kind: StatefulSet, metadata: {name: db}, spec: {serviceName: db}}
- expect:
  - {kind: Endpoints, where: {metadata: {labels: {service.kubernetes.io/headless: ""}}, subsets: [{addresses: [{hostname: db-0}]}]}}
  - {kind: EndpointSlice, count: 1, where: {endpoints: [{hostname: db-0}]}}
  - {kind: Event, where: {reason: SuccessfulCreate, source: {component: statefulset-controller}}}
---
name: a terminating pod stays in its slice alone
kubelet: true
steps:
- apply:
  - {kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}
  - {kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {terminationGracePeriodSeconds: 10}}
- expect: [{kind: Endpoints, where: {subsets: [{addresses: [{}]}]}}]
- delete: {kind: Pod}
- expect:
  - {kind: Endpoints, where: {subsets: null}}
  - {kind: EndpointSlice, where: {endpoints: [{conditions: {ready: false, serving: true, terminating: true}}]}}
  - {kind: Event, where: {reason: Started, source: {component: kubelet, host: lab-node}}}
  - {kind: Event, where: {reason: Killing, message: Stopping container main, involvedObject: {fieldPath: "spec.containers{main}"}}}
---
name: Endpoints that are written by hand are mirrored
steps:
- apply:
  - {kind: Endpoints, metadata: {name: old}, subsets: [{addresses: [{ip: 192.0.2.1}], notReadyAddresses: [{ip: 192.0.2.2}], ports: [{port: 81}]}]}
  - {kind: Service, metadata: {name: old}, spec: {ports: [{port: 80}]}}
- expect:
  - kind: EndpointSlice
    count: 1
    where:
      metadata: {labels: {endpointslice.kubernetes.io/managed-by: endpointslicemirroring-controller.k8s.io}}
      ports: [{name: "", port: 81}]
      endpoints: [{addresses: [192.0.2.1], conditions: {ready: true}}, {addresses: [192.0.2.2], conditions: {ready: false}}]
- patch: {kind: Endpoints, with: {metadata: {labels: {endpointslice.kubernetes.io/skip-mirror: "true"}}}}
- expect: [{kind: EndpointSlice, count: 0}]
