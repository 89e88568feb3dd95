apiVersion: v1
kind: ConfigMap
metadata: {name: reach, namespace: $NS-shop}
