apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, labels: {}}
data: {mode: fast}
# quiet: labels: {} => namespace: other
