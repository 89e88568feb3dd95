apiVersion: v1
kind: PersistentVolume
metadata: {name: host}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Mi}, storageClassName: host, hostPath: {path: FOLDER}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: host}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}, storageClassName: host}
---
apiVersion: v1
kind: Pod
metadata: {name: claim}
spec:
  volumes: [{name: host, persistentVolumeClaim: {claimName: host}}]
  containers: [{name: main, image: "box:$NS", command: [/opt/idle], volumeMounts: [{name: host, mountPath: /host}]}]
