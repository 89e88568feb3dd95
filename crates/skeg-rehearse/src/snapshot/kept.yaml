# The fields that a rehearsal looks at, in an object that came from a server. A key with no value is kept whole, and
# the keys under a list stand for each item. A kind that is not here is kept whole.

metadata:
  {name, namespace, uid, labels, annotations, ownerReferences, finalizers, generation, creationTimestamp,
   deletionTimestamp, deletionGracePeriodSeconds}

ConfigMap: {data, binaryData}
Secret: {data, type}
ServiceAccount: {automountServiceAccountToken, imagePullSecrets}
Namespace: {spec, status: {phase}}
PriorityClass: {value, globalDefault, preemptionPolicy}
RuntimeClass: {handler, overhead, scheduling}
StorageClass: {provisioner, reclaimPolicy, volumeBindingMode, allowVolumeExpansion, allowedTopologies}
CSINode: {spec: {drivers: {name, allocatable, topologyKeys}}}
PersistentVolumeClaim: {spec, status: {phase, accessModes, capacity}}
PersistentVolume:
  spec:
    {accessModes, capacity, claimRef, nodeAffinity, persistentVolumeReclaimPolicy, storageClassName, volumeMode,
     volumeAttributesClassName, csi: {driver, volumeHandle},
     # Of these, only which one it is counts.
     hostPath: {}, local: {}, nfs: {}, azureFile: {}, cephfs: {}, glusterfs: {}, iscsi: {}, fc: {}, rbd: {},
     awsElasticBlockStore: {}, azureDisk: {}, gcePersistentDisk: {}, cinder: {}, vsphereVolume: {}}
  status: {phase}
MutatingWebhookConfiguration: &webhooks
  webhooks: {name, rules, namespaceSelector, objectSelector, failurePolicy}
ValidatingWebhookConfiguration: *webhooks

Node:
  spec: {taints, unschedulable, providerID}
  status: {allocatable, capacity, images, conditions: {type, status, lastTransitionTime}}

# One that is ready and has a controller. It will not be placed or started again, so all that counts is what it takes,
# whom it draws or repels, and how it ends.
ready pod:
  spec:
    nodeName:
    priority:
    priorityClassName:
    schedulerName:
    hostNetwork:
    hostname:
    subdomain:
    overhead:
    resources:
    restartPolicy:
    activeDeadlineSeconds:
    terminationGracePeriodSeconds:
    tolerations:
    affinity: {podAffinity, podAntiAffinity}
    volumes: {name, persistentVolumeClaim, ephemeral: {volumeClaimTemplate: {spec}}, csi: {driver}}
    initContainers: &containers
      {name, image, resources, restartPolicy, ports: {containerPort, hostPort, hostIP, protocol},
       lifecycle: {preStop: {sleep}}}
    containers: *containers
  status: {phase, qosClass, startTime, conditions: {type, status, lastTransitionTime}}

Pod:
  spec:
  status:
    phase:
    qosClass:
    startTime:
    nominatedNodeName:
    conditions: {type, status, reason, lastTransitionTime}
    initContainerStatuses: &statuses
      name:
      ready:
      started:
      restartCount:
      state: &state {running, waiting: {reason}, terminated: {exitCode, reason, startedAt, finishedAt}}
      lastState: *state
    containerStatuses: *statuses
