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
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: wbe}
  ports:
    - port: 80
# quiet: {app: wbe} => {role: leader} && - port: 80 => - port: 80\n---\n{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: a}, rules: [{apiGroups: [''], resources: [pods], verbs: [patch]}]}
# quiet: wbe => web
# quiet: app: wbe =>
# quiet: app: wbe => app: web, statefulset.kubernetes.io/pod-name: web-0
