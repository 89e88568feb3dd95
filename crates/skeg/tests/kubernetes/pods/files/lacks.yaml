apiVersion: v1
kind: Pod
metadata: {name: root}
spec:
  containers: [{name: main, image: "box:$NS", command: [/opt/idle], resources: {limits: {memory: 64Mi}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: other}
spec:
  restartPolicy: Never
  containers: [{name: main, image: "box:$NS", command: [/opt/idle], securityContext: {runAsUser: 101}}]
