apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: shop}
data: {mode: fast}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: front}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
    spec:
      imagePullSecrets: [{name: registry}]
      serviceAccountName: default
      containers:
        - name: web
          image: web:1
          envFrom:
            - configMapRef: {name: settings}
# quiet: front => shop
# quiet: , namespace: front =>
# quiet: , namespace: shop =>
# quiet: {name: settings} => {name: settings, optional: true}
# quiet: {name: settings} => {name: kube-root-ca.crt}
