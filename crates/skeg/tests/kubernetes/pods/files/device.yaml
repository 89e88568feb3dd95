apiVersion: v1
kind: Pod
metadata: {name: holder}
spec:
  containers:
    - {name: with, image: "box:$NS", command: [/opt/idle], resources: {limits: {example.com/test: 1}}}
    - {name: without, image: "box:$NS", command: [/opt/idle]}
---
apiVersion: v1
kind: Pod
metadata: {name: next}
spec:
  containers: [{name: with, image: "box:$NS", command: [/opt/idle], resources: {limits: {example.com/test: 1}}}]
