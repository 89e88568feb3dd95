apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {mode: fast}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: web:1
          env:
            - name: MODE
              valueFrom: {configMapKeyRef: {name: settings, key: mod}}
# quiet: mod} => mode}
# quiet: mod} => mod, optional: true}
# quiet: {mode: fast} => {}
