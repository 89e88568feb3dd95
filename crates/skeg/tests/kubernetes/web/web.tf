locals {
  labels = { app = "web" }
}

resource "kubectl_manifest" "deployment" {
  depends_on = [kubernetes_manifest.service]
  yaml_body  = <<-YAML
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: ${jsonencode(local.labels)}}
      template:
        metadata: {labels: ${jsonencode(local.labels)}}
        spec:
          terminationGracePeriodSeconds: 1
          containers:
            - name: web
              image: busybox:1.35
              command: [sh, -c, "SCRIPT"]
  YAML
}

resource "kubernetes_manifest" "service" {
  manifest = {
    apiVersion = "v1"
    kind       = "Service"
    metadata   = { name = "web" }
    spec       = { selector = local.labels, ports = [{ port = 80, targetPort = 8080 }] }
  }
}
