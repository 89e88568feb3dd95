name: a finalizer holds a deleted object
steps:
- apply: [{kind: ConfigMap, metadata: {name: held, finalizers: [example.com/hold]}}]
- delete: {kind: ConfigMap, name: held}
- stays: [{kind: ConfigMap, name: held, where: {metadata: {deletionTimestamp: ~T}}}]
- patch: {kind: ConfigMap, name: held, with: {metadata: {finalizers: null}}}
- expect: [{kind: ConfigMap, name: held, count: 0}]
---
name: an object that is being deleted takes no new finalizer
steps:
- apply: [{kind: ConfigMap, metadata: {name: held, finalizers: [example.com/a]}}]
- delete: {kind: ConfigMap, name: held}
- patch: {kind: ConfigMap, name: held, with: {metadata: {finalizers: [example.com/a, example.com/b]}}}
  refused: no new finalizers can be added
- apply: [{kind: ConfigMap, metadata: {name: held}}]
- expect: [{kind: ConfigMap, name: held, count: 0}]
---
name: a write from a stale version is refused
steps:
- apply: [{kind: ConfigMap, metadata: {name: c}}]
- patch: {kind: ConfigMap, name: c, with: {metadata: {resourceVersion: "1"}, data: {a: b}}}
  refused: the object has been modified
- apply: [{kind: ConfigMap, metadata: {name: c, resourceVersion: "1"}, data: {a: b}}]
  refused: the object has been modified
- expect: [{kind: ConfigMap, name: c, where: {data: null}}]
---
name: only a change of spec starts a generation
steps:
- apply: [{kind: Ingress, metadata: {name: i}, spec: {defaultBackend: {service: {name: a, port: {number: 80}}}}}]
- patch: {kind: Ingress, name: i, with: {metadata: {labels: {a: b}}}}
- patch: {kind: Ingress, name: i, subresource: status, with: {status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}}}
- expect: [{kind: Ingress, where: {metadata: {generation: 1}}}]
- patch: {kind: Ingress, name: i, with: {spec: {ingressClassName: other}}}
- expect: [{kind: Ingress, where: {metadata: {generation: 2}}}]
---
name: the status and the rest are written apart
steps:
- apply: [{kind: Ingress, metadata: {name: i}, spec: {defaultBackend: {service: {name: a, port: {number: 80}}}}}]
- patch:
    kind: Ingress
    name: i
    subresource: status
    with: {spec: {ingressClassName: lost}, status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}}
- patch: {kind: Ingress, name: i, with: {metadata: {labels: {a: b}}, status: {loadBalancer: null}}}
- expect:
  - kind: Ingress
    where:
      metadata: {labels: {a: b}, managedFields: [{manager: patch, operation: Update, subresource: status}]}
      spec: {ingressClassName: null}
      status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}
---
name: scaling takes the replicas from their manager
steps:
- apply: [{kind: Deployment, metadata: {name: web}, spec: {replicas: 0}}]
- patch: {kind: Deployment, name: web, subresource: scale, with: {spec: {replicas: 2}}}
- expect: [{kind: Deployment, where: {spec: {replicas: 2}}}]
- apply: [{kind: Deployment, metadata: {name: web}, spec: {replicas: 0}}]
  refused: 'conflict with "patch" with subresource "scale" using apps/v1: .spec.replicas'
- apply: [{kind: Deployment, metadata: {name: web}}]
- expect: [{kind: Deployment, where: {spec: {replicas: 2}}}]
---
name: a workload keeps what identifies its pods
steps:
- apply:
  - {kind: Deployment, metadata: {name: web}, spec: {replicas: 0}}
  - {kind: StatefulSet, metadata: {name: db}, spec: {replicas: 0, serviceName: a}}
  - {kind: Job, metadata: {name: once}, spec: {parallelism: 0}}
- apply:
  - kind: Deployment
    metadata: {name: web}
    spec: {replicas: 0, selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}}}
  refused: field is immutable
- apply: [{kind: StatefulSet, metadata: {name: db}, spec: {replicas: 0, serviceName: b}}]
  refused: updates to statefulset spec for fields other than
- apply: [{kind: StatefulSet, metadata: {name: db}, spec: {replicas: 0, serviceName: a, minReadySeconds: 5}}]
- apply: [{kind: Job, metadata: {name: once}, spec: {parallelism: 0, template: {spec: {containers: [{image: b}]}}}}]
  refused: field is immutable
