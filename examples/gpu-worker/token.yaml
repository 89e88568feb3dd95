apiVersion: v1
kind: Secret
metadata:
  name: gpu-worker-token
stringData:
  # A stand-in. Keep the real token out of version control.
  token: replace-me
