# An operator with its CRD, and the custom resources that it runs.

terraform {
  required_providers {
    kubectl = { source = "gavinbunney/kubectl" }
  }
}

locals {
  name   = "cache-operator"
  labels = { "app.kubernetes.io/name" = local.name }
}

resource "kubectl_manifest" "crd" {
  for_each = var.enabled ? fileset(path.module, "crds/*.yaml") : []

  yaml_body = file("${path.module}/${each.value}")
}

resource "kubectl_manifest" "namespace" {
  count = var.enabled ? 1 : 0

  yaml_body = <<-YAML
    apiVersion: v1
    kind: Namespace
    metadata:
      name: ${var.namespace}
      labels:
        pod-security.kubernetes.io/enforce: restricted
  YAML
}

resource "kubectl_manifest" "operator" {
  count = var.enabled ? 1 : 0

  yaml_body = <<-YAML
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: ${local.name}
      namespace: ${var.namespace}
    spec:
      replicas: ${var.replicas}
      selector:
        matchLabels: ${jsonencode(local.labels)}
      template:
        metadata:
          labels: ${jsonencode(local.labels)}
        spec:
          serviceAccountName: ${kubectl_manifest.account[0].name}
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          topologySpreadConstraints:
            - maxSkew: 1
              topologyKey: kubernetes.io/hostname
              whenUnsatisfiable: ScheduleAnyway
              labelSelector:
                matchLabels: ${jsonencode(local.labels)}
          containers:
            - name: operator
              image: ${var.image}
              env:
                - { name: LEASE, value: ${local.name} }
                - { name: SHARD_IMAGE, value: "${var.image}" }
                - { name: POD_NAME, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
                - { name: POD_NAMESPACE, valueFrom: { fieldRef: { fieldPath: metadata.namespace } } }
              ports:
                - name: health
                  containerPort: 8081
              readinessProbe:
                httpGet: { path: /readyz, port: health }
              livenessProbe:
                httpGet: { path: /healthz, port: health }
                initialDelaySeconds: 30
              resources:
                requests: { cpu: 50m, memory: 128Mi }
                limits: { memory: 256Mi }
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
  YAML

  depends_on = [kubectl_manifest.crd, kubectl_manifest.cluster_binding, kubectl_manifest.election_binding]
}

resource "kubectl_manifest" "cache" {
  for_each = var.enabled ? var.caches : {}

  yaml_body = yamlencode({
    apiVersion = "caching.example.com/v1"
    kind       = "Cache"
    metadata   = { name = each.key, namespace = var.namespace }
    spec       = each.value
  })

  depends_on = [kubectl_manifest.operator]
}
