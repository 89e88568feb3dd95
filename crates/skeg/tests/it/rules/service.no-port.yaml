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
          ports: [{name: http, containerPort: 8080}]
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports:
    - {port: 80, targetPort: 8000}
# quiet: 8000 => http
# quiet: 8000 => 8080
# quiet: ports: [{name: http, containerPort: 8080}] => ports: []
# quiet: image: web:1 => image: web:1\n          args: [--admin=:8000]
