apiVersion: v1
kind: ConfigMap
metadata: {name: web, labels: {app: web}}
data:
  colour: blue
  size: large
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {app: web}}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      nodeSelector: {scenario: $NS}
      tolerations: [{key: scenario, value: $NS}]
      containers:
        - name: web
          image: example.com/web:1
          ports: [{name: http, containerPort: 8080}]
          env:
            - {name: MODE, value: plain}
            - {name: SPARE, value: unused}
---
apiVersion: v1
kind: Service
metadata: {name: web, labels: {app: web}}
spec:
  selector: {app: web}
  ports: [{name: http, port: 80, targetPort: http}]
