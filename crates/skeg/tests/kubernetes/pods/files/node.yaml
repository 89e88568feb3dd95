apiVersion: apps/v1
kind: Deployment
metadata: {name: large}
spec:
  selector: {matchLabels: {app: large}}
  template:
    metadata: {labels: {app: large}}
    spec:
      nodeSelector: {example.com/pool: large}
      containers: [{name: main, image: "box:$NS", command: [/opt/idle], resources: {requests: {cpu: "1500"}}}]
