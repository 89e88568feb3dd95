apiVersion: v1
kind: Secret
metadata:
  name: gpu-worker-password
stringData:
  # A stand-in. Keep the real password out of version control.
  password: replace-me
