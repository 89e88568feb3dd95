apiVersion: v1
kind: Pod
metadata: {name: users}
spec:
  securityContext:
    runAsUser: 1000
    runAsGroup: 2000
    fsGroup: 3000
    supplementalGroups: [4000]
    sysctls: [{name: net.ipv4.ip_local_port_range, value: 20000 21000}, {name: kernel.shm_rmid_forced, value: "1"}]
  volumes:
    - {name: disk, emptyDir: {}}
    - {name: memory, emptyDir: {medium: Memory}}
    - {name: fields, downwardAPI: {defaultMode: 0400, items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}}
  containers:
    - name: pods
      image: "box:$NS"
      command: [/opt/idle]
      volumeMounts:
        - {name: disk, mountPath: /disk}
        - {name: disk, mountPath: /part, subPath: part}
        - {name: memory, mountPath: /memory}
        - {name: fields, mountPath: /fields}
    - {name: own, image: "box:$NS", command: [/opt/idle], securityContext: {runAsUser: 101}}
---
apiVersion: v1
kind: Pod
metadata: {name: rights}
spec:
  containers:
    - {name: usual, image: "box:$NS", command: [/opt/idle]}
    - {name: changed, image: "box:$NS", command: [/opt/idle], securityContext: {capabilities: {add: [NET_ADMIN], drop: [CHOWN]}}}
    - {name: filtered, image: "box:$NS", command: [/opt/idle], securityContext: {seccompProfile: {type: RuntimeDefault}}}
    - name: strict
      image: "box:$NS"
      command: [/opt/idle]
      securityContext:
        runAsUser: 101
        runAsNonRoot: true
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL], add: [NET_BIND_SERVICE]}
        seccompProfile: {type: RuntimeDefault}
---
apiVersion: v1
kind: Pod
metadata: {name: refused}
spec:
  securityContext: {runAsNonRoot: true}
  containers:
    - {name: image, image: "box:$NS", command: [/opt/idle]}
    - {name: zero, image: "box:$NS", command: [/opt/idle], securityContext: {runAsUser: 0}}
