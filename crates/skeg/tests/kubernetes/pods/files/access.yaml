apiVersion: v1
kind: Pod
metadata: {name: privileged}
spec:
  containers: [{name: main, image: "box:$NS", command: [/opt/idle], securityContext: {privileged: true}}]
---
apiVersion: v1
kind: Pod
metadata: {name: capable}
spec:
  containers: [{name: main, image: "box:$NS", command: [/opt/idle], securityContext: {capabilities: {add: [SYS_ADMIN]}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: path}
spec:
  volumes: [{name: host, hostPath: {path: FOLDER}}]
  containers: [{name: main, image: "box:$NS", command: [/opt/idle], volumeMounts: [{name: host, mountPath: /host}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: network}
spec:
  hostNetwork: true
  containers: [{name: main, image: "box:$NS", command: [/opt/idle]}]
---
apiVersion: v1
kind: Pod
metadata: {name: processes}
spec:
  hostPID: true
  containers: [{name: main, image: "box:$NS", command: [/opt/idle]}]
---
apiVersion: v1
kind: Pod
metadata: {name: memory}
spec:
  hostIPC: true
  containers: [{name: main, image: "box:$NS", command: [/opt/idle]}]
