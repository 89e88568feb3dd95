apiVersion: apps/v1
kind: Deployment
metadata:
  name: master
  labels: &labels
    app.kubernetes.io/name: buildbot-master
spec:
  strategy:
    type: Recreate
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: master
          image: example.com/buildbot:4.3.0
          args: [venv/bin/twistd, --nodaemon, --pidfile=, --python=buildbot/master.tac]
          ports:
            - {name: workers, containerPort: 9989}
            - {name: http, containerPort: 8010}
          readinessProbe:
            httpGet: {path: /api/v2/forceschedulers/force, port: http}
            timeoutSeconds: 5
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: password, mountPath: /run/secrets/worker, readOnly: true}
            - {name: state, mountPath: /var/lib/buildbot}
      volumes:
        - name: password
          secret: {secretName: gpu-worker-password, defaultMode: 0440}
        - name: state
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: master
spec:
  selector:
    app.kubernetes.io/name: buildbot-master
  ports:
    - {name: workers, port: 9989, targetPort: workers}
---
# It asks for no login. The local cluster publishes it on 127.0.0.1 alone, but another would open it to its network.
apiVersion: v1
kind: Service
metadata:
  name: master-web
spec:
  type: LoadBalancer
  selector:
    app.kubernetes.io/name: buildbot-master
  ports:
    - {name: http, port: 8010, targetPort: http}
