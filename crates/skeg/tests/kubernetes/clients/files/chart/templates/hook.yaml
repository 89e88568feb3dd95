apiVersion: v1
kind: ConfigMap
metadata:
  name: hook
  annotations: {helm.sh/hook: "pre-install,pre-upgrade"}
data:
  found: {{ lookup "v1" "Service" .Release.Namespace "shop" | dig "spec" "type" "nothing" }}
