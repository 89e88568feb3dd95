apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {colour: red, size: small}
binaryData: {bytes: AAEC}
---
apiVersion: v1
kind: Secret
metadata: {name: keys}
stringData: {key: old}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: files, labels: {b: two, a: one}}
spec:
  volumes:
    - {name: settings, configMap: {name: settings}}
    - {name: chosen, configMap: {name: settings, defaultMode: 0600, items: [{key: size, path: a/b, mode: 0755}, {key: colour, path: c}]}}
    - {name: keys, secret: {secretName: keys}}
    - {name: late, configMap: {name: late, optional: true}}
    - name: all
      projected:
        sources:
          - secret: {name: keys}
          - serviceAccountToken: {path: token, audience: vault, expirationSeconds: 600}
          - downwardAPI:
              items:
                - {path: labels, fieldRef: {fieldPath: metadata.labels}}
                - {path: memory, resourceFieldRef: {containerName: main, resource: requests.memory, divisor: 1Mi}}
    - {name: disk, emptyDir: {}}
    - {name: memory, emptyDir: {medium: Memory, sizeLimit: 1Mi}}
    - {name: data, persistentVolumeClaim: {claimName: data}}
  containers:
    - name: main
      image: "box:$NS"
      command: [/opt/idle]
      workingDir: /disk/work
      env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
      resources: {requests: {memory: 12Mi}}
      volumeMounts:
        - {name: keys, mountPath: /settings/keys}
        - {name: settings, mountPath: /settings}
        - {name: settings, mountPath: /etc/colour, subPath: colour}
        - {name: settings, mountPath: /disk/size, subPath: size}
        - {name: chosen, mountPath: /chosen}
        - {name: disk, mountPath: /chosen/work, subPath: work}
        - {name: late, mountPath: /late}
        - {name: all, mountPath: /all}
        - {name: disk, mountPath: /disk}
        - {name: disk, mountPath: /view, readOnly: true}
        - {name: disk, mountPath: /literal, subPath: $(POD)}
        - {name: memory, mountPath: /memory}
        - {name: data, mountPath: /data, subPathExpr: pods/$(POD)}
---
apiVersion: v1
kind: Pod
metadata: {name: astray}
spec:
  volumes: [{name: disk, emptyDir: {}}]
  initContainers:
    - name: links
      image: "box:$NS"
      args: [sh, -c, cd /disk; mkdir real; touch real/file; ln -s real inner; ln -s /etc absolute; ln -s ../.. relative]
      volumeMounts: [{name: disk, mountPath: /disk}]
  containers:
    - {name: absolute, image: "box:$NS", command: [/opt/idle], volumeMounts: [{name: disk, mountPath: /a, subPath: absolute}]}
    - {name: empty, image: "box:$NS", command: [/opt/idle], env: [{name: A}], volumeMounts: [{name: disk, mountPath: /a, subPathExpr: $(A)}]}
    - {name: inner, image: "box:$NS", command: [/opt/idle], volumeMounts: [{name: disk, mountPath: /a, subPath: inner}]}
    - {name: relative, image: "box:$NS", command: [/opt/idle], volumeMounts: [{name: disk, mountPath: /a, subPath: relative}]}
