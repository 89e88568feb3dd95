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
          image: localhost:5000/web
# quiet: /web => /web:1
# quiet: /web => /web:latest@sha256:0000000000000000000000000000000000000000000000000000000000000000
# quiet: /web => /web\n          imagePullPolicy: Never
