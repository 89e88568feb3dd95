# A build worker with one GPU. Its master allows one connection for each name, so it must never run twice.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gpu-worker
  labels: &labels
    app.kubernetes.io/name: gpu-worker
spec:
  replicas: 1
  # A rolling update, even with `maxSurge: 0`, starts the new pod while the old one is still terminating.
  strategy:
    type: Recreate
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      # Time to finish the build in hand.
      terminationGracePeriodSeconds: 120
      nodeSelector:
        pool: gpu
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: worker
          image: example.com/buildbot:4.3.0
          args: [venv/bin/twistd, --nodaemon, --pidfile=, --python=buildbot/worker.tac]
          env:
            - {name: MASTER, value: master}
            - {name: PASSWORD_FILE, value: /run/secrets/worker/password}
          resources:
            requests: &size
              cpu: "7"
              memory: 12Gi
              nvidia.com/gpu: "1"
            limits: *size
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: password, mountPath: /run/secrets/worker, readOnly: true}
            - {name: cache, mountPath: /var/cache/compiler}
            - {name: workspace, mountPath: /workspace}
      volumes:
        - name: password
          secret: {secretName: gpu-worker-password, defaultMode: 0440}
        - name: cache
          emptyDir: {sizeLimit: 10Gi}
        - name: workspace
          emptyDir: {sizeLimit: 40Gi}
