# One GPU node, on which a version of examples/gpu-worker runs already, and one node for the rest.
#
#   skeg rehearse examples/gpu-worker --cluster examples/clusters/one-gpu.yaml
apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  labels: {kubernetes.io/hostname: gpu-1, kubernetes.io/os: linux, pool: gpu}
spec:
  taints:
    - {key: nvidia.com/gpu, value: present, effect: NoSchedule}
status:
  allocatable: {cpu: "16", memory: 60Gi, nvidia.com/gpu: "1", pods: "110"}
---
apiVersion: v1
kind: Node
metadata:
  name: general-1
  labels: {kubernetes.io/hostname: general-1, kubernetes.io/os: linux}
status:
  allocatable: {cpu: "4", memory: 15Gi, pods: "110"}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gpu-worker
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: &labels {app.kubernetes.io/name: gpu-worker}
  template:
    metadata: {labels: *labels}
    spec:
      terminationGracePeriodSeconds: 120
      nodeSelector: {pool: gpu}
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: worker
          image: example.com/buildbot:4.2.1
          resources:
            limits: {cpu: "7", memory: 12Gi, nvidia.com/gpu: "1"}
