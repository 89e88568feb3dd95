# Three nodes, each in its own zone, with block storage: a volume stays in its zone and serves one node at a time.
#
#   skeg rehearse examples/orchestrator --cluster examples/clusters/three-zones.yaml
#   skeg rehearse examples/operator --cluster examples/clusters/three-zones.yaml
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: block
  annotations: {storageclass.kubernetes.io/is-default-class: "true"}
provisioner: block.csi.example.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels:
    kubernetes.io/hostname: node-a
    kubernetes.io/os: linux
    kubernetes.io/arch: amd64
    topology.kubernetes.io/zone: zone-a
status:
  allocatable: {cpu: "4", memory: 15Gi, ephemeral-storage: 90Gi, pods: "110"}
---
apiVersion: v1
kind: Node
metadata:
  name: node-b
  labels:
    kubernetes.io/hostname: node-b
    kubernetes.io/os: linux
    kubernetes.io/arch: amd64
    topology.kubernetes.io/zone: zone-b
status:
  allocatable: {cpu: "4", memory: 15Gi, ephemeral-storage: 90Gi, pods: "110"}
---
apiVersion: v1
kind: Node
metadata:
  name: node-c
  labels:
    kubernetes.io/hostname: node-c
    kubernetes.io/os: linux
    kubernetes.io/arch: amd64
    topology.kubernetes.io/zone: zone-c
status:
  allocatable: {cpu: "4", memory: 15Gi, ephemeral-storage: 90Gi, pods: "110"}
