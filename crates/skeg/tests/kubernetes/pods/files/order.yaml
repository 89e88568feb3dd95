apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: notes}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: reader}
spec:
  volumes: [{name: notes, persistentVolumeClaim: {claimName: notes}}]
  containers: [{name: main, image: "box:$NS", command: [/opt/idle], volumeMounts: [{name: notes, mountPath: /notes}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: order}
spec:
  volumes: [{name: notes, persistentVolumeClaim: {claimName: notes}}]
  initContainers:
    - name: first
      image: "box:$NS"
      args: [sh, -c, sleep 0.5; echo first runs >>/notes/order]
      volumeMounts: &notes [{name: notes, mountPath: /notes}]
    - name: outer
      image: "box:$NS"
      restartPolicy: Always
      args: [sh, -c, sleep 1; exec /opt/note outer 0]
      startupProbe: {exec: {command: [grep, outer, /notes/order]}, periodSeconds: 1, failureThreshold: 60}
      lifecycle: {preStop: {exec: {command: [sh, -c, sleep 1; echo outer is told >>/notes/order]}}}
      volumeMounts: *notes
    - name: inner
      image: "box:$NS"
      restartPolicy: Always
      command: [/opt/note, inner, "1"]
      lifecycle: {postStart: {exec: {command: [sh, -c, sleep 1; echo inner is greeted >>/notes/order]}}}
      volumeMounts: *notes
    - {name: last, image: "box:$NS", args: [sh, -c, echo last runs >>/notes/order], volumeMounts: *notes}
  containers:
    - name: main
      image: "box:$NS"
      command: [/opt/note, main, "3"]
      lifecycle: {preStop: {exec: {command: [sh, -c, echo main is told >>/notes/order]}}}
      volumeMounts: *notes
---
apiVersion: v1
kind: Pod
metadata: {name: job}
spec:
  restartPolicy: Never
  initContainers: [{name: sidecar, image: "box:$NS", restartPolicy: Always, command: [/opt/idle]}]
  containers: [{name: main, image: "box:$NS", args: [sleep, "1"]}]
---
apiVersion: v1
kind: Pod
metadata: {name: stuck}
spec:
  restartPolicy: Never
  initContainers: [{name: init, image: "box:$NS", args: ["false"]}]
  containers: [{name: main, image: "box:$NS", command: [/opt/idle]}]