- apply: [{kind: Job, metadata: {name: once}, spec: {parallelism: 0, backoffLimit: 1}}]
---
name: a Job selects its pods by its own UID
steps:
- apply: [{kind: Job, metadata: {name: once}, spec: {parallelism: 0}}]
- expect:
  - {kind: Job, where: {spec: {selector: {matchLabels: {batch.kubernetes.io/controller-uid: "~-4"}}}}}
  - {kind: Job, where: {spec: {template: {metadata: {labels: {controller-uid: "~-4", job-name: once}}}}}}
---
name: a pod can change little but its images
steps:
- apply: [{kind: Pod, metadata: {name: p}, spec: {tolerations: [{key: a, operator: Exists}]}}]
- apply: [{kind: Pod, metadata: {name: p}, spec: {tolerations: [{key: a, operator: Exists}], containers: [{image: b}]}}]
- patch: {kind: Pod, name: p, with: {spec: {hostname: other}}}
  refused: pod updates may not change fields
- patch: {kind: Pod, name: p, with: {spec: {tolerations: null}}}
  refused: spec.tolerations
- expect: [{kind: Pod, where: {spec: {containers: [{image: b}]}}}]
---
name: settings that are fixed at creation
steps:
- apply:
  - {kind: ConfigMap, metadata: {name: c}, immutable: true, data: {a: b}}
  - {kind: Secret, metadata: {name: s}, stringData: {a: b}}
  - {kind: RoleBinding, metadata: {name: r}, roleRef: {kind: Role, name: a, apiGroup: rbac.authorization.k8s.io}}
  - {kind: StorageClass, metadata: {name: $NS}, provisioner: example.com/a}
  - {kind: PriorityClass, metadata: {name: $NS}, value: 1}
- {patch: {kind: ConfigMap, name: c, with: {data: {a: c}}}, refused: field is immutable when `immutable` is set}
- {patch: {kind: ConfigMap, name: c, with: {immutable: false}}, refused: field is immutable when `immutable` is set}
- {patch: {kind: Secret, name: s, with: {type: example.com/other}}, refused: field is immutable}
- {patch: {kind: RoleBinding, name: r, with: {roleRef: {name: b}}}, refused: roleRef}
- {patch: {kind: StorageClass, name: $NS, with: {parameters: {a: b}}}, refused: parameters}
- {patch: {kind: PriorityClass, name: $NS, with: {value: 2}}, refused: value}
- patch: {kind: ConfigMap, name: c, with: {metadata: {labels: {a: b}}}}
- patch: {kind: StorageClass, name: $NS, with: {allowVolumeExpansion: true}}
---
name: a claim that is not bound keeps its whole spec
steps:
- apply:
  - kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], storageClassName: "", resources: {requests: {storage: 2Gi}}}
- patch: {kind: PersistentVolumeClaim, name: data, with: {spec: {accessModes: [ReadWriteMany]}}}
  refused: spec is immutable after creation
- patch: {kind: PersistentVolumeClaim, name: data, with: {spec: {resources: {requests: {storage: 1Gi}}}}}
  refused: spec is immutable after creation
---
name: a bound claim grows if its class allows it, and never shrinks
steps:
- apply:
  - {kind: StorageClass, metadata: {name: $NS}, provisioner: kubernetes.io/no-provisioner}
  - kind: PersistentVolume
    metadata: {name: $NS}
    spec: {accessModes: [ReadWriteOnce], storageClassName: $NS, capacity: {storage: 2Gi}, hostPath: {path: /data}}
  - kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], storageClassName: $NS, resources: {requests: {storage: 2Gi}}}
- expect: [{kind: PersistentVolumeClaim, where: {status: {phase: Bound}}}]
- patch: {kind: PersistentVolumeClaim, with: {spec: {resources: {requests: {storage: 1Gi}}}}}
  refused: field can not be less than
- patch: {kind: PersistentVolumeClaim, with: {spec: {resources: {requests: {storage: 3Gi}}}}}
  refused: must support resize
- patch: {kind: StorageClass, name: $NS, with: {allowVolumeExpansion: true}}
- stays: [{kind: StorageClass, name: $NS, where: {allowVolumeExpansion: true}}]
- patch: {kind: PersistentVolumeClaim, with: {spec: {resources: {requests: {storage: 3Gi}}}}}
---
name: an APIService with no server of its own is available
steps:
- apply:
  - kind: APIService
    metadata: {name: v1.$NS.example.org}
    spec: {group: $NS.example.org, version: v1, groupPriorityMinimum: 100, versionPriority: 1}
