apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {colour: red}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
---
apiVersion: v1
kind: Service
metadata: {name: front}
spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Pod
metadata: {name: web, labels: {app: web}}
spec:
  securityContext: {runAsUser: 101}
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}, {name: settings, configMap: {name: settings}}]
  initContainers:
    - name: init
      image: "box:$NS"
      args: [sh, -c, mkdir -p /data/own; echo init >>/data/own/runs]
      volumeMounts: &mounts [{name: data, mountPath: /data}, {name: settings, mountPath: /settings}]
  containers:
    - name: main
      image: "box:$NS"
      args: [sh, -c, "(seq 6000 | while read it; do echo $it; sleep 0.1; done) & exec /opt/serve web $NS"]
      lifecycle: {postStart: {exec: {command: [sh, -c, echo hook >>/data/own/runs]}}}
      startupProbe: {httpGet: {port: 8080}, periodSeconds: 1, failureThreshold: 100}
      livenessProbe: {httpGet: {port: 8080}, periodSeconds: 1, failureThreshold: 2, timeoutSeconds: 5}
      volumeMounts: *mounts
---
apiVersion: v1
kind: Pod
metadata: {name: brief}
spec:
  restartPolicy: Never
  containers: [{name: main, image: "box:$NS", args: [sh, -c, "/opt/idle brief $NS; echo last words; exit 17"]}]
