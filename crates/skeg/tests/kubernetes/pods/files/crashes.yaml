apiVersion: apps/v1
kind: Deployment
metadata: {name: many}
spec:
  replicas: 0
  selector: {matchLabels: {app: many}}
  template:
    metadata: {labels: {app: many}}
    spec:
      initContainers: [{name: init, image: "box:$NS", args: ["true"]}]
      containers: [{name: main, image: "box:$NS", command: [/opt/idle, many, $NS], lifecycle: {preStop: {exec: {command: ["true"]}}}}]
