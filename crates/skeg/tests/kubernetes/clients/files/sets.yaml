apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 2
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      nodeSelector: {scenario: $NS}
      tolerations: [{key: scenario, value: $NS}]
      containers: [{name: db, image: example.com/db:1}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {scenario: $NS}
      tolerations: [{key: scenario, value: $NS}]
      containers: [{name: agent, image: example.com/agent:1}]
