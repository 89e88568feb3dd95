apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {COLOUR: red, SIZE: small, with.dot: "1"}
---
apiVersion: v1
kind: Secret
metadata: {name: keys}
stringData: {KEY: "two\nlines", SIZE: secret}
---
apiVersion: v1
kind: Service
metadata: {name: my-db}
spec: {ports: [{name: sql, port: 5432}]}
---
apiVersion: v1
kind: Pod
metadata: {name: environment, labels: {app: shop}, annotations: {note: a b}}
spec:
  restartPolicy: Never
  hostname: front
  subdomain: shop
  hostAliases: [{ip: 10.1.2.3, hostnames: [one, two]}]
  containers:
    - name: variables
      image: "box:$NS"
      args: [env]
      resources: {requests: {cpu: 15m, memory: 20Mi}, limits: {cpu: 1500m, memory: 64Mi}}
      envFrom:
        - configMapRef: {name: settings}
        - {prefix: S_, secretRef: {name: keys}}
        - configMapRef: {name: absent, optional: true}
      env:
        - {name: SIZE, value: large}
        - {name: V_EARLY, value: $(V_LATE) $(COLOUR) $(SIZE) $$(SIZE) $(KUBERNETES_SERVICE_PORT)}
        - {name: V_LATE, value: late}
        - {name: V_EMPTY}
        - {name: V_MAP, valueFrom: {configMapKeyRef: {name: settings, key: SIZE}}}
        - {name: V_SECRET, valueFrom: {secretKeyRef: {name: keys, key: SIZE}}}
        - {name: V_ABSENT, valueFrom: {secretKeyRef: {name: keys, key: absent, optional: true}}}
        - {name: V_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
        - {name: V_NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
        - {name: V_LABEL, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}
        - {name: V_NOTE, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['note']"}}}
        - {name: V_ACCOUNT, valueFrom: {fieldRef: {fieldPath: spec.serviceAccountName}}}
        - {name: V_CPUS, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
        - {name: V_MILLIS, valueFrom: {resourceFieldRef: {resource: requests.cpu, divisor: 1m}}}
        - {name: V_MEMORY, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}
    - name: places
      image: "box:$NS"
      command: [echo, $(UID), $(NODE), $(HOST), $(POD)]
      env:
        - {name: UID, valueFrom: {fieldRef: {fieldPath: metadata.uid}}}
        - {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
        - {name: HOST, valueFrom: {fieldRef: {fieldPath: status.hostIP}}}
        - {name: POD, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
    - name: arguments
      image: "box:$NS"
      command: [printf, "<%s>"]
      args: [$(A), $$(A), $(B), "", a  b]
      env: [{name: A, value: $(A) x}]
    - name: process
      image: "box:$NS"
      workingDir: /new/folder
      args: [sh, -c, "pwd; umask; hostname; hostname -f; grep one /etc/hosts; ls /dev | xargs; ls /proc/self/fd | xargs"]
    - {name: path, image: "box:$NS", command: [pids, none], env: [{name: PATH, value: "/opt:/bin"}]}
    - {name: signals, image: "box:$NS", args: [grep, -E, "^(Pid|SigBlk|SigIgn)", /proc/self/status]}
---
apiVersion: v1
kind: Pod
metadata: {name: waiting}
spec:
  containers:
    - {name: main, image: "box:$NS", command: [/opt/idle], env: [{name: A, valueFrom: {configMapKeyRef: {name: late, key: a}}}]}
