apiVersion: v1
kind: Secret
metadata: {name: first}
stringData: {word: open-sesame}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: talker}
spec:
  selector: {matchLabels: {app: talker}}
  template:
    metadata: {labels: {app: talker}}
    spec:
      terminationGracePeriodSeconds: 0
      containers:
        - name: main
          image: box:$NS
          command: [sh, -c, 'echo run 1 has $word; exec /opt/idle']
          envFrom: [{secretRef: {name: first}}]
