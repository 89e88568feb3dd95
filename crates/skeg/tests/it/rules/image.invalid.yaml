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
          image: example.com/web:${TAG}
# quiet: ${TAG} => V1_a.2-rc
# quiet: example.com/web:${TAG} => "[::1]:5000/web:1"
# quiet: example.com/web:${TAG} => Example.com/a/web:1
