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
          resources:
            requests: {memory: 16m}
            limits: {memory: 512}
# quiet: 16m => 16M && 512 => 512Mi
# quiet: 16m => 1 && 512 => 1288490188800m
