apiVersion: apps/v1
kind: Deployment
metadata: {name: shop}
spec:
  replicas: {{ .Values.replicas }}
  selector: {matchLabels: {app: shop}}
  template:
    metadata: {labels: {app: shop}}
    spec:
      nodeSelector: {scenario: $NS}
      tolerations: [{key: scenario, value: $NS}]
      containers: [{name: shop, image: "example.com/shop:{{ .Values.tag }}"}]
---
apiVersion: v1
kind: Service
metadata: {name: shop}
spec:
  selector: {app: shop}
  ports: [{port: 80}]
{{- if .Capabilities.APIVersions.Has "policy/v1/PodDisruptionBudget" }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: shop}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app: shop}}
{{- end }}
{{- if .Values.banner }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: banner}
data: {text: Welcome}
{{- end }}
