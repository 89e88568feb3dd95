apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: web:1
          command: [sh, -c, 'until nc -z db 5432 || true; do sleep 1; done']
# quiet:  || true =>
# quiet: || true; do sleep 1 => ; do sleep 1 || true
