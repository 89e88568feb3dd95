apiVersion: v1
kind: Pod
metadata: {name: heir}
spec:
  restartPolicy: Never
  volumes: [{name: data, persistentVolumeClaim: {claimName: data, readOnly: true}}]
  containers:
    - {name: main, image: "box:$NS", args: [sh, -c, cat /data/pods/files/a; touch /data/b], volumeMounts: [{name: data, mountPath: /data}]}
