apiVersion: v1
kind: ConfigMap
metadata:
  name: hello
data:
  greeting: Hello from a ConfigMap!
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: hello
spec:
  replicas: 3
  selector:
    matchLabels: &labels
      app.kubernetes.io/name: hello
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      containers:
        - name: web
          image: example.com/hello:1
          args: [hello, /etc/hello/greeting, --port, "8080"]
          ports:
            - {name: http, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /, port: http}
          resources:
            requests: {cpu: 10m, memory: 16Mi}
          # It stays the container's root, the only user there is if you have no subordinate ids, but has no privilege.
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: page, mountPath: /etc/hello}
      volumes:
        - name: page
          configMap: {name: hello}
---
apiVersion: v1
kind: Service
metadata:
  name: hello
spec:
  type: LoadBalancer
  selector:
    app.kubernetes.io/name: hello
  ports:
    - {name: http, port: 8080, targetPort: http}
