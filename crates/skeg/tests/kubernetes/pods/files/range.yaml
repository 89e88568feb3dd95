apiVersion: v1
kind: Pod
metadata: {name: user}
spec:
  restartPolicy: Never
  securityContext: {runAsUser: 1000660000}
  containers: [{name: main, image: "box:$NS", command: [/opt/idle]}]
---
apiVersion: v1
kind: Pod
metadata: {name: group}
spec:
  restartPolicy: Never
  securityContext: {fsGroup: 1000660000}
  containers: [{name: main, image: "box:$NS", command: [/opt/idle]}]