- expect: [{kind: APIService, where: {status: {conditions: [{type: Available, status: "True", reason: Local}]}}}]
---
name: a Service keeps its addresses until its type has no use for them
steps:
- apply: [{kind: Service, metadata: {name: s}, spec: {type: NodePort, ports: [{name: a, port: 80}]}}]
- expect: [{kind: Service, where: {spec: {clusterIP: "~10.", clusterIPs: ["~10."], ipFamilies: [IPv4]}}}]
- expect: [{kind: Service, count: 0, where: {spec: {ports: [{nodePort: null}]}}}]
- {patch: {kind: Service, name: s, with: {spec: {clusterIP: 10.96.0.77}}}, refused: may not change once set}
- patch: {kind: Service, name: s, with: {spec: {clusterIP: null, clusterIPs: null}}}
- apply: [{kind: Service, metadata: {name: s}, spec: {ports: [{name: a, port: 80}]}}]
- expect: [{kind: Service, where: {spec: {clusterIP: "~10.", externalTrafficPolicy: null, ports: [{nodePort: null}]}}}]
- apply: [{kind: Service, metadata: {name: s}, spec: {type: ExternalName, externalName: example.com}}]
- expect: [{kind: Service, where: {spec: {clusterIP: null, ipFamilies: null}}}]
---
name: a node port has one Service
steps:
- apply: [{kind: Service, metadata: {name: a}, spec: {type: NodePort, ports: [{port: 80, nodePort: 30017}]}}]
- apply: [{kind: Service, metadata: {name: b}, spec: {type: NodePort, ports: [{port: 80, nodePort: 30017}]}}]
  refused: provided port is already allocated
- delete: {kind: Service, name: a}
- apply: [{kind: Service, metadata: {name: b}, spec: {type: NodePort, ports: [{port: 80, nodePort: 30017}]}}]
- delete: {kind: Service, name: b}
---
name: a deleted namespace takes nothing new, and goes when it is empty
steps:
- apply: [{kind: ConfigMap, metadata: {name: held, finalizers: [example.com/hold]}}, {kind: Secret, metadata: {name: s}}]
- delete: {kind: Namespace, name: $NS}
- {apply: [{kind: Secret, metadata: {name: late}}], refused: because it is being terminated}
- expect: [{kind: Secret, count: 0}, {kind: Namespace, name: $NS, where: {status: {phase: Terminating}}}]
- patch: {kind: ConfigMap, name: held, with: {metadata: {finalizers: null}}}
- expect: [{kind: Namespace, name: $NS, count: 0}]
---
name: a CRD serves its kind, and takes its objects with it
steps:
- apply:
  - kind: CustomResourceDefinition
    metadata: {name: widgets.$NS.example.com}
    spec:
      group: $NS.example.com
      scope: Namespaced
      names: {kind: Widget, plural: widgets}
      versions:
      - name: v1
        served: true
        storage: true
        subresources: {status: {}, scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec: {type: object, properties: {size: {type: integer, default: 1, maximum: 5}}}
              status: {type: object, properties: {size: {type: integer}}}
- expect: [{kind: CustomResourceDefinition, where: {status: {conditions: [{type: Established, status: "True"}]}}}]
- patch: {kind: CustomResourceDefinition, with: {spec: {scope: Cluster}}}
  refused: field is immutable
- apply: [{kind: Widget, metadata: {name: w, finalizers: [example.com/hold]}, spec: {}}]
- expect: [{kind: Widget, where: {spec: {size: 1}}}]
- {patch: {kind: Widget, with: {spec: {size: 6}}}, refused: spec.size}
- patch: {kind: Widget, subresource: scale, with: {spec: {replicas: 3}}}
- patch: {kind: Widget, subresource: status, with: {status: {size: 2}}}
- expect: [{kind: Widget, where: {metadata: {generation: 2}, spec: {size: 3}, status: {size: 2}}}]
- delete: {kind: CustomResourceDefinition}
- expect: [{kind: Widget, where: {metadata: {deletionTimestamp: ~T}}}, {kind: CustomResourceDefinition}]
- patch: {kind: Widget, with: {metadata: {finalizers: null}}}
- expect: [{kind: CustomResourceDefinition, count: 0}]
