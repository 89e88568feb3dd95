apiVersion: v1
kind: Pod
metadata: {name: limited}
spec:
  restartPolicy: Never
  containers:
    - name: greedy
      image: "box:$NS"
      args: [dd, if=/dev/zero, of=/dev/null, bs=200M, count=1]
      resources: {limits: {memory: 32Mi}}
    - name: modest
      image: "box:$NS"
      command: [/opt/idle]
      resources: {requests: {cpu: 10m}, limits: {cpu: 200m, memory: 64Mi}}
---
apiVersion: v1
kind: Pod
metadata: {name: shared}
spec:
  shareProcessNamespace: true
  containers:
    - {name: one, image: "box:$NS", args: [sh, -c, "setsid sleep 777 & exec sleep 1001"]}
    - {name: two, image: "box:$NS", command: [sleep, "1002"]}
---
apiVersion: v1
kind: Pod
metadata: {name: apart}
spec:
  containers:
    - {name: one, image: "box:$NS", command: [/opt/serve]}
    - {name: two, image: "box:$NS", command: [/opt/idle]}
