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
          ports:
            - {containerPort: 53}
            - {containerPort: 53, protocol: TCP}
          env:
            - {name: MODE, value: a}
            - {name: MODE, value: b}
# quiet: TCP => UDP && MODE, value: b => SPEED, value: b
