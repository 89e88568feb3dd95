apiVersion: v1
kind: Service
metadata: {name: hook}
spec: {selector: {app: hook}, ports: [{port: 443, targetPort: 8443}]}
---
apiVersion: v1
kind: Pod
metadata: {name: hook, labels: {app: hook}}
spec:
  volumes: [{name: tls, secret: {secretName: tls}}]
  containers:
    - name: main
      image: "socat:$NS"
      args: ["OPENSSL-LISTEN:8443,fork,verify=0,cert=/tls/tls.crt,key=/tls/tls.key", "EXEC:/opt/review"]
      readinessProbe: {tcpSocket: {port: 8443}, periodSeconds: 1}
      volumeMounts: [{name: tls, mountPath: /tls}]
