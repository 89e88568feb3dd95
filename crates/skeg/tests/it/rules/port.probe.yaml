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
          readinessProbe: {httpGet: {port: 8000}}
          livenessProbe: {tcpSocket: {port: 8000}}
# quiet: 8000 => http
# quiet: 8000 => 8080
# quiet: name: http => name: metrics
# quiet: image: web:1 => image: web:1\n          args: [--health=:8000]
