apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: web:1
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec:
  minAvailable: 70%
  selector: {matchLabels: {app: web}}
# quiet: 70% => 2
# quiet: replicas: 3 => replicas: 4
# quiet: replicas: 3 => replicas: 0
# quiet: minAvailable: 70% => maxUnavailable: 1%
