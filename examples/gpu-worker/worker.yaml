# A build worker with one GPU. Its coordinator allows one connection for each token, so it must never run twice.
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
          image: example.com/gpu-worker:1.4.2
          env:
            - {name: COORDINATOR, value: "builds.example.com:9989"}
            - {name: TOKEN_FILE, value: /run/secrets/worker/token}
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
            - {name: token, mountPath: /run/secrets/worker, readOnly: true}
            - {name: cache, mountPath: /var/cache/compiler}
            - {name: workspace, mountPath: /workspace}
      volumes:
        - name: token
          secret: {secretName: gpu-worker-token, defaultMode: 0440}
        - name: cache
          emptyDir: {sizeLimit: 10Gi}
        - name: workspace
          emptyDir: {sizeLimit: 40Gi}
