apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{name: http, port: 80, targetPort: http}, {name: udp, port: 53, targetPort: 5353, protocol: UDP}]
---
apiVersion: v1
kind: Service
metadata: {name: headless}
spec: {clusterIP: None, selector: {app: web}, ports: [{name: http, port: 8080}]}
---
apiVersion: v1
kind: Pod
metadata: {name: one, labels: {app: web}}
spec:
  hostname: one
  subdomain: headless
  containers:
    - name: main
      image: "socat:$NS"
      command: [sh, -c, "socat UDP-RECVFROM:5353,fork 'SYSTEM:read _; hostname' & exec /opt/serve"]
      ports: [{name: http, containerPort: 8080}]
      readinessProbe: {httpGet: {port: http, path: /up}, periodSeconds: 1, failureThreshold: 1, timeoutSeconds: 5}
---
apiVersion: v1
kind: Pod
metadata: {name: two, labels: {app: web}}
spec:
  hostname: two
  subdomain: headless
  containers:
    - name: main
      image: "socat:$NS"
      command: [sh, -c, "socat UDP-RECVFROM:5353,fork 'SYSTEM:read _; hostname' & exec /opt/serve"]
      ports: [{name: http, containerPort: 8080}]
      readinessProbe: {httpGet: {port: http, path: /up}, periodSeconds: 1, failureThreshold: 1, timeoutSeconds: 5}
---
apiVersion: v1
kind: Pod
metadata: {name: client}
spec:
  dnsConfig: {searches: [example.test], options: [{name: ndots, value: "3"}, {name: edns0}]}
  containers: [{name: main, image: "socat:$NS", command: [/opt/idle]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: reader}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
subjects: [{kind: ServiceAccount, name: default, namespace: $NS}]
