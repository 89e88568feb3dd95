apiVersion: v1
kind: Pod
metadata: {name: ready}
spec:
  terminationGracePeriodSeconds: 1
  volumes: [{name: tmp, emptyDir: {}}, {name: tls, secret: {secretName: tls}}]
  containers:
    - name: exec
      image: "box:$NS"
      command: [/opt/idle]
      env: [{name: FILE, value: /tmp/up}]
      readinessProbe: {exec: {command: [cat, $(FILE)]}, periodSeconds: 1, failureThreshold: 1, timeoutSeconds: 5}
      volumeMounts: &tmp [{name: tmp, mountPath: /tmp}]
    - name: grpc
      image: "etcd:$NS"
      args: [--data-dir=/tmp/etcd, "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://127.0.0.1:2379"]
      startupProbe: {grpc: {port: 2379}, periodSeconds: 1, failureThreshold: 100}
      readinessProbe: {grpc: {port: 2379}, periodSeconds: 1}
      livenessProbe: {grpc: {port: 2379}, periodSeconds: 1, failureThreshold: 30}
    - {name: grpc-other, image: "box:$NS", command: [/opt/idle], readinessProbe: {grpc: {port: 2379, service: other}, periodSeconds: 1}}
    - name: http
      image: "box:$NS"
      command: [/opt/serve]
      ports: [{name: web, containerPort: 8080}]
      readinessProbe: {httpGet: {port: web, path: /up}, periodSeconds: 1, failureThreshold: 1}
      volumeMounts: *tmp
    - name: https
      image: "socat:$NS"
      args: ["OPENSSL-LISTEN:8443,fork,verify=0,cert=/tls/tls.crt,key=/tls/tls.key", "TCP:127.0.0.1:8080"]
      readinessProbe: {httpGet: {port: 8443, scheme: HTTPS, path: /up}, periodSeconds: 1, failureThreshold: 1}
      volumeMounts: [{name: tls, mountPath: /tls}]
    - {name: slow, image: "box:$NS", command: [/opt/idle], readinessProbe: {exec: {command: [sleep, "3"]}, periodSeconds: 5}}
    - {name: tcp, image: "box:$NS", command: [/opt/idle], readinessProbe: {tcpSocket: {port: 9000}, periodSeconds: 1, failureThreshold: 1}}
---
apiVersion: v1
kind: Pod
metadata: {name: alive}
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: exec
      image: "box:$NS"
      command: [/opt/serve]
      startupProbe: {httpGet: {port: 8080}, periodSeconds: 1, failureThreshold: 100}
      livenessProbe: {exec: {command: [cat, /tmp/index.html]}, periodSeconds: 1, failureThreshold: 2, timeoutSeconds: 5}
    - name: guarded
      image: "box:$NS"
      command: [/opt/idle]
      startupProbe: {exec: {command: [cat, /tmp/up]}, periodSeconds: 1, failureThreshold: 600}
      livenessProbe: {tcpSocket: {port: 9000}, periodSeconds: 1, failureThreshold: 1}
    - {name: http, image: "box:$NS", command: [/opt/idle], livenessProbe: {httpGet: {port: 8080, path: /absent}, periodSeconds: 1, failureThreshold: 2}}
    - {name: late, image: "box:$NS", command: [/opt/idle], readinessProbe: {exec: {command: ["true"]}, initialDelaySeconds: 600}}
    - {name: unstarted, image: "box:$NS", command: [/opt/idle], startupProbe: {tcpSocket: {port: 9000}, periodSeconds: 1, failureThreshold: 2}}
