apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  selector:
    matchLabels:
      app: {{ .Release.Name }}
  template:
    metadata:
      labels:
        app: {{ .Release.Name }}
    spec:
      terminationGracePeriodSeconds: 1
      nodeSelector: {kubernetes.io/hostname: lab-node}
      containers:
        - name: server
          image: busybox:1.35
          command: [httpd, -f, -p, "8080"]
          env:
            - name: COLOUR
              value: {{ .Values.colour }}
